"""Where the pieces of a province stand, and the arrows and signs of what is done to them, in the map's units."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from samurai_tui.game.model import events, moves
from samurai_tui.game.model.position import Armies
from samurai_tui.game.queries.marches import walks
from samurai_tui.game.queries.standings import houses_in
from samurai_tui.game.queries.view import View
from samurai_tui.table.display import Scene
from samurai_tui.web.geography import Geography, Point

_ROOM: Final = 112  # across a province
_CHIP: Final = 35  # the width of a house's letter and power
_GAP: Final = 2
_WIDTHS: Final = {"castle": 26, "general": 20, "archer": 17, "samurai": 13}
_CLOSEST_FIGURES: Final = 7
_MOST_ABREAST: Final = 3  # houses; more of them get a narrow banner each


class Stack(NamedTuple):
    """One house's pieces in a province. `x` is from the province's centre, and a figure's from the stack's."""

    house: str
    power: int
    x: int
    figures: list[tuple[str, int]]
    besieged: bool
    narrow: bool


class Arrow(NamedTuple):
    house: str
    piece: str
    way: list[Point]


class Sign(NamedTuple):
    """A `number` of a house's pieces arrive, or are "struck"."""

    house: str
    piece: str
    number: int
    at: Point


def stacks_in(view: View, province: str) -> list[Stack]:
    held, houses = view.provinces[province], houses_in(view, province)
    narrow = len(houses) > _MOST_ABREAST
    figures = [_figures(view, province, house) for house in houses]
    wanted = [max(sum(map(_WIDTHS.__getitem__, each)) - _CHIP, 0) for each in figures]
    share = min(1, (_ROOM - len(houses) * (_CHIP + _GAP)) / max(sum(wanted), 1))
    widths = [min(_ROOM / len(houses), 26) if narrow else _CHIP + _GAP + more * share for more in wanted]
    stacks, left = [], -sum(widths) / 2
    for house, pieces, width in zip(houses, figures, widths, strict=True):
        shown = [(piece, 0) for piece in pieces[:1] if piece != "samurai"] if narrow else _in_a_row(pieces, width)
        besieged = held.besieged and held.castle == house
        stacks.append(Stack(house, held.power.get(house, 0), round(left + width / 2), shown, besieged, narrow))
        left += width
    return stacks


def _figures(view: View, province: str, house: str) -> list[str]:
    held = view.provinces[province]
    armies = held.armies.get(house, Armies())
    counts = held.castle == house, view.houses[house].general == province, armies.archer, armies.samurai
    return [piece for piece, count in zip(_WIDTHS, counts, strict=True) for _each in range(count)]


def _in_a_row(pieces: Sequence[str], room: float) -> list[tuple[str, int]]:
    """They overlap if they must, and the last Samurai give way. The power under them tells the rest."""
    pieces = pieces[: int(room // _CLOSEST_FIGURES) - 1]
    widths = [_WIDTHS[piece] for piece in pieces]
    steps = [(one + other) / 2 for one, other in pairwise(widths)]
    ends = (widths[0] + widths[-1]) / 2
    squeeze = min(1, (room - _GAP - ends) / max(sum(steps), 1))
    first = (widths[0] - ends - sum(steps) * squeeze) / 2
    return [(piece, round(first + sum(steps[:number]) * squeeze)) for number, piece in enumerate(pieces)]


def happening(shapes: Geography, happened: Sequence[events.Event]) -> tuple[list[Arrow], list[Sign]]:
    """What a motion acts out."""
    steps = [event for event in happened if isinstance(event, events.Moved)]
    arrows = [Arrow(steps[0].house, piece, _way(shapes, way)) for piece, way in walks(steps)]
    changes: list[tuple[str, str, str]] = []
    for event in happened:
        match event:
            case events.Recruited():
                changes.append((event.province, event.house, event.piece))
            case events.Built():
                changes.append((event.province, event.house, "castle"))
            case events.Struck():
                changes.append((event.province, event.victim, "struck"))
    return arrows, list(_signs(shapes, changes))


def planned(shapes: Geography, scene: Scene) -> tuple[list[Arrow], list[Sign]]:
    """What has yet to happen: the selected march, a suggestion, or what the forecast expects of a token."""
    actor = scene.view.to_act or scene.view.turn_order[0]
    ways = [(actor, scene.path)] if scene.path else []
    changes = []
    for deed in scene.deeds:
        if deed.origin:
            ways.append((deed.house, (deed.origin, deed.province)))
        else:
            piece = {"strike": "struck", "build": "castle"}.get(deed.kind, deed.piece or "samurai")
            changes += [(deed.province, deed.victim or deed.house, piece)] * deed.count
    for move in () if scene.deeds else scene.suggestion:
        match move:
            case moves.Step():
                ways.append((actor, (move.origin, move.province)))
            case moves.Recruit():
                changes.append((move.province, actor, move.piece))
            case moves.Build():
                changes.append((move.province, actor, "castle"))
            case moves.Strike():
                changes.append((move.province, move.house, "struck"))
    arrows = [Arrow(house, "samurai", _way(shapes, way)) for house, way in dict.fromkeys(ways)]
    return arrows, list(_signs(shapes, changes))


def _way(shapes: Geography, provinces: Sequence[str]) -> list[Point]:
    """It starts and ends short of the centres, where the pieces stand."""
    way = [shapes.centres[province] for province in provinces]
    for end, next_to_it in ((0, 1), (-1, -2)):
        towards = way[next_to_it] - way[end]
        way[end] += towards / (abs(towards) or 1) * 32
    return way


def _signs(shapes: Geography, changes: Iterable[tuple[str, str, str]]) -> Iterator[Sign]:
    earlier: Counter[str] = Counter()
    for (province, house, piece), count in Counter(changes).items():
        at = shapes.centres[province] + complex(42, -44 + 30 * earlier[province])
        yield Sign(house, "samurai" if piece == "elite" else piece, count, at)
        earlier[province] += 1
