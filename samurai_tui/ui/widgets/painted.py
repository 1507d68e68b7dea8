"""The base of our widgets: paint a canvas, and redraw only the rows that changed."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import App
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from samurai_tui.ui.canvas import Canvas, Pen, Target
from samurai_tui.ui.palette import Palette

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp
    from samurai_tui.ui.screens.page import Page


class Painted(Widget):
    ALLOW_SELECT = False
    # Nothing here scrolls. Textual's own would ask for a second layout, and a second frame, after each new size.
    virtual_size = var(Size(0, 0), init=False)

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=f"placed {classes}")
        self.area = Region()
        self._canvas: Canvas | None = None
        self._strips: dict[int, Strip] = {}

    @property
    def palette(self) -> Palette:
        return cast("SamuraiApp", self.app).palette

    def ground(self) -> Pen:
        return Pen(self.palette.ink, self.palette.paper)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def place(self, area: Region | None) -> None:
        """None hides the widget."""
        area = area if area and area.width > 0 and area.height > 0 else Region()
        if area != self.area or self.display != bool(area):
            place(self, area)
            self.area, self._canvas = area, None
            self._strips.clear()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = Canvas(self.area.width, self.area.height, self.ground())
            if self.area:
                self.paint(self._canvas)
        return self._canvas

    def repaint(self) -> None:
        old, self._canvas = self._canvas, None
        if not self.area:
            return
        if old is None or not self._page():  # it is painted when it comes in sight
            self._strips.clear()
            self.refresh()
            return
        new = self.canvas
        changed = [y for y in range(new.height) if new.glyphs[y] != old.glyphs[y] or new.pens[y] != old.pens[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*_bands(changed, new.width))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Passes by Textual's borders, padding and tints, which a painted widget never has and which cost most."""
        strips = [self.render_line(y) for y in crop.line_range]
        if crop.column_span != (0, self.area.width):
            strips = [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        return filtered(self.app, strips)

    def render_line(self, y: int) -> Strip:
        if y >= self.area.height:
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            self._strips[y] = self.canvas.strip(y)
        return self._strips[y]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.area.height

    def target_at(self, x: int, y: int) -> Target | None:
        return self.canvas.target_at(x, y)

    def _page(self) -> "Page | None":
        """Only while it is on top: mouse events that were queued for a page which has been left are dropped."""
        return cast("Page", self.screen) if self.is_attached and self.screen is self.app.screen else None

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if page := self._page():
            page.take_click(self.target_at(event.x, event.y), event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if page := self._page():
            page.hover(self.target_at(event.x, event.y))

    def on_mouse_scroll_down(self) -> None:
        if page := self._page():
            page.wheel(1)

    def on_mouse_scroll_up(self) -> None:
        if page := self._page():
            page.wheel(-1)


class Sheet(Painted):
    """A widget that its page paints."""

    def __init__(self, paint: Callable[[Canvas], None], classes: str = "") -> None:
        super().__init__(classes)
        self._paint = paint

    def paint(self, canvas: Canvas) -> None:
        self._paint(canvas)


def _bands(rows: list[int], width: int) -> Iterator[Region]:
    """A region for each run of neighbouring rows."""
    for _, run in groupby(enumerate(rows), key=lambda numbered: numbered[1] - numbered[0]):
        band = [y for _, y in run]
        yield Region(0, band[0], width, len(band))


def filtered(app: App[object], strips: list[Strip]) -> list[Strip]:
    for line_filter in app.get_line_filters():
        strips = [strip.apply_filter(line_filter, TRANSPARENT) for strip in strips]
    return strips


def place(widget: Widget, area: Region) -> None:
    widget.display = bool(area)
    widget.styles.offset = (area.x, area.y)
    widget.styles.width, widget.styles.height = area.size
