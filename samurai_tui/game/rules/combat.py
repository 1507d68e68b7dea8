"""Strikes."""

from typing import Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Move, Strike
from samurai_tui.game.model.state import NONE, Pending, State
from samurai_tui.game.model.terms import Resource
from samurai_tui.game.rules.control import is_besieged

StrikeBan = Literal["outside_region", "own_army", "not_present", "no_such_army", "walls"]


def strike_ban(state: State, pending: Pending, move: Strike) -> StrikeBan | None:
    province, victim = state.board.province_index[move.province], state.board.house_index[move.house]
    house = state.houses[state.actor]
    if province not in state.board.regions[pending.region].provinces:
        return "outside_region"
    if victim == state.actor:
        return "own_army"
    if not (house.samurai[province] or house.archers[province]):
        return "not_present"
    if not state.houses[victim].armies(move.piece)[province]:
        return "no_such_army"
    return "walls" if victim == _protected(state, pending, province) else None


def _protected(state: State, pending: Pending, province: int) -> int:
    """The house that walls protect in a province. They stop all but a storm."""
    return NONE if pending.action == "storm" or is_besieged(state, province) else state.castles[province]


def strikes(state: State, pending: Pending) -> list[Move]:
    """The enemy armies that share a province of the region with an army of the house."""
    house, table = state.houses[state.actor], state.board.moves.strike
    moves: list[Move] = []
    for province in state.board.regions[pending.region].provinces:
        if house.samurai[province] or house.archers[province]:
            protected = NONE if state.castles[province] == NONE else _protected(state, pending, province)
            for index, enemy in enumerate(state.houses):
                if enemy is not house and index != protected:
                    if enemy.samurai[province]:
                        moves.append(table["samurai"][index][province])
                    if enemy.archers[province]:
                        moves.append(table["archer"][index][province])
    return moves


def strike(state: State, move: Strike, paid: Resource | None, motive: events.StrikeMotive | None = None) -> None:
    """A struck Samurai returns to the Barracks. A struck Archer is untrained again."""
    victim = state.houses[state.board.house_index[move.house]]
    victim.armies(move.piece)[state.board.province_index[move.province]] -= 1
    if move.piece == "samurai":
        victim.barracks += 1
    if state.on_event:
        state.on_event(events.Struck(state.houses[state.actor].id, victim.id, move.piece, move.province, paid, motive))
