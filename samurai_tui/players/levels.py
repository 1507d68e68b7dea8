"""The levels of computer player. They share one evaluation, and differ in how far they look ahead."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, Protocol

from samurai_tui.game.chance import Chance
from samurai_tui.game.masked_state import MaskedState
from samurai_tui.game.moves import Move, Place
from samurai_tui.game.state import State
from samurai_tui.game.terms import Who
from samurai_tui.players.context import Checkpoint, Context, context_of
from samurai_tui.players.move_value import MoveValuer
from samurai_tui.players.placing import score_placings
from samurai_tui.players.search import Search
from samurai_tui.players.strategy import score_picks, score_trainings
from samurai_tui.players.tactics import Scored, best_of, plan_uses, ranked, score_uses, with_noise

# The noise added to an estimate, in average provinces. The veteran's is only enough to keep it from being predictable.
_NOVICE_NOISE: Final = 1.5
_VETERAN_NOISE: Final = 0.1
# The veteran follows so many uses through to the end of its turn.
_VETERAN_WIDTH: Final = 4

# The master searches so many placings, or so many of the plans that it has followed through, with so much effort.
_PLACINGS: Final = 10
_PLACING_EFFORT: Final = 1800
_WIDTH: Final = 8
_PLANS: Final = 3
_USE_EFFORT: Final = 240
# A plan so many average provinces behind the best is not worth a search.
_HOPELESS: Final = 0.5


class Player(Protocol):
    """Chooses one of the legal moves. `look` gives what its house may know, at some cost."""

    def __call__(
        self, legal: Sequence[Move], look: Callable[[], MaskedState], seed: int, checkpoint: Checkpoint, /
    ) -> Move: ...


class Level(NamedTuple):
    """`batch` is how many of its games a simulation hands to a process at once: a fraction of a second's worth."""

    player: Player
    batch: int


def _random_player(legal: Sequence[Move], look: Callable[[], MaskedState], seed: int, checkpoint: Checkpoint) -> Move:
    return legal[seed % len(legal)]


def _evaluating(choose: Callable[[MaskedState, Context, Chance], Move]) -> Player:
    """A player that calls `choose` whenever there is a choice."""

    def player(legal: Sequence[Move], look: Callable[[], MaskedState], seed: int, checkpoint: Checkpoint) -> Move:
        if len(legal) == 1:
            return legal[0]
        masked = look()
        return choose(masked, context_of(masked, checkpoint), Chance(seed))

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
    return best_of(scored)


def master(masked: MaskedState, context: Context, chance: Chance) -> Move:
    """Plays the veteran's best estimates out to the end of the round."""
    action = masked.state.pending[-1].action
    candidates = ranked(estimates(masked.state, context, width=_WIDTH))
    if action == "place":
        return Search(masked, context, chance).best(_varied(masked.state, candidates), _PLACING_EFFORT)
    if action in ("destiny", "train"):
        return candidates[0][1]
    close = [scored for scored in candidates[:_PLANS] if scored[0] > candidates[0][0] - _HOPELESS * context.unit]
    return Search(masked, context, chance).best(close, _USE_EFFORT)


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


def _varied(state: State, candidates: Scored) -> Scored:
    """The best placings, with no more than two for one order in one region, nor three for one slot."""
    chosen: Scored = []
    seen: list[object] = []
    for gain, move in candidates:
        assert isinstance(move, Place)
        order_there = (move.order, state.board.slot(move.slot).region)
        if seen.count(order_there) < 2 and seen.count(move.slot) < 3 and len(chosen) < _PLACINGS:
            chosen.append((gain, move))
            seen += [order_there, move.slot]
    return chosen
