"""The values of one region's provinces and majority, for one house at one threat level. Each is cached."""

from typing import Final

from samurai_tui.players.evaluation.province_codes import CONTROL_COUNT, Decoder, margins

# For each house: what its points count for the viewer, and its odds by situation or by margin.
Stakes = list[tuple[float, list[float]]]

# The chance that a besieging Archer lives to score.
_SIEGE_HOLDS: Final = 0.85


class ProvinceValues(dict[int, tuple[float, float, int]]):
    """By a province's code: its value for each point of its worth, that of its siege, and its control count."""

    __slots__ = ("_decoder", "_siege", "_stakes", "majority")

    def __init__(self, decoder: Decoder, stakes: Stakes, siege_points: int, majority: "MajorityValues") -> None:
        self._decoder, self._stakes, self._siege, self.majority = decoder, stakes, siege_points * _SIEGE_HOLDS, majority

    def __missing__(self, code: int) -> tuple[float, float, int]:
        ruler, situations, besiegers = self._decoder[code]
        hold = siege = 0.0
        for house, (stake, odds) in enumerate(self._stakes):
            hold += stake * odds[situations[house]]
            if besiegers:
                siege += stake * besiegers[house] * self._siege
        self[code] = values = hold, siege, CONTROL_COUNT[ruler]
        return values


class MajorityValues(dict[int, float]):
    """By the region's control count: the value of the contest for its points."""

    __slots__ = ("_points", "_stakes")

    def __init__(self, stakes: Stakes, points: int) -> None:
        self._stakes, self._points = stakes, points

    def __missing__(self, control: int) -> float:
        value, margin = 0.0, margins(control, len(self._stakes))
        for house, (stake, odds) in enumerate(self._stakes):
            value += stake * odds[margin[house]]
        self[control] = value = value * self._points
        return value
