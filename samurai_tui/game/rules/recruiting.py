"""Recruiting, and the powers that Elites and Generals use as they enter play."""

from typing import Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Move, Recruit
from samurai_tui.game.model.state import NONE, House, Pending, State
from samurai_tui.game.model.terms import PIECES, Piece, Resource, Special
from samurai_tui.game.rules.control import is_besieged, ruler

RecruitBan = Literal[
    "outside_region",
    "not_capital_or_castle",
    "castle_besieged",
    "capital_lost",
    "barracks_empty",
    "plain_samurai_only",
    "not_trained",
]


def recruit_ban(state: State, pending: Pending, move: Recruit) -> RecruitBan | None:
    province = state.board.province_index[move.province]
    if province not in state.board.regions[pending.region].provinces:
        return "outside_region"
    return _place_ban(state, province) or _piece_ban(state.houses[state.actor], pending, move.piece)


def _place_ban(state: State, province: int) -> RecruitBan | None:
    """A house recruits in a capital, or at its own unbesieged castle."""
    if state.castles[province] == state.actor:
        return "castle_besieged" if is_besieged(state, province) else None
    if state.board.provinces[province].kind != "capital":
        return "not_capital_or_castle"
    return "capital_lost" if "capitals" in state.board.handicaps and _is_lost(state, province) else None


def _is_lost(state: State, capital: int) -> bool:
    house = state.houses[state.actor]
    return not (house.samurai[capital] or house.archers[capital]) and ruler(state, capital) != NONE


def _piece_ban(house: House, pending: Pending, piece: Piece) -> RecruitBan | None:
    """Only a Recruit order may bring a trained piece."""
    if piece == "samurai":
        return None if house.barracks else "barracks_empty"
    if pending.action != "recruit":
        return "plain_samurai_only"
    trained = house.archery_range if piece == "archer" else house.armoury if piece == "elite" else house.headquarters
    return None if trained else "not_trained"


def recruiting_places(state: State, region: int) -> list[int]:
    land, castles = state.board.regions[region], state.castles
    return [p for p in land.provinces if (p == land.capital or castles[p] != NONE) and not _place_ban(state, p)]


def recruits(state: State, pending: Pending) -> list[Move]:
    house, table = state.houses[state.actor], state.board.moves.recruit
    places = recruiting_places(state, pending.region)
    return [table[piece][p] for piece in PIECES if not _piece_ban(house, pending, piece) for p in places]


def recruit(state: State, move: Recruit, paid: Resource | None, motive: events.RecruitMotive | None = None) -> None:
    house, province, piece = state.houses[state.actor], state.board.province_index[move.province], move.piece
    if piece == "samurai":
        house.barracks -= 1
        house.samurai[province] += 1
    elif piece == "elite":
        house.armoury -= 1
        house.samurai[province] += 1
    elif piece == "archer":
        # The Samurai on the Range, like the one in the Headquarters, was only a marker.
        house.archery_range -= 1
        house.barracks += 1
        house.archers[province] += 1
    else:
        house.headquarters -= 1
        house.barracks += 1
        house.general = province
    if state.on_event:
        state.on_event(events.Recruited(house.id, piece, move.province, paid, motive))
    if piece == "elite" or piece == "general":
        _use_power(state, piece, province)


def power_decision(state: State, piece: Special, province: int) -> Pending | None:
    """The decision that the acting house's Elite or General brings on entering a province, if it brings one."""
    power = state.board.house(state.houses[state.actor].id).power_of(piece)
    action, region = power.effect.action, state.board.provinces[province].region
    return Pending(action, piece, region, power.amount, province=province) if action else None


def _use_power(state: State, piece: Special, province: int) -> None:
    board, house = state.board, state.houses[state.actor]
    power, region = board.house(house.id).power_of(piece), board.provinces[province].region
    house.points += power.effect.points * power.amount
    house.influence[region] += power.effect.influence * power.amount
    if decision := power_decision(state, piece, province):
        state.pending.append(decision)
    if state.on_event:
        state.on_event(events.PowerUsed(house.id, piece, power.power, power.amount, board.regions[region].id))
