"""A rules file: the board, the pieces and every number of the game."""

from typing import Annotated, Final, Literal

from pydantic import Field

from samurai_tui.game.schema import Flag, Id, Model, Name
from samurai_tui.game.terms import Difficulty, Neutral, Order, Power, Resource, Trainee

RULES_FORMAT: Final = 1
MOST_REGIONS: Final = 24
MOST_PROVINCES: Final = 24  # in one region
MOST_SLOTS: Final = 24  # in one region

Amount = Annotated[int, Field(strict=True, ge=0, le=999)]
Positive = Annotated[int, Field(strict=True, ge=1, le=999)]
Coordinate = Annotated[int, Field(strict=True, ge=-200, le=200)]
TableSize = Literal["2", "3", "4", "5", "solo"]


class Tokens(Model):
    recruit: Amount
    move: Amount
    attack: Amount
    build: Amount
    harvest: Amount

    def of(self, order: Order) -> int:
        count: int = getattr(self, order)
        return count


class Pieces(Model):
    samurai: Positive
    archers: Amount
    castles: Amount
    orders: Tokens


class Start(Model):
    food: Amount
    bushido: Amount
    samurai_per_capital: Amount


class Strength(Model):
    army: Amount
    besieging_archer: Amount
    castle: Amount


class Points(Model):
    shrine: Amount
    siege: Amount


class DestinyDecks(Model):
    base: Positive
    with_new_region: Positive
    solo: Positive


class Uses(Model):
    free: Amount
    extra: Amount
    pay: Resource


class Goods(Model):
    food: Amount
    bushido: Amount


class Orders(Model):
    recruit: Uses
    move: Uses
    attack: Uses
    harvest: Goods


class Training(Model):
    archer: Goods
    elite: Goods
    general: Goods

    def of(self, piece: Trainee) -> Goods:
        cost: Goods = getattr(self, piece)
        return cost


class HousePower(Model):
    """What an Elite or a General does as it enters play."""

    power: Power
    amount: Amount


class HouseRules(Model):
    name: Name
    mark: Annotated[str, Field(min_length=1, max_length=1, pattern=r"^[^\p{C}\p{Z}\p{M}]$")]
    colour: Name
    elite: HousePower
    general: HousePower


class Level(Model):
    card: Positive
    resources: Amount
    extras: Amount
    reinforce: Amount
    reach: Literal["card", "region"]


class Levels(Model):
    easy: Level
    normal: Level
    hard: Level

    def of(self, difficulty: Difficulty) -> Level:
        level: Level = getattr(self, difficulty)
        return level


class Solo(Model):
    rivals: Annotated[tuple[Id, ...], Field(min_length=1, max_length=4)]
    location_cards: Positive
    destiny_draws: tuple[Amount, Amount, Amount]
    difficulty: Levels


class ProvinceRules(Model):
    id: Id
    name: Name
    kind: Literal["resource", "capital", "shrine"]
    island: Name
    at: tuple[Coordinate, Coordinate]


class RegionRules(Model):
    id: Id
    name: Name
    points: Amount
    new_region: Flag = False
    slots: Annotated[tuple[Neutral, ...], Field(max_length=MOST_SLOTS)]
    solo_slots: Annotated[tuple[Neutral, ...], Field(max_length=MOST_SLOTS)]
    provinces: Annotated[tuple[ProvinceRules, ...], Field(min_length=1, max_length=MOST_PROVINCES)]


class Map(Model):
    sea_routes: Annotated[tuple[tuple[Id, Id], ...], Field(max_length=2000)]


class Rules(Model):
    """Well-formed keys and values. `playable.read_rules` also checks that they make a game."""

    format: Annotated[int, Field(strict=True, ge=1, le=RULES_FORMAT)]
    name: Name
    pieces: Pieces
    start: Start
    power: Strength
    points: Points
    placements: dict[TableSize, tuple[Positive, Amount]]
    destiny: DestinyDecks
    orders: Orders
    training: Training
    houses: Annotated[dict[Id, HouseRules], Field(min_length=2, max_length=24)]
    solo: Solo
    regions: Annotated[tuple[RegionRules, ...], Field(min_length=1, max_length=MOST_REGIONS)]
    map: Map

    def regions_in_play(self, new_region: bool) -> tuple[RegionRules, ...]:
        return tuple(region for region in self.regions if new_region or not region.new_region)

    @property
    def has_new_region(self) -> bool:
        return any(region.new_region for region in self.regions)

    @property
    def solo_houses(self) -> tuple[str, ...]:
        """The houses that a solo player may lead."""
        return tuple(house for house in self.houses if house not in self.solo.rivals)
