"""The game's news as it is read aloud."""

from collections.abc import Iterable

from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import GameEnded
from samurai_tui.game.model.log import Entry
from samurai_tui.text.story.summaries import chronicle


def worth_telling(challenge: Challenge | None, entries: Iterable[Entry]) -> list[Entry]:
    """A scenario is won by its goal, so the entry that crowns the house with most points is left out."""
    is_scenario = challenge is not None and challenge.kind == "scenario"
    return [entry for entry in entries if not (is_scenario and isinstance(entry.event, GameEnded))]


def story(board: Board, entries: Iterable[Entry]) -> list[str]:
    return list(filter(None, chronicle(board, list(entries))))
