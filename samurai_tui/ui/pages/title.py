"""The main menu. It imports nothing of the game until it has been drawn."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.storage import recent
from samurai_tui.text import symbols
from samurai_tui.text.language import N_, _
from samurai_tui.ui.actions import BACK, HELP, QUIT, bind
from samurai_tui.ui.base_app import PageName
from samurai_tui.ui.dialogs import complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.pages.art.title_picture import TitlePicture, menu_corner


class TitleScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        bind("open('lessons')", "l", "l", N_("lessons"), N_("Open the lessons, from the main menu")),
        QUIT,
        HELP,
    ]
    DEFAULT_CSS = """
    TitleScreen { align: left top; }
    TitleScreen TitlePicture { height: 1fr; }
    TitleScreen Menu, TitleScreen Menu:focus { layer: popup; position: absolute; border: solid $accent; }
    TitleScreen #welcome { layer: popup; position: absolute; width: auto; color: $accent; text-style: bold; }
    TitleScreen #note { height: 1; margin: 0 1; color: $foreground; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._submenu = ""
        self._has_saves = recent.any_saves()
        self._continue_note: str | None = "" if self._has_saves else None

    def compose(self) -> ComposeResult:
        yield TitlePicture()
        yield Static(id="note", markup=False)
        yield Menu(self.rows)
        yield Static(id="welcome", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def reload(self, highlight: str = "") -> None:
        super().reload(highlight)
        self._arrange()

    def _arrange(self) -> None:
        """The menu lies on the picture, and a new player finds a sign beside its row of lessons."""
        corner, ids = menu_corner(self.app.size), [row.id for row in self.menu.rows]
        width = max(len(row.label) for row in self._main_rows()) + 6
        self.menu.styles.offset, self.menu.styles.width = corner, width
        welcome = self.query_one("#welcome", Static)
        welcome.display = "lessons" in ids and not (self._has_saves or self.app.settings.lessons_done)
        if welcome.display:
            welcome.update(f" {symbols.POINTER_BACK} {_('New? Start here')} ")
            welcome.styles.offset = (corner.x + width, corner.y + 1 + ids.index("lessons"))

    @on(events.Click, "#welcome")
    def open_lessons(self) -> None:
        self.action_open("lessons")

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._look_for_saves)

    @work(exclusive=True)
    async def _look_for_saves(self) -> None:
        if self.is_active:
            from samurai_tui.ui.pages.load import describe_latest

            self._has_saves = recent.any_saves()
            note = await asyncio.to_thread(describe_latest)
            appears, self._continue_note = self._continue_note is None and note is not None, note
            self.call_later(self.reload, "continue" if appears else "")  # dropped, if the app is closing

    def rows(self) -> Iterable[Row]:
        if not self._submenu:
            return self._main_rows()
        rows = self._online_rows() if self._submenu == "online" else self._saves_rows()
        return [*rows, Row("back", _("Back"), self.action_back, divided=True)]

    def _main_rows(self) -> Iterator[Row]:
        if self._continue_note is not None:
            yield Row("continue", _("Continue"), self._continue, note=self._continue_note)
        yield self._page("solo", _("Solo"), _("Face Mori and Takeda, two automated rivals."))
        yield self._page(
            "table", _("Hot-seat or computers"), _("Two to five houses, led by friends or by computer daimyo.")
        )
        note = _("Play with friends at their own machines, in a terminal or a browser.")
        yield Row("online", _("Host or join"), partial(self._open_submenu, "online"), note=note)
        yield self._page("campaign", _("Campaign"), _("Eight scenarios, from Okehazama to Sekigahara."))
        yield self._page("daily", _("Today's game"), _("One deal a day, the same for everyone."))
        yield self._page("lessons", _("Lessons and rules"), _("Learn the game by playing it, or read every rule."))
        note = _("Load a game, watch a replay, or see your wins.")
        yield Row("saves", _("Saves and records"), partial(self._open_submenu, "saves"), note=note)
        yield self._page("settings", _("Settings"), _("Language, theme, pace and more."))
        yield Row("quit", _("Quit"), self.action_quit)

    def _online_rows(self) -> Iterator[Row]:
        yield self._page("host", _("Host a game"), _("Send each friend a link. They need nothing installed."))
        yield self._page("join", _("Join a game"), _("Paste the link that a friend has sent."))

    def _saves_rows(self) -> Iterator[Row]:
        yield self._page("load", _("Load"), _("Go on with a saved game."))
        yield self._page("replay", _("Replay"), _("Watch a saved game, move by move."))
        yield self._page("records", _("Records"), _("Your wins and best scores."))

    def _page(self, name: PageName, label: str, note: str) -> Row:
        return Row(name, label, partial(self.action_open, name), note=note)

    def commands(self) -> Iterable[SystemCommand]:
        yield from super().commands()
        if not self._submenu:
            rows = (*self._online_rows(), *self._saves_rows())
            yield from (SystemCommand(row.label, row.note, row.choose) for row in rows if row.choose)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return bool(self._submenu)
        return super().check_action(action, parameters)

    def _open_submenu(self, name: str) -> None:
        left, self._submenu, self.menu.highlighted = self._submenu, name, 0
        self.reload(left or next(iter(self.rows())).id)
        self.refresh_bindings()

    def action_back(self) -> None:
        self._open_submenu("")

    def action_open(self, name: PageName) -> None:
        self.app.open_page(name)

    def _continue(self) -> None:
        from samurai_tui.session.opening import open_session
        from samurai_tui.storage.library import LostSave, latest_save

        try:
            if path := latest_save(unfinished=True):
                self.app.open_game(open_session(path))
            else:
                self._look_for_saves()
        except Fault as fault:
            if isinstance(fault, LostSave):
                recent.forget(fault.path)
            complain(self, fault)
