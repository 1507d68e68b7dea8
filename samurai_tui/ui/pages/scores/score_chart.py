"""The chart of a finished game: each house's projected final score, turn by turn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region
from textual.widgets import Static

from samurai_tui.game.model.board import Board
from samurai_tui.text import symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.text.story.ending import Projection
from samurai_tui.ui.actions import BACK, HELP
from samurai_tui.ui.board.canvas import Canvas, Pen, shorten
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.page import Heading, Page
from samurai_tui.ui.pages.art.picture import Picture

_LETTER_EVERY: Final = 12  # columns between the letters on a coloured line


class ScoreChart(Picture):
    """Every line carries its house's letter, and without colours is made of it. A strip below says who led."""

    def __init__(self, board: Board, turns: Sequence[Projection] = ()) -> None:
        super().__init__()
        self._board, self.turns = board, turns

    def show(self, turns: Sequence[Projection]) -> None:
        self.turns = turns
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        palette, board, lead = self.app.palette, self._board, pgettext("who is ahead", "Lead")
        canvas.write(0, 0, shorten(_("Projected final score, turn by turn"), canvas.width), Pen(palette.accent))
        left = max(len(lead), 3) + 1
        plot = Region(left, 1, canvas.width - left - 7, canvas.height - 3)
        if not self.turns or plot.width < 2 or plot.height < 2:
            return
        styles = HouseStyles.at_table(board, palette)
        columns = [self.turns[round(x * (len(self.turns) - 1) / (plot.width - 1))] for x in range(plot.width)]
        most = max(1, *(score for turn in self.turns for score in turn.scores.values()))
        ranking = list(columns[-1].scores)
        # In half rows, from the top of the canvas.
        lines = {
            house: [2 * plot.bottom - 1 - turn.scores[house] * (2 * plot.height - 1) // most for turn in columns]
            for house in ranking
        }
        self._paint_axes(canvas, plot, columns, most)
        if palette.colourless or not palette.half_cells:
            _paint_letters(canvas, plot, lines, styles)
        else:
            _paint_lines(canvas, plot, lines, styles)
        for house, y in zip(ranking, _spread([lines[house][-1] // 2 for house in ranking], plot), strict=True):
            canvas.line(plot.right, y, [styles.badge(house), (f" {columns[-1].scores[house]}", styles.text(house))])
        canvas.write(0, plot.bottom + 1, lead, Pen(palette.faint))
        for x, turn in enumerate(columns, plot.x):
            best = [house for house, score in turn.scores.items() if score == max(turn.scores.values())]
            alone = (styles.mark(best[0]), styles.text(best[0]))
            canvas.line(x, plot.bottom + 1, [alone if len(best) == 1 else (symbols.EMPTY, Pen(palette.faint))])

    def _paint_axes(self, canvas: Canvas, plot: Region, columns: Sequence[Projection], most: int) -> None:
        faint, rule = Pen(self.app.palette.faint), Pen(self.app.palette.rule)
        canvas.fill(Region(plot.x - 1, plot.y, 1, plot.height), rule, "│")
        canvas.write(plot.x - 1, plot.bottom, "└" + "─" * plot.width, rule)
        canvas.right(plot.x - 1, plot.y, [(str(most), faint)])
        canvas.right(plot.x - 1, plot.bottom - 1, [("0", faint)])
        for x, turn in enumerate(columns):
            if x == 0 or turn.era != columns[x - 1].era:
                canvas.line(plot.x + x - 1, plot.bottom, [("┴" if x else "└", rule), (f"{_('Era')} {turn.era}", faint)])


def _pixels(line: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Without a gap, however steeply the line climbs or falls."""
    for x, y in enumerate(line):
        before = line[max(x - 1, 0)]
        yield from ((x, each) for each in range(min(y, before + 1), max(y, before - 1) + 1))


def _paint_letters(canvas: Canvas, plot: Region, lines: Mapping[str, Sequence[int]], styles: HouseStyles) -> None:
    """Houses that share a cell take turns in it, so that no line is hidden for long."""
    for x in range(plot.width):
        for y in plot.line_range:
            if here := [house for house, line in lines.items() if line[x] // 2 == y]:
                house = here[x % len(here)]
                canvas.write(plot.x + x, y, styles.mark(house), styles.text(house))


def _paint_lines(canvas: Canvas, plot: Region, lines: Mapping[str, Sequence[int]], styles: HouseStyles) -> None:
    colours = {pixel: styles.text(house).ink for house in reversed(list(lines)) for pixel in _pixels(lines[house])}
    for x, y in {(x, y // 2) for x, y in colours}:
        canvas.pixels(plot.x + x, y, colours.get((x, 2 * y)), colours.get((x, 2 * y + 1)))
    for place, (house, line) in enumerate(lines.items()):
        for x in range(plot.width - _LETTER_EVERY // 2 - 2 * place, 0, -_LETTER_EVERY):
            canvas.write(plot.x + x, line[x] // 2, styles.mark(house), styles.solid(house))


def _spread(rows: Sequence[int], plot: Region) -> list[int]:
    """The rows, top first, moved apart so that no two are the same."""
    spread: list[int] = []
    for number, row in enumerate(rows):
        spread.append(max(min(row, plot.bottom - len(rows) + number), spread[-1] + 1 if spread else plot.y))
    return spread


class ScoreChartScreen(Page[None]):
    """The chart, as large as the window."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK, HELP]
    DEFAULT_CSS = """
    ScoreChartScreen ScoreChart { height: 1fr; margin: 1 2 0 2; }
    ScoreChartScreen #note { color: $faint; margin: 0 2; }
    """

    def __init__(self, board: Board, turns: Sequence[Projection]) -> None:
        super().__init__()
        self._board, self._turns = board, turns

    def compose(self) -> ComposeResult:
        yield Heading(_("The course of the game"))
        yield ScoreChart(self._board, self._turns)
        note = _("Each point is the final score if the game had ended then, with the Destiny cards shown so far.")
        yield Static(note, id="note", markup=False)
        yield KeyBar()
