"""The saved games. Only those in sight are read, so a full folder opens at once."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.geometry import Region

from samurai_tui.faults import Fault
from samurai_tui.storage.folders import saves_folder
from samurai_tui.storage.library import Summary, delete_save, list_saves, rename_save, summarise
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text import symbols
from samurai_tui.text.language import _, explain
from samurai_tui.ui.canvas import Canvas, Pen, Target, shorten, wrap
from samurai_tui.ui.screens.dialogs import Dialog, Question
from samurai_tui.ui.screens.page import Page, centred
from samurai_tui.ui.screens.records import mode_name
from samurai_tui.ui.widgets.menu import Row

_ROW_HEIGHT = 3


def progress_of(save: Summary) -> str:
    when = _("finished") if save.over else _("era {era}").format(era=save.era)
    return f"{mode_name(save.solo, len(save.houses))}, {when}"


def standings_of(save: Summary) -> str:
    return ", ".join(f"{house} {points}" for house, points in zip(save.houses, save.points, strict=True))


class LoadScreen(Page):
    def __init__(self, to_watch: bool) -> None:
        super().__init__()
        self._to_watch = to_watch
        self._paths = list_saves()
        self._summaries: dict[Path, Summary] = {}
        self._selected = self._top = 0

    def actions(self) -> Sequence[str]:
        return ("choose", "replay", "rename", "delete", "back", "help") if self._paths else ("back", "help")

    def _summary(self, number: int) -> Summary:
        path = self._paths[number]
        if path not in self._summaries:
            self._summaries[path] = summarise(path)
        return self._summaries[path]

    def paint(self, canvas: Canvas) -> None:
        room = self.paint_frame(canvas, _("Watch a replay") if self._to_watch else _("Load a game"))
        area, faint = centred(room, 100, room.height + 1), Pen(self.palette.faint)
        if not self._paths:
            text = _("There is no saved game yet in {folder}. A game saves itself after every move.")
            canvas.lines(
                area.x, area.y, ([(line, faint)] for line in wrap(text.format(folder=saves_folder()), area.width))
            )
            return
        rows = (area.height + 1) // _ROW_HEIGHT
        self._top = min(max(self._top, self._selected - rows + 1), self._selected)
        for row, number in enumerate(range(self._top, min(self._top + rows, len(self._paths)))):
            self._paint_save(canvas, number, Region(area.x, area.y + row * _ROW_HEIGHT, area.width, 2))
        canvas.right(canvas.width - 2, 0, [(f" {self._selected + 1}/{len(self._paths)} ", faint)])

    def _paint_save(self, canvas: Canvas, number: int, area: Region) -> None:
        palette, save, selected = self.palette, self._summary(number), number == self._selected
        pen = Pen(palette.cursor_ink, palette.cursor) if selected else Pen(palette.ink, palette.raised)
        canvas.fill(area, pen)
        canvas.mark(area, Target("save", str(number)))
        x = canvas.write(area.x, area.y, f"{symbols.POINTER if selected else ' '} ", pen)
        facts = "" if save.problem else f"{progress_of(save)}   "
        end = canvas.right(area.right - 1, area.y, [(f"{facts}{save.saved_at:%Y-%m-%d %H:%M}", pen)])
        canvas.write(x, area.y, shorten(save.name, end - x - 2), pen._replace(bold=True))
        end = canvas.right(area.right - 1, area.y + 1, [(_("assisted") if save.assisted else "", pen)])
        below = _("Unreadable. Press Enter to see why.") if save.problem else standings_of(save)
        canvas.write(x, area.y + 1, shorten(below, end - x - 1), pen)

    def move(self, dx: int, dy: int) -> None:
        self._selected = (self._selected + dx + dy) % max(len(self._paths), 1)

    def wheel(self, lines: int) -> None:
        self._selected = max(0, min(self._selected + lines, len(self._paths) - 1))
        self.redraw()

    def hover(self, target: Target | None) -> None:
        """The selection stays put, or the way to the key bar would change what its keys act on."""

    def click(self, target: Target | None) -> None:
        if target and target.kind == "save":
            if self._selected == int(target.id):
                self.do_choose()
            self._selected = int(target.id)

    def do_choose(self) -> None:
        self._open(self._to_watch)

    def do_replay(self) -> None:
        self._open(to_watch=True)

    def _open(self, to_watch: bool) -> None:
        try:
            save, game = SaveFile.open(self._paths[self._selected])
        except Fault as fault:
            self._complain(fault)
            return
        if to_watch:
            self.samurai.open_replay(game)
        else:
            self.samurai.open_game(game, save)

    def _complain(self, fault: Fault) -> None:
        self.app.push_screen(Dialog(_("That did not work"), explain(fault)))

    def do_rename(self) -> None:
        name = self._summary(self._selected).name
        self.app.push_screen(Question(_("Rename"), _("Type the game's new name."), name, self._rename, longest=200))

    def _rename(self, name: str) -> None:
        try:
            renamed = rename_save(self._paths[self._selected], name)
        except Fault as fault:
            self._complain(fault)
            return
        self._paths, self._summaries = list_saves(), {}
        self._selected = self._paths.index(renamed) if renamed in self._paths else 0

    def do_delete(self) -> None:
        save = self._summary(self._selected)
        rows = [Row("keep", _("Keep it")), Row("delete", _("Delete it"), partial(self._delete, save.path))]
        text = _("Delete {name}? It cannot be brought back.").format(name=save.name)
        self.app.push_screen(Dialog(_("Delete a game"), text, rows))

    def _delete(self, path: Path) -> None:
        try:
            delete_save(path)
        except Fault as fault:
            self._complain(fault)
            return
        self._paths.remove(path)
        self.wheel(0)
