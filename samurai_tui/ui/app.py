"""The app: it opens the screens that a page cannot import, and closes them all when a game begins or is left.

A screen is imported when it is first opened, so that the main menu is drawn before the game has been imported.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from textual.screen import Screen

from samurai_tui.text.language import _
from samurai_tui.ui.actions import COMMANDS
from samurai_tui.ui.base_app import BaseApp, PageName
from samurai_tui.ui.page import Page
from samurai_tui.ui.pages.title import TitleScreen
from samurai_tui.ui.terminal.private import forget_closed_widgets

if TYPE_CHECKING:
    from samurai_tui.game.content.lesson import Lesson
    from samurai_tui.game.model.board import Board
    from samurai_tui.game.queries.view import View
    from samurai_tui.session.history import GameHistory
    from samurai_tui.session.session import Session

_CLOSING_SECONDS: Final = 0.2  # by when popped screens are gone


class SamuraiApp(BaseApp):
    def __init__(
        self,
        start: Callable[[BaseApp], object] | None = None,
        *,
        ascii_only: bool = False,
        language: str | None = None,
    ) -> None:
        """`start` opens something other than the main menu."""
        super().__init__(ascii_only=ascii_only, language=language)
        self._start = start

    def get_default_screen(self) -> Screen[Any]:
        return TitleScreen()

    def on_mount(self) -> None:
        if self._start:
            self.call_later(self._start, self)

    def action_command_palette(self) -> None:
        from samurai_tui.ui.pages.command_palette import CommandPaletteScreen

        if isinstance(self.screen, Page):
            self.push_screen(CommandPaletteScreen())

    # Leaving every screen

    def _leave_all(self, then: Callable[[], object]) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                then = partial(screen.before_leaving, then)
        self.call_later(then)  # not in the task of a screen that is about to close

    def _pop_to_menu(self) -> None:
        if len(self.screen_stack) > 1:
            self.set_timer(_CLOSING_SECONDS, _free_memory)
        self.session = None
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def leave(self) -> None:
        self._leave_all(self.exit)

    def go_home(self, page: PageName | None = None) -> None:
        def go_home() -> None:
            self._pop_to_menu()
            if page:
                self.open_page(page)

        self._leave_all(go_home)

    def open_table(self, make_screen: Callable[[], Screen[Any]], session: Session | None = None) -> None:
        def open_table() -> None:
            with self.batch_update():
                self._pop_to_menu()
                self.session = session
                self.push_screen(make_screen())

        self._leave_all(open_table)

    def open_game(self, session: Session) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.open_table(partial(TableScreen.for_session, session), session)

    # Screens that open over the present one

    def open_page(self, name: PageName) -> None:
        self.push_screen(_menu_page(name))

    def join_game(self, link: str) -> None:
        from samurai_tui.ui.online.joining import JoiningScreen

        self.push_screen(JoiningScreen(link))

    def open_lesson(self, lesson: Lesson) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.push_screen(TableScreen.for_lesson(lesson))

    def open_replay(self, history: GameHistory) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.push_screen(TableScreen.for_replay(history))

    def open_review(self, history: GameHistory, houses: Sequence[str]) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.push_screen(TableScreen.for_review(history, houses))

    def open_help(self, board: Board | None = None, view: View | None = None, topic: str | None = None) -> None:
        from samurai_tui.storage.rules_files import load_rules
        from samurai_tui.text.reference.rulebook import chapter_for
        from samurai_tui.ui.pages.help import HelpScreen
        from samurai_tui.ui.pages.load import LoadScreen
        from samurai_tui.ui.table.screen import TableScreen

        topic = topic or (chapter_for(board, view) if board and view else "keys")
        keys = {
            _("At the table"): [*TableScreen.BINDINGS, COMMANDS],
            _("In the menus"): [*TitleScreen.BINDINGS, *LoadScreen.BINDINGS, *HelpScreen.BINDINGS],
        }
        self.push_screen(HelpScreen(board.rules if board else load_rules(), topic, keys))


def _free_memory() -> None:
    """Closed screens refer to themselves, and a full collection seldom comes unasked."""
    forget_closed_widgets()
    gc.collect()


def _menu_page(name: PageName) -> Screen[Any]:
    match name:
        case "solo" | "table":
            from samurai_tui.ui.pages.setup import SetupScreen

            return SetupScreen(solo=name == "solo")
        case "load" | "replay":
            from samurai_tui.ui.pages.load import LoadScreen

            return LoadScreen(to_watch=name == "replay")
        case "lessons":
            from samurai_tui.ui.pages.lessons import LessonsScreen

            return LessonsScreen()
        case "records":
            from samurai_tui.ui.pages.records import RecordsScreen

            return RecordsScreen()
        case "campaign":
            from samurai_tui.ui.pages.campaign import CampaignScreen

            return CampaignScreen()
        case "daily":
            from samurai_tui.ui.pages.daily import DailyScreen

            return DailyScreen()
        case "settings":
            from samurai_tui.ui.pages.settings import SettingsScreen

            return SettingsScreen()
        case "host":
            from samurai_tui.ui.online.hosting import HostingScreen

            return HostingScreen()
        case "join":
            from samurai_tui.ui.online.joining import JoiningScreen

            return JoiningScreen()
