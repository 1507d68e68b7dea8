"""Land, coast and borders as a picture of half-cell pixels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import hypot, sin
from typing import Final

from samurai_tui.table.inputs import Target
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.links import ARMS, THIN_LINES, Cell, cells_of
from samurai_tui.ui.palette import Land, Palette

Pixel = tuple[int, int]

_STRAIT: Final = 2.1  # pixels of water, at the least, between provinces that share no border


class Terrain:
    """The shapes are worked out once, with a name in the place of each colour. `paint` puts the colours in.

    Where two colours of land meet, that is the border. Between provinces of one colour it is a thin line, and between
    regions a dark band.
    """

    def __init__(self, geography: Geography) -> None:
        self._geography = geography
        self._text = {cell: province for province, tile in enumerate(geography.tiles) for cell in cells_of(tile)}
        self._owners = {(x, 2 * y + half): province for (x, y), province in self._text.items() for half in (0, 1)}
        self._owners |= self._grow_land()
        self._pixels = {pixel: str(province) for pixel, province in self._owners.items()}
        self._mark_edges()
        self._shapes = self._draw_shapes()
        self._pens = set().union(*self._shapes.pens)
        # The two provinces that a cell parts: side by side, in its two halves, or at its foot.
        self._upright: dict[Cell, tuple[int, int]] = {}
        self._level: dict[Cell, tuple[int, int]] = {}
        self._feet: dict[Cell, tuple[int, int]] = {}
        self._find_borders()

    def _grow_land(self) -> dict[Pixel, int]:
        """Each tile pushes land out around it, unevenly, but never up to a province that it does not border."""
        geography, borders = self._geography, self._geography.borders
        reach = 1.2 + geography.tiles[0].width * 0.16
        near: dict[Pixel, list[tuple[float, float, int]]] = defaultdict(list)
        for province, tile in enumerate(geography.tiles):
            top, bottom, span = tile.y * 2, tile.bottom * 2 - 1, int(reach) + 4
            for y in range(top - span, bottom + span + 1):
                down = max(top - y, y - bottom, 0)
                for x in range(tile.x - span, tile.right + span):
                    if (x, y) not in self._owners:
                        across = max(tile.x - x, x - tile.right + 1, 0)
                        near[x, y].append((hypot(across, down), down + across / 10, province))
        kept_clear = [area.grow((0, 1, 0, 1)) for area in (*geography.covered, *geography.labels.values())]
        clear = {cell for area in kept_clear for cell in cells_of(area)}
        width, height = geography.area.size
        grown = {}
        for (x, y), tiles in near.items():
            nearest, *others = sorted(tiles)
            distance, _rows, province = nearest
            neighbours = [other for other in others if (province, other[2]) in borders]
            neighbour = neighbours[0][0] if neighbours else 99
            stranger = next((other[0] for other in others if other not in neighbours), 99)
            swell = 0.5 + 0.27 * sin(x * 0.53 + y * 0.9) + 0.23 * sin(x * 0.23 - y * 0.61 + 1)
            # Between two neighbours the land fills the corner, so that a staircase becomes a slope.
            cove = max(0.0, reach + 3 - neighbour) * 0.6
            is_open = 1 <= x < width - 1 and 1 <= y < 2 * height - 1 and (x, y // 2) not in clear
            apart = stranger - distance > _STRAIT + 1.6 * (1 - swell)
            if (is_open and apart and distance <= 0.6 + swell * reach + cove) or (
                distance + neighbour <= 5 and stranger > neighbour
            ):
                # It goes to the tile that it is level with, so that borders run straight to the coast.
                grown[x, y] = min([nearest, *neighbours], key=lambda tile: tile[1])[2]
        land = self._owners | grown
        return {(x, y): owner for (x, y), owner in grown.items() if sum((x + a, y + b) in land for a, b in ARMS) > 1}

    def _mark_edges(self) -> None:
        """Surf fringes the coast. A region's border takes the pixel to the west or north, unless text needs it."""
        provinces, borders = self._geography.board.provinces, self._geography.borders
        for (x, y), province in self._owners.items():
            for dx, dy in ARMS:
                beside = x + dx, y + dy
                other = self._owners.get(beside)
                if other is None:
                    self._pixels[beside] = "surf"
                elif other != province and dx + dy > 0:
                    edge = next((pixel for pixel in ((x, y), beside) if self._is_spare(*pixel)), None)
                    # A band that is the whole width of its province must not join the lands on its two sides.
                    behind = self._owners.get((x - dx, y - dy), province) if edge == (x, y) else province
                    if edge and not all(one == other or (one, other) in borders for one in (province, behind)):
                        self._pixels[edge] = "surf"
                    elif edge and provinces[province].region != provinces[other].region:
                        self._pixels[edge] = "frontier"

    def _is_spare(self, x: int, y: int) -> bool:
        """Text needs whole cells. Only the foot of a tile may carry a border, which its pieces then stand on."""
        province = self._text.get((x, y // 2))
        return province is None or y == 2 * self._geography.tiles[province].bottom - 1

    def _find_borders(self) -> None:
        tiles = self._geography.tiles
        land = {pixel: owner for pixel, owner in self._owners.items() if self._pixels[pixel] == str(owner)}
        beside = {
            (tiles[one].right, owner): (one, other)
            for one, other in self._geography.borders
            if tiles[one].right + 1 == tiles[other].x and tiles[one].y == tiles[other].y
            for owner in (one, other)
        }
        for x, y in {(x, y // 2) for x, y in land}:
            upper, lower, below = (land.get((x, 2 * y + half)) for half in range(3))
            if upper is None or lower is None or not self._geography.area.contains(x, y):
                continue
            if upper != lower:
                self._level[x, y] = upper, lower
            elif (x, upper) in beside:
                self._upright[x, y] = beside[x, upper]
            elif below not in (None, lower):
                self._feet[x, y] = lower, below

    def _draw_shapes(self) -> Canvas:
        geography = self._geography
        canvas = Canvas(*geography.area.size, Pen("wave", "sea"))
        shore = {(x, y // 2) for x, y in self._pixels}
        for x, y in shore:
            canvas.pixels(x, y, *(self._pixels.get((x, 2 * y + half), "sea") for half in (0, 1)))
        targets = [Target("province", province.id) for province in geography.board.provinces]
        for (x, y), province in self._owners.items():
            if geography.area.contains(x, y // 2) and (y % 2 == 0 or (x, y - 1) not in self._owners):
                canvas.targets[y // 2][x] = targets[province]
        draw_waves(canvas, geography, shore, Pen("wave", "sea"))
        return canvas

    def paint(self, palette: Palette, lands: Sequence[Land]) -> Canvas:
        """`lands` has the colours of each province."""
        colours = {"sea": palette.sea, "surf": palette.surf, "wave": palette.wave, "frontier": palette.frontier}
        colours |= {str(province): land.fill for province, land in enumerate(lands)}
        pens = {pen: Pen(colours.get(pen.ink, pen.ink), colours[pen.fill or "sea"]) for pen in self._pens}
        canvas = self._shapes.copy(pens)
        lines = [Pen(land.line, land.fill) for land in lands]
        level, upright, feet = (_of_one_colour(cells, lands) for cells in (self._level, self._upright, self._feet))
        for (x, y), (one, other) in self._upright.items():
            glyph, pen = ("│", lines[one]) if (x, y) in upright else ("▌", Pen(lands[one].fill, lands[other].fill))
            canvas.glyphs[y][x], canvas.pens[y][x] = glyph, pen
        for (x, y), province in level.items():
            arms = ARMS[-1, 0] + ARMS[1, 0] + sum(ARMS[0, dy] for dy in (-1, 1) if (x, y + dy) in upright)
            canvas.glyphs[y][x], canvas.pens[y][x] = THIN_LINES[arms], lines[province]
        for (x, y), province in feet.items():
            canvas.pens[y][x] = lines[province]._replace(underline=True)
        return canvas


def _of_one_colour(borders: Mapping[Cell, tuple[int, int]], lands: Sequence[Land]) -> dict[Cell, int]:
    return {cell: one for cell, (one, other) in borders.items() if lands[one].fill == lands[other].fill}


def draw_waves(canvas: Canvas, geography: Geography, land: set[Cell], pen: Pen) -> None:
    taken = [area.grow((1, 4, 1, 4)) for area in (*geography.labels.values(), *geography.covered)]
    for y in range(2, canvas.height - 1, 3):
        for x in range(y * 7 % 19, canvas.width - 4, 23):
            if land.isdisjoint((x + dx, y) for dx in range(-1, 5)) and not any(a.contains(x, y) for a in taken):
                canvas.write(x, y, symbols.WAVE * (2 + (x + y) % 2), pen)
