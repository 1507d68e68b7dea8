"""A page of lines that scrolls."""

from textual.geometry import Region

from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Line, Pen
from samurai_tui.ui.screens.page import Page


class ReadingPage(Page):
    """`top` is the first line shown; painting keeps it within the text."""

    top = 0

    def paint_lines(self, canvas: Canvas, area: Region, lines: list[Line]) -> None:
        self.top = max(0, min(self.top, len(lines) - area.height))
        canvas.lines(area.x, area.y, lines[self.top : self.top + area.height])
        ways = symbols.NORTH * (self.top > 0) + symbols.SOUTH * (self.top + area.height < len(lines))
        if ways:
            canvas.right(area.right, area.bottom, [(f"{ways} {_('more')}", Pen(self.palette.accent))])

    def move(self, dx: int, dy: int) -> None:
        self.top += dy

    def wheel(self, lines: int) -> None:
        self.top += lines
        self.redraw()

    def do_go_on(self) -> None:
        self.close()
