"""Land, coast and borders as a picture of half-cell pixels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import hypot, sin
from typing import Final

from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.board.geography import Geography
from samurai_tui.ui.board.links import ARMS, Cell, cells_of
from samurai_tui.ui.board.scene import Target
from samurai_tui.ui.palette import Land, Palette

Pixel = tuple[int, int]

_STRAIT: Final = 2.1  # pixels of water between provinces that share no border


class Terrain:
    """The shapes are worked out once, with a name in the place of each colour. `paint` puts the colours in."""

    def __init__(self, geography: Geography) -> None:
        self._geography = geography
        self._owners = {
            (x, 2 * y + half): province
            for province, tile in enumerate(geography.tiles)
            for x, y in cells_of(tile)
            for half in (0, 1)
        }
        # Text needs whole cells. Only the foot of a tile may carry a border, which its pieces then stand on.
        self._solid = {(x, y) for (x, y), p in self._owners.items() if y < 2 * geography.tiles[p].bottom - 1}
        self._grow_land()
        self._rims: dict[int, set[Pixel]] = defaultdict(set)
        self._pixels = {pixel: f"land {province}" for pixel, province in self._owners.items()}
        self._find_edges()
        self._outline = self._draw_outline()
        self._pens = set().union(*self._outline.pens)

    def _grow_land(self) -> None:
        """Each tile pushes land out around it, unevenly, but never up to a province that it does not border."""
        geography = self._geography
        reach = 1.2 + geography.tiles[0].width * 0.16
        near: dict[Pixel, list[tuple[float, int]]] = defaultdict(list)
        for province, tile in enumerate(geography.tiles):
            top, bottom, span = tile.y * 2, tile.bottom * 2 - 1, int(reach) + 3
            for y in range(top - span, bottom + span + 1):
                down = max(top - y, y - bottom, 0)
                for x in range(tile.x - span, tile.right + span):
                    if (x, y) not in self._owners:
                        near[x, y].append((hypot(max(tile.x - x, x - tile.right + 1, 0), down), province))
        kept_clear = [area.grow((0, 1, 0, 1)) for area in (*geography.covered, *geography.labels.values())]
        clear = {cell for area in kept_clear for cell in cells_of(area)}
        width, height = geography.area.size
        grown = {}
        for (x, y), tiles in near.items():
            (distance, province), *others = sorted(tiles)
            neighbour = next((d for d, other in others if (province, other) in geography.borders), 99)
            stranger = next((d for d, other in others if (province, other) not in geography.borders), 99)
            swell = 0.5 + 0.27 * sin(x * 0.53 + y * 0.9) + 0.23 * sin(x * 0.23 - y * 0.61 + 1)
            # Between two neighbours the land fills the corner, so that a staircase becomes a slope.
            cove = max(0.0, reach + 3 - neighbour) * 0.6
            is_open = 1 <= x < width - 1 and 1 <= y < 2 * height - 1 and (x, y // 2) not in clear
            coast = is_open and distance <= 0.6 + swell * reach + cove and stranger - distance > _STRAIT
            if coast or (distance + neighbour <= 3 and stranger > neighbour):
                grown[x, y] = province
        land = self._owners | grown
        self._owners |= {(x, y): p for (x, y), p in grown.items() if sum((x + a, y + b) in land for a, b in ARMS) > 1}

    def _find_edges(self) -> None:
        """A border is one pixel wide: that to the west or north, unless text stands there. Surf fringes the coast."""
        provinces, borders = self._geography.board.provinces, self._geography.borders
        for (x, y), province in self._owners.items():
            for dx, dy in ARMS:
                beside = x + dx, y + dy
                other = self._owners.get(beside)
                if other is None:
                    self._pixels[beside] = "surf"
                    self._rims[province].add(beside)
                elif other != province and dx + dy > 0:
                    edge = beside if (x, y) in self._solid else (x, y)
                    if edge in self._solid:
                        continue
                    if (province, other) not in borders:
                        self._pixels[edge] = "surf"
                    elif provinces[province].region != provinces[other].region:
                        self._pixels[edge] = "frontier"
                    elif self._pixels[edge].startswith("land"):
                        self._pixels[edge] = f"edge {self._owners[edge]}"
                    self._rims[province].add(edge)
                    self._rims[other].add(edge)

    def _draw_outline(self) -> Canvas:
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

    def paint(self, palette: Palette, lands: Sequence[Land], rims: Mapping[int, str]) -> Canvas:
        """`lands` has the colours of each province; `rims` those of the provinces to be outlined."""
        colours = {"sea": palette.sea, "surf": palette.surf, "wave": palette.wave, "frontier": palette.frontier}
        for province, land in enumerate(lands):
            colours |= {f"land {province}": land.fill, f"edge {province}": land.edge}
        pens = {pen: Pen(colours.get(pen.ink, pen.ink), colours[pen.fill or "sea"]) for pen in self._pens}
        canvas = Canvas(0, 0, Pen(palette.wave, palette.sea))
        canvas.width, canvas.height = self._outline.area.size
        canvas.glyphs = [row.copy() for row in self._outline.glyphs]
        canvas.targets = [row.copy() for row in self._outline.targets]
        canvas.pens = [list(map(pens.__getitem__, row)) for row in self._outline.pens]
        outlined = {pixel: colour for province, colour in rims.items() for pixel in self._rims[province]}
        for x, y in {(x, y // 2) for x, y in outlined}:
            halves = ((x, 2 * y), (x, 2 * y + 1))
            canvas.pixels(x, y, *(outlined.get(half) or colours[self._pixels.get(half, "sea")] for half in halves))
        return canvas


def draw_waves(canvas: Canvas, geography: Geography, land: set[Cell], pen: Pen) -> None:
    labels = [area.grow((1, 2, 1, 2)) for area in geography.labels.values()]
    for y in range(2, canvas.height - 1, 3):
        for x in range(y * 7 % 19, canvas.width - 4, 23):
            if land.isdisjoint((x + dx, y) for dx in range(-1, 5)) and not any(a.contains(x, y) for a in labels):
                canvas.write(x, y, symbols.WAVE * (2 + (x + y) % 2), pen)
