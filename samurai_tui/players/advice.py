"""The master's advice to a human: a hint during the game, and a review after it."""

from collections.abc import Callable
from typing import NamedTuple

from samurai_tui.game.aims import Aim
from samurai_tui.game.board import Board
from samurai_tui.game.foresight import preview
from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move
from samurai_tui.game.view import View
from samurai_tui.players.daimyo import decide, decision_seed


class Hint(NamedTuple):
    """`reasons` come weightiest first."""

    move: Move
    reasons: tuple[Aim, ...]


class Regret(NamedTuple):
    """At `game.plies[ply]`, the move `better` would have added about `gain` points to the house's final lead."""

    ply: int
    played: Move
    better: Move
    gain: float


def hint(board: Board, view: View, seed: int) -> Hint:
    """The master's move for the house to act, whose view this is."""
    return Hint(decide("master", board, view, seed), (Aim("outlook"),))


def review(game: Game, house: str, cancelled: Callable[[], bool] = lambda: False) -> list[Regret]:
    """At most three decisions, the costliest first. Once cancelled it returns none."""
    regrets = []
    for number, ply in enumerate(game.plies):
        if cancelled():
            return []
        if ply.house == house:
            view = game.view_before(number, house)
            better = decide("master", game.board, view, decision_seed(game.setup.seed, house, number))
            gain = preview(game.board, view, better).points - preview(game.board, view, ply.move).points
            if gain > 0:
                regrets.append(Regret(number, ply.move, better, gain))
    return sorted(regrets, key=lambda regret: -regret.gain)[:3]
