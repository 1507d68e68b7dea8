"""Land and borders in line drawing, for terminals without colours or without half blocks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from textual.geometry import Region

from samurai_tui.table.inputs import Target
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.links import ARMS, HEAVY_LINES, THIN_LINES, Cell, cells_of
from samurai_tui.ui.board.map.terrain import draw_waves
from samurai_tui.ui.palette import Land, Palette


class Outline:
    """Each province is a box. Where no row is left under one, its last line carries the border."""

    def __init__(self, geography: Geography) -> None:
        self._geography = geography
        tiles = geography.tiles
        self._inside = {cell: province for province, tile in enumerate(tiles) for cell in cells_of(tile)}
        self._rings: dict[Cell, list[int]] = defaultdict(list)
        self._feet: dict[Cell, list[int]] = {}
        for province, tile in enumerate(tiles):
            ring = self._ring(province)
            for cell in cells_of(ring):
                if not tile.contains(*cell):
                    self._rings[cell].append(province)
            if ring.bottom == tile.bottom:
                for x in tile.column_range:
                    below = self._inside.get((x, tile.bottom), province)
                    self._feet[x, tile.bottom - 1] = [province, below]

    def _ring(self, province: int) -> Region:
        """The tile with its sides, and with a row above and below where those are free of other tiles."""
        tile = self._geography.tiles[province]
        above, below = (all((x, y) not in self._inside for x in tile.column_range) for y in (tile.y - 1, tile.bottom))
        return tile.grow((int(above), 1, int(below), 1))

    def paint(self, palette: Palette, lands: Sequence[Land]) -> Canvas:
        geography = self._geography
        canvas = Canvas(*geography.area.size, Pen(palette.wave, palette.sea))
        draw_waves(canvas, geography, {*self._inside, *self._rings}, Pen(palette.wave, palette.sea))
        targets = [Target("province", province.id) for province in geography.board.provinces]
        for province, target in enumerate(targets):
            canvas.mark(self._ring(province), target)
        for (x, y), provinces in self._rings.items():
            arms = sum(arm for (dx, dy), arm in ARMS.items() if {*provinces} & {*self._rings.get((x + dx, y + dy), ())})
            frontier = HEAVY_LINES[arms] if palette.half_cells else "I"
            canvas.write(x, y, *self._border(palette, lands, provinces, THIN_LINES[arms], frontier))
        for tile, land, target in zip(geography.tiles, lands, targets, strict=True):
            canvas.fill(tile, Pen(land.ink, land.fill))
            canvas.mark(tile, target)
        for (x, y), provinces in self._feet.items():
            canvas.write(x, y, *self._border(palette, lands, provinces, "_", "━" if palette.half_cells else "="))
        return canvas

    def _border(
        self, palette: Palette, lands: Sequence[Land], provinces: list[int], line: str, frontier: str
    ) -> tuple[str, Pen]:
        """The glyph and pen of a cell that lies between some provinces."""
        geography, land = self._geography, lands[provinces[0]]
        joined = sum(pair in geography.borders for pair in combinations(provinces, 2))
        if joined < len(set(provinces)) - 1:
            return symbols.WAVE, Pen(palette.faint, palette.sea)
        parted = len({geography.board.provinces[province].region for province in provinces}) > 1
        pen = Pen(land.ink, land.fill)
        return frontier if parted else line, pen
