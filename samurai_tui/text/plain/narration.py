"""The game's news as it is read aloud."""

from collections.abc import Container, Iterable, Sequence
from typing import Final

from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import GameEnded, Moved, PhaseBegan
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import Move
from samurai_tui.game.queries.view import View
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.story.summaries import TurnEvent, chronicle, split_turns, summarise

_LONGEST_RECAP: Final = 8


def opening(board: Board, view: View, news: Sequence[Entry]) -> list[str]:
    """Where the game stands, and the last of what has happened since the player's last move."""
    if view.phase == "over":
        return []
    told = brief_story(board, (entry for entry in news if not isinstance(entry.event, PhaseBegan)), ())
    return [phase_line(view), *told[-_LONGEST_RECAP:]]


def worth_telling(challenge: Challenge | None, entries: Iterable[Entry]) -> list[Entry]:
    """A scenario is won by its goal, so the entry that crowns the house with most points is left out."""
    is_scenario = challenge is not None and challenge.kind == "scenario"
    return [entry for entry in entries if not (is_scenario and isinstance(entry.event, GameEnded))]


def brief_story(board: Board, entries: Iterable[Entry], own_houses: Container[str]) -> list[str]:
    """One sentence for each turn of another house, and for a march. The rest is told in full."""
    lines: list[str] = []
    for turn in split_turns(entries):
        first = turn[0].event
        is_own = isinstance(first, TurnEvent) and first.house in own_houses
        is_march = all(isinstance(entry.event, Moved) for entry in turn)
        lines += story(board, turn) if len(turn) == 1 or (is_own and not is_march) else [summarise(board, turn)]
    return list(filter(None, lines))


def story(board: Board, entries: Iterable[Entry]) -> list[str]:
    return list(filter(None, chronicle(board, list(entries))))


def undone(board: Board, move: Move | None, steps: int) -> str:
    """`move` is None where it is a secret, or another's."""
    if steps > 1:
        return _("The march is undone.")
    return _("Undone: {move}.").format(move=move_label(board, move)) if move else _("The last move is undone.")


def taken_back() -> str:
    return _("Your last turn is taken back.")
