"""A list of rows to choose from, some of which hold a value that turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten
from samurai_tui.ui.palette import Palette

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """Enter runs `choose`, or else turns the value on; left and right turn it. `note` explains the selected row."""

    id: str
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None
    note: str = ""
    badge: Line = ()
    gap: bool = False  # an empty line above


class Menu:
    """The rows are asked for anew each time, so they are never out of date."""

    def __init__(self, rows: Callable[[], Sequence[Row]], selected: str = "") -> None:
        self.rows = rows
        self.selected = selected

    @property
    def row(self) -> Row:
        rows = self.rows()
        return next((row for row in rows if row.id == self.selected), rows[0])

    @property
    def height(self) -> int:
        return sum(1 + row.gap for row in self.rows())

    def move(self, dx: int, dy: int) -> None:
        row = self.row
        if dx and row.turn:
            row.turn(dx)
        else:
            ids = [other.id for other in self.rows()]
            self.selected = ids[(ids.index(row.id) + dx + dy) % len(ids)]

    def choose(self) -> None:
        row = self.row
        if row.choose:
            row.choose()
        elif row.turn:
            row.turn(1)

    def hover(self, target: Target | None) -> None:
        if target and target.kind in ("row", "turn_back", "turn_on"):
            self.selected = target.id

    def click(self, target: Target | None) -> None:
        self.hover(target)
        if target and target.kind == "row":
            self.choose()
        elif target and target.kind in ("turn_back", "turn_on"):
            self.move(-1 if target.kind == "turn_back" else 1, 0)

    def paint(self, canvas: Canvas, palette: Palette, area: Region) -> None:
        """Scrolls, if the area is too short, to keep the selected row in it."""
        rows, selected = self.rows(), self.row.id
        tops = [number + sum(row.gap for row in rows[: number + 1]) for number in range(len(rows))]
        hidden = max(0, tops[[row.id for row in rows].index(selected)] + 1 - area.height)
        for row, top in zip(rows, tops, strict=True):
            if 0 <= top - hidden < area.height:
                _paint_row(
                    canvas, palette, Region(area.x, area.y + top - hidden, area.width, 1), row, row.id == selected
                )


def _paint_row(canvas: Canvas, palette: Palette, area: Region, row: Row, selected: bool) -> None:
    pen = Pen(palette.cursor_ink, palette.cursor, bold=True) if selected else Pen(palette.ink, palette.paper)
    canvas.fill(area, pen)
    canvas.mark(area, Target("row", row.id))
    x = canvas.write(area.x, area.y, f"{symbols.POINTER if selected else ' '} ", pen)
    x = canvas.line(x, area.y, row.badge) + bool(row.badge)
    end = area.right - 1
    if row.value:
        value = shorten(row.value, max(area.width // 2 - 2, end - x - cell_len(row.label) - 6))
        value_pen = pen if selected else Pen(palette.accent if row.turn else palette.faint)
        text = f"{symbols.POINTER_BACK} {value} {symbols.POINTER}" if row.turn else value
        end = canvas.right(end, area.y, [(text, value_pen)])
        if row.turn:
            canvas.mark(Region(end, area.y, area.right - end, 1), Target("turn_on", row.id))
            canvas.mark(Region(end - 1, area.y, 3, 1), Target("turn_back", row.id))
    canvas.write(x, area.y, shorten(row.label, end - x - bool(row.value)), pen)


def turned(values: Sequence[T], value: T, way: int) -> T:
    """The next value or the one before, wrapping round."""
    return values[(values.index(value) + way) % len(values)]


def on_or_off(value: bool) -> str:
    return _("On") if value else _("Off")
