"""The print under the pieces: coasts, borders, straits and sea routes."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import hypot, sin
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.text import symbols
from samurai_tui.ui.canvas import Canvas, Pen, Target
from samurai_tui.ui.chart import Chart
from samurai_tui.ui.palette import Palette

Cell = tuple[int, int]

# By the arms that a border has: 1 up, 2 down, 4 left, 8 right.
_PROVINCE_BORDER: Final = "││││─┘┐┤─└┌├─┴┬┼"
_REGION_BORDER: Final = "┃┃┃┃━┛┓┫━┗┏┣━┻┳╋"
_ARMS: Final = {1: (0, -1), 2: (0, 1), 4: (-1, 0), 8: (1, 0)}


class Terrain:
    """Worked out once for a chart. Pixels are half a cell high; `clear` areas are kept free of land."""

    def __init__(self, chart: Chart, clear: tuple[Region, ...]) -> None:
        self.chart = chart
        self._provinces = chart.board.provinces
        self._clear = clear
        self._inner = {
            (x, y): p for p, tile in enumerate(chart.tiles) for y in tile.line_range for x in tile.column_range
        }
        self._rings = self._find_rings()
        self._borders = {cell: ps for cell, ps in self._rings.items() if len(ps) > 1 and self._one_island(ps)}
        self._land, self._surf = self._find_coast()
        self._carry_borders_to_the_coast()
        self._shore = {(x, y // 2) for x, y in (*self._land, *self._surf)}
        self._not_sea = self._shore.union(self._inner)

    def _one_island(self, provinces: list[int]) -> bool:
        return len({self._provinces[province].island for province in provinces}) == 1

    def _find_rings(self) -> dict[Cell, list[int]]:
        """The cells around each tile. A row of them is only there where the chart has left a gap."""
        text_rows = {y for _x, y in self._inner}
        rings: dict[Cell, list[int]] = defaultdict(list)
        for province, tile in enumerate(self.chart.tiles):
            ring = tile.grow((1, 1, 1, 1))
            for y in ring.line_range:
                if y in tile.line_range:
                    rings[ring.x, y].append(province)
                    rings[ring.right - 1, y].append(province)
                elif y not in text_rows:
                    for x in ring.column_range:
                        rings[x, y].append(province)
        return rings

    def _find_coast(self) -> tuple[dict[Cell, int], set[Cell]]:
        """Each tile pushes land out around it, unevenly, and never across a strait. Surf fringes the result."""
        reach = 1.1 + self.chart.tiles[0].height * 0.45
        near: dict[Cell, list[tuple[float, int]]] = defaultdict(list)
        for province, tile in enumerate(self.chart.tiles):
            top, bottom, span = tile.y * 2, tile.bottom * 2 - 1, int(reach) + 2
            columns = [(x, max(tile.x - x, x - tile.right + 1, 0)) for x in range(tile.x - span, tile.right + span)]
            for y in range(top - span, bottom + span + 1):
                down = max(top - y, y - bottom, 0)
                for x, across in columns:
                    if (x, y // 2) not in self._inner:
                        near[x, y].append((hypot(across, down), province))
        land = {}
        for (x, y), tiles in near.items():
            tiles.sort()
            distance, province = tiles[0]
            island = self._provinces[province].island
            foreign = next((d for d, other in tiles if self._provinces[other].island != island), 99)
            # Between two tiles of one island the land fills the corner, so that a staircase becomes a slope.
            cove = max(0.0, reach + 2 - tiles[1][0]) * 0.55 if len(tiles) > 1 and foreign > 90 else 0
            swell = 0.5 + 0.27 * sin(x * 0.53 + y * 0.9) + 0.23 * sin(x * 0.23 - y * 0.61 + 1)
            shore = distance <= 0.45 + swell * reach + cove and foreign - distance > 2.2
            if (shore and self._is_open(x, y)) or (x, y // 2) in self._borders:
                land[x, y] = province
        land = {(x, y): p for (x, y), p in land.items() if self._is_attached(land, x, y)}
        solid = [*land, *((x, y * 2 + half) for x, y in self._inner for half in (0, 1))]
        surf = {(x + dx, y + dy) for x, y in solid for dx, dy in _ARMS.values()}
        return land, {(x, y) for x, y in surf if (x, y) not in land and (x, y // 2) not in self._inner}

    def _carry_borders_to_the_coast(self) -> None:
        """Where land has filled a corner, the border between two rows runs on through it."""
        for (x, y), provinces in list(self._borders.items()):
            if len({self.chart.tiles[province].y for province in provinces}) > 1:
                for way in (-1, 1):
                    at = x + way
                    while (at, y) not in self._borders and (at, 2 * y) in self._land and (at, 2 * y + 1) in self._land:
                        self._borders[at, y] = provinces
                        at += way

    def _is_open(self, x: int, y: int) -> bool:
        width, height = self.chart.size
        inside = 1 <= x < width - 1 and 1 <= y < height * 2 - 1
        return inside and not any(area.contains(x, y // 2) for area in self._clear)

    def _is_attached(self, land: dict[Cell, int], x: int, y: int) -> bool:
        around = [(x + dx, y + dy) for dx, dy in _ARMS.values()]
        return sum(pixel in land or (pixel[0], pixel[1] // 2) in self._inner for pixel in around) > 1

    def paint(self, palette: Palette, tints: tuple[str, ...]) -> Canvas:
        """`tints` has a colour for each province."""
        return _block(self, palette).recoloured({str(province): tint for province, tint in enumerate(tints)})

    def carve(self, palette: Palette) -> Canvas:
        """The print with each province's number in place of its colour, since only those change in a game."""
        tints = tuple(map(str, range(len(self._provinces))))
        canvas = Canvas(*self.chart.size, Pen(palette.wave, palette.sea))
        if palette.colourless:
            self._paint_borders(canvas, palette, tints, self._rings)
        else:
            _paint_sea(canvas, self, palette)
            for x, y in self._shore:
                upper, lower = (self._colour((x, y * 2 + half), palette, tints) for half in (0, 1))
                if not palette.half_cells:
                    upper = lower = upper if upper and lower else None
                canvas.pixels(x, y, upper, lower)
            self._paint_borders(canvas, palette, tints, self._borders)
        for province, tile, tint in zip(self._provinces, self.chart.tiles, tints, strict=True):
            canvas.fill(tile, Pen(palette.land_ink, tint))
            canvas.mark(tile.grow((0, 1, 1, 0)), Target("province", province.id))
            self._paint_foot(canvas, palette, tile, tint, province.island)
        for one, other in self.chart.board.sea_routes:
            self._paint_route(canvas, palette, self.chart.tiles[one], self.chart.tiles[other])
        return canvas

    def _colour(self, pixel: Cell, palette: Palette, tints: tuple[str, ...]) -> str | None:
        return tints[self._land[pixel]] if pixel in self._land else palette.surf if pixel in self._surf else None

    def _paint_borders(
        self, canvas: Canvas, palette: Palette, tints: tuple[str, ...], borders: dict[Cell, list[int]]
    ) -> None:
        for (x, y), provinces in borders.items():
            arms = sum(
                arm for arm, (dx, dy) in _ARMS.items() if set(provinces) & set(borders.get((x + dx, y + dy), ()))
            )
            if len({self._provinces[province].region for province in provinces}) > 1 and self._one_island(provinces):
                canvas.write(x, y, _REGION_BORDER[arms], Pen(palette.land_ink, tints[provinces[0]]))
            elif self._one_island(provinces):
                canvas.write(x, y, _PROVINCE_BORDER[arms], Pen(palette.border, tints[provinces[0]]))
            else:
                canvas.write(x, y, symbols.WAVE, Pen(palette.wave))

    def _paint_foot(self, canvas: Canvas, palette: Palette, tile: Region, tint: str, island: str) -> None:
        """Where no row is left under a tile, its last line carries the border, or the strait."""
        y = tile.bottom - 1
        for x in tile.column_range:
            below = self._inner.get((x, y + 1), self._land.get((x, y * 2 + 2)))
            if (x, y + 1) in self._rings and tile.x <= x and self._has_gap_under(tile):
                continue
            if below is not None and self._provinces[below].island == island:
                if (x, y + 1) in self._inner or (x, y + 1) in self._borders:
                    canvas.write(x, y, " ", Pen(palette.land_ink, tint, underline=True))
            elif palette.colourless:
                canvas.write(x, y, symbols.WAVE if below is not None else "_", Pen(palette.wave))
            elif below is not None or y == canvas.height - 1 or (x, y + 1) in self._rings:
                canvas.pixels(x, y, tint, palette.surf)

    def _has_gap_under(self, tile: Region) -> bool:
        return tile.bottom < self.chart.size.height and all(other.y != tile.bottom for other in self.chart.tiles)

    def _paint_route(self, canvas: Canvas, palette: Palette, one: Region, other: Region) -> None:
        upper, lower = sorted((one, other), key=lambda tile: (tile.y, tile.x))
        pen = Pen(palette.route, palette.surf, bold=True)
        shared = range(max(upper.x, lower.x), min(upper.right, lower.right))
        if upper.y == lower.y and lower.x - upper.right == 1:
            canvas.write(upper.right, upper.y + upper.height // 2, "═", pen)
        elif shared and lower.y - upper.bottom == 1:
            canvas.write(shared[len(shared) // 2], upper.bottom, "║", pen)
        elif shared and lower.y == upper.bottom:
            x, glyph = (upper.right, "╗") if lower.x > upper.x else (upper.x - 1, "╔")
            taken = 0 <= x < canvas.width and canvas.glyphs[lower.y - 1][x] in "╗╔"
            canvas.write(x, lower.y - 1, "╦" if taken else glyph, pen)
        else:
            (from_x, from_y), (to_x, to_y) = upper.center, lower.center
            steps = int(max(abs(to_x - from_x), abs(to_y - from_y)))
            for step in range(steps):
                cell = int(from_x + (to_x - from_x) * step / steps), int(from_y + (to_y - from_y) * step / steps)
                if cell not in self._inner and cell not in self._borders:
                    canvas.write(*cell, symbols.EMPTY, pen)

    def is_open_sea(self, area: Region) -> bool:
        if not self._not_sea.isdisjoint(product(area.column_range, area.line_range)):
            return False
        return self.chart.size.region.contains_region(area) and not any(map(area.overlaps, self._clear))


@lru_cache(maxsize=1)
def make_terrain(chart: Chart, clear: tuple[Region, ...]) -> Terrain:
    return Terrain(chart, clear)


_block = lru_cache(maxsize=1)(Terrain.carve)


def _paint_sea(canvas: Canvas, terrain: Terrain, palette: Palette) -> None:
    """Waves, and each region's name in the nearest open water."""
    chart = terrain.chart
    taken: list[Region] = []
    for number, region in enumerate(chart.board.regions):
        name = region.name.upper()
        if spot := _spot_for_name(terrain, region.provinces, cell_len(name) + 2, taken):
            tint = palette.land[number % len(palette.land)] if palette.dark else palette.ink
            canvas.write(spot.x + 1, spot.y, name, Pen(tint))
            taken.append(spot)
    for y in range(2, canvas.height - 1, 3):
        for x in range(y * 7 % 19, canvas.width, 23):
            wave = Region(x, y, 5, 1)
            if terrain.is_open_sea(wave) and not any(map(wave.overlaps, taken)):
                canvas.write(x + 1, y, symbols.WAVE * (2 + (x + y) % 2), Pen(palette.wave))


def _spot_for_name(terrain: Terrain, provinces: tuple[int, ...], width: int, taken: list[Region]) -> Region | None:
    tiles = [terrain.chart.tiles[province] for province in provinces]
    middle_x, middle_y = Region.from_union(tiles).center
    spots = [
        (x, y)
        for tile in tiles
        for y in range(max(tile.y - 3, 1), tile.bottom + 3)
        for x in range(tile.x - width - 4, tile.right + 5, 2)
    ]
    spots.sort(key=lambda spot: abs(spot[0] + width / 2 - middle_x) + 4 * abs(spot[1] + 0.5 - middle_y))
    areas = (Region(x, y, width, 1) for x, y in spots)
    return next((area for area in areas if terrain.is_open_sea(area) and not any(map(area.overlaps, taken))), None)
