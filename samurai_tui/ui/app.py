"""The app: it answers the navigation messages, and so is the one place that knows every screen.

A screen is imported when it is first opened, so that the main menu is drawn before the game has been imported.
"""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from textual.message import Message
from textual.screen import Screen

from samurai_tui.text.language import _
from samurai_tui.ui import navigation
from samurai_tui.ui.actions import COMMANDS
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.page import Page
from samurai_tui.ui.pages.title import TitleScreen
from samurai_tui.ui.terminal.private import forget_closed_widgets

if TYPE_CHECKING:
    from samurai_tui.session.session import Session

_CLOSING_SECONDS: Final = 0.2  # by when popped screens are gone


class NoMenuScreen(Page[None]):
    """Lies under a browser guest's table, in place of the main menu."""


class SamuraiApp(BaseApp):
    def __init__(
        self,
        start: Message | None = None,
        *,
        ascii_only: bool = False,
        language: str | None = None,
        restricted: bool = False,
    ) -> None:
        """`start` is a navigation message that opens something other than the main menu."""
        super().__init__(ascii_only=ascii_only, language=language, restricted=restricted)
        self._start = start
        self.session: Session | None = None  # the game in play on this machine

    def get_default_screen(self) -> Screen[Any]:
        return NoMenuScreen() if self.restricted else TitleScreen()

    def on_mount(self) -> None:
        if self._start:
            self.post_message(self._start)

    def action_command_palette(self) -> None:
        from samurai_tui.ui.pages.command_palette import CommandPaletteScreen

        if isinstance(self.screen, Page):
            self.push_screen(CommandPaletteScreen())

    # Leaving every screen

    def _leave_all(self, then: Callable[[], object]) -> None:
        """Each page may first ask the player, who may choose to stay."""
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                then = partial(screen.before_leaving, then)
        then()

    def _pop_to_menu(self) -> None:
        if len(self.screen_stack) > 1:
            self.set_timer(_CLOSING_SECONDS, _free_memory)
        self.session = None
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def on_quit(self) -> None:
        self._leave_all(self.exit)

    def on_go_home(self, message: navigation.GoHome) -> None:
        def go_home() -> None:
            self._pop_to_menu()
            if message.page:
                self.push_screen(_menu_page(message.page))

        self._leave_all(self.exit if self.restricted else go_home)

    def on_open_table(self, message: navigation.OpenTable) -> None:
        def open_table() -> None:
            with self.batch_update():
                self._pop_to_menu()
                self.session = message.session
                self.push_screen(message.make_screen())

        self._leave_all(open_table)

    def on_open_game(self, message: navigation.OpenGame) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        if not self.restricted:
            self.on_open_table(navigation.OpenTable(partial(TableScreen.for_session, message.session), message.session))

    # Screens that open over the present one

    def on_open_page(self, message: navigation.OpenPage) -> None:
        if not self.restricted:
            self.push_screen(_menu_page(message.name))

    def on_open_lesson(self, message: navigation.OpenLesson) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.push_screen(TableScreen.for_lesson(message.lesson))

    def on_lesson_passed(self, message: navigation.LessonPassed) -> None:
        self.change_settings(lessons_done=tuple(dict.fromkeys((*self.settings.lessons_done, message.lesson.id))))
        self.pop_screen()

    def on_open_replay(self, message: navigation.OpenReplay) -> None:
        from samurai_tui.ui.table.screen import TableScreen

        self.push_screen(TableScreen.for_replay(message.history, message.before_ply, message.comment, message.better))

    def on_open_settings(self) -> None:
        from samurai_tui.ui.pages.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def on_open_help(self, message: navigation.OpenHelp) -> None:
        from samurai_tui.storage.rules_files import load_rules
        from samurai_tui.text.reference.rulebook import chapter_for
        from samurai_tui.ui.pages.help import HelpScreen
        from samurai_tui.ui.pages.load import LoadScreen
        from samurai_tui.ui.table.screen import TableScreen

        board, view = message.board, message.view
        topic = message.topic or (chapter_for(board, view) if board and view else "keys")
        keys = {
            _("At the table"): [*TableScreen.BINDINGS, COMMANDS],
            _("In the menus"): [*TitleScreen.BINDINGS, *LoadScreen.BINDINGS, *HelpScreen.BINDINGS],
        }
        self.push_screen(HelpScreen(board.rules if board else load_rules(), topic, keys))

    def on_show_boards(self, message: navigation.ShowBoards) -> None:
        from samurai_tui.ui.pages.scores.boards import BoardsScreen

        self.push_screen(BoardsScreen(message.scene))

    def on_show_chronicle(self, message: navigation.ShowChronicle) -> None:
        from samurai_tui.ui.pages.chronicle import ChronicleScreen

        self.push_screen(ChronicleScreen(message.board, message.entries, message.fresh_from))

    def on_show_projected_score(self, message: navigation.ShowProjectedScore) -> None:
        from samurai_tui.text.story.score_sheets import projected_sheets
        from samurai_tui.ui.pages.scores.score_sheet import ScoreSheetScreen

        self.push_screen(ScoreSheetScreen(message.board, projected_sheets(message.board, message.view)))

    def on_show_score_sheet(self, message: navigation.ShowScoreSheet) -> None:
        from samurai_tui.ui.pages.scores.score_sheet import ScoreSheetScreen

        self.push_screen(ScoreSheetScreen(message.board, [message.sheet], read_out=True))

    def on_show_results(self, message: navigation.ShowResults) -> None:
        from samurai_tui.session.history import GameHistory
        from samurai_tui.ui.pages.scores.results import ResultsScreen

        if self.session:
            self.session.count_result()  # a day's line for friends is read from the records
        self.push_screen(ResultsScreen(GameHistory(message.record, self.session), local=self.session is not None))


def _free_memory() -> None:
    """Closed screens refer to themselves, and a full collection seldom comes unasked."""
    forget_closed_widgets()
    gc.collect()


def _menu_page(name: navigation.PageName) -> Screen[Any]:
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
        case "host":
            from samurai_tui.ui.online.hosting import HostingScreen

            return HostingScreen()
        case "join":
            from samurai_tui.ui.online.joining import JoiningScreen

            return JoiningScreen()
