"""What moves or points on the map: marching armies, pieces that arrive or fall, paths, and a suggested move."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from textual.geometry import Region

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.marches import walks
from samurai_tui.table.display import Motion
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.tags import likely_pen


def draw_path(canvas: Canvas, geography: Geography, path: Sequence[str], pen: Pen) -> None:
    """An arrow on each border that is crossed."""
    for origin, province in pairwise(path):
        (x, y), (to_x, to_y) = geography.board.province(origin).at, geography.board.province(province).at
        arrow = symbols.ARROWS[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)]
        canvas.write(*geography.crossing(origin, province), arrow, pen)


def draw_plans(canvas: Canvas, context: PaintContext, geography: Geography) -> None:
    """The arrows of the marches that are suggested or likely."""
    for deed in context.scene.deeds:
        if deed.origin:
            way = _shortest_way(context.board, deed.origin, deed.province)
            draw_path(canvas, geography, way, likely_pen(context.houses, deed.house))


def _shortest_way(board: Board, origin: str, end: str) -> list[str]:
    ways = {origin: [origin]}
    for province in (reached := [origin]):
        for other in board.card_ids(board.province(province).neighbours):
            if other not in ways:
                ways[other] = [*ways[province], other]
                reached.append(other)
    return ways.get(end, [origin, end])


def draw_motion(canvas: Canvas, context: PaintContext, geography: Geography, motion: Motion) -> None:
    """Armies march along their way, recruits and castles drop into place, and the struck fall away."""
    steps = [event for event in motion.events if isinstance(event, events.Moved)]
    parties: dict[tuple[str, ...], str] = {}
    for piece, way in walks(steps):
        parties[tuple(way)] = parties.get(tuple(way), "") + symbols.PIECES.get(piece, symbols.SAMURAI)
    for path, signs in parties.items():
        draw_path(canvas, geography, path, context.cursor)
        done, part = divmod(min(context.progress, 0.999) * (len(path) - 1), 1)
        (x, y), (to_x, to_y) = (_foot(geography.tile(province)) for province in path[int(done) : int(done) + 2])
        _draw_piece(canvas, x + (to_x - x) * part, y + (to_y - y) * part, piece_line(context, steps[0].house, signs))
    arrivals: Counter[tuple[str, str, str]] = Counter()
    for event in motion.events:
        match event:
            case events.Recruited():
                arrivals[event.province, event.house, "+" + symbols.PIECES.get(event.piece, symbols.SAMURAI)] += 1
            case events.Built():
                arrivals[event.province, event.house, "+" + symbols.CASTLE] += 1
            case events.Struck():
                arrivals[event.province, event.victim, symbols.FALLEN] += 1
    earlier: Counter[str] = Counter()
    for (province, house, sign), count in arrivals.items():
        x, y = _foot(geography.tile(province))
        y += 2.4 * context.progress**2 if sign == symbols.FALLEN else -2.4 * (1 - context.progress)
        _draw_piece(canvas, x + 5 * earlier[province], y, piece_line(context, house, sign + sign[-1] * (count - 1)))
        earlier[province] += 1


def piece_line(context: PaintContext, house: str, signs: str) -> Line:
    return [(f" {context.houses.mark(house)}{signs} ", context.houses.solid(house))]


def _foot(tile: Region) -> tuple[float, float]:
    return tile.center[0], tile.bottom - 1


def _draw_piece(canvas: Canvas, x: float, y: float, piece: Line) -> None:
    canvas.line(round(x - width_of(piece) / 2), round(y), piece)
