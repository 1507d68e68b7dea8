"""What happened. An event holds only what is public, so every house is told the same."""

from dataclasses import asdict, dataclass, field, fields
from typing import ClassVar, Final, Literal

from samurai_tui.game.model.powers import Power
from samurai_tui.game.model.terms import Action, Army, Order, Phase, Piece, Resource, Source, Special, Trainee

# Why a rival chose a province: it was on the card and empty, not yet the rival's, or its thinnest lead.
RecruitMotive = Literal["card", "contest", "hold"]
# Why a rival chose a strike: to take control, to break the victim's, or the first that applies of the tie-breaks.
StrikeMotive = Literal["take", "break", "player", "shrine", "first"]
TieBreak = Literal["provinces", "resources", "shared"]

# Marks a field that only some boards use. JSON leaves it out while it has its default.
_OPTIONAL: Final = {"optional": True}


@dataclass(frozen=True, slots=True)
class PhaseBegan:
    kind: ClassVar = "phase"
    era: int
    round: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class Picked:
    kind: ClassVar = "pick"
    house: str


@dataclass(frozen=True, slots=True)
class DestinyShown:
    """A card laid beside its region: a house's pick, or in solo a draw."""

    kind: ClassVar = "destiny"
    house: str | None
    region: str


@dataclass(frozen=True, slots=True)
class DestinyDrawn:
    """A house at a table drew so many cards into its hand."""

    kind: ClassVar = "draw"
    house: str
    cards: int


@dataclass(frozen=True, slots=True)
class CardSkipped:
    kind: ClassVar = "skip"
    house: str
    region: str


@dataclass(frozen=True, slots=True)
class Placed:
    kind: ClassVar = "place"
    house: str
    slot: str
    card: tuple[str, ...] | None
    covered: str | None
    food: int = 0
    bushido: int = 0
    card_reused: bool = False


@dataclass(frozen=True, slots=True)
class Revealed:
    kind: ClassVar = "reveal"
    house: str
    slot: str
    order: Order
    again: bool


@dataclass(frozen=True, slots=True)
class Gained:
    kind: ClassVar = "gain"
    house: str
    food: int
    bushido: int
    source: Source


@dataclass(frozen=True, slots=True)
class Trained:
    kind: ClassVar = "train"
    house: str
    piece: Trainee
    promoted: Trainee | None
    food: int
    bushido: int


@dataclass(frozen=True, slots=True)
class Recruited:
    kind: ClassVar = "recruit"
    house: str
    piece: Piece
    province: str
    paid: Resource | None
    motive: RecruitMotive | None = None


@dataclass(frozen=True, slots=True)
class Moved:
    kind: ClassVar = "move"
    house: str
    piece: Army
    origin: str
    province: str
    paid: Resource | None
    sailed: bool


@dataclass(frozen=True, slots=True)
class Struck:
    kind: ClassVar = "strike"
    house: str
    victim: str
    piece: Army
    province: str
    paid: Resource | None
    motive: StrikeMotive | None = None


@dataclass(frozen=True, slots=True)
class Built:
    kind: ClassVar = "build"
    house: str
    province: str
    food: int = field(default=0, metadata=_OPTIONAL)
    bushido: int = field(default=0, metadata=_OPTIONAL)


@dataclass(frozen=True, slots=True)
class PowerUsed:
    kind: ClassVar = "power"
    house: str
    piece: Special
    power: Power
    amount: int
    region: str


@dataclass(frozen=True, slots=True)
class Passed:
    """The move `done`."""

    kind: ClassVar = "done"
    house: str
    action: Action
    source: Source
    used: int


@dataclass(frozen=True, slots=True)
class Idled:
    """An action found nothing to do. For `recruit` and `levy` that means empty Barracks.

    `cannot_pay`: a Build order had a site, and the house lacked the price.
    """

    kind: ClassVar = "idle"
    house: str
    action: Action
    source: Source
    region: str
    cannot_pay: bool = field(default=False, metadata=_OPTIONAL)


@dataclass(frozen=True, slots=True)
class ControlChanged:
    kind: ClassVar = "control"
    province: str
    ruler: str | None
    former: str | None


@dataclass(frozen=True, slots=True)
class SiegeChanged:
    kind: ClassVar = "siege"
    province: str
    castle: str
    besieged: bool


@dataclass(frozen=True, slots=True)
class EraScore:
    """What the end of an era gives one house. `influence` and `regions` (points) are by region."""

    food: int
    bushido: int
    influence: dict[str, int]
    regions: dict[str, int]
    shrines: int
    sieges: int
    castles: int = 0

    @property
    def points(self) -> int:
        return sum(self.regions.values()) + self.shrines + self.sieges + self.castles


@dataclass(frozen=True, slots=True)
class EraScored:
    kind: ClassVar = "score"
    era: int
    houses: dict[str, EraScore]


@dataclass(frozen=True, slots=True)
class Withdrew:
    kind: ClassVar = "withdraw"
    house: str
    armies: int


@dataclass(frozen=True, slots=True)
class TurnOrderSet:
    kind: ClassVar = "turn_order"
    houses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CardAdded:
    kind: ClassVar = "card"
    house: str
    region: str


@dataclass(frozen=True, slots=True)
class GameEnded:
    kind: ClassVar = "over"
    winners: tuple[str, ...]
    destiny_points: dict[str, int]
    tie_break: TieBreak | None


Event = (
    PhaseBegan
    | Picked
    | DestinyShown
    | DestinyDrawn
    | CardSkipped
    | Placed
    | Revealed
    | Gained
    | Trained
    | Recruited
    | Moved
    | Struck
    | Built
    | PowerUsed
    | Passed
    | Idled
    | ControlChanged
    | SiegeChanged
    | EraScored
    | Withdrew
    | TurnOrderSet
    | CardAdded
    | GameEnded
)


def event_json(event: Event) -> dict[str, object]:
    values = asdict(event)
    for each in fields(event):
        if each.metadata == _OPTIONAL and values[each.name] == each.default:
            del values[each.name]
    return {"kind": event.kind, **values}
