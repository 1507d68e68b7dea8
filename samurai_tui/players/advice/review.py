"""After a game: a house's costliest decisions, judged on what the house knew."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Final

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.game import Game
from samurai_tui.game.model.moves import Place
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.advice import Hint, Regret, Stage
from samurai_tui.game.queries.forecast import deeds_of
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.game.rules.control import ruler
from samurai_tui.players.advice.hints import Adviser, Gain, Moves
from samurai_tui.players.advice.playouts import Turn
from samurai_tui.players.computer import decision_seed
from samurai_tui.players.evaluation.context import Checkpoint, never_cancel
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.levels import estimates

_REGRETS: Final = 5
# So many decisions, those that look worst without any search, are put to the master.
_CANDIDATES: Final = 12


def review(
    game: Game, house: str, checkpoint: Checkpoint = never_cancel, scenario: Scenario | None = None
) -> list[Regret]:
    """The costliest first."""
    decisions = []
    for ply, played in _decisions(game, house):
        checkpoint()
        seed = decision_seed(game.setup.seed, house, ply)
        adviser = Adviser(game.board, game.view_before(ply, house), seed, checkpoint, scenario)
        decisions.append((_shortfall(adviser, played), ply, played, adviser))
    measured = []
    for _, ply, played, adviser in sorted(decisions, key=lambda each: -each[0])[:_CANDIDATES]:
        better = adviser.best_plans()[0]
        if better != played and (gain := adviser.gain(better, played)).points > 0:
            measured.append((gain, ply, adviser, better, played))
    return [_regret(*each) for each in sorted(measured, key=lambda each: -each[0].points)[:_REGRETS]]


def _decisions(game: Game, house: str) -> Iterator[tuple[int, Moves]]:
    """Each with the number of its first ply. The uses of one turn are one decision."""
    starts: list[int] = []
    for number, ply in enumerate(game.plies):
        stands_alone = ply.opens_turn or isinstance(game.plies[number - 1].move, Place)
        if not stands_alone and ply.house == house:
            asked = game.view_before(number, None).asked
            stands_alone = asked is not None and asked.action == "train"
        starts.append(number if stands_alone else starts[-1])
    for start, plies in groupby(zip(starts, game.plies, strict=True), key=lambda each: each[0]):
        if game.plies[start].house == house:
            yield start, tuple(ply.move for _, ply in plies)


def _shortfall(adviser: Adviser, played: Moves) -> float:
    """By how much a decision falls short of the best, without any search."""
    state, context = adviser.state, adviser.context
    values = {move: gain for gain, move in estimates(state, context, width=3)}
    if state.pending[-1].action in ("destiny", "place", "train"):
        # A move that was not even weighed is taken for the worst that was.
        return max(values.values()) - values.get(played[0], min(values.values()))
    trial, shortfall = MoveValuer(state, context, context.codes).copy(), max(values.values())
    for move in played:
        shortfall -= trial.play(move)
    return shortfall


def _regret(gain: Gain, ply: int, adviser: Adviser, better: Moves, played: Moves) -> Regret:
    advice = adviser.compare(better, played, gain)
    courses = zip(adviser.course(played), adviser.course(better), strict=True)
    as_played, as_advised = max(courses, key=lambda both: _bears_out(advice, *both))
    return Regret(ply, advice, _stages(adviser, as_played, advice), _stages(adviser, as_advised, advice))


def _bears_out(advice: Hint, played: list[Turn], advised: list[Turn]) -> int:
    """How well one world's playouts show the provinces that the advice speaks of."""
    board, shown = played[-1].state.board, 0
    for each in (*advice.reasons, *advice.drawbacks):
        if each.measure == "province" and each.place and each.house and each.when == "this_round":
            province, house = board.province_index[each.place], board.house_index[each.house]
            change = (ruler(advised[-1].state, province) == house) - (ruler(played[-1].state, province) == house)
            shown += change if each.plan > each.other else -change
    return shown


def _stages(adviser: Adviser, turns: list[Turn], advice: Hint) -> tuple[Stage, ...]:
    """The plan itself, its token if it lays one, the tokens that touch a province that differs, and the round's end."""
    start = adviser.state
    board, house = start.board, adviser.view.viewer
    differing = advice.provinces
    laid = turns[0].state.slot if start.pending[-1].action == "place" else NONE

    def seen(state: State) -> View:
        # The world's face-down tokens are made up, so they stay face down.
        state = state.copy()
        state.phase, state.turn, state.actor, state.slot = start.phase, start.turn, start.actor, start.slot
        return view_of(state, house)

    stages = [Stage(None, tuple(turns[0].events), adviser.view, seen(turns[0].state))]
    for before, turn in pairwise(turns):
        if turn.slot == laid or any({deed.province, deed.origin} & differing for deed in deeds_of(turn.events)):
            stages.append(Stage(board.slots[turn.slot].id, tuple(turn.events), seen(before.state), seen(turn.state)))
    end = seen(turns[-1].state)
    return (*stages, Stage(None, (), end, end))
