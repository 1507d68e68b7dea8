"""The rules file as one table plays it: numbered houses, regions, provinces and slots. All of it is public."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from samurai_tui.game.model.geography import land_borders
from samurai_tui.game.model.moves import Build, Pick, Place, Recruit, Step, Strike
from samurai_tui.game.model.rules_file import NO_GOODS, TABLE_SIZES, Goods, HouseRules, Rules, Uses
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.setup_checks import check_setup
from samurai_tui.game.model.terms import ARMIES, ORDERS, PIECES, Neutral, Order, ProvinceKind, Source

# A location card: its provinces, in map order.
Card = tuple[int, ...]
StepBan = Literal["not_adjacent", "outside_region"]


@dataclass(frozen=True, slots=True)
class Province:
    id: str
    name: str
    kind: ProvinceKind
    island: str
    at: tuple[int, int]
    region: int
    neighbours: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    name: str
    points: int
    provinces: tuple[int, ...]
    capital: int
    slots: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    id: str
    region: int
    number: int
    neutral: Neutral


@dataclass(frozen=True, slots=True)
class PieceStrength:
    army: int
    besieging_archer: int
    castle: int


class Board:
    """Numbers run in the file's order, south to north. Houses run in seat order, after any rivals.

    A new Board has the file's own slots and shrines. Where the rules shuffle them, a game's board is a `rearranged`
    copy: take it from the state, or from `view.board_for`. No board keeps the seed, which would give away the secrets.
    """

    def __init__(self, rules: Rules, setup: Setup) -> None:
        check_setup(rules, setup)
        self.rules = rules
        self.dojo = setup.dojo
        self.solo = setup.solo
        self.new_region = setup.new_region
        self.eras = rules.eras
        self.level = rules.solo.difficulty.of(setup.solo) if rules.solo and setup.solo else None
        self.rank = setup.rank
        self.handicaps = frozenset(rules.ranks[: setup.rank])
        self.rivals = rules.rivals if setup.solo else ()
        self.houses = self.rivals + tuple(seat.house for seat in setup.seats)
        self.player_names = {seat.house: seat.name for seat in setup.seats if seat.name}
        self.placements = rules.placements["solo" if setup.solo else TABLE_SIZES[len(self.houses)]]
        self.destiny_per_region = rules.destiny_per_region(bool(setup.solo), setup.new_region)
        # After each era: the cards turned up in solo, and the cards that each house at a table draws.
        self.solo_draws = rules.solo_draws
        self.hand_draw = 0 if setup.solo else rules.destiny.draw
        self.tokens = tuple(order for order in ORDERS for _ in range(rules.pieces.orders.of(order)))
        self.rival_tokens = tuple(order for order in self.tokens if order != "move")

        in_play = rules.regions_in_play(setup.new_region)
        self.house_index = {house: index for index, house in enumerate(self.houses)}
        self.region_index = {region.id: index for index, region in enumerate(in_play)}
        self.province_index = {
            province.id: index for index, province in enumerate(p for region in in_play for p in region.provinces)
        }
        self.sea_routes = self._pairs_in_play(rules.map.sea_routes)
        self.land_borders = self._pairs_in_play(land_borders(rules))
        self.provinces = self._provinces()
        self.slots = tuple(
            Slot(f"{region.id}-{number}", index, number, neutral)
            for index, region in enumerate(in_play)
            for number, neutral in enumerate((region.solo_slots or ()) if setup.solo else region.slots, 1)
        )
        self.slot_index = {slot.id: index for index, slot in enumerate(self.slots)}
        self.regions = tuple(
            Region(
                region.id,
                region.name,
                region.points,
                tuple(self.province_index[province.id] for province in region.provinces),
                next(self.province_index[province.id] for province in region.provinces if province.kind == "capital"),
                tuple(number for number, slot in enumerate(self.slots) if slot.region == index),
            )
            for index, region in enumerate(in_play)
        )
        self.listed_kinds = tuple(province.kind for province in self.provinces)
        self.listed_neutrals = tuple(slot.neutral for slot in self.slots)
        self.moves = MoveTables(self)
        # The numbers that the engine reads most, in plain objects: a model's attributes are slower.
        self.strength = PieceStrength(**dict(rules.power))
        self.training_prices = {piece: (price.food, price.bushido) for piece, price in rules.training}
        self.order_uses = {
            order: (uses.free, uses.extra, uses.pay) for order, uses in rules.orders if type(uses) is Uses
        }
        south_to_north = tuple(range(len(self.slots)))
        self._resolution_orders = south_to_north, south_to_north[::-1]

    def _pairs_in_play(self, pairs: Sequence[tuple[str, str]]) -> tuple[tuple[int, int], ...]:
        index = self.province_index
        return tuple((index[one], index[other]) for one, other in pairs if one in index and other in index)

    def _provinces(self) -> tuple[Province, ...]:
        listed = [
            (number, province)
            for number, region in enumerate(self.rules.regions_in_play(self.new_region))
            for province in region.provinces
        ]
        neighbours: list[set[int]] = [set() for _ in listed]
        for one, other in self.land_borders + self.sea_routes:
            neighbours[one].add(other)
            neighbours[other].add(one)
        return tuple(
            Province(p.id, p.name, p.kind, p.island, p.at, region, tuple(sorted(adjacent)))
            for (region, p), adjacent in zip(listed, neighbours, strict=True)
        )

    def rearranged(self, kinds: Sequence[ProvinceKind], neutrals: Sequence[Neutral]) -> "Board":
        """This board with these kinds of province and neutral actions, each in map order."""
        if [p.kind for p in self.provinces] == list(kinds) and [s.neutral for s in self.slots] == list(neutrals):
            return self
        board = copy(self)
        board.provinces = tuple(replace(p, kind=kind) for p, kind in zip(self.provinces, kinds, strict=True))
        board.slots = tuple(replace(s, neutral=neutral) for s, neutral in zip(self.slots, neutrals, strict=True))
        return board

    def house(self, house: str) -> HouseRules:
        return self.rules.houses[house]

    def province(self, province: str) -> Province:
        return self.provinces[self.province_index[province]]

    def region(self, region: str) -> Region:
        return self.regions[self.region_index[region]]

    def slot(self, slot: str) -> Slot:
        return self.slots[self.slot_index[slot]]

    def castle_price(self, source: Source) -> Goods:
        """Only a Build order's castle is paid for, and not by a rival."""
        return self.rules.orders.build if source == "order" else NO_GOODS

    def resolution_order(self, round_: int) -> tuple[int, ...]:
        """Round 1 runs from south to north, round 2 from north to south."""
        return self._resolution_orders[round_ - 1]

    def location_cards(self, region: int) -> list[Card]:
        assert self.level
        return list(combinations(self.regions[region].provinces, self.level.card))

    def card_region(self, card: Card) -> int:
        return self.provinces[card[0]].region

    def card_ids(self, card: Card) -> tuple[str, ...]:
        return tuple(self.provinces[province].id for province in card)


def step_ban(board: Board, region: int, origin: int, target: int) -> StepBan | None:
    """A step goes to an adjacent province, and starts or ends in the region."""
    if target not in board.provinces[origin].neighbours:
        return "not_adjacent"
    return None if region in (board.provinces[origin].region, board.provinces[target].region) else "outside_region"


class MoveTables:
    """The common moves, made once, so that listing the legal ones only looks them up."""

    def __init__(self, board: Board) -> None:
        provinces = [province.id for province in board.provinces]
        self.pick = [Pick(region.id) for region in board.regions]
        self.place = {order: [Place(order, slot.id) for slot in board.slots] for order in ORDERS}
        self._covers: dict[tuple[Order, int, int], list[Place]] = {}
        self.recruit = {piece: [Recruit(piece, province) for province in provinces] for piece in PIECES}
        self.build = [Build(province) for province in provinces]
        self.strike = {
            army: [[Strike(house, army, province) for province in provinces] for house in board.houses]
            for army in ARMIES
        }
        # By region: each origin, with its Samurai's and its Archers' steps that start or end in the region.
        self.steps = [self._steps(board, region) for region in range(len(board.regions))]

    def covers(self, order: Order, food: int, bushido: int) -> list[Place]:
        """By slot, the placings of an order that pay so much."""
        key = order, food, bushido
        if key not in self._covers:
            self._covers[key] = [Place(order, free.slot, food, bushido) for free in self.place[order]]
        return self._covers[key]

    @staticmethod
    def _steps(board: Board, region: int) -> list[tuple[int, list[Step], list[Step]]]:
        steps = []
        for index, origin in enumerate(board.provinces):
            if targets := [board.provinces[p].id for p in origin.neighbours if not step_ban(board, region, index, p)]:
                samurai, archer = ([Step(army, origin.id, target) for target in targets] for army in ARMIES)
                steps.append((index, samurai, archer))
        return steps
