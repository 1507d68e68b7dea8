"""What every screen may ask of the app: the settings, the palette, a notice, and the way to another screen."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal

from textual import events
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.signal import Signal
from textual.widgets import Input

from samurai_tui.faults import Fault
from samurai_tui.resources import asset
from samurai_tui.storage.settings import Settings, change_settings, load_settings
from samurai_tui.text.language import explain, locale_language, set_language
from samurai_tui.ui.actions import QUIT
from samurai_tui.ui.palette import palette_name, palette_named
from samurai_tui.ui.terminal.app import TerminalApp
from samurai_tui.ui.theme import theme_for

if TYPE_CHECKING:  # the main menu is drawn before the game is imported
    from samurai_tui.game.content.lesson import Lesson
    from samurai_tui.game.model.board import Board
    from samurai_tui.game.queries.view import View
    from samurai_tui.session.history import GameHistory
    from samurai_tui.session.session import Session

SMALLEST: Final = Size(80, 24)
PageName = Literal[
    "solo", "table", "host", "join", "campaign", "daily", "lessons", "load", "replay", "records", "settings"
]


class BaseApp(TerminalApp):
    """A widget reaches it with `app = getters.app(BaseApp)`. It imports no screen: `SamuraiApp` opens them."""

    TITLE = "Small Samurai Empires"
    CSS_PATH = asset("game.tcss")
    ALLOW_SELECT = False

    chat_status = var("")  # a few words on unread chat, for the key bar of every page

    def __init__(self, *, ascii_only: bool = False, language: str | None = None) -> None:
        """The flags hold until that setting is changed."""
        super().__init__()
        self.animation_level = "none"  # a scroll lands at once
        self.session: Session | None = None  # the game in play on this machine
        self.chat: Callable[[], object] | None = None  # opens the chat box, while a hosted game is open
        self.settings, self._settings_fault = load_settings()
        self.settings_changed: Signal[Settings] = Signal(self, "settings_changed")
        self._ascii_flag, self._language_flag = ascii_only, language
        self._apply_settings()

    def on_mount(self) -> None:
        if self._settings_fault:
            self.tell(explain(self._settings_fault))

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    async def on_event(self, event: events.Event) -> None:
        """Nothing is played unseen behind the notice that the window is too small."""
        if not (isinstance(event, events.Key) and self.too_small):
            await super().on_event(event)
        elif event.key == QUIT.key and not isinstance(self.focused, Input):
            self.exit()

    def tell(self, text: str) -> None:
        self.notify(text, markup=False, timeout=4 + len(text) / 20)

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.settings.model_copy(update=changes)
        if "language" in changes:
            self._language_flag = None
        if "ascii" in changes:
            self._ascii_flag = False
        self._apply_settings()
        self.settings_changed.publish(self.settings)
        try:
            notice = change_settings(**changes)
        except Fault as fault:
            notice = fault
        if notice:
            self.tell(explain(notice))

    def note_lesson(self, passed: str) -> None:
        self.change_settings(lessons_done=tuple(dict.fromkeys((*self.settings.lessons_done, passed))))

    def _apply_settings(self) -> None:
        settings = self.settings
        set_language(self._language_flag or (locale_language() if settings.language == "auto" else settings.language))
        self.ascii_only = self._ascii_flag or settings.ascii
        colours = palette_name(settings.theme, None if self.no_color else self.console.color_system)
        self.palette = palette_named(colours, not self.ascii_only)
        self.register_theme(theme_for(self.palette))
        self.theme = self.palette.name

    # The screens that a page cannot import, since they import the pages

    @abstractmethod
    def open_page(self, name: PageName) -> None:
        """One of the main menu's pages, over the present screen."""

    @abstractmethod
    def open_help(self, board: Board | None = None, view: View | None = None, topic: str | None = None) -> None:
        """With a position, it opens at the rule for the decision at hand, in that game's numbers."""

    @abstractmethod
    def join_game(self, link: str) -> None: ...

    @abstractmethod
    def open_lesson(self, lesson: Lesson) -> None: ...

    @abstractmethod
    def open_replay(self, history: GameHistory) -> None: ...

    @abstractmethod
    def open_review(self, history: GameHistory, houses: Sequence[str]) -> None:
        """Of the decisions of `houses`; for a watcher, of every person's."""

    # These close every screen but the main menu. Each page may first ask the player, who may choose to stay.

    @abstractmethod
    def open_game(self, session: Session) -> None: ...

    @abstractmethod
    def open_table(self, make_screen: Callable[[], Screen[Any]], session: Session | None = None) -> None:
        """For a table of another kind, such as an online one. It has a `session` if the game is kept here."""

    @abstractmethod
    def go_home(self, page: PageName | None = None) -> None: ...

    @abstractmethod
    def leave(self) -> None:
        """Quits."""
