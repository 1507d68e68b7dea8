"""The base of every widget that is painted cell by cell."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from samurai_tui.ui.board.canvas import Canvas, Pen


class Painted(Widget):
    """Subclasses write `paint`, and call `repaint` when what it would draw has changed. CSS gives the size."""

    ALLOW_SELECT = False

    _canvas: Canvas | None = None

    def ground(self) -> Pen:
        """The pen of a blank cell."""
        return Pen("default", "default")

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area.size != self.size:
            self._canvas = Canvas(*self.size, self.ground())
            if self.size:
                self.paint(self._canvas)
        return self._canvas

    def repaint(self) -> None:
        """Paints anew, and refreshes the rows that came out different."""
        old, self._canvas = self._canvas, None
        if old is None or old.area.size != self.size:
            self.refresh()
            return
        new = self.canvas
        changed = [y for y in range(new.height) if new.glyphs[y] != old.glyphs[y] or new.pens[y] != old.pens[y]]
        if changed:
            self.refresh(*(Region(0, y, new.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Asking Textual for the size is slow, so it is checked here and not for each line.
        self._canvas = self.canvas
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas or self.canvas
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)
