"""The saved games."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from pathlib import Path
from typing import ClassVar, Final

from textual import getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.session.history import GameHistory
from samurai_tui.session.opening import open_session
from samurai_tui.storage.files.folders import saves_folder
from samurai_tui.storage.library import LostSave, Summary, delete_save, latest_save, list_saves, rename_save, summarise
from samurai_tui.storage.saves import refuse_if_hosted
from samurai_tui.text.language import N_, _
from samurai_tui.text.story.score_sheets import mode_name
from samurai_tui.ui.actions import BACK, HELP, bind
from samurai_tui.ui.dialogs import TextDialog, ask, complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.page import Heading, Page
from samurai_tui.user_text import printable

_ROW_HEIGHT: Final = 3  # two lines and a divider
_MARGINS: Final = 4  # lines for the heading and the key bar, each with a blank one


def describe_latest() -> str | None:
    """A line about the game that Continue would open, or None if there is none."""
    try:
        path = latest_save(unfinished=True)
    except LostSave:
        return _("The game last played cannot be opened. Press Enter to see why.")
    if path is None:
        return None
    save = summarise(path)
    return f"{_progress(save)}: {_standings(save)}"


def _progress(save: Summary) -> str:
    when = _("finished") if save.over else _("era {era}").format(era=save.era)
    return f"{mode_name(save.solo, len(save.houses), save.rank)}, {when}"


def _standings(save: Summary) -> str:
    return ", ".join(f"{house} {points}" for house, points in zip(save.houses, save.points, strict=True))


class LoadScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("replay", "w", "w", N_("replay"), N_("Watch the game in the replay viewer")),
        bind("rename", "n,f2", "n", N_("rename"), N_("Rename the selected game")),
        bind("delete", "x,delete", "x", N_("delete"), N_("Delete the selected game")),
        BACK,
        HELP,
    ]
    DEFAULT_CSS = """
    LoadScreen { align-horizontal: center; }
    LoadScreen Menu, LoadScreen #empty { width: 1fr; max-width: 100; height: 1fr; margin: 1 2; }
    LoadScreen #empty { color: $faint; }
    """

    menu = getters.query_one(Menu)

    def __init__(self, to_watch: bool = False) -> None:
        super().__init__()
        self._to_watch = to_watch
        self._paths = list_saves()
        self._summaries: dict[Path, Summary] = {}

    @property
    def _path(self) -> Path:
        return self._paths[self.menu.highlighted or 0]

    def _heading(self) -> str:
        return _("Watch a replay") if self._to_watch else _("Load a game")

    def compose(self) -> ComposeResult:
        yield Heading(self._heading())
        if self._paths:
            # The way to the key bar must not change the game that its keys act on.
            yield Menu(self._rows, follows_mouse=False)
        else:
            text = _("There is no saved game yet in {folder}. A game saves itself after every move.")
            yield Static(text.format(folder=printable(str(saves_folder()))), id="empty", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self._follow_scrolling()

    def _follow_scrolling(self) -> None:
        for menu in self.query(Menu):
            self.watch(menu, "scroll_y", self._read_those_in_sight)

    def look_changed(self) -> None:
        super().look_changed()
        self.call_after_refresh(self._follow_scrolling)

    def on_resize(self) -> None:
        self._read_those_in_sight()

    def _read_those_in_sight(self) -> None:
        """A folder may hold thousands, so a save is read only when its row comes into view."""
        if not self._paths:
            return
        top = self.menu.scroll_offset.y
        in_sight = self._paths[top // _ROW_HEIGHT : ceil((top + self.app.size.height - _MARGINS) / _ROW_HEIGHT)]
        if unread := [path for path in in_sight if path not in self._summaries]:
            self._summaries |= {path: summarise(path) for path in unread}
            self.menu.reload()

    def _rows(self) -> Iterator[Row]:
        for number, path in enumerate(self._paths):
            name, facts, detail = printable(path.stem), "", "..."
            if save := self._summaries.get(path):
                name, facts = save.name, f"{save.saved_at:%Y-%m-%d %H:%M}"
                if save.problem:
                    detail = _("Unreadable. Press Enter to see why.")
                else:
                    facts = f"{_progress(save)}   {facts}"
                    detail = _standings(save) + (f" ({_('assisted')})" if save.assisted else "")
            choose = partial(self._open, self._to_watch)
            yield Row(str(path), name, choose, value=facts, detail=detail, divided=number > 0)

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        self.query_one(Heading).update(self._heading(), f"{event.option_index + 1}/{len(self._paths)}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("replay", "rename", "delete"):
            return bool(self._paths)
        return super().check_action(action, parameters)

    def _open(self, to_watch: bool) -> None:
        try:
            if to_watch:
                self.app.open_replay(GameHistory.open(self._path))
            else:
                self.app.open_game(open_session(self._path))
        except Fault as fault:
            complain(self, fault)

    def action_replay(self) -> None:
        self._open(to_watch=True)

    def _is_hosted(self) -> bool:
        """If so it says so, before the player is asked anything."""
        try:
            refuse_if_hosted(self._path)
        except Fault as fault:
            complain(self, fault)
            return True
        return False

    def action_rename(self) -> None:
        if self._is_hosted():
            return
        question = TextDialog(_("Rename"), _("Type the game's new name."), summarise(self._path).name)
        self.app.push_screen(question, self._rename)

    def _rename(self, name: str | None) -> None:
        if name is None:
            return
        try:
            renamed = rename_save(self._path, name)
        except Fault as fault:
            complain(self, fault)
        else:
            self._paths = list_saves()
            self._summaries[renamed] = summarise(renamed)
            self.menu.reload(str(renamed))
            self._read_those_in_sight()

    def action_delete(self) -> None:
        if self._is_hosted():
            return
        text = _("Delete {name}? It cannot be brought back.").format(name=summarise(self._path).name)
        ask(self, _("Delete a game"), text, {_("Keep it"): None, _("Delete it"): self._delete})

    def _delete(self) -> None:
        try:
            delete_save(self._path)
        except Fault as fault:
            complain(self, fault)
        else:
            self._paths.remove(self._path)
            self.menu.reload()
            self._read_those_in_sight()
            if not self._paths:
                self.refresh(recompose=True)
