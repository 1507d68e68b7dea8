"""The final ranking. Most points wins; ties go to most provinces controlled, then most resources, then are shared."""

from collections.abc import Mapping
from typing import NamedTuple

from samurai_tui.game.model.events import TieBreak


class Standing(NamedTuple):
    """What a house is ranked by, in order of importance."""

    points: int
    provinces: int
    resources: int

    def tie_break(self, other: "Standing") -> TieBreak | None:
        """What separates two houses that are level on points; None if they are not."""
        if self.points != other.points:
            return None
        if self.provinces != other.provinces:
            return "provinces"
        return "resources" if self.resources != other.resources else "shared"


class Ranked(NamedTuple):
    """One house in the ranking. `tie_break` is what decided between it and the next house, if points did not."""

    house: str
    place: int  # from 1; houses that are level in everything share one
    standing: Standing
    tie_break: TieBreak | None


def rank_houses(standings: Mapping[str, Standing]) -> list[Ranked]:
    """The best first. Houses that share a place keep their order."""
    houses = sorted(standings, key=standings.__getitem__, reverse=True)
    ordered = [standings[house] for house in houses]
    return [
        Ranked(house, ordered.index(standing) + 1, standing, standing.tie_break(below) if below else None)
        for house, standing, below in zip(houses, ordered, [*ordered[1:], None], strict=True)
    ]
