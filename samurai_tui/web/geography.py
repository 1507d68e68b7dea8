"""The shapes of any board's map, in SVG units: coasts, borders, routes and the places of the regions' labels.

A province is an island round its tile, cut off where it meets another: at a shared line if the two have a border, and
short of it, leaving a strait, if they have none.
"""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil, sin, tau
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board

Point = complex  # x to the east, y to the south

_HALF_TILE: Final = 60
_ROW: Final = 88
_COAST: Final = 68  # from a province's centre, on average
_HALF_STRAIT: Final = 8
_LABEL: Final = 66 + 28j  # half the size of a region's label
_HALF_TAG: Final = 12  # the height of a forecast beside a label
_MARGIN: Final = 12


class _Corner(NamedTuple):
    """A corner of an outline, with the province that lies across the edge that starts there."""

    at: Point
    across: int | None = None


class Route(NamedTuple):
    path: str
    by_sea: bool


@dataclass(frozen=True)
class Geography:
    """`box` is the view box, and the strings are SVG paths."""

    box: tuple[int, int, int, int]
    centres: dict[str, Point]
    outlines: dict[str, str]
    frontiers: str  # between regions
    routes: list[Route]  # between adjacent provinces that do not touch
    labels: dict[str, Point]

    def beside_label(self, region: str) -> Point:
        """Over or under a region's label, whichever is further from land."""
        places = (self.labels[region] + way * (_LABEL.imag + _HALF_TAG) * 1j for way in (1, -1))
        return max(places, key=lambda at: min(abs(at - centre) for centre in self.centres.values()))


def geography(board: Board) -> Geography:
    centres = [complex(p.at[0] * _HALF_TILE, p.at[1] * _ROW) for p in board.provinces]
    borders = {*board.land_borders, *(pair[::-1] for pair in board.land_borders)}
    outlines = [_outline(number, centres, borders) for number in range(len(centres))]
    edges = {(one, b.across): (b.at, c.at) for one, outline in enumerate(outlines) for b, c in _round(outline)}
    frontiers = [
        edges[one, other]
        for one, other in board.land_borders
        if (one, other) in edges and board.provinces[one].region != board.provinces[other].region
    ]
    links = [(pair, True) for pair in board.sea_routes] + [(p, False) for p in board.land_borders if p not in edges]
    ways = [(_way(one, other, centres, outlines), by_sea) for (one, other), by_sea in links]
    in_the_way = [point for way, _by_sea in ways for point in way]
    labels = _label_places(board, centres, in_the_way)
    drawn = [corner.at for outline in outlines for corner in outline]
    drawn += [*in_the_way, *(label + side * (_LABEL + _HALF_TAG * 1j) for label in labels for side in (-1, 1))]
    ids = [province.id for province in board.provinces]
    return Geography(
        _box(drawn),
        dict(zip(ids, centres, strict=True)),
        {id_: _winding([b.at for b, _c in _round(o)] + [o[0].at]) + "Z" for id_, o in zip(ids, outlines, strict=True)},
        "".join(map(_winding, frontiers)),
        [Route(path(way), by_sea) for way, by_sea in ways],
        {region.id: label for region, label in zip(board.regions, labels, strict=True)},
    )


def path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)


def _round(outline: list[_Corner]) -> Iterator[tuple[_Corner, _Corner]]:
    return pairwise([*outline, outline[0]])


def _outline(number: int, centres: Sequence[Point], borders: set[tuple[int, int]]) -> list[_Corner]:
    centre = centres[number]
    inland = [centres[other] - centre for one, other in borders if one == number]
    outline = []
    for way in (rect(1, tau * step / 48) for step in range(48)):
        # Towards a neighbour the land reaches further, or the coast would be notched at every border.
        beside = max((max(0.0, 1 - abs(phase(other / way)) / 1.15) for other in inland), default=0)
        outline.append(_Corner(centre + way * (_COAST + _swell(centre + way * _COAST) + 30 * beside)))
    for other, there in enumerate(centres):
        if 0 < abs(there - centre) < 3 * _COAST:
            shared = (number, other) in borders
            outline = _cut(outline, centre, there, 0 if shared else _HALF_STRAIT, other if shared else None)
    return outline


def _swell(at: Point) -> float:
    """Capes and bays. It depends on the place alone, so that two provinces agree where their coasts meet."""
    x, y = at.real, at.imag
    return 4 + 5 * sin(x / 31 + y / 47) + 4 * sin(x / 11 - y / 14 + 1) + 2.5 * sin(x / 4 + y / 5)


def _cut(outline: list[_Corner], centre: Point, there: Point, gap: float, across: int | None) -> list[_Corner]:
    """The part of an outline that stays `gap` short of halfway to `there`."""
    distance = abs(there - centre)

    def past(point: Point) -> float:
        return ((point - centre) / (there - centre)).real * distance - (distance / 2 - gap)

    kept = []
    for start, end in _round(outline):
        a, b = past(start.at), past(end.at)
        if a <= 0:
            kept.append(start)
        if (a <= 0) != (b <= 0):
            kept.append(_Corner(start.at + (end.at - start.at) * a / (a - b), across if a <= 0 else start.across))
    return kept


def _winding(corners: Sequence[Point]) -> str:
    """A path by these corners that meanders as a drawn border does, and alike from either side."""
    points = [corners[0]]
    for start, end in pairwise(corners):
        steps = max(1, round(abs(end - start) / 9))
        points += [start + (end - start) * step / steps for step in range(1, steps + 1)]
    return path([p + 2.6 * complex(sin(p.imag / 11 + p.real / 37), sin(p.real / 12 - p.imag / 29)) for p in points])


def _way(one: int, other: int, centres: Sequence[Point], outlines: Sequence[list[_Corner]]) -> list[Point]:
    """From just inside one province to just inside the other, bowed so as to cross as little land as it can."""
    start, span = centres[one], centres[other] - centres[one]
    steps = ceil(abs(span) / 5)

    def bowed(bow: float) -> list[Point]:
        shares = (step / steps for step in range(steps + 1))
        points = [start + span * (share + 4j * bow * share * (1 - share)) for share in shares]
        leaves = next((n for n, point in enumerate(points) if not _is_inside(point, outlines[one])), 0)
        arrives = next((n for n in range(steps, 0, -1) if not _is_inside(points[n], outlines[other])), steps)
        return points[max(leaves - 2, 0) : arrives + 3]

    def cost(way: list[Point]) -> float:
        others = [centre for number, centre in enumerate(centres) if number not in (one, other)]
        return len(way) + 8 * sum(any(abs(point - centre) < _COAST for centre in others) for point in way)

    # Across a strait there is no room to bow.
    return min(map(bowed, (0,) if abs(span) < 2 * _COAST else (0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6)), key=cost)


def _is_inside(point: Point, outline: list[_Corner]) -> bool:
    """An outline winds once round a point inside it."""
    return abs(sum(phase((end.at - point) * (start.at - point).conjugate()) for start, end in _round(outline))) > 1


def _label_places(board: Board, centres: Sequence[Point], routes: Sequence[Point]) -> list[Point]:
    """For each region, open sea that is near it, nearer to it than to another, and adds little to the map's size."""
    left, top, width, height = _box(centres)
    taken = [(centre, _LABEL + (_COAST + 4) * (1 + 1j)) for centre in centres] + [(at, _LABEL) for at in routes]
    places: list[Point] = []
    for region in board.regions:
        own = [centres[number] for number in region.provinces]
        middle = sum(own) / len(own)

        def cost(at: Point, own: Sequence[Point] = own, middle: Point = middle) -> float:
            nearest = min(abs(at - centre) for centre in own)
            astray = nearest - min(abs(at - centre) for centre in centres)
            outside = max(left - at.real, at.real - left - width, 0) + max(top - at.imag, at.imag - top - height, 0)
            return nearest + 0.4 * abs(at - middle) + 0.5 * abs((at - middle).imag) + 3 * astray + outside

        around = {centre + complex(35 * x, 25 * y) for centre in own for x, y in product(range(-6, 7), repeat=2)}
        free = [
            at
            for at in around
            if not any(
                abs((at - other).real) < room.real and abs((at - other).imag) < room.imag for other, room in taken
            )
        ]
        # A region with no coast has its label under the map.
        places.append(min(free, key=cost, default=complex(left + len(places) * 2.2 * _LABEL.real, top + height + 100)))
        taken.append((places[-1], 2.1 * _LABEL))
    return places


def _box(points: Sequence[Point]) -> tuple[int, int, int, int]:
    xs, ys = [round(point.real) for point in points], [round(point.imag) for point in points]
    return min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
