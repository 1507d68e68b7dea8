"""Why a move is advised: what `players` works out and `text` puts into words."""

from typing import Literal, NamedTuple

AimKind = Literal[
    # The subject is a province.
    "take",
    "deny",
    "hold",
    "contest",
    "besiege",
    "fortify",
    # The subject is a region.
    "majority",
    "conceal",
    # The subject is a house.
    "cover",
    "weaken",
    # The subject is a piece.
    "train",
    "field",
    # There is no subject.
    "goods",
    "muster",
    "save",
    "rest",
    "outlook",
    "forced",
]


class Aim(NamedTuple):
    """One thing that a move is for, and roughly how many points of the final lead it is worth."""

    kind: AimKind
    subject: str = ""
    points: float = 0.0
    neutral: bool = False  # the slot's neutral action brings it, and not the order
