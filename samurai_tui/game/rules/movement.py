"""Steps and sails."""

from typing import Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Province, StepBan, step_ban
from samurai_tui.game.model.moves import Move, Step
from samurai_tui.game.model.state import Pending, State
from samurai_tui.game.model.terms import ARMIES, Resource

MoveBan = Literal["no_such_army", "sail_origin", "sail_too_far"] | StepBan


def move_ban(state: State, pending: Pending, move: Step) -> MoveBan | None:
    board = state.board
    origin, target = board.province_index[move.origin], board.province_index[move.province]
    if pending.action == "sail" and origin != pending.province:
        return "sail_origin"
    if not state.houses[state.actor].armies(move.piece)[origin]:
        return "no_such_army"
    if pending.action == "sail":
        return _sail_ban(board.provinces[origin], board.provinces[target])
    return step_ban(board, pending.region, origin, target)


def _sail_ban(origin: Province, target: Province) -> MoveBan | None:
    """An army sails to any other province of its region, or of the next one north or south."""
    return "sail_too_far" if target is origin or abs(target.region - origin.region) > 1 else None


def steps(state: State, pending: Pending) -> list[Move]:
    house = state.houses[state.actor]
    samurai, archers = house.samurai, house.archers
    moves: list[Move] = []
    for origin, samurai_steps, archer_steps in state.board.moves.steps[pending.region]:
        if samurai[origin]:
            moves += samurai_steps
        if archers[origin]:
            moves += archer_steps
    return moves


def sails(state: State, pending: Pending) -> list[Move]:
    """From the province just recruited in."""
    house, origin = state.houses[state.actor], state.board.provinces[pending.province]
    return [
        Step(army, origin.id, target.id)
        for army in ARMIES
        if house.armies(army)[pending.province]
        for target in state.board.provinces
        if not _sail_ban(origin, target)
    ]


def step(state: State, move: Step, paid: Resource | None) -> None:
    house, index = state.houses[state.actor], state.board.province_index
    armies = house.armies(move.piece)
    armies[index[move.origin]] -= 1
    armies[index[move.province]] += 1
    if state.on_event:
        sailed = state.pending[-1].action == "sail"
        state.on_event(events.Moved(house.id, move.piece, move.origin, move.province, paid, sailed))
