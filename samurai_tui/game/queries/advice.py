"""Hints, regrets and their reasons: what `players` works out and `text` puts into words."""

from typing import Literal, NamedTuple

from samurai_tui.game.model.moves import Move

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
    "multiply",
    "concede",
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
    "search",
    "forced",
]


class Aim(NamedTuple):
    """One thing that a move is for, and roughly how many points of the final lead it is worth."""

    kind: AimKind
    subject: str = ""
    points: float = 0.0
    neutral: bool = False  # the slot's neutral action brings it, and not the order


class Advice(NamedTuple):
    """`reasons` come weightiest first, and there is always one."""

    move: Move
    reasons: tuple[Aim, ...]


class Regret(NamedTuple):
    """At `game.plies[ply]`, the move `better` would have added about `gain` points to the house's final lead.

    `reasons` are what `better` achieves and `played` does not, weightiest first. There is always one.
    """

    ply: int
    played: Move
    better: Move
    gain: float
    reasons: tuple[Aim, ...]
