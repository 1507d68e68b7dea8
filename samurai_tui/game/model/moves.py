"""Moves as small values, and their notation."""

from dataclasses import dataclass
from typing import Final, Literal

from samurai_tui.game.model.terms import ORDERS, Army, Order, Piece, Trainee


@dataclass(frozen=True, slots=True)
class Pick:
    region: str

    def __str__(self) -> str:
        return f"destiny {self.region}"


@dataclass(frozen=True, slots=True)
class Place:
    """`food` and `bushido` are what is paid to cover an enemy."""

    order: Order
    slot: str
    food: int = 0
    bushido: int = 0

    def __str__(self) -> str:
        price = " food" * self.food + " bushido" * self.bushido
        return f"place {self.order} {self.slot}" + (f" pay{price}" if price else "")


@dataclass(frozen=True, slots=True)
class Train:
    piece: Trainee
    promoted: Literal["archer", "elite"] | None = None

    def __str__(self) -> str:
        return f"train {self.piece}" + (f" from {self.promoted}" if self.promoted else "")


@dataclass(frozen=True, slots=True)
class Recruit:
    piece: Piece
    province: str

    def __str__(self) -> str:
        return f"recruit {self.piece} {self.province}"


@dataclass(frozen=True, slots=True)
class Step:
    """A step or a sail."""

    piece: Army
    origin: str
    province: str

    def __str__(self) -> str:
        return f"move {self.piece} {self.origin} {self.province}"


@dataclass(frozen=True, slots=True)
class Strike:
    house: str
    piece: Army
    province: str

    def __str__(self) -> str:
        return f"strike {self.house} {self.piece} {self.province}"


@dataclass(frozen=True, slots=True)
class Build:
    province: str

    def __str__(self) -> str:
        return f"build {self.province}"


@dataclass(frozen=True, slots=True)
class Done:
    def __str__(self) -> str:
        return "done"


Move = Pick | Place | Train | Recruit | Step | Strike | Build | Done

DONE: Final = Done()
TRAININGS: Final = (Train("archer"), Train("elite"), Train("general", "archer"), Train("general", "elite"))


def parse_move(text: str) -> Move | None:
    """The move that `text` spells, in any letter case and spacing, whether or not it is legal."""
    words = text.lower().split()
    match words:
        case ["done"]:
            return DONE
        case ["destiny", region]:
            return Pick(region)
        case ["place", order, slot] if order in ORDERS:
            return Place(order, slot)
        case ["place", order, slot, "pay", *price] if order in ORDERS and price and {*price} <= {"food", "bushido"}:
            return Place(order, slot, price.count("food"), price.count("bushido"))
        case ["train", *_]:
            return next((training for training in TRAININGS if str(training).split() == words), None)
        case ["recruit", "samurai" | "archer" | "elite" | "general" as piece, province]:
            return Recruit(piece, province)
        case ["move", "samurai" | "archer" as piece, origin, province]:
            return Step(piece, origin, province)
        case ["strike", house, "samurai" | "archer" as piece, province]:
            return Strike(house, piece, province)
        case ["build", province]:
            return Build(province)
    return None
