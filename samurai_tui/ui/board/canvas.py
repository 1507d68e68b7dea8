"""A grid of cells to paint on. Each cell also holds what a click on it means, so the two cannot disagree."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Final, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region
from textual.strip import Strip

from samurai_tui.user_text import printable

if TYPE_CHECKING:  # the main menu is drawn before the table is imported
    from samurai_tui.table.inputs import Target

_HALF_BLOCKS: Final = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄"}


class Pen(NamedTuple):
    """A pen with no `fill` keeps the fill that is already there."""

    ink: str
    fill: str | None = None
    bold: bool = False
    underline: bool = False

    @property
    def style(self) -> Style:
        return _style(self)


Span = tuple[str, Pen]
Line = Sequence[Span]


@lru_cache(maxsize=4096)
def _style(pen: Pen) -> Style:
    ink, fill = ("default" if colour == "reverse" else colour for colour in (pen.ink, pen.fill))
    return Style(
        color=ink,
        bgcolor=fill,
        bold=pen.bold or None,
        underline=pen.underline or None,
        reverse=pen.fill == "reverse" or None,
    )


@lru_cache(maxsize=4096)
def _over(pen: Pen, fill: str | None) -> Pen:
    return pen._replace(fill=fill)


@lru_cache(maxsize=4096)
def _cells(text: str) -> Sequence[str]:
    """One entry for each cell; the second half of a wide letter is empty. Control characters are dropped."""
    text = printable(text)
    if text.isascii():
        return text
    return [cell for start, end, width in split_graphemes(text)[0] for cell in [text[start:end], ""][:width]]


def width_of(line: Line) -> int:
    return sum(len(_cells(text)) for text, _pen in line)


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…" * (width > 0)


def first_fitting(lines: Iterable[Line], width: int) -> Line:
    """The first line that is no wider than `width`, or else the last."""
    line: Line = ()
    for line in lines:
        if width_of(line) <= width:
            break
    return line


def wrap(text: str, width: int) -> list[str]:
    """A no-break space holds its words together."""
    lines = [""]
    for word in filter(None, text.split(" ")):
        for piece in chop_cells(word, max(width, 2)):
            joined = f"{lines[-1]} {piece}" if lines[-1] else piece
            if cell_len(joined) <= width or not lines[-1]:
                lines[-1] = joined
            else:
                lines.append(piece)
    return lines


class Canvas:
    def __init__(self, width: int, height: int, ground: Pen) -> None:
        self.width, self.height = width, height
        self.glyphs = [[" "] * width for _ in range(height)]
        self.pens = [[ground] * width for _ in range(height)]
        self.targets: list[list[Target | None]] = [[None] * width for _ in range(height)]

    @property
    def area(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def write(self, x: int, y: int, text: str, pen: Pen) -> int:
        """Returns the column after the text."""
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            glyphs, pens = self.glyphs[y], self.pens[y]
            # Half a wide letter would shift the rest of its row.
            if not glyphs[start]:
                glyphs[start - 1] = " "
            if end < self.width and not glyphs[end]:
                glyphs[end] = " "
            glyphs[start:end] = cells[start - x : end - x]
            if not glyphs[start]:
                glyphs[start] = " "
            if end - x < len(cells) and not cells[end - x]:
                glyphs[end - 1] = " "
            pens[start:end] = [pen] * (end - start) if pen.fill else [_over(pen, old.fill) for old in pens[start:end]]
        return x + len(cells)

    def line(self, x: int, y: int, line: Line) -> int:
        """Returns the column after the line."""
        for text, pen in line:
            x = self.write(x, y, text, pen)
        return x

    def lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Returns the row after the last line."""
        for line in lines:
            self.line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, line: Line, x: int = 0, width: int | None = None) -> int:
        """Returns the column where the line starts."""
        start = x + ((self.width if width is None else width) - width_of(line)) // 2
        self.line(start, y, line)
        return start

    def right(self, end: int, y: int, line: Line) -> int:
        """Returns the column where the line starts."""
        start = end - width_of(line)
        self.line(start, y, line)
        return start

    def fill(self, area: Region, pen: Pen, glyph: str = " ") -> None:
        for y in area.line_range:
            self.write(area.x, y, glyph * area.width, pen)

    def frame(self, area: Region, pen: Pen) -> None:
        across = "─" * (area.width - 2)
        self.write(area.x, area.y, f"┌{across}┐", pen)
        for y in area.line_range[1:-1]:
            self.write(area.x, y, "│", pen)
            self.write(area.right - 1, y, "│", pen)
        self.write(area.x, area.bottom - 1, f"└{across}┘", pen)

    def pixels(self, x: int, y: int, upper: str | None, lower: str | None) -> None:
        """Colours the two halves of a cell. None leaves a half as it is."""
        if not (0 <= x < self.width and 0 <= y < self.height) or not (upper or lower):
            return
        if upper == lower:
            self.glyphs[y][x], self.pens[y][x] = " ", Pen("default", upper)
        elif lower and (upper is None or lower == "reverse"):
            self.glyphs[y][x], self.pens[y][x] = "▄", Pen(lower, upper or self.pens[y][x].fill)
        elif upper:
            self.glyphs[y][x], self.pens[y][x] = "▀", Pen(upper, lower or self.pens[y][x].fill)

    def bitmap(self, x: int, y: int, rows: Sequence[str], colour: str) -> None:
        """Draws the `#` of each row, two rows to a line."""
        for line, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=True)):
            for column, halves in enumerate(zip(upper, lower, strict=True)):
                if glyph := _HALF_BLOCKS.get(halves):
                    self.write(x + column, y + line, glyph, Pen(colour))

    def paste(self, other: Canvas, left: int = 0, top: int = 0) -> None:
        """Fills this canvas with the part of a larger one that starts at (left, top)."""
        columns = slice(left, left + self.width)
        for y in range(self.height):
            self.glyphs[y] = glyphs = other.glyphs[top + y][columns]
            self.pens[y], self.targets[y] = other.pens[top + y][columns], other.targets[top + y][columns]
            if glyphs and not glyphs[0]:
                glyphs[0] = " "
            if glyphs and cell_len(glyphs[-1]) > 1:
                glyphs[-1] = " "

    def copy(self, pens: Mapping[Pen, Pen] | None = None) -> Canvas:
        """With `pens`, each pen is exchanged for another."""
        other = copy.copy(self)
        other.glyphs, other.targets = [row.copy() for row in self.glyphs], [row.copy() for row in self.targets]
        other.pens = [list(map(pens.__getitem__, row)) if pens else row.copy() for row in self.pens]
        return other

    def mark(self, area: Region, target: Target | None) -> None:
        """Makes the cells of an area stand for a target."""
        x, y, width, height = area.intersection(self.area)
        for row in self.targets[y : y + height]:
            row[x : x + width] = [target] * width

    def target_at(self, x: int, y: int) -> Target | None:
        return self.targets[y][x] if self.area.contains(x, y) else None

    def cells_of(self, target: Target) -> list[Offset]:
        return [Offset(x, y) for y, row in enumerate(self.targets) for x, found in enumerate(row) if found == target]

    def strip(self, y: int) -> Strip:
        segments, glyphs, x = [], self.glyphs[y], 0
        for pen, run in groupby(self.pens[y]):
            end = x + len(list(run))
            segments.append(Segment("".join(glyphs[x:end]), _style(pen)))
            x = end
        return Strip(segments, self.width)
