"""Runs a game: `state.legal` lists the moves, and `apply` plays one and runs on to the next decision."""

from collections.abc import Callable
from typing import Any, Final

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import DONE, Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.state import NONE, Pending, State, Token
from samurai_tui.game.model.terms import COMPULSORY, Action, Phase, Resource
from samurai_tui.game.rules import building, combat, dojo, movement, orders, planning, recruiting, rivals, scoring

_CHOICES: Final[dict[Action, Callable[[State, Pending], list[Move]]]] = {
    "destiny": planning.picks,
    "place": planning.placements,
    "train": dojo.trainings,
    "recruit": recruiting.recruits,
    "levy": recruiting.recruits,
    "move": movement.steps,
    "sail": movement.sails,
    "strike": combat.strikes,
    "storm": combat.strikes,
    "build": building.builds,
}
_EFFECTS: Final[dict[type, Callable[[State, Any, Resource | None], None]]] = {
    Pick: planning.pick,
    Place: planning.place,
    Train: dojo.train,
    Recruit: recruiting.recruit,
    Step: movement.step,
    Strike: combat.strike,
    Build: building.build,
}


def start(state: State) -> None:
    """Runs a freshly dealt position to its first decision."""
    _begin_phase(state, state.phase)
    advance(state)


def apply(state: State, move: Move) -> None:
    """Plays one of `state.legal`, unchecked."""
    if not act(state, move) and not advance_in_round(state):
        advance(state)


def act(state: State, move: Move) -> bool:
    """Plays a move but nothing of the next turn, so no secret comes out. True if this turn has more to decide."""
    pending, house = state.pending[-1], state.houses[state.actor]
    state.legal = []
    if type(move) is Done:
        state.pending.pop()
        if state.on_event:
            state.on_event(events.Passed(house.id, pending.action, pending.source, pending.used))
    else:
        _EFFECTS[type(move)](state, move, orders.spend_use(house, pending))
    return settle(state)


def settle(state: State) -> bool:
    """Skips what is pending and has no choice but `done`. True if a decision is left, with its moves in `legal`."""
    stack, house = state.pending, state.houses[state.actor]
    while stack:
        pending = stack[-1]
        if (pending.free or orders.has_use(house, pending)) and (moves := _CHOICES[pending.action](state, pending)):
            if pending.action not in COMPULSORY:
                moves.append(DONE)
            state.legal = moves
            return True
        stack.pop()
        if state.on_event and not pending.used and pending.region != NONE:
            region, cannot_pay = state.board.regions[pending.region].id, building.lacks_only_the_price(state, pending)
            state.on_event(events.Idled(house.id, pending.action, pending.source, region, cannot_pay))
    return False


def advance(state: State) -> None:
    """From the end of a turn, runs everything that needs no decision."""
    while state.phase != "over" and not advance_in_round(state):
        pass


def advance_in_round(state: State) -> bool:
    """Like `advance`, but it stops as the round ends. True if it reached a decision first."""
    round_ = state.round
    while state.round == round_ and state.phase != "over":
        if state.phase == "resolution":
            _next_order(state)
        elif state.phase == "planning":
            _next_placement(state)
        else:
            _next_pick(state)
        if state.pending and settle(state):
            return True
    return False


def _begin_phase(state: State, phase: Phase) -> None:
    state.phase, state.turn, state.actor, state.slot = phase, 0, NONE, NONE
    if state.on_event:
        state.on_event(events.PhaseBegan(state.era, state.round, phase))


def _next_pick(state: State) -> None:
    if state.turn == len(state.houses):
        planning.reveal_picks(state)
        _begin_phase(state, "planning")
        return
    state.actor = state.turn_order[state.turn]
    state.turn += 1
    state.pending.append(Pending("destiny", "turn"))


def _next_placement(state: State) -> None:
    houses = len(state.houses)
    if state.turn == houses * state.board.placements[state.round - 1]:
        _begin_phase(state, "resolution")
        return
    state.actor, state.slot = state.turn_order[state.turn % houses], NONE
    state.turn += 1
    if state.houses[state.actor].rival:
        rivals.plan(state)
    else:
        state.pending.append(Pending("place", "turn"))


def _next_order(state: State) -> None:
    for slot in state.board.resolution_order(state.round)[state.turn :]:
        state.turn += 1
        if token := state.slots[slot]:
            break
    else:
        _end_round(state)
        return
    reveal(state, slot, token)


def reveal(state: State, slot: int, token: Token) -> None:
    """Turns a slot's token face up. A rival's order is carried out; another's is left pending, for `settle`."""
    board = state.board
    state.actor, state.slot = token.house, slot
    house = state.houses[token.house]
    if state.on_event:
        state.on_event(events.Revealed(house.id, board.slots[slot].id, token.order, token.round < state.round))
    if house.rival:
        rivals.resolve(state, token)
    else:
        orders.begin_order(state, token.order, board.slots[slot].region)


def _end_round(state: State) -> None:
    if state.round == 1:
        state.round = 2
        _begin_phase(state, "planning")
        return
    scoring.end_era(state)
    if state.era == state.board.eras:
        scoring.end_game(state)
    else:
        state.era, state.round = state.era + 1, 1
        _begin_phase(state, "destiny" if state.houses[0].hand else "planning")
