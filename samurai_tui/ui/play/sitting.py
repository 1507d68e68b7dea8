"""A real game, as against a lesson: it is saved after every decision, and it ends with a coronation."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move
from samurai_tui.storage.autosave import Autosaver
from samurai_tui.storage.records import note_result
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.language import _, explain
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.play.session import Session
from samurai_tui.ui.screens.dialogs import Dialog, Question
from samurai_tui.ui.widgets.menu import Row

if TYPE_CHECKING:
    from collections.abc import Callable

    from samurai_tui.ui.app import SamuraiApp

_PATIENCE: Final = 1.0  # seconds


class Sitting(Session):
    def __init__(self, app: "SamuraiApp", game: Game, save: SaveFile) -> None:
        super().__init__(app, game)
        self.saver = self._saver(save)
        self._unsaved: Fault | None = None
        self._crowned = False

    def _saver(self, save: SaveFile) -> Autosaver:
        return Autosaver(save, lambda fault: self.app.from_thread(lambda: self._saved(fault)))

    def open(self) -> None:
        super().open()
        if self.game.history_lost:
            lost = _("The moves in this save no longer replay. The game goes on from its saved position.")
            self.app.push_screen(Dialog(_("Game opened"), f"{lost} {_('Undo and replay start there.')}"))

    def play(self, move: Move) -> None:
        """Keys typed ahead must not outrun the disk, or a kill would cost more than one decision."""
        self.saver.flush(_PATIENCE)
        super().play(move)

    def changed(self) -> None:
        self._crowned = False
        self.saver.submit(self.game.record())

    def _saved(self, fault: Fault | None) -> None:
        """The first failure interrupts the game; after that a line on the screen says that it is not being saved."""
        if bool(fault) == bool(self._unsaved) or self.closed:
            return
        self._unsaved = fault
        self.show()
        if fault:
            rows = [Row("on", _("Play on without saving")), Row("elsewhere", _("Save elsewhere"), self.do_save)]
            self.app.push_screen(Dialog(_("The game could not be saved"), explain(fault), rows))

    def compose_scene(self) -> Scene:
        scene = super().compose_scene()
        if scene.actions:
            scene = replace(scene, actions=(*scene.actions, "save"))
        if self.game.over and self._crowned:
            scene = replace(scene, actions=("choose", "back", *scene.actions))
        return replace(scene, status=_("NOT SAVED: press s")) if self._unsaved else scene

    def do_choose(self) -> None:
        if self.game.over:
            self._crown()
        else:
            super().do_choose()

    def do_back(self) -> None:
        if self.game.over:
            self._crown()
        else:
            super().do_back()

    def finish(self) -> None:
        if not self._crowned:
            if fault := note_result(self.game):
                self.app.tell(explain(fault))
            self._crown()

    def _crown(self) -> None:
        from samurai_tui.ui.screens.final import FinalScreen

        self._crowned = True
        self.app.push_screen(FinalScreen(self))

    def do_save(self) -> None:
        text = _("The game saves itself after every move. Give it a name, or a full path to keep it somewhere else.")
        self.app.push_screen(Question(_("Save"), text, self.saver.save.name, self._save_as, longest=400))

    def _save_as(self, name: str) -> None:
        """The game goes on in the new file. The old one stays, as a point to come back to."""
        old, old_is_current = self.saver.save, self.saver.flush() is None
        try:
            path = Path(name).expanduser()
        except RuntimeError:  # "~nobody"
            path = Path(name)
        if path.is_absolute() and path.parent.is_dir() and len(path.parts) > 2:
            new = SaveFile.at(path / old.path.name if path.is_dir() else path, old.name)
        else:
            new = old if name == old.name and old_is_current else SaveFile.fresh(name)
        try:
            new.write(self.game.record())
        except Fault as fault:
            rows = [Row("again", _("Save elsewhere"), self.do_save), Row("on", _("Cancel"))]
            self.app.push_screen(Dialog(_("The game could not be saved"), explain(fault), rows))
            return
        self.saver, self._unsaved = self._saver(new), None
        self.app.tell(_("Saved in {file}").format(file=new.path))

    def secure(self) -> Fault | None:
        """Waits for the save, tries once more if it failed, and then tries a new file in the saves folder."""
        if self.saver.flush() is None:
            return None
        fault = None
        for save in (self.saver.save, SaveFile.fresh(self.saver.save.name)):
            self.saver.save = save
            self.saver.submit(self.game.record())
            if (fault := self.saver.flush()) is None:
                break
        return fault

    def leave(self, then: "Callable[[], None]") -> None:
        """Asks first if the game would be lost."""
        if fault := self.secure():
            rows = [
                Row("elsewhere", _("Save elsewhere"), self.do_save),
                Row("stay", _("Play on without saving")),
                Row("leave", _("Leave without saving"), then),
            ]
            self.app.push_screen(Dialog(_("The game could not be saved"), explain(fault), rows))
        else:
            then()

    def do_menu(self) -> None:
        rows = [Row("on", _("Play on")), Row("save", _("Save under a name"), self.do_save)]
        if self.game.can_take_back:
            rows.append(Row("take_back", _("Take back my last turn"), self.do_take_back))
        rows += [
            Row("replay", _("Watch the replay"), lambda: self.app.open_replay(self.game)),
            Row("help", _("Help and rules"), self.do_help),
            Row("settings", _("Settings"), self.do_settings),
            Row("title", _("Main menu"), self.app.go_home, gap=True),
            Row("quit", _("Quit"), self.app.leave),
        ]
        self.app.push_screen(Dialog(_("Menu"), "" if self._unsaved else _("The game is saved."), rows))
