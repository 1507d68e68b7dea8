"""The political map: land in the colour of the house that controls it."""

from typing import NamedTuple

from textual.geometry import Offset, Region

from samurai_tui.game.queries.view import View
from samurai_tui.table.reading import bright_provinces, lit_provinces
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.board.context import PaintContext, SceneWidget
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.links import DOUBLE_LINES
from samurai_tui.ui.board.map.motion import draw_motion, draw_path, draw_plans
from samurai_tui.ui.board.map.outline import Outline
from samurai_tui.ui.board.map.provinces import draw_cursor, draw_likely_power, draw_name, draw_pieces
from samurai_tui.ui.board.map.regions import draw_region_label
from samurai_tui.ui.board.map.terrain import Terrain
from samurai_tui.ui.palette import Land, Palette


class _Backdrop(NamedTuple):
    """Land, routes and pieces, which a move of the cursor leaves as they are; and the room for each name."""

    shown: tuple[View, Palette, list[Land]]
    canvas: Canvas
    names: list[Region]


class MapWidget(SceneWidget):
    """A map larger than the widget scrolls to keep what matters in sight."""

    geography: Geography | None = None
    _land: Terrain | Outline | None = None
    _backdrop: _Backdrop | None = None
    _window = Offset()

    def set_geography(self, geography: Geography) -> None:
        self.geography, self._land, self._backdrop = geography, None, None

    def tile_on_screen(self, province: str) -> Region:
        assert self.geography
        return self.geography.tile(province).translate(-self._window)

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        geography, scene = self.geography, context.scene
        if not geography or not geography.area.contains_region(canvas.area):
            return
        lit, bright = lit_provinces(scene), bright_provinces(context.board, scene)
        lands = [_land_of(context, p.id, dim=bool(bright) and p.id not in bright) for p in context.board.provinces]
        shown = (scene.view, context.palette, lands)
        if not self._backdrop or self._backdrop.shown != shown:
            self._backdrop = _Backdrop(shown, *self._paint_backdrop(context, geography, lands))
        whole = self._backdrop.canvas.copy()
        for region, area in geography.labels.items():
            draw_region_label(whole, context, context.board.regions[region].id, area)
        for id_, power in scene.forecast.power.items() if scene.forecast else ():
            draw_likely_power(whole, context, power, geography.tile(id_))
        draw_path(whole, geography, scene.path, context.key)
        draw_plans(whole, context, geography)
        if selected := scene.selected_id("province"):
            draw_cursor(whole, context, selected, geography.tile(selected))
        for province, room, land in zip(context.board.provinces, self._backdrop.names, lands, strict=True):
            draw_name(whole, context, province.id, room, land, province.id in lit)
        if scene.motion:
            draw_motion(whole, context, geography, scene.motion)
        self._follow(geography, [*sorted(bright or lit), scene.origin, scene.selected_id("province")], canvas)
        canvas.paste(whole, *self._window)
        self._draw_scroll_hints(canvas, geography)

    def _paint_backdrop(
        self, context: PaintContext, geography: Geography, lands: list[Land]
    ) -> tuple[Canvas, list[Region]]:
        palette = context.palette
        kind = Terrain if palette.half_cells and not palette.colourless else Outline
        if not isinstance(self._land, kind):
            self._land = kind(geography)
        canvas = self._land.paint(palette, lands)
        for area in geography.covered:
            canvas.mark(area, None)  # so that no tag is put on land that a panel hides
        for (x, y), arms in geography.routes.items():
            canvas.write(x, y, DOUBLE_LINES[arms], Pen(palette.route, palette.surf, bold=True))
        provinces = zip(geography.board.provinces, geography.tiles, lands, strict=True)
        return canvas, [draw_pieces(canvas, context, province.id, tile, land) for province, tile, land in provinces]

    def _follow(self, geography: Geography, provinces: list[str | None], canvas: Canvas) -> None:
        """Scrolls as little as shows each province in turn."""
        x, y = self._window
        for province in filter(None, provinces):
            tile = geography.tile(province).grow((2, 3, 1, 3))
            x = min(max(x, tile.right - canvas.width), tile.x)
            y = min(max(y, tile.bottom - canvas.height), tile.y)
        width, height = geography.area.size
        self._window = Offset(max(0, min(x, width - canvas.width)), max(0, min(y, height - canvas.height)))

    def _draw_scroll_hints(self, canvas: Canvas, geography: Geography) -> None:
        (x, y), (width, height) = self._window, geography.area.size
        hints = [
            (x > 0, 0, canvas.height // 2, symbols.POINTER_BACK),
            (x + canvas.width < width, canvas.width - 1, canvas.height // 2, symbols.POINTER),
            (y > 0, canvas.width - 2, 0, symbols.NORTH),
            (y + canvas.height < height, canvas.width - 2, canvas.height - 1, symbols.SOUTH),
        ]
        for more, column, row, sign in hints:
            if more:
                canvas.write(column, row, sign, self.context.cursor)
                canvas.mark(Region(column, row, 1, 1), None)


def _land_of(context: PaintContext, province: str, dim: bool) -> Land:
    held = context.scene.view.provinces[province]
    name = context.houses.hue(held.ruler) if held.ruler else "tied" if held.power else "empty"
    return (context.palette.dim_lands if dim else context.palette.lands)[name]
