"""Whether a position keeps the rules' invariants, and so can be played to the end.

It need not be reachable by play: a lesson puts pieces, resources and points where it likes.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_cards import check_destiny, check_location_cards
from samurai_tui.game.formats.check_turn import check_pending, check_tokens, check_turn
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.position import Position
from samurai_tui.game.model.state import NONE, House, State
from samurai_tui.game.rules.scoring import destiny_points, leaders

# More than any rules file can give, yet so low that the final score still fits in a view.
MOST_OF_A_STOCK: Final = 10**8
MOST_INFLUENCE: Final = 10**4


def check_position(state: State) -> None:
    """Raises a Fault that says why no game could be here; otherwise lists the legal moves."""
    _check_layout(state.board)
    _check_tiles(state)
    _check_castles(state)
    check_turn(state)
    for house in state.houses:
        _check_pieces(state, house)
        _check_counts(state, house)
    check_tokens(state)
    check_destiny(state)
    check_location_cards(state)
    _check_standing(state)
    check_pending(state)


def check_nothing_hidden(position: Position) -> None:
    """A view hides secrets as null, and a state cannot tell that it was made from one."""
    hidden = [f"slots.{name}.order" for name, token in position.slots.items() if token and token.order is None]
    for name, token in position.slots.items():
        if token and token.covers and token.covers.order is None:
            hidden.append(f"slots.{name}.covers.order")
    for name, house in position.houses.items():
        hidden += [f"houses.{name}.{key}" for key in ("hand", "tokens") if getattr(house, key) is None]
    if hidden:
        raise Fault("{key} is null, but a saved position hides nothing.", key=hidden[0][:120])


def check_layout_given(board: Board, position: Position) -> None:
    """What the rules shuffle cannot be worked out from them, so the position must give it."""
    if board.rules.shuffle.slots and position.neutral_actions is None:
        raise Fault("{key} is missing; add it.", key="neutral_actions")
    for name, province in position.provinces.items():
        if board.rules.shuffle.shrines and province.kind is None:
            raise Fault("{key} is missing; add it.", key=f"provinces.{name[:40]}.kind")


def _check_layout(board: Board) -> None:
    shuffle, neutrals = board.rules.shuffle, tuple(slot.neutral for slot in board.slots)
    if not _could_be_dealt(neutrals, board.listed_neutrals, shuffle.slots):
        raise Fault("neutral_actions should be those that the rules give the slots in play.")
    for region in board.regions:
        kinds = [board.provinces[p].kind for p in region.provinces]
        listed = [board.listed_kinds[p] for p in region.provinces]
        if board.provinces[region.capital].kind != "capital" or not _could_be_dealt(kinds, listed, shuffle.shrines):
            raise Fault("The kinds of the provinces of {region} should be those that the rules give.", region=region.id)


def _could_be_dealt(found: Sequence[str], listed: Sequence[str], shuffled: bool) -> bool:
    return sorted(found) == sorted(listed) if shuffled else found == listed


def _check_tiles(state: State) -> None:
    for province, tile in zip(state.board.provinces, state.tiles, strict=True):
        if (province.kind == "resource") != (tile is not None):
            raise Fault(
                "provinces.{province}.resource is wrong: resource provinces have a tile, and no others do.",
                province=province.id,
            )
    tiles = Counter(state.tiles)
    mixed = all({state.tiles[p] for p in region.provinces} >= {"food", "bushido"} for region in state.board.regions)
    if abs(tiles["food"] - tiles["bushido"]) > 1 or not mixed:
        raise Fault("The resource tiles should be half Food and half Bushido, with one of each in every region.")


def _check_castles(state: State) -> None:
    for region in state.board.regions:
        if state.castles[region.capital] != NONE:
            capital = state.board.provinces[region.capital].id
            raise Fault("{province} is a capital, so it cannot have a castle.", province=capital)
    limit = state.board.rules.pieces.castles
    for number, house in enumerate(state.houses):
        if (count := state.castles.count(number)) > limit:
            raise Fault(
                "{house} has too many castles: {count}, and the rules give {limit}.",
                house=house.id,
                count=count,
                limit=limit,
            )


def _check_pieces(state: State, house: House) -> None:
    pieces = state.board.rules.pieces
    samurai = sum(house.samurai) + house.barracks + house.archery_range + house.armoury + house.headquarters
    archers = sum(house.archers) + house.archery_range
    generals = house.headquarters + (house.general != NONE)
    if samurai != pieces.samurai:
        raise Fault(
            "{house} has {count} Samurai on the map and in its Dojo, and should have {limit}.",
            house=house.id,
            count=samurai,
            limit=pieces.samurai,
        )
    if archers > pieces.archers:
        raise Fault(
            "{house} has too many Archers on the map and the Range: {count}, and the rules give {limit}.",
            house=house.id,
            count=archers,
            limit=pieces.archers,
        )
    if generals > 1:
        raise Fault("{house} has more than one General.", house=house.id)
    # At some ranks a rival's Archers and General go straight to the map.
    handicaps, in_dojo = state.board.handicaps, house.archery_range + house.armoury + house.headquarters
    fielded = (archers and "archers" not in handicaps) or (generals and "generals" not in handicaps)
    if house.rival and (in_dojo or fielded):
        raise Fault("{house} has a trained piece, but rivals never train.", house=house.id)


def _check_counts(state: State, house: House) -> None:
    over, key = state.phase == "over", f"houses.{house.id}"
    if len(house.tallies) != (ended := state.board.eras if over else state.era - 1):
        raise Fault("{key} should have one entry for each era that has ended: {count}.", key=f"{key}.eras", count=ended)
    scored = sum(map(sum, house.tallies))
    if house.points != scored + destiny_points(state, house) if over else house.points < scored:
        raise Fault("{house}'s points do not agree with what it scored in each era.", house=house.id)
    if over:
        return
    for name, amount, limit in (
        ("points", house.points, MOST_OF_A_STOCK),
        ("food", house.food, MOST_OF_A_STOCK),
        ("bushido", house.bushido, MOST_OF_A_STOCK),
        ("influence", max(house.influence), MOST_INFLUENCE),
    ):
        if amount > limit:
            raise Fault("{key} is {found}, more than any game can reach.", key=f"{key}.{name}", found=amount)


def _check_standing(state: State) -> None:
    scored = [sum(map(sum, state.houses[house].tallies)) for house in state.turn_order]
    if scored != sorted(scored):
        raise Fault("turn_order should run from the fewest points to the most, as they stood when the last era ended.")
    if state.phase != "over":
        if state.winners:
            raise Fault("winners should be empty until the game is over.")
    elif sorted(state.winners) != sorted(winners := leaders(state)[0]):
        raise Fault("winners should be {houses}.", houses=", ".join(state.houses[house].id for house in winners))
