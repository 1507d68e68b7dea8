"""A grid of cells to paint on, which also remembers what can be pointed at."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from samurai_tui.text.language import printable

_WORD: Final = re.compile(r"[\S\u00a0]+")


class Pen(NamedTuple):
    """A pen with no `fill` keeps the fill that is already there."""

    ink: str
    fill: str | None = None
    bold: bool = False
    underline: bool = False


class Target(NamedTuple):
    """Something that the cursor or the mouse can be on."""

    kind: str
    id: str = ""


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
def _cells(text: str) -> Sequence[str]:
    """One entry for each cell; the second half of a wide letter is empty. Control characters are dropped."""
    text = printable(text)
    if text.isascii():
        return text
    return [cell for start, end, width in split_graphemes(text)[0] for cell in [text[start:end], ""][:width]]


def width_of(line: Line) -> int:
    return sum([len(_cells(text)) for text, _pen in line])


def shorten(text: str, width: int) -> str:
    """Only for names that users wrote: the game's own words are laid out to fit."""
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """A no-break space holds its words together."""
    lines = [""]
    for word in _WORD.findall(text):
        for piece in chop_cells(word, max(width, 2)) if len(word) * 2 > width else [word]:
            joined = f"{lines[-1]} {piece}" if lines[-1] else piece
            if cell_len(joined) <= width or not lines[-1]:
                lines[-1] = joined
            else:
                lines.append(piece)
    return tuple(lines)


class _Row(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Left whole, Textual's strip caches itself, and freeing such cycles makes the collector pause a key."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Canvas:
    def __init__(self, width: int, height: int, ground: Pen) -> None:
        self.width, self.height = width, height
        self.glyphs = [[" "] * width for _ in range(height)]
        self.pens = [[ground] * width for _ in range(height)]
        self.targets: list[tuple[Region, Target]] = []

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
            ink, fill, bold, underline = pen
            if fill is not None:
                pens[start:end] = [pen] * (end - start)
            elif (under := pens[start:end]).count(under[0]) == len(under):
                pens[start:end] = [_pen(ink, under[0].fill, bold, underline)] * len(under)
            else:
                pens[start:end] = [_pen(ink, old.fill, bold, underline) for old in under]
        return x + len(cells)

    def line(self, x: int, y: int, line: Line) -> int:
        for text, pen in line:
            x = self.write(x, y, text, pen)
        return x

    def lines(self, x: int, y: int, lines: Iterable[Line]) -> int:
        """Returns the row after the last line."""
        for line in lines:
            self.line(x, y, line)
            y += 1
        return y

    def centre(self, y: int, line: Line, x: int = 0, width: int | None = None) -> None:
        self.line(x + ((self.width if width is None else width) - width_of(line)) // 2, y, line)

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
            self.glyphs[y][x], self.pens[y][x] = " ", _pen("default", upper)
        elif upper is None or lower == "reverse":
            self.glyphs[y][x], self.pens[y][x] = "▄", _pen(lower, upper or self.pens[y][x].fill)
        else:
            self.glyphs[y][x], self.pens[y][x] = "▀", _pen(upper, lower or self.pens[y][x].fill)

    def bitmap(self, x: int, y: int, rows: Sequence[str], colour: str) -> None:
        """Draws the `#` of each row, two rows to a line."""
        for line, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=True)):
            for column, halves in enumerate(zip(upper, lower, strict=True)):
                if glyph := {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄"}.get(halves):
                    self.write(x + column, y + line, glyph, Pen(colour))

    def paste(self, other: "Canvas", left: int = 0, top: int = 0) -> None:
        """Fills this canvas with the part of a larger one that starts at (left, top)."""
        for y in range(self.height):
            self.glyphs[y] = glyphs = other.glyphs[top + y][left : left + self.width]
            self.pens[y] = other.pens[top + y][left : left + self.width]
            if glyphs and not glyphs[0]:
                glyphs[0] = " "
        self.targets = [(area.translate((-left, -top)), target) for area, target in other.targets]

    def recoloured(self, colours: Mapping[str, str]) -> "Canvas":
        """A copy with some colours exchanged. A glyph that comes to match its ground is left out."""
        swapped = {
            pen: _pen(colours.get(pen.ink, pen.ink), pen.fill and colours.get(pen.fill, pen.fill), *pen[2:])
            for pen in set().union(*self.pens)
        }
        unseen = {old for old, new in swapped.items() if new.ink == new.fill and old.ink in colours}
        other = copy(self)
        other.glyphs = [
            [" " if pen in unseen else glyph for glyph, pen in zip(glyphs, pens, strict=True)]
            for glyphs, pens in zip(self.glyphs, self.pens, strict=True)
        ]
        other.pens = [list(map(swapped.__getitem__, row)) for row in self.pens]
        return other

    def mark(self, area: Region, target: Target) -> None:
        self.targets.append((area, target))

    def target_at(self, x: int, y: int) -> Target | None:
        return next((target for area, target in reversed(self.targets) if area.contains(x, y)), None)

    def strip(self, y: int) -> Strip:
        return _strip(tuple(self.glyphs[y]), tuple(self.pens[y]))


@lru_cache(maxsize=256)
def _strip(glyphs: tuple[str, ...], pens: tuple[Pen, ...]) -> Strip:
    """Rows come back: as the cursor returns, the chronicle scrolls, or one page takes over from another."""
    segments, x = [], 0
    for pen, run in groupby(pens):
        end = x + len(list(run))
        segments.append(Segment("".join(glyphs[x:end]), _style(pen)))
        x = end
    return _Row(segments, len(glyphs))


_pen = lru_cache(maxsize=4096)(Pen)
