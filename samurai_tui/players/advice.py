"""The master's advice to a human: a hint during the game, and a review after it."""

from collections.abc import Callable
from math import fsum
from typing import Final, NamedTuple

from samurai_tui.game.aims import Aim
from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance, mix
from samurai_tui.game.game import Game
from samurai_tui.game.masked_state import MaskedState, mask_view
from samurai_tui.game.moves import Move, Pick
from samurai_tui.game.view import View
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.daimyo import decide, decision_seed
from samurai_tui.players.minds import guesses, master
from samurai_tui.players.outlook import Outlook, outlook_of
from samurai_tui.players.reasons import reasons_for
from samurai_tui.players.search import Search
from samurai_tui.players.standing import lead
from samurai_tui.players.tactics import finish_uses

_REGRETS: Final = 3
# So many decisions, each of a different turn, are put to the master and measured with this effort.
_SUSPECTS: Final = 8
_EFFORT: Final = 500
_MOST_WORLDS: Final = 24
# In points: a smaller gain cannot be told from luck.
_LEAST_GAIN: Final = 0.5


class Hint(NamedTuple):
    """`reasons` come weightiest first, and there is always one."""

    move: Move
    reasons: tuple[Aim, ...]


class Regret(NamedTuple):
    """At `game.plies[ply]`, the move `better` would have added about `gain` points to the house's final lead."""

    ply: int
    played: Move
    better: Move
    gain: float


def hint(board: Board, view: View, seed: int, checkpoint: Callable[[], None] = lambda: None) -> Hint:
    """The master's move for the house to act, whose view this is."""
    move, masked = decide("master", board, view, seed, checkpoint), mask_view(board, view)
    return Hint(move, reasons_for(masked.state, outlook_of(masked), move))


def review(game: Game, house: str, cancelled: Callable[[], bool] = lambda: False) -> list[Regret]:
    """At most three decisions, the costliest first, judged on what the house knew. Once cancelled, none."""
    suspects: dict[int, tuple[float, int]] = {}  # by turn
    turn = 0
    for number, ply in enumerate(game.plies):
        if cancelled():
            return []
        turn += ply.opens_turn
        if ply.house == house and not isinstance(ply.move, Pick):
            masked = mask_view(game.board, game.view_before(number, house))
            if (doubt := _doubt(masked, outlook_of(masked), ply.move)) > suspects.get(turn, (0.0, 0))[0]:
                suspects[turn] = doubt, number
    regrets = []
    for _, number in sorted(suspects.values(), reverse=True)[:_SUSPECTS]:
        if cancelled():
            return []
        if regret := _regret(game, number):
            regrets.append(regret)
    return sorted(regrets, key=lambda regret: -regret.gain)[:_REGRETS]


def _doubt(masked: MaskedState, outlook: Outlook, played: Move) -> float:
    """By how much a move falls short of the best at first sight."""
    state = masked.state
    values = {move: gain for gain, move in guesses(state, outlook, width=3)}
    if played in values or state.pending[-1].action in ("place", "train"):
        # A move that was not even weighed is taken for the worst that was.
        return max(values.values()) - values.get(played, min(values.values()))
    trial = Appraisal(state, outlook, outlook.codes).copy()
    return max(values.values()) - trial.play(played) - finish_uses(trial)


def _regret(game: Game, number: int) -> Regret | None:
    house, played, _ = game.plies[number]
    masked = mask_view(game.board, game.view_before(number, house))
    outlook, seed = outlook_of(masked), decision_seed(game.setup.seed, house, number)
    better = master(masked, outlook, Chance(seed))
    if better == played:
        return None
    # In fresh worlds: those that chose the move would flatter it.
    search = Search(masked, outlook, Chance(mix(seed)))
    gains = []
    for _world in range(max(1, min(_MOST_WORLDS, search.worlds(_EFFORT, 2)))):
        advised, actual = search.compare((better, played), lead)
        gains.append(advised - actual)
    gain = round(fsum(gains) / len(gains), 1)
    return Regret(number, played, better, gain) if gain >= _LEAST_GAIN else None
