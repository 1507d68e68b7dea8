"""Messages that ask for another screen. They bubble up to the app, which alone knows every screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from textual.message import Message
from textual.screen import Screen

if TYPE_CHECKING:  # the main menu is drawn before the game is imported
    from samurai_tui.game.content.lesson import Lesson
    from samurai_tui.game.formats.saved_game import SavedGame
    from samurai_tui.game.model.board import Board
    from samurai_tui.game.model.log import Entry
    from samurai_tui.game.model.moves import Move
    from samurai_tui.game.queries.view import View
    from samurai_tui.session.history import GameHistory
    from samurai_tui.session.session import Session
    from samurai_tui.text.story.score_sheets import ScoreSheet
    from samurai_tui.ui.board.scene import Scene


PageName = Literal["solo", "table", "host", "join", "campaign", "daily", "lessons", "load", "replay", "records"]


@dataclass
class OpenPage(Message):
    """One of the main menu's pages."""

    name: PageName


@dataclass
class OpenGame(Message):
    """Closes every screen, and opens the table."""

    session: Session


@dataclass
class OpenTable(Message):
    """The same for a table of another kind, such as an online one. It has a `session` if the game is kept here."""

    make_screen: Callable[[], Screen[Any]]
    session: Session | None = None


@dataclass
class LessonPassed(Message):
    """Notes it in the settings, and closes the lesson."""

    lesson: Lesson


@dataclass
class OpenReplay(Message):
    """The review opens it before a move, with a comment and the better move to draw."""

    history: GameHistory
    before_ply: int | None = None
    comment: str = ""
    better: Move | None = None


@dataclass
class OpenHelp(Message):
    """With a position, it opens at the rule for the decision at hand, in that game's numbers."""

    board: Board | None = None
    view: View | None = None
    topic: str | None = None


@dataclass
class ShowBoards(Message):
    """The turn order, the influence tracks and each house."""

    scene: Scene


@dataclass
class ShowProjectedScore(Message):
    board: Board
    view: View


@dataclass
class ShowScoreSheet(Message):
    """The sheet is read out row by row."""

    board: Board
    sheet: ScoreSheet


@dataclass
class ShowChronicle(Message):
    """The entries from `fresh_from` on are marked as new since the player's last move."""

    board: Board
    entries: Sequence[Entry]
    fresh_from: int


@dataclass
class ShowResults(Message):
    record: SavedGame


@dataclass
class GoHome(Message):
    """Closes every screen but the main menu, and may then open one of its pages."""

    page: PageName | None = None
