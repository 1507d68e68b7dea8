"""The map: regions, provinces, sea routes, pieces, and who controls what."""

from functools import lru_cache

from rich.cells import cell_len
from textual.geometry import Offset, Region

from samurai_tui.game import events
from samurai_tui.game.terms import ERAS
from samurai_tui.game.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Line, Pen, shorten, width_of
from samurai_tui.ui.palette import Palette
from samurai_tui.ui.play.scene import Motion, Scene
from samurai_tui.ui.terrain import Terrain
from samurai_tui.ui.widgets.scenic import Scenic
from samurai_tui.ui.widgets.stacks import kind_symbol, stack_lines


@lru_cache(maxsize=4)
def _print_of(terrain: Terrain, palette: Palette, tints: tuple[str, ...]) -> Canvas:
    return terrain.paint(palette, tints)


class MapWidget(Scenic):
    """A chart larger than the widget scrolls to keep what matters in sight."""

    def __init__(self) -> None:
        super().__init__()
        self.terrain: Terrain | None = None
        self._scroll = Offset()

    def reads(self, view: View) -> object:
        return view.era, view.round, view.phase, [house.general for house in view.houses.values()], view.provinces

    def depends_on(self, scene: Scene) -> object:
        return scene.among("province"), scene.origin, scene.spotlight, scene.changed, scene.motion, scene.me

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not self.terrain:
            return
        board, tiles = scene.board, self.terrain.chart.tiles
        choices = {target.id for target in scene.lit if target.kind == "province"}
        self._follow(scene, choices, canvas)
        canvas.paste(_print_of(self.terrain, self.palette, self._tints(scene, choices)), *self._scroll)
        for province, tile in zip(board.provinces, tiles, strict=True):
            if (area := tile.translate(-self._scroll)).overlaps(Region(0, 0, canvas.width, canvas.height)):
                self._draw_tile(canvas, scene, province.id, area, province.id in choices)
        if scene.motion:
            self._draw_motion(canvas, scene, scene.motion)
        self._draw_title(canvas, scene)
        self._draw_scroll_hints(canvas)

    def _tile(self, scene: Scene, province: str) -> Region:
        assert self.terrain
        return self.terrain.chart.tiles[scene.board.province_index[province]]

    def tile_on_screen(self, scene: Scene, province: str) -> Region:
        return self._tile(scene, province).translate(-self._scroll)

    def _follow(self, scene: Scene, choices: set[str], canvas: Canvas) -> None:
        assert self.terrain
        x, y = self._scroll
        wanted = [*sorted(choices or scene.spotlight), *filter(None, (scene.origin, scene.selected_province))]
        for province in wanted:
            tile = self._tile(scene, province).grow((2, 3, 1, 3))
            x = min(max(x, tile.right - canvas.width), tile.x)
            y = min(max(y, tile.bottom - canvas.height), tile.y)
        width, height = self.terrain.chart.size
        self._scroll = Offset(max(0, min(x, width - canvas.width)), max(0, min(y, height - canvas.height)))

    def _tints(self, scene: Scene, choices: set[str]) -> tuple[str, ...]:
        palette = self.palette
        bright = choices or scene.spotlight | {*filter(None, (scene.origin, scene.selected_province))}
        dimmed = palette.dim if choices else palette.land
        shades = (palette.lit if province.id in bright else dimmed for province in scene.board.provinces)
        return tuple(s[province.region % len(s)] for s, province in zip(shades, scene.board.provinces, strict=True))

    def _draw_tile(self, canvas: Canvas, scene: Scene, province: str, tile: Region, is_choice: bool) -> None:
        palette, ruler = self.palette, scene.view.provinces[province].ruler
        selected = province == scene.selected_province
        if province == (scene.selected_province or scene.origin) and not palette.colourless:
            canvas.fill(tile, Pen(palette.cursor_ink, palette.cursor))
        name = kind_symbol(scene, province) + scene.board.province(province).name
        if cell_len(name) > tile.width:
            name = shorten(name, tile.width)
        elif cell_len(name) + 3 <= tile.width:
            name = f" {name[0]} {name[1:]} " if cell_len(name) + 5 <= tile.width else f" {name} "
        plate = scene.heraldry.solid(ruler) if ruler else Pen(palette.land_ink, bold=True)
        if palette.colourless:
            # With only reverse video to mark things, the name shows the cursor and the ruler's stack shows control.
            plate = self.cursor() if selected else Pen(palette.land_ink, bold=True)
        top = tile.y + (tile.height >= 4)
        canvas.centre(top, [(name, plate._replace(underline=is_choice))], tile.x, tile.width)
        lines = stack_lines(scene, province, tile.width, tile.bottom - top - 1, palette.land_ink)
        for y, line in enumerate(lines, top + 1):
            self._draw_pieces(canvas, line, tile, y)
        if selected:
            canvas.write(tile.x - 1, top, symbols.POINTER, self.cursor())
            canvas.write(tile.right, top, symbols.POINTER_BACK, self.cursor())
        elif province == scene.origin and scene.selected_province:
            self._write_on_land(canvas, tile.right - 1, tile.bottom - 1, symbols.LEAVING)
        elif province in scene.changed and tile.width - width_of(lines[-1] if lines else ()) > 1:
            self._write_on_land(canvas, tile.right - 1, tile.bottom - 1, symbols.CHANGED)

    def _draw_pieces(self, canvas: Canvas, line: Line, tile: Region, y: int) -> None:
        x = tile.x + (tile.width - width_of(line)) // 2
        for text, pen in line:
            if pen.fill:
                canvas.write(x, y, text, pen)
            elif text.strip():
                self._write_on_land(canvas, x, y, text)
            x += width_of([(text, pen)])

    def _write_on_land(self, canvas: Canvas, x: int, y: int, text: str) -> None:
        """The tile's last line may be half sea, and then a cell's ink is the land's colour."""
        if 0 <= x < canvas.width and 0 <= y < canvas.height:
            under = canvas.pens[y][x]
            land = under.ink if canvas.glyphs[y][x] == "▀" else under.fill
            canvas.write(x, y, text, Pen(self.palette.land_ink, land, True, under.underline))

    def _draw_motion(self, canvas: Canvas, scene: Scene, motion: Motion) -> None:
        """Armies march across, recruits and castles drop into place, and the struck fall away."""
        event, progress = motion
        if not isinstance(event, events.Moved | events.Struck | events.Recruited | events.Built):
            return
        x, y = self.tile_on_screen(scene, event.province).center
        house = event.victim if isinstance(event, events.Struck) else event.house
        sign = symbols.SAMURAI
        if isinstance(event, events.Moved):
            from_x, from_y = self.tile_on_screen(scene, event.origin).center
            x, y = from_x + (x - from_x) * progress, from_y + (y - from_y) * progress
        elif isinstance(event, events.Struck):
            sign, x, y = symbols.FALLEN, x + 3 * progress, y + 3 * progress**2
        else:
            sign, y = symbols.CASTLE if isinstance(event, events.Built) else "+", y - 2.4 * (1 - progress)
        canvas.write(int(x) - 2, int(y), f" {sign}{scene.heraldry.mark(house)} ", scene.heraldry.solid(house))

    def _draw_title(self, canvas: Canvas, scene: Scene) -> None:
        palette, view = self.palette, scene.view
        when = _("Era {era}/{eras}, round {round}").format(era=view.era, eras=ERAS, round=view.round)
        title = [
            (f" {names.phase_name(view.phase)} ", self.cursor()),
            (f" {when} ", Pen(palette.ink, palette.sea, True)),
        ]
        if view.phase in ("planning", "resolution"):
            north = view.round == 1
            way = f"{symbols.NORTH} {_('south to north')}" if north else f"{symbols.SOUTH} {_('north to south')}"
            title.append((f"{way} ", Pen(palette.faint, palette.sea)))
        canvas.line(1, 0, title)

    def _draw_scroll_hints(self, canvas: Canvas) -> None:
        assert self.terrain
        (x, y), (width, height) = self._scroll, self.terrain.chart.size
        hints = [
            (x > 0, 0, canvas.height // 2, symbols.POINTER_BACK),
            (x + canvas.width < width, canvas.width - 1, canvas.height // 2, symbols.POINTER),
            (y > 0, canvas.width - 2, 0, symbols.NORTH),
            (y + canvas.height < height, canvas.width - 2, canvas.height - 1, symbols.SOUTH),
        ]
        for more, column, row, sign in hints:
            if more:
                canvas.write(column, row, sign, self.cursor())
