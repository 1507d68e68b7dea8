"""The rules file as one table plays it: numbered houses, regions, provinces and slots. All of it is public."""

from dataclasses import dataclass
from itertools import combinations

from samurai_tui.game.moves import Build, Pick, Place, Recruit, Step, Strike
from samurai_tui.game.rules import HouseRules, Rules
from samurai_tui.game.setup import Setup
from samurai_tui.game.terms import ARMIES, ORDERS, PIECES, Neutral, Order
from samurai_tui.game.validate.rules import TABLE_SIZES, check_setup

# A location card: its provinces, in map order.
Card = tuple[int, ...]

_TOUCHING = ((2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


@dataclass(frozen=True, slots=True)
class Province:
    id: str
    name: str
    kind: str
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


class Board:
    """Numbers run in the file's order, south to north. Houses run in seat order, after any rivals.

    It does not keep the seed, from which the secrets could be worked out.
    """

    def __init__(self, rules: Rules, setup: Setup) -> None:
        check_setup(rules, setup)
        self.rules = rules
        self.dojo = setup.dojo
        self.solo = setup.solo
        self.new_region = setup.new_region
        self.level = rules.solo.difficulty.of(setup.solo) if setup.solo else None
        self.rivals = rules.solo.rivals if setup.solo else ()
        self.houses = self.rivals + tuple(seat.house for seat in setup.seats)
        self.placements = rules.placements["solo" if setup.solo else TABLE_SIZES[len(self.houses)]]
        decks = rules.destiny
        self.destiny_per_region = (
            decks.solo if setup.solo else decks.with_new_region if setup.new_region else decks.base
        )
        self.tokens = tuple(order for order in ORDERS for _ in range(rules.pieces.orders.of(order)))
        self.rival_tokens = tuple(order for order in self.tokens if order != "move")

        in_play = rules.regions_in_play(setup.new_region)
        self.house_index = {house: index for index, house in enumerate(self.houses)}
        self.region_index = {region.id: index for index, region in enumerate(in_play)}
        self.province_index = {
            province.id: index for index, province in enumerate(p for region in in_play for p in region.provinces)
        }
        self.sea_routes = tuple(
            (self.province_index[one], self.province_index[other])
            for one, other in rules.map.sea_routes
            if one in self.province_index and other in self.province_index
        )
        self.provinces = self._provinces()
        self.slots = tuple(
            Slot(f"{region.id}-{number}", index, number, neutral)
            for index, region in enumerate(in_play)
            for number, neutral in enumerate(region.solo_slots if setup.solo else region.slots, 1)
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
        self.moves = MoveTables(self)
        south_to_north = range(len(self.slots))
        self._resolution_orders = south_to_north, south_to_north[::-1]

    def _provinces(self) -> tuple[Province, ...]:
        listed = [
            (number, province)
            for number, region in enumerate(self.rules.regions_in_play(self.new_region))
            for province in region.provinces
        ]
        tiles = {(province.island, *province.at): index for index, (_, province) in enumerate(listed)}
        neighbours = [
            {tiles[tile] for dx, dy in _TOUCHING if (tile := (p.island, p.at[0] + dx, p.at[1] + dy)) in tiles}
            for _, p in listed
        ]
        for one, other in self.sea_routes:
            neighbours[one].add(other)
            neighbours[other].add(one)
        return tuple(
            Province(p.id, p.name, p.kind, p.island, p.at, region, tuple(sorted(adjacent)))
            for (region, p), adjacent in zip(listed, neighbours, strict=True)
        )

    def house(self, house: str) -> HouseRules:
        return self.rules.houses[house]

    def province(self, province: str) -> Province:
        return self.provinces[self.province_index[province]]

    def region(self, region: str) -> Region:
        return self.regions[self.region_index[region]]

    def slot(self, slot: str) -> Slot:
        return self.slots[self.slot_index[slot]]

    def resolution_order(self, round_: int) -> range:
        """Round 1 runs from south to north, round 2 from north to south."""
        return self._resolution_orders[round_ - 1]

    def location_cards(self, region: int) -> list[Card]:
        assert self.level
        return list(combinations(self.regions[region].provinces, self.level.card))

    def card_region(self, card: Card) -> int:
        return self.provinces[card[0]].region

    def card_ids(self, card: Card) -> tuple[str, ...]:
        return tuple(self.provinces[province].id for province in card)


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
            adjacent = (board.provinces[neighbour] for neighbour in origin.neighbours)
            if targets := [target.id for target in adjacent if region in (origin.region, target.region)]:
                samurai, archer = ([Step(army, origin.id, target) for target in targets] for army in ARMIES)
                steps.append((index, samurai, archer))
        return steps
