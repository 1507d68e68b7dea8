"""Building castles."""

from typing import Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Build, Move
from samurai_tui.game.model.rules_file import NO_GOODS, Goods
from samurai_tui.game.model.state import NONE, Pending, State
from samurai_tui.game.model.terms import Resource
from samurai_tui.game.rules.control import ruler

BuildBan = Literal["outside_region", "capital", "has_castle", "not_controlled", "no_castles_left", "cannot_pay"]


def build_ban(state: State, pending: Pending, move: Build) -> BuildBan | None:
    province = state.board.province_index[move.province]
    if province not in state.board.regions[pending.region].provinces:
        return "outside_region"
    return _site_ban(state, province) or _price_ban(state, pending)


def _site_ban(state: State, province: int) -> BuildBan | None:
    if state.board.provinces[province].kind == "capital":
        return "capital"
    if state.castles[province] != NONE:
        return "has_castle"
    if castles_left(state, state.actor) <= 0:
        return "no_castles_left"
    if "forts" in state.board.handicaps and state.houses[state.actor].rival:
        return None
    return None if ruler(state, province) == state.actor else "not_controlled"


def _price_ban(state: State, pending: Pending) -> BuildBan | None:
    return None if state.houses[state.actor].can_pay(state.board.castle_price(pending.source)) else "cannot_pay"


def castles_left(state: State, house: int) -> int:
    return state.board.rules.pieces.castles - state.castles.count(house)


def building_sites(state: State, region: int) -> list[int]:
    """Where the house to act may build in a region, price aside."""
    house = state.houses[state.actor]
    occupied = [p for p in state.board.regions[region].provinces if house.samurai[p] or house.archers[p]]
    return [p for p in occupied if not _site_ban(state, p)]


def lacks_only_the_price(state: State, pending: Pending) -> bool:
    return pending.action == "build" and bool(_price_ban(state, pending) and building_sites(state, pending.region))


def builds(state: State, pending: Pending) -> list[Move]:
    if _price_ban(state, pending):
        return []
    return [state.board.moves.build[province] for province in building_sites(state, pending.region)]


def build(state: State, move: Build, paid: Resource | None = None) -> None:
    put_castle(state, state.board.province_index[move.province], state.board.castle_price(state.pending[-1].source))


def put_castle(state: State, province: int, price: Goods = NO_GOODS) -> None:
    house = state.houses[state.actor]
    house.food -= price.food
    house.bushido -= price.bushido
    state.castles[province] = state.actor
    if state.on_event:
        state.on_event(events.Built(house.id, state.board.provinces[province].id, price.food, price.bushido))
