"""A rules file: the board, the pieces and every number of the game."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field

from samurai_tui.game.model.powers import POWERS, Power, PowerEffect
from samurai_tui.game.model.schema import Flag, Id, Model, Name
from samurai_tui.game.model.terms import (
    MOST_ERAS,
    MOST_HOUSES,
    MOST_RANKS,
    ORDERS,
    STARTING_HAND,
    USUAL_ERAS,
    Difficulty,
    Handicap,
    Neutral,
    Order,
    ProvinceKind,
    Resource,
    Special,
    Trainee,
)

RULES_FORMAT: Final = 1
MOST_REGIONS: Final = 24
MOST_PROVINCES: Final = 24  # in one region
MOST_SLOTS: Final = 24  # in one region

Amount = Annotated[int, Field(strict=True, ge=0, le=999)]
Positive = Annotated[int, Field(strict=True, ge=1, le=999)]
Coordinate = Annotated[int, Field(strict=True, ge=-200, le=200)]
Slots = Annotated[tuple[Neutral, ...], Field(max_length=MOST_SLOTS)]
Pairs = Annotated[tuple[tuple[Id, Id], ...], Field(max_length=2000)]
TableSize = Literal["2", "3", "4", "5"]

TABLE_SIZES: Final[dict[int, TableSize]] = {2: "2", 3: "3", 4: "4", 5: "5"}


class Goods(Model):
    food: Amount
    bushido: Amount


NO_GOODS: Final = Goods.model_construct(food=0, bushido=0)


class Tokens(Model):
    recruit: Amount
    move: Amount
    attack: Amount
    build: Amount
    harvest: Amount

    def of(self, order: Order) -> int:
        count: int = getattr(self, order)
        return count

    @property
    def total(self) -> int:
        return sum(map(self.of, ORDERS))


class Pieces(Model):
    samurai: Positive
    archers: Amount
    castles: Amount
    orders: Tokens


class Start(Model):
    food: Amount
    bushido: Amount
    samurai_per_capital: Amount
    by_place: Mapping[TableSize, tuple[Goods, ...]] = {}


class Strength(Model):
    army: Amount
    besieging_archer: Amount
    castle: Amount


class Points(Model):
    shrine: Amount
    siege: Amount
    castle: Amount = 0  # for each one that is not besieged


class DestinyDecks(Model):
    base: Positive
    with_new_region: Positive | None = None
    solo: Positive | None = None
    draw: Amount = 0


class Uses(Model):
    free: Amount
    extra: Amount
    pay: Resource


class Orders(Model):
    recruit: Uses
    move: Uses
    attack: Uses
    harvest: Goods
    build: Goods = NO_GOODS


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

    @property
    def effect(self) -> PowerEffect:
        return POWERS[self.power]


class HouseRules(Model):
    name: Name
    mark: Annotated[str, Field(min_length=1, max_length=1, pattern=r"^[^\p{C}\p{Z}\p{M}]$")]
    # Any word is accepted, since released files may have one. A house whose colour is not in COLOURS gets a free one.
    colour: Annotated[Name, AfterValidator(lambda colour: colour.strip().lower() or colour)]
    elite: HousePower
    general: HousePower

    def power_of(self, piece: Special) -> HousePower:
        return self.elite if piece == "elite" else self.general


class RivalRules(Model):
    """How the solo rivals play at one difficulty."""

    card: Positive
    resources: Amount
    extras: Amount
    reinforce: Amount
    reach: Literal["card", "region"]


class Difficulties(Model):
    easy: RivalRules
    normal: RivalRules
    hard: RivalRules

    def of(self, difficulty: Difficulty) -> RivalRules:
        level: RivalRules = getattr(self, difficulty)
        return level


class Solo(Model):
    rivals: Annotated[tuple[Id, ...], Field(min_length=1, max_length=4)]
    location_cards: Positive
    destiny_draws: Annotated[tuple[Amount, ...], Field(max_length=MOST_ERAS)]
    difficulty: Difficulties
    ranks: Annotated[tuple[Handicap, ...], Field(max_length=MOST_RANKS)] = ()  # what each adds, from rank 1


class ProvinceRules(Model):
    id: Id
    name: Name
    kind: ProvinceKind
    island: Name
    at: tuple[Coordinate, Coordinate]


class RegionRules(Model):
    id: Id
    name: Name
    points: Amount
    new_region: Flag = False
    slots: Slots
    solo_slots: Slots | None = None
    provinces: Annotated[tuple[ProvinceRules, ...], Field(min_length=1, max_length=MOST_PROVINCES)]


class Map(Model):
    sea_routes: Pairs
    borders: Pairs = ()
    no_borders: Pairs = ()


class Shuffle(Model):
    slots: Flag = False
    shrines: Flag = False


class Rules(Model):
    """Well-formed keys and values. `validate.rules.read_rules` also checks that they make a game."""

    format: Annotated[int, Field(strict=True, ge=1, le=RULES_FORMAT)]
    name: Name
    eras: Annotated[int, Field(strict=True, ge=1, le=MOST_ERAS)] = USUAL_ERAS
    shuffle: Shuffle = Shuffle.model_construct()
    pieces: Pieces
    start: Start
    power: Strength
    points: Points
    placements: dict[Literal[TableSize, "solo"], tuple[Positive, Amount]]
    destiny: DestinyDecks
    orders: Orders
    training: Training
    houses: Annotated[dict[Id, HouseRules], Field(min_length=2, max_length=24)]
    solo: Solo | None = None
    regions: Annotated[tuple[RegionRules, ...], Field(min_length=1, max_length=MOST_REGIONS)]
    map: Map

    def regions_in_play(self, new_region: bool) -> tuple[RegionRules, ...]:
        return tuple(region for region in self.regions if new_region or not region.new_region)

    @property
    def has_new_region(self) -> bool:
        return any(region.new_region for region in self.regions)

    @property
    def provinces(self) -> tuple[ProvinceRules, ...]:
        """In map order, those of the new region too."""
        return tuple(province for region in self.regions for province in region.provinces)

    @property
    def table_sizes(self) -> tuple[int, ...]:
        """The numbers of houses that the board seats."""
        most = min(len(self.houses), MOST_HOUSES if self.has_new_region else MOST_HOUSES - 1)
        return tuple(houses for houses, size in TABLE_SIZES.items() if houses <= most and size in self.placements)

    @property
    def rivals(self) -> tuple[str, ...]:
        return self.solo.rivals if self.solo else ()

    @property
    def ranks(self) -> tuple[Handicap, ...]:
        return self.solo.ranks if self.solo else ()

    @property
    def solo_houses(self) -> tuple[str, ...]:
        """The houses that a solo player may lead: none on a board with no solo game."""
        return tuple(house for house in self.houses if house not in self.solo.rivals) if self.solo else ()

    @property
    def solo_draws(self) -> tuple[int, ...]:
        """The Destiny cards turned up after each era of a solo game: none after an era that the file leaves out."""
        listed = self.solo.destiny_draws if self.solo else ()
        return (*listed, *[0] * self.eras)[: self.eras]

    @property
    def cards_per_house(self) -> int:
        """The Destiny cards that a house at a table is dealt and draws in a whole game."""
        return STARTING_HAND + self.destiny.draw * (self.eras - 1)

    def destiny_per_region(self, solo: bool, new_region: bool) -> int:
        decks = self.destiny
        return (decks.solo if solo else decks.with_new_region if new_region else decks.base) or 0
