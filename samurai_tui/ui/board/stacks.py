"""The pieces in a province: each house's power as a number on its colour, and as figures where there is room."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from samurai_tui.game.standings import houses_in
from samurai_tui.game.view import View
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Line, Pen, Span
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.palette import Land

# Each figure's lines, from the top: a tall one and a small one.
_SAMURAI: Final = ((symbols.SAMURAI, "Λ"), (symbols.SAMURAI,))
_ARCHER: Final = ((f"{symbols.SAMURAI} ", "Λ}"), (symbols.ARCHER,))
_GENERAL: Final = ((f"{symbols.GENERAL}█", "Λ▌"), (symbols.GENERAL,))
_CASTLE: Final = (("▄ ▄ ▄", "██▀██"), (symbols.CASTLE,))
_BESIEGED: Final = (("▄ ! ▄", "██▀██"), (symbols.CASTLE + symbols.SIEGE,))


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


def _mark(context: PaintContext, stack: Stack) -> str:
    """Where colours cannot tell whose a number is, it follows its house's letter."""
    return context.houses.mark(stack.house) * context.palette.colourless


def _gaps(stacks: Sequence[Stack], land: Land) -> list[Span]:
    """What goes between the stacks: the sign of a tie, or bare land."""
    tied = stacks[0].power and not stacks[0].rules
    ground = Pen(land.ink, land.fill, bold=True)
    return [(symbols.TIE if tied and stack.power == stacks[0].power else " ", ground) for stack in stacks[1:]]


def chip_rows(context: PaintContext, stacks: Sequence[Stack], land: Land) -> Iterator[Line]:
    """The stacks on one line, from the roomiest way to write them to the tightest."""
    gaps = _gaps(stacks, land)
    chips = [
        (f"{stack.before}{_mark(context, stack)}{stack.power or ''}{stack.after}", stack_pen(context, stack))
        for stack in stacks
    ]
    yield _joined([(f" {text} ", pen) for text, pen in chips], gaps)
    if context.palette.half_cells and not context.palette.colourless:
        # Half blocks pad the numbers on both sides with a single cell between one and the next.
        fills = [pen.fill or land.fill for _text, pen in chips]
        halves = [("▌", Pen(one, other)) for one, other in pairwise(fills)]
        gaps = [gap if gap[0] == symbols.TIE else half for gap, half in zip(gaps, halves, strict=True)]
        yield [("▐", Pen(fills[0], land.fill)), *_joined(chips, gaps), ("▌", Pen(fills[-1], land.fill))]
    yield _joined(chips, gaps)


def packed_row(context: PaintContext, stacks: Sequence[Stack], land: Land) -> Line:
    """The stacks with nothing between them."""
    return [span for stack in stacks for span in list(chip_rows(context, [stack], land))[-1]]


def _joined(chips: Sequence[Span], gaps: Sequence[Span]) -> Line:
    return [chips[0], *(span for pair in zip(gaps, chips[1:], strict=True) for span in pair)]


def figure_rows(context: PaintContext, stacks: Sequence[Stack], land: Land, lines: int) -> Iterator[list[Line]]:
    """Each house's figures on a base that bears its power, in at most so many lines: from the roomiest way on."""
    for small, spacing, least in ((0, " ", 3), (0, "", 3), (0, "", 1), (1, "", 3), (1, "", 1)):
        if not small and lines < 3:
            continue
        rows: list[list[Span]] = [[] for _line in range(3 - small)]
        for stack, gap in zip(stacks, [None, *_gaps(stacks, land)], strict=True):
            colours = context.houses.colours(stack.house)
            pen = Pen(colours.text if land.dark else colours.deep, land.fill, bold=True)
            figures = [spacing.join(line) for line in zip(*(sizes[small] for sizes in _figures(stack)), strict=True)]
            number = f"{_mark(context, stack)}{stack.power}"
            width = max(len(figures[0]), len(number) + least - 1)
            for row, line in zip(rows, figures, strict=False):
                before, siege, after = line.center(width).partition(symbols.SIEGE)
                row += [(" " * bool(gap) + before, pen), (siege, context.key), (after, pen)]
            rows[-1] += [*filter(None, [gap]), (number.center(width), stack_pen(context, stack))]
        yield list(rows)


def _figures(stack: Stack) -> list[tuple[tuple[str, str], tuple[str]]]:
    castle = [_BESIEGED if stack.besieged else _CASTLE] * stack.castle
    return [*castle, *[_SAMURAI] * stack.samurai, *[_ARCHER] * stack.archers, *[_GENERAL] * stack.general]
