"""A game between computers, run on the engine directly: no events, history or checks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move
from samurai_tui.game.queries.masked_state import MaskedState, mask_state
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.opening import deal

# Chooses one of the legal moves. It is given them, the decision's number, and a way to look as the house to act.
Chooser = Callable[[Sequence[Move], int, Callable[[], MaskedState]], Move]


class Outcome(NamedTuple):
    """By house, in the board's order. `places` are those of the first era's turn order, from 0."""

    houses: tuple[str, ...]
    points: tuple[int, ...]
    places: tuple[int, ...]
    winners: tuple[str, ...]
    decisions: int


def play_match(board: Board, seed: int, choosers: Sequence[Chooser]) -> Outcome:
    """Plays a whole game with one chooser a seat. None of them ever holds the real state."""
    state = deal(board, seed)
    places = tuple(map(state.turn_order.index, range(len(board.houses))))
    rivals, decisions = len(board.rivals), 0

    def look() -> MaskedState:
        return mask_state(state, state.actor)

    engine.start(state)
    while state.pending:
        engine.apply(state, choosers[state.actor - rivals](state.legal, decisions, look))
        decisions += 1
    points = tuple(house.points for house in state.houses)
    return Outcome(board.houses, points, places, tuple(board.houses[house] for house in state.winners), decisions)
