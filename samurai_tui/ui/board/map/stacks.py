"""The pieces in a province: each house's power as a number on its colour, and as figures where there is room."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from textual.geometry import Size

from samurai_tui.game.queries.standings import houses_in
from samurai_tui.game.queries.view import View
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Line, Pen, Span, width_of
from samurai_tui.ui.board.houses import HouseStyles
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


def stacks_in(view: View, province: str) -> tuple[Stack, ...]:
    """The ruler's first, and then by power."""
    held = view.provinces[province]
    return tuple(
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
    )


def arrange(
    houses: HouseStyles, stacks: tuple[Stack, ...], land: Land, tile: Size, spare: int
) -> tuple[list[Line], Line]:
    """The lines under a province's name, and what is left over to go beside it. No house's number is ever left out.

    They leave `spare` cells free if they can. If they must, they take the column of the border to the west.
    """
    if not stacks:
        return [], []
    figures = list(_figure_rows(houses, stacks, land, tile.height - 1)) if tile.height > 2 else []
    chips = [[row] for row in _chip_rows(houses, stacks, land)]
    rooms = (tile.width - 2 * spare, tile.width - spare, tile.width, tile.width + 1)
    for ways, room in [(figures, tile.width), *((chips, room) for room in rooms)]:
        if rows := next((rows for rows in ways if width_of(rows[-1]) <= room), None):
            return rows, []
    packed = [_packed_row(houses, stacks[:count], land) for count in range(1, len(stacks) + 1)]
    count = max(1, sum(width_of(row) <= tile.width + 1 for row in packed))
    first, rest = packed[count - 1], _packed_row(houses, stacks[count:], land)
    return ([first, rest], []) if rest and tile.height > 2 else ([first], rest)


def figure_samples() -> list[str]:
    """The two lines of a Samurai, an Archer, the General and a castle."""
    return [
        " ".join(line) for line in zip(*(tall for tall, _small in (_SAMURAI, _ARCHER, _GENERAL, _CASTLE)), strict=True)
    ]


def _stack_pen(houses: HouseStyles, stack: Stack) -> Pen:
    """Without colours, only the ruler's stack stands out."""
    return houses.solid(stack.house) if stack.rules or not houses.palette.colourless else Pen("default", "default")


def _mark(houses: HouseStyles, stack: Stack) -> str:
    """Where colours cannot tell whose a number is, it follows its house's letter."""
    return houses.mark(stack.house) * houses.palette.colourless


def _gaps(stacks: Sequence[Stack], land: Land) -> list[Span]:
    """What goes between the stacks: the sign of a tie, or bare land."""
    tied = stacks[0].power and not stacks[0].rules
    ground = Pen(land.ink, land.fill, bold=True)
    return [(symbols.TIE if tied and stack.power == stacks[0].power else " ", ground) for stack in stacks[1:]]


def _chip_rows(houses: HouseStyles, stacks: Sequence[Stack], land: Land) -> Iterator[Line]:
    """The stacks on one line, from the roomiest way to write them to the tightest."""
    gaps = _gaps(stacks, land)
    chips = [
        (f"{stack.before}{_mark(houses, stack)}{stack.power or ''}{stack.after}", _stack_pen(houses, stack))
        for stack in stacks
    ]
    yield _joined([(f" {text} ", pen) for text, pen in chips], gaps)
    if houses.palette.half_cells and not houses.palette.colourless:
        # Half blocks pad the numbers on both sides with a single cell between one and the next.
        fills = [pen.fill or land.fill for _text, pen in chips]
        halves = [("▌", Pen(one, other)) for one, other in pairwise(fills)]
        gaps = [gap if gap[0] == symbols.TIE else half for gap, half in zip(gaps, halves, strict=True)]
        yield [("▐", Pen(fills[0], land.fill)), *_joined(chips, gaps), ("▌", Pen(fills[-1], land.fill))]
    yield _joined(chips, gaps)


def _packed_row(houses: HouseStyles, stacks: Sequence[Stack], land: Land) -> Line:
    """The stacks with nothing between them."""
    return [span for stack in stacks for span in list(_chip_rows(houses, [stack], land))[-1]]


def _joined(chips: Sequence[Span], gaps: Sequence[Span]) -> Line:
    return [chips[0], *(span for pair in zip(gaps, chips[1:], strict=True) for span in pair)]


def _figure_rows(houses: HouseStyles, stacks: Sequence[Stack], land: Land, lines: int) -> Iterator[list[Line]]:
    """Each house's figures on a base that bears its power, in at most so many lines: from the roomiest way on."""
    for small, spacing, least in ((0, " ", 3), (0, "", 3), (0, "", 1), (1, "", 3), (1, "", 1)):
        if not small and lines < 3:
            continue
        rows: list[list[Span]] = [[] for _line in range(3 - small)]
        for stack, gap in zip(stacks, [None, *_gaps(stacks, land)], strict=True):
            colours = houses.colours(stack.house)
            pen = Pen(colours.text if land.dark else colours.deep, land.fill, bold=True)
            figures = [spacing.join(line) for line in zip(*(sizes[small] for sizes in _figures(stack)), strict=True)]
            number = f"{_mark(houses, stack)}{stack.power}"
            width = max(len(figures[0]), len(number) + least - 1)
            for row, line in zip(rows, figures, strict=False):
                before, siege, after = line.center(width).partition(symbols.SIEGE)
                row += [
                    (" " * bool(gap) + before, pen),
                    (siege, Pen(houses.palette.key_ink, houses.palette.key, bold=True)),
                    (after, pen),
                ]
            rows[-1] += [*filter(None, [gap]), (number.center(width), _stack_pen(houses, stack))]
        yield list(rows)


def _figures(stack: Stack) -> list[tuple[tuple[str, str], tuple[str]]]:
    castle = [_BESIEGED if stack.besieged else _CASTLE] * stack.castle
    return [*castle, *[_SAMURAI] * stack.samurai, *[_ARCHER] * stack.archers, *[_GENERAL] * stack.general]
