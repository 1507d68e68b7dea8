"""The levels of computer player. They share one evaluation, and differ in how far they look ahead."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol

from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import Move, Place
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.masked_state import MaskedState
from samurai_tui.players.evaluation.context import Checkpoint, Context, Goal, context_of, share_played
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.tactics import (
    Scored,
    best_of,
    distinct_plans,
    in_order,
    plan_uses,
    ranked,
    score_uses,
    with_noise,
)
from samurai_tui.players.search.placing import score_placings
from samurai_tui.players.search.playouts import Budget, Search
from samurai_tui.players.search.strategy import score_picks, score_trainings

# The noise added to an estimate, in average provinces. The veteran's is only enough to keep it from being predictable.
_NOVICE_NOISE: Final = 1.5
_VETERAN_NOISE: Final = 0.1
# The veteran follows so many uses through to the end of its turn.
_VETERAN_WIDTH: Final = 4

# The master searches so many placings, or so many plans for a turn, found by trying so many first uses.
_PLACINGS: Final = 12
_PLANS: Final = 6
_FIRST_USES: Final = 16
# A plan so many average provinces behind the best is not worth a search.
_HOPELESS: Final = 2.0
_PLACING_BUDGET: Final = Budget(effort=2000, trust=5)
_USE_BUDGET: Final = Budget(effort=700, trust=2)
_TRAINING_BUDGET: Final = Budget(effort=400, trust=3)
_PICK_EFFORT: Final = 500


Look = Callable[[], MaskedState]


class Player(Protocol):
    """Chooses one of the legal moves. `look` gives what its house may know, at some cost."""

    def __call__(
        self, legal: Sequence[Move], look: Look, seed: int, checkpoint: Checkpoint, goal: Goal | None, /
    ) -> Move: ...


class Level(NamedTuple):
    """`batch` is how many of its games a simulation hands to a process at once: a fraction of a second's worth."""

    player: Player
    batch: int


def _random_player(legal: Sequence[Move], look: Look, seed: int, checkpoint: Checkpoint, goal: Goal | None) -> Move:
    return legal[seed % len(legal)]


def _evaluating(choose: Callable[[MaskedState, Context, Chance], Move]) -> Player:
    """A player that calls `choose` whenever there is a choice."""

    def player(legal: Sequence[Move], look: Look, seed: int, checkpoint: Checkpoint, goal: Goal | None) -> Move:
        if len(legal) == 1:
            return legal[0]
        masked = look()
        return choose(masked, context_of(masked, checkpoint, goal=goal), Chance(seed))

    return player


def novice(masked: MaskedState, context: Context, chance: Chance) -> Move:
    """Takes each use for what it gains at once, and lays tokens with no thought for those already laid."""
    state = masked.state
    match state.pending[-1].action:
        case "destiny":
            return state.legal[chance.below(len(state.legal))]
        case "place":
            scored = score_placings(state, context, use_tokens=False)
        case "train":
            scored = score_trainings(state, context)
        case _:
            return best_of(score_uses(MoveValuer(state, context, context.codes), journeys=False))
    return best_of(with_noise(scored, _NOVICE_NOISE * context.unit, chance))


def veteran(masked: MaskedState, context: Context, chance: Chance) -> Move:
    """Plans its own turn and plays out the tokens that it knows, but makes no guess at the secrets."""
    scored = estimates(masked.state, context, _VETERAN_WIDTH)
    if masked.state.pending[-1].action in ("destiny", "place"):
        scored = with_noise(scored, _VETERAN_NOISE * context.unit, chance)
    return _vary_opening(masked.state, context, in_order(scored), chance)


def master(masked: MaskedState, context: Context, chance: Chance) -> Move:
    """Plays the veteran's best estimates out, in worlds where the enemies' secrets are likely ones."""
    return _vary_opening(masked.state, context, master_ranking(masked, context, chance), chance)


def master_ranking(masked: MaskedState, context: Context, chance: Chance) -> list[Move]:
    """The moves that the master weighs, the best first."""
    state, search = masked.state, Search(masked, context, chance)
    match state.pending[-1].action:
        case "destiny" if share_played(state, state.actor) < 1:
            return search.pick_ranking(_PICK_EFFORT)
        case "destiny":
            return in_order(score_picks(state, context))
        case "place":
            return search.ranking(_varied(state, ranked(score_placings(state, context))), _PLACING_BUDGET)
        case "train":
            return search.ranking(ranked(score_trainings(state, context)), _TRAINING_BUDGET)
    plans = distinct_plans(MoveValuer(state, context, context.codes), _FIRST_USES)[:_PLANS]
    least = plans[0][0] - _HOPELESS * context.unit
    return search.ranking([(gain, move) for gain, move in plans if gain > least], _USE_BUDGET)


LEVELS: Final[dict[Who, Level]] = {
    "random": Level(_random_player, batch=100),
    "novice": Level(_evaluating(novice), batch=2),
    "veteran": Level(_evaluating(veteran), batch=2),
    "master": Level(_evaluating(master), batch=1),
}


def estimates(state: State, context: Context, width: int) -> Scored:
    """The plausible moves, with what each seems to gain. `width` is how many uses are followed through."""
    match state.pending[-1].action:
        case "destiny":
            return score_picks(state, context)
        case "place":
            return score_placings(state, context)
        case "train":
            return score_trainings(state, context)
    return plan_uses(MoveValuer(state, context, context.codes), width)


def _vary_opening(state: State, context: Context, ranking: list[Move], chance: Chance) -> Move:
    """The best move; but half of all first tokens are of the next best order, or one laid face down would be no secret.

    Both orders are usually laid in that round anyway. A scenario starts in mid-battle, and has no opening.
    """
    best = ranking[0]
    is_first_turn = (state.era, state.round) == (1, 1) and state.turn <= len(state.houses)
    if isinstance(best, Place) and is_first_turn and not context.goal and chance.below(2):
        return next((move for move in ranking if isinstance(move, Place) and move.order != best.order), best)
    return best


def _varied(state: State, candidates: Scored) -> Scored:
    """The best placing of each order, then the best others: at most two of one order in a region, three on a slot."""
    placings = [(gain, move) for gain, move in candidates if isinstance(move, Place)]
    best_by_order = {move.order: move for _, move in reversed(placings)}
    chosen: Scored = []
    seen: list[object] = []
    for gain, move in sorted(placings, key=lambda scored: scored[1] != best_by_order[scored[1].order]):
        order_there = (move.order, state.board.slot(move.slot).region)
        is_new = seen.count(order_there) < 2 and seen.count(move.slot) < 3
        if len(chosen) < _PLACINGS and (is_new or move == best_by_order[move.order]):
            chosen.append((gain, move))
            seen += [order_there, move.slot]
    return ranked(chosen)
