"""Turns a state's numbers into a position's names, and back."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board, Card
from samurai_tui.game.model.position import Armies, HouseFacts, Position, TokenFacts
from samurai_tui.game.model.state import NONE, House, Pending, State, Tally, Token

T = TypeVar("T")
Facts = dict[str, Any]

_NO_ARMIES = Armies.model_construct()


class _Named(Protocol):
    @property
    def id(self) -> str: ...


def name_of(things: Sequence[_Named], number: int) -> str | None:
    return None if number == NONE else things[number].id


def position_dict(state: State, whole_layout: bool = False) -> Facts:
    """The fields of a Position, with every secret in them. Of the layout: all, or what the rules shuffle."""
    board, houses = state.board, state.houses
    kinds, neutrals = whole_layout or board.rules.shuffle.shrines, whole_layout or board.rules.shuffle.slots
    regions = [region.id for region in board.regions]
    return {
        "era": state.era,
        "round": state.round,
        "phase": state.phase,
        "turn": state.turn,
        "to_act": name_of(houses, state.actor),
        "turn_order": [houses[house].id for house in state.turn_order],
        "slot": name_of(board.slots, state.slot),
        "pending": [_pending_facts(board, pending) for pending in state.pending],
        "provinces": {
            province.id: {
                "resource": state.tiles[p],
                "castle": name_of(houses, state.castles[p]),
                "armies": {
                    house.id: {"samurai": house.samurai[p], "archer": house.archers[p]}
                    for house in houses
                    if house.samurai[p] or house.archers[p]
                },
                "kind": province.kind if kinds else None,
            }
            for p, province in enumerate(board.provinces)
        },
        "slots": {slot.id: _token_facts(board, token) for slot, token in zip(board.slots, state.slots, strict=True)},
        "destiny": dict(zip(regions, state.destiny, strict=True)),
        "houses": {house.id: _house_facts(board, regions, house) for house in houses},
        "winners": [houses[house].id for house in state.winners],
        "neutral_actions": {slot.id: slot.neutral for slot in board.slots} if neutrals else None,
    }


def _pending_facts(board: Board, pending: Pending) -> Facts:
    return {
        "action": pending.action,
        "source": pending.source,
        "region": name_of(board.regions, pending.region),
        "free": pending.free,
        "extra": pending.extra,
        "pay": pending.pay,
        "province": name_of(board.provinces, pending.province),
        "used": pending.used,
    }


def _token_facts(board: Board, token: Token | None) -> Facts | None:
    if token is None:
        return None
    return {
        "house": board.houses[token.house],
        "order": token.order,
        "round": token.round,
        "card": board.card_ids(token.card) if token.card else None,
        "covers": _token_facts(board, token.covers),
    }


def _house_facts(board: Board, regions: list[str], house: House) -> Facts:
    return {
        "points": house.points,
        "food": house.food,
        "bushido": house.bushido,
        "influence": dict(zip(regions, house.influence, strict=True)),
        "general": name_of(board.provinces, house.general),
        "dojo": {
            "barracks": house.barracks,
            "archer": house.archery_range,
            "elite": house.armoury,
            "general": house.headquarters,
        },
        "hand": [regions[region] for region in house.hand],
        "pick": name_of(board.regions, house.pick),
        "tokens": house.tokens,
        "covers_made": house.covers_made,
        "covered": house.covered,
        "played": [board.card_ids(card) for card in house.played],
        "eras": [tally._asdict() for tally in house.tallies],
    }


def number_of(index: Mapping[str, int], name: str | None, key: str) -> int:
    if name is None:
        return NONE
    if name not in index:
        raise Fault("{key} names {name}, which is not in this game.", key=key, name=name[:40])
    return index[name]


def in_order(index: Mapping[str, int], entries: Mapping[str, T], key: str) -> list[T]:
    """The entries in the board's order, whatever order they came in. There must be one for each name, and no more."""
    for name in entries:
        number_of(index, name, key)
    for name in index:
        if name not in entries:
            raise Fault("{key} is missing; add it.", key=f"{key}.{name}")
    return [entries[name] for name in index]


def card_of(board: Board, provinces: Sequence[str], key: str) -> Card:
    return tuple(number_of(board.province_index, province, key) for province in provinces)


def board_of(board: Board, position: Position) -> Board:
    """The board with the position's own kinds of province and neutral actions, where it gives them."""
    provinces = in_order(board.province_index, position.provinces, "provinces")
    kinds = [province.kind or listed for province, listed in zip(provinces, board.listed_kinds, strict=True)]
    if position.neutral_actions is None:
        return board.rearranged(kinds, board.listed_neutrals)
    return board.rearranged(kinds, in_order(board.slot_index, position.neutral_actions, "neutral_actions"))


def state_from_position(board: Board, position: Position) -> State:
    """A position as a state with no decks and no legal moves yet. A hidden order becomes a Harvest."""
    board, houses = board_of(board, position), board.house_index
    provinces = in_order(board.province_index, position.provinces, "provinces")
    for name, province in position.provinces.items():
        for house in province.armies:
            number_of(houses, house, f"provinces.{name}.armies")
    return State(
        board,
        houses=[
            _house(board, house, held, [province.armies.get(house, _NO_ARMIES) for province in provinces])
            for house, held in zip(board.houses, in_order(houses, position.houses, "houses"), strict=True)
        ],
        turn_order=tuple(number_of(houses, house, "turn_order") for house in position.turn_order),
        tiles=tuple(province.resource for province in provinces),
        castles=[number_of(houses, province.castle, "provinces.*.castle") for province in provinces],
        slots=[_token(board, token) for token in in_order(board.slot_index, position.slots, "slots")],
        destiny=in_order(board.region_index, position.destiny, "destiny"),
        era=position.era,
        round=position.round,
        phase=position.phase,
        turn=position.turn,
        actor=number_of(houses, position.to_act, "to_act"),
        slot=number_of(board.slot_index, position.slot, "slot"),
        pending=[
            Pending(
                pending.action,
                pending.source,
                number_of(board.region_index, pending.region, "pending.region"),
                pending.free,
                pending.extra,
                pending.pay,
                number_of(board.province_index, pending.province, "pending.province"),
                pending.used,
            )
            for pending in position.pending
        ],
        winners=tuple(number_of(houses, house, "winners") for house in position.winners),
    )


def _token(board: Board, token: TokenFacts | None) -> Token | None:
    if token is None:
        return None
    return Token(
        number_of(board.house_index, token.house, "slots.*.house"),
        token.order or "harvest",
        token.round,
        None if token.card is None else card_of(board, token.card, "slots.*.card"),
        _token(board, token.covers),
    )


def _house(board: Board, name: str, house: HouseFacts, armies: list[Armies]) -> House:
    key = f"houses.{name}"
    return House(
        name,
        rival=name in board.rivals,
        samurai=[stack.samurai for stack in armies],
        archers=[stack.archer for stack in armies],
        influence=in_order(board.region_index, house.influence, f"{key}.influence"),
        tokens=list(house.tokens or ()),
        barracks=house.dojo.barracks,
        food=house.food,
        bushido=house.bushido,
        points=house.points,
        archery_range=house.dojo.archer,
        armoury=house.dojo.elite,
        headquarters=house.dojo.general,
        general=number_of(board.province_index, house.general, f"{key}.general"),
        covers_made=house.covers_made,
        covered=house.covered,
        hand=tuple(number_of(board.region_index, region, f"{key}.hand") for region in house.hand or ()),
        pick=number_of(board.region_index, house.pick, f"{key}.pick"),
        played=tuple(card_of(board, card, f"{key}.played") for card in house.played),
        tallies=tuple(Tally(**dict(era)) for era in house.eras),
    )
