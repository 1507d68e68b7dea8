"""One region as one house values it, at one heat. Values are worked out when first asked, and kept."""

from typing import Final

from samurai_tui.players.ground import TALLY, Atlas, margins

# For each house: what its points count for the viewer, and its odds by stand or by margin.
Stakes = list[tuple[float, list[float]]]

# The chance that a besieging Archer lives to score.
_SIEGE_HOLDS: Final = 0.85


class Lens(dict[int, tuple[float, float, int]]):
    """By a province's code: its value for each point of its worth, that of its siege, and its part of the tally."""

    __slots__ = ("_atlas", "_siege", "_stakes", "race")

    def __init__(self, atlas: Atlas, stakes: Stakes, siege_points: int, race: "Race") -> None:
        self._atlas, self._stakes, self._siege, self.race = atlas, stakes, siege_points * _SIEGE_HOLDS, race

    def __missing__(self, code: int) -> tuple[float, float, int]:
        ruler, stands, besiegers = self._atlas[code]
        hold = siege = 0.0
        for house, (stake, odds) in enumerate(self._stakes):
            hold += stake * odds[stands[house]]
            if besiegers:
                siege += stake * besiegers[house] * self._siege
        self[code] = values = hold, siege, TALLY[ruler]
        return values


class Race(dict[int, float]):
    """By the region's tally: the value of the race for its points."""

    __slots__ = ("_points", "_stakes")

    def __init__(self, stakes: Stakes, points: int) -> None:
        self._stakes, self._points = stakes, points

    def __missing__(self, tally: int) -> float:
        value, standing = 0.0, margins(tally, len(self._stakes))
        for house, (stake, odds) in enumerate(self._stakes):
            value += stake * odds[standing[house]]
        self[tally] = value = value * self._points
        return value
