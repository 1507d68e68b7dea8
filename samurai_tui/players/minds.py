"""The three daimyo. They share one evaluation, and differ in how far they look."""

from typing import Final

from samurai_tui.game.chance import Chance
from samurai_tui.game.masked_state import MaskedState
from samurai_tui.game.moves import Move, Place
from samurai_tui.game.state import State
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.outlook import Outlook
from samurai_tui.players.placing import score_placings
from samurai_tui.players.search import Search
from samurai_tui.players.strategy import score_picks, score_trainings
from samurai_tui.players.tactics import Scored, best_of, blurred, plan_uses, ranked, score_uses

# How far a guess may be off, in average provinces. The veteran's is only enough to keep it from being predictable.
_NOVICE_BLUR: Final = 1.5
_VETERAN_BLUR: Final = 0.1
# The veteran follows so many uses through to the end of its turn.
_VETERAN_WIDTH: Final = 4

# The master races so many placings, or so many of the plans that it has followed through, with so much effort.
_PLACINGS: Final = 10
_PLACING_EFFORT: Final = 1800
_WIDTH: Final = 8
_PLANS: Final = 3
_USE_EFFORT: Final = 240
# A plan so many average provinces behind the best is not worth imagining.
_HOPELESS: Final = 0.5


def novice(masked: MaskedState, outlook: Outlook, chance: Chance) -> Move:
    """Takes each use for what it gains at once, and lays tokens with no thought for those already laid."""
    state = masked.state
    match state.pending[-1].action:
        case "destiny":
            return state.legal[chance.below(len(state.legal))]
        case "place":
            scored = score_placings(state, outlook, foresight=False)
        case "train":
            scored = score_trainings(state, outlook)
        case _:
            return best_of(score_uses(Appraisal(state, outlook, outlook.codes), journeys=False))
    return best_of(blurred(scored, _NOVICE_BLUR * outlook.unit, chance))


def veteran(masked: MaskedState, outlook: Outlook, chance: Chance) -> Move:
    """Plans its own turn and rehearses the tokens that it knows, but imagines no secrets."""
    scored = guesses(masked.state, outlook, _VETERAN_WIDTH)
    if masked.state.pending[-1].action in ("destiny", "place"):
        scored = blurred(scored, _VETERAN_BLUR * outlook.unit, chance)
    return best_of(scored)


def master(masked: MaskedState, outlook: Outlook, chance: Chance) -> Move:
    """Plays the veteran's best guesses out to the end of the round."""
    action = masked.state.pending[-1].action
    field = ranked(guesses(masked.state, outlook, width=_WIDTH))
    if action == "place":
        return Search(masked, outlook, chance).race(_varied(masked.state, field), _PLACING_EFFORT)
    if action in ("destiny", "train"):
        return field[0][1]
    close = [scored for scored in field[:_PLANS] if scored[0] > field[0][0] - _HOPELESS * outlook.unit]
    return Search(masked, outlook, chance).race(close, _USE_EFFORT)


def guesses(state: State, outlook: Outlook, width: int) -> Scored:
    """Moves worth a thought, with what each seems to gain. `width` is how many uses are followed through."""
    match state.pending[-1].action:
        case "destiny":
            return score_picks(state, outlook)
        case "place":
            return score_placings(state, outlook)
        case "train":
            return score_trainings(state, outlook)
    return plan_uses(Appraisal(state, outlook, outlook.codes), width)


def _varied(state: State, field: Scored) -> Scored:
    """The best placings, with no more than two for one order in one region, nor three for one slot."""
    chosen: Scored = []
    seen: list[object] = []
    for gain, move in field:
        assert isinstance(move, Place)
        idea = (move.order, state.board.slot(move.slot).region)
        if seen.count(idea) < 2 and seen.count(move.slot) < 3 and len(chosen) < _PLACINGS:
            chosen.append((gain, move))
            seen += [idea, move.slot]
    return chosen
