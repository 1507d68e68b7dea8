"""The pieces in a province: each house's power as a number on its colour, and as figures where there is room."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from samurai_tui.game.standings import houses_in
from samurai_tui.game.view import View
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Line, Pen, Span, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.palette import Land

# Each figure's upper and lower line.
_SAMURAI: Final = (symbols.SAMURAI, "▲")
_ARCHER: Final = (f"{symbols.SAMURAI} ", f"▲{symbols.ARCHER}")
_GENERAL: Final = (f"{symbols.GENERAL}►", "▲│")
_CASTLE: Final = ("█▄█▄█", "██▀██")
_ASCII_CASTLE: Final = ("|^|", "|#|")


class Stack(NamedTuple):
    """One house's pieces in a province."""

    house: str
    power: int
    samurai: int
    archers: int
    general: bool
    castle: bool
    besieged: bool
    rules: bool

    @property
    def before(self) -> str:
        return symbols.CASTLE * self.castle + symbols.SIEGE * self.besieged

    @property
    def after(self) -> str:
        return symbols.ARCHER * bool(self.archers) + symbols.GENERAL * self.general


def stacks_in(view: View, province: str) -> list[Stack]:
    """The ruler's first, and then by power."""
    held = view.provinces[province]
    return [
        Stack(
            house,
            held.power.get(house, 0),
            held.armies[house].samurai if house in held.armies else 0,
            held.armies[house].archer if house in held.armies else 0,
            view.houses[house].general == province,
            held.castle == house,
            held.castle == house and held.besieged,
            held.ruler == house,
        )
        for house in houses_in(view, province)
    ]


def stack_pen(context: PaintContext, stack: Stack) -> Pen:
    """Without colours, only the ruler's stack stands out."""
    return (
        context.houses.solid(stack.house)
        if stack.rules or not context.palette.colourless
        else Pen("default", "default")
    )


def _number(context: PaintContext, stack: Stack, lettered: bool = False) -> str:
    """The ruler's number follows its letter. So does every other, where colours cannot tell whose it is."""
    lettered = lettered or stack.rules or context.palette.colourless
    return f"{context.houses.mark(stack.house) * lettered}{stack.power}"


def chip(context: PaintContext, stack: Stack) -> Span:
    return f"{stack.before}{_number(context, stack)}{stack.after}", stack_pen(context, stack)


def chip_rows(context: PaintContext, stacks: Sequence[Stack], land: Land) -> Iterator[Line]:
    """The stacks on one line, from the roomiest way to write them to the tightest."""
    chips = [chip(context, stack) for stack in stacks]
    ground = Pen(land.ink, land.fill, bold=True)
    tied = len(stacks) > 1 and stacks[0].power == stacks[1].power > 0 and not stacks[0].rules
    gaps = [(symbols.TIE if tied and s.power == stacks[0].power else " ", ground) for s in stacks[1:]]
    yield _joined([(f" {text} ", pen) for text, pen in chips], gaps)
    if context.palette.half_cells and not context.palette.colourless:
        # A half block on each side pads a number with a single cell between it and the next.
        fills = [pen.fill or land.fill for _text, pen in chips]
        seams = [("▌", Pen(left, right)) for left, right in pairwise(fills)]
        row = _joined(chips, [gap if gap[0] == symbols.TIE else seam for gap, seam in zip(gaps, seams, strict=True)])
        yield [("▐", Pen(fills[0], land.fill)), *row, ("▌", Pen(fills[-1], land.fill))]
        yield row
    else:
        yield _joined(chips, gaps)
    yield chips


def _joined(chips: Sequence[Span], gaps: Sequence[Span]) -> Line:
    return [chips[0], *(span for pair in zip(gaps, chips[1:], strict=True) for span in pair)]


def figure_rows(context: PaintContext, stacks: Sequence[Stack], land: Land, width: int) -> tuple[Line, Line] | None:
    """Two lines: each house's figures beside its number, or else small ones on top of it. None if neither fits."""
    for draw in (_tall_figures, _small_figures):
        upper: list[Span] = []
        lower: list[Span] = []
        for stack in stacks:
            colours = context.houses.colours(stack.house)
            pen = Pen(colours.text if land.dark else colours.deep, land.fill, bold=True)
            top, bottom = draw(context, stack, pen)
            gap = [(" ", pen)] * bool(upper)
            upper += [*gap, *top]
            lower += [*gap, *bottom]
        if width_of(lower) <= width:
            return upper, lower
    return None


def _siege(context: PaintContext, stack: Stack) -> Line:
    return [(symbols.SIEGE, Pen(context.palette.cursor_ink, context.palette.cursor, bold=True))] * stack.besieged


def _tall_figures(context: PaintContext, stack: Stack, pen: Pen) -> tuple[Line, Line]:
    castle = [_CASTLE if context.palette.half_cells else _ASCII_CASTLE] * stack.castle
    figures = [*castle, *[_SAMURAI] * stack.samurai, *[_ARCHER] * stack.archers, *[_GENERAL] * stack.general]
    number = (_number(context, stack, lettered=True), stack_pen(context, stack))
    siege = _siege(context, stack)
    upper = [(" " * (width_of([number]) - len(siege)), pen), *siege, ("".join(top for top, _ in figures), pen)]
    return upper, [number, ("".join(bottom for _, bottom in figures), pen)]


def _small_figures(context: PaintContext, stack: Stack, pen: Pen) -> tuple[Line, Line]:
    armies = symbols.SAMURAI * stack.samurai + symbols.ARCHER * stack.archers + symbols.GENERAL * stack.general
    upper = [(symbols.CASTLE * stack.castle, pen), *_siege(context, stack), (armies, pen)]
    number = _number(context, stack, lettered=True)
    width = max(width_of(upper), width_of([(number, pen)]))
    return [*upper, (" " * (width - width_of(upper)), pen)], [(number.center(width), stack_pen(context, stack))]
