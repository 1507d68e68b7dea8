"""The master's advice to a human: a hint during the game, and a review after it."""

from math import fsum
from typing import Final

from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.moves import Move, Pick
from samurai_tui.game.model.state import State
from samurai_tui.game.queries.advice import Advice, Regret
from samurai_tui.game.queries.masked_state import mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.players.advice.reasons import reasons_for, reasons_to_prefer
from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.players.evaluation.context import Checkpoint, Context, context_of, never_cancel
from samurai_tui.players.evaluation.evaluate import lead
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.tactics import finish_uses
from samurai_tui.players.levels import estimates, master
from samurai_tui.players.search.playouts import Search

_REGRETS: Final = 3
# So many decisions, each of a different turn, are put to the master and measured with this effort.
_CANDIDATES: Final = 8
_EFFORT: Final = 500
_MOST_WORLDS: Final = 24
# In points: a smaller gain cannot be told from luck.
_LEAST_GAIN: Final = 0.5


def hint(board: Board, view: View, seed: int, checkpoint: Checkpoint = never_cancel) -> Advice:
    """The master's move for the house to act, whose view this is."""
    move, masked = decide("master", board, view, seed, checkpoint), mask_view(board, view)
    return Advice(move, reasons_for(masked.state, context_of(masked, checkpoint), move))


def review(game: Game, house: str, checkpoint: Checkpoint = never_cancel) -> list[Regret]:
    """At most three of a house's decisions, the costliest first, judged on what the house knew."""
    candidates: dict[int, tuple[float, int]] = {}  # by turn
    turn = 0
    for number, ply in enumerate(game.plies):
        turn += ply.opens_turn
        if ply.house == house and not isinstance(ply.move, Pick):
            checkpoint()
            masked = mask_view(game.board, game.view_before(number, house))
            shortfall = _shortfall(masked.state, context_of(masked, checkpoint), ply.move)
            if shortfall > candidates.get(turn, (0.0, 0))[0]:
                candidates[turn] = shortfall, number
    worst = sorted(candidates.values(), reverse=True)[:_CANDIDATES]
    regrets = [regret for _, number in worst if (regret := _regret(game, number, checkpoint))]
    return sorted(regrets, key=lambda regret: -regret.gain)[:_REGRETS]


def _shortfall(state: State, context: Context, played: Move) -> float:
    """By how much a move falls short of the best, without any search."""
    values = {move: gain for gain, move in estimates(state, context, width=3)}
    if played in values or state.pending[-1].action in ("place", "train"):
        # A move that was not even weighed is taken for the worst that was.
        return max(values.values()) - values.get(played, min(values.values()))
    trial = MoveValuer(state, context, context.codes).copy()
    return max(values.values()) - trial.play(played) - finish_uses(trial)


def _regret(game: Game, number: int, checkpoint: Checkpoint) -> Regret | None:
    house, played = game.plies[number].house, game.plies[number].move
    masked = mask_view(game.board, game.view_before(number, house))
    context, seed = context_of(masked, checkpoint), decision_seed(game.setup.seed, house, number)
    better = master(masked, context, Chance(seed))
    if better == played:
        return None
    # In new worlds: those that chose the move would overrate it.
    search = Search(masked, context, Chance(mix(seed)))
    gains = []
    for _world in range(max(1, min(_MOST_WORLDS, search.worlds(_EFFORT, 2)))):
        advised, actual = search.compare((better, played), lead)
        gains.append(advised - actual)
    gain = round(fsum(gains) / len(gains), 1)
    if gain < _LEAST_GAIN:
        return None
    return Regret(number, played, better, gain, reasons_to_prefer(masked.state, context, better, played))
