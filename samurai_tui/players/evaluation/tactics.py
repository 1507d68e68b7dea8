"""The uses of an order, a neutral action or a power, taken one at a time for what each gains."""

from functools import lru_cache
from operator import itemgetter
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import DONE, Build, Move, Recruit, Step, Strike
from samurai_tui.game.model.terms import ARMIES
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import ARMY, CASTLE, GENERAL

# In units of an average province's worth: what a step must gain to be taken, and a first estimate of a power.
_WORTH_A_STEP: Final = 0.04
_POWER: Final = 0.4
# A step that seems to lose less than this may still prepare a later order.
_SLACK: Final = 0.3
# A journey of two steps is weighed against single steps at this share of its gain.
_JOURNEY: Final = 0.6
# Simulated turns are cut short here, whatever amounts a rules file gives.
MOST_USES: Final = 12

Scored = list[tuple[float, Move]]


def score_uses(valuer: MoveValuer, journeys: bool = True, slack: float = 0.0) -> Scored:
    """The plausible moves, each with roughly what it gains, less its price. `done` comes first, at 0.

    With `slack`, every step is taken to gain so much more, which lets in those that lose a little.
    """
    state = valuer.state
    index, house, price = state.board.province_index, valuer.house, valuer.use_price()
    scored: Scored = [(0.0, DONE)]
    if state.pending[-1].action == "move":
        return scored + _score_steps(valuer, price + _WORTH_A_STEP * valuer.context.unit - slack, journeys)
    for move in state.legal:
        if type(move) is Strike:
            victim = state.board.house_index[move.house]
            gain = valuer.shift(index[move.province], -ARMY[move.piece][victim]) + valuer.kill_bonus(move, victim)
        elif type(move) is Recruit:
            gain = valuer.piece_bonus(move)
            if move.piece == "general":
                for province in state.board.regions[state.pending[-1].region].provinces:
                    gain += valuer.shift(province, GENERAL[house])
            else:
                gain += valuer.shift(index[move.province], ARMY[move.piece][house])
            if move.piece == "elite" or move.piece == "general":
                gain += _POWER * valuer.context.unit
        elif type(move) is Step:
            army = ARMY[move.piece][house]
            gain = valuer.shift(index[move.origin], -army) + valuer.shift(index[move.province], army)
            gain -= _WORTH_A_STEP * valuer.context.unit
        elif type(move) is Build:
            gain = valuer.shift(index[move.province], CASTLE[house]) + valuer.castle_bonus()
        else:
            continue
        scored.append((gain - price, move))
    return scored


def _score_steps(valuer: MoveValuer, price: float, journeys: bool) -> Scored:
    """The steps that gain something: at their end, or one step further on if there is another to take."""
    state, shift, decoder, codes = valuer.state, valuer.shift, valuer.context.decoder, valuer.codes
    provinces, regions = state.board.provinces, state.board.regions
    house, pending = state.houses[valuer.house], state.pending[-1]
    table, journeys = _step_table(state.board, pending.region), journeys and pending.free > 1
    scored: Scored = []
    for kind, army in enumerate(ARMIES):
        armies, unit = house.armies(army), ARMY[army][valuer.house]
        origins = [origin for origin in table if armies[origin]]
        if not origins:
            continue
        arriving = {province: shift(province, unit) for province in table}
        most = max(arriving.values())
        for origin in origins:
            leaving = shift(origin, -unit) - price
            if leaving + most <= 0:
                continue
            gains = arriving
            if decoder[codes[origin]][0] != decoder[codes[origin] - unit][0]:
                # Giving up one province changes what the next is worth in the contest for the region.
                shift(origin, -unit, True)
                gains = arriving | {p: shift(p, unit) for p in regions[provinces[origin].region].provinces}
                shift(origin, unit, True)
            for target, steps, further in table[origin]:
                gain = leaving + gains[target]
                if journeys and further:
                    gain = max(gain, _JOURNEY * (leaving - price + max(map(gains.__getitem__, further))))
                if gain > 0:
                    scored.append((gain, steps[kind]))
    return scored


@lru_cache(maxsize=8)
def _step_table(board: Board, region: int) -> dict[int, list[tuple[int, tuple[Step, ...], list[int]]]]:
    """By origin, each step of a Move in a region: its end, its moves, and where only a second step could lead."""
    by_origin, index = board.moves.steps[region], board.province_index
    reach = {origin: [index[step.province] for step in steps] for origin, steps, _ in by_origin}
    return {
        origin: [
            (target, tuple(steps), [p for p in reach[target] if p != origin and p not in reach[origin]])
            for target, *steps in zip(reach[origin], samurai, archers, strict=True)
        ]
        for origin, samurai, archers in by_origin
    }


def best_of(scored: Scored) -> Move:
    """The first of the best."""
    most, best = scored[0]
    for gain, move in scored:
        if gain > most:
            most, best = gain, move
    return best


def ranked(scored: Scored) -> Scored:
    """The best first; equals keep their order."""
    return sorted(scored, key=itemgetter(0), reverse=True)


def in_order(scored: Scored) -> list[Move]:
    """The moves alone, the best first."""
    return [move for _, move in ranked(scored)]


def with_noise(scored: Scored, noise: float, chance: Chance) -> Scored:
    return [(gain + noise * chance.below(1024) / 1024, move) for gain, move in scored]


def finish_uses(valuer: MoveValuer, journeys: bool = True) -> float:
    """Plays the best use again and again, until the turn ends or comes to training. Returns the gain."""
    state, gain, uses = valuer.state, 0.0, 0
    valuer.context.checkpoint()
    while state.legal and state.pending[-1].action != "train":
        uses += 1
        gain += valuer.play(best_of(score_uses(valuer, journeys)) if uses <= MOST_USES else DONE)
    return gain


def plan_uses(valuer: MoveValuer, width: int) -> Scored:
    """The most promising moves, each with what the whole turn gains if it starts so. The best comes first."""
    promising = ranked(score_uses(valuer))[:width]
    if len(promising) == 1:
        return promising
    plans: Scored = []
    for rank, (_, move) in enumerate(promising):
        trial = valuer.copy()
        # Of plans that come to the same, the one that starts with its best move is the easiest to follow.
        plans.append((trial.play(move) + finish_uses(trial) - rank * _WORTH_A_STEP / 4, move))
    return ranked(plans)


def distinct_plans(valuer: MoveValuer, width: int) -> Scored:
    """Like `plan_uses`, but it tries steps that seem to lose too, and keeps one move for each way the turn can end."""
    promising = ranked(score_uses(valuer, slack=_SLACK * valuer.context.unit))
    # `done` comes first, so that it is kept rather than steps that lead out and back.
    moves = [DONE, *(move for _, move in promising[:width] if move is not DONE)]
    plans: dict[tuple[int, ...], tuple[float, Move]] = {}
    for rank, move in enumerate(moves):
        trial = valuer.copy()
        gain = trial.play(move) + finish_uses(trial) - rank * _WORTH_A_STEP / 4
        house = trial.state.houses[trial.house]
        end = (*trial.codes, house.food, house.bushido, house.armoury, house.points)
        if end not in plans or gain > plans[end][0]:
            plans[end] = gain, move
    return ranked(list(plans.values()))
