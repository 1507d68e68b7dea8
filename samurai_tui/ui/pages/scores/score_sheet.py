"""Points as a table by source: when an era or the game ends, and as they would be if the era ended now."""

from collections.abc import Sequence
from typing import ClassVar, Final

from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.geometry import Region
from textual.reactive import var
from textual.widgets import Static

from samurai_tui.game.model.board import Board
from samurai_tui.text import symbols
from samurai_tui.text.language import N_
from samurai_tui.text.story.score_sheets import ScoreSheet
from samurai_tui.ui.actions import GO_ON, HELP, bind
from samurai_tui.ui.board.canvas import Canvas, Pen, shorten
from samurai_tui.ui.board.houses import HouseStyles, paint_crest
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.page import Heading, TextScroll
from samurai_tui.ui.pages.art.picture import Picture
from samurai_tui.ui.pages.scores.house_table import WIDEST_COLUMN, HouseTable
from samurai_tui.ui.pages.scores.reveal_page import SKIP, RevealPage

_READING_SECONDS: Final = 3.3
_LABELS_WIDTH: Final = 32
# The last Destiny card lies face down for so many steps, and then turns over in so many.
_STEP_SECONDS: Final = 0.1
_STEPS_FACE_DOWN: Final = {True: 32, False: 8}  # by whether it is decisive
_STEPS_TURNING: Final = 6


class Crests(Picture):
    """Each house's crest, over its column of the table."""

    def __init__(self, board: Board, table: HouseTable) -> None:
        super().__init__()
        self._board, self._table = board, table

    def paint(self, canvas: Canvas) -> None:
        styles = HouseStyles.at_table(self._board, self.app.palette)
        first, column = self._table.column_widths()
        for number, house in enumerate(self._board.houses):
            paint_crest(canvas, first + number * column, 0, house, styles.colours(house).text)


class TurningCard(Picture):
    """A Destiny card. As `turned` goes from 0 to 1 its back narrows to an edge, and its face widens."""

    DEFAULT_CSS = "TurningCard { width: 15; height: 7; }"

    turned = var(1.0)

    def __init__(self, region: str) -> None:
        super().__init__()
        self._region_name = region

    def watch_turned(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        palette, margin = self.app.palette, round((canvas.width // 2 - 1) * (1 - abs(2 * self.turned - 1)))
        card = Region(margin, 0, canvas.width - 2 * margin, canvas.height)
        if self.turned < 0.5:
            canvas.fill(card, Pen(palette.faint), symbols.FACE_DOWN)
            canvas.centre(3, [(f" {symbols.HIDDEN} ", Pen(palette.accent, bold=True))])
        else:
            canvas.centre(2, [(symbols.DESTINY, Pen(palette.sun))])
            canvas.centre(4, [(shorten(self._region_name, card.width - 2), Pen(palette.accent, bold=True))])
        canvas.frame(card, Pen(palette.accent))


class ScoreSheetScreen(RevealPage):
    """With `read_out`, the rows' numbers appear one by one, or else its last Destiny card is turned over."""

    BINDINGS: ClassVar[list[BindingType]] = [
        SKIP,
        GO_ON,
        bind(
            "next_sheet",
            "tab,left,right",
            "Tab",
            N_("Destiny and era"),
            N_("Turn between the era's points and Destiny's"),
        ),
        HELP,
    ]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (26, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    ScoreSheetScreen { align: center middle; }
    ScoreSheetScreen TextScroll { height: auto; max-height: 100%; max-width: 100%; padding: 0 1; }
    ScoreSheetScreen Crests { height: 8; }
    ScoreSheetScreen #note { color: $faint; }
    ScoreSheetScreen.-tall #note, ScoreSheetScreen #card { margin-top: 1; }
    ScoreSheetScreen #words { width: 1fr; height: 100%; margin-left: 2; content-align-vertical: middle; }
    """

    table = getters.query_one(HouseTable)

    def __init__(self, board: Board, sheets: Sequence[ScoreSheet], *, read_out: bool = False) -> None:
        super().__init__()
        self._board, self._sheets, self._read_out = board, list(sheets), read_out

    def compose(self) -> ComposeResult:
        sheet = self._sheets[0]
        yield Heading(sheet.title)
        with TextScroll() as column:
            column.styles.width = self._full_width
            table = HouseTable(self._board, self._board.houses, sheet.rows, self._full_width - 2)
            yield Crests(self._board, table)
            yield table
            yield Static(sheet.note, id="note", markup=False)
            if sheet.card:
                with HorizontalGroup(id="card"):
                    yield TurningCard(sheet.card.region)
                    yield Static(self._highlighted(sheet.card.words_after), id="words")
        yield KeyBar()

    @property
    def _full_width(self) -> int:
        return _LABELS_WIDTH + WIDEST_COLUMN * len(self._board.houses)

    def on_resize(self) -> None:
        width, height = self.app.size
        needed = len(self._sheets[0].rows) + 17 + 8 * bool(self._sheets[0].card)
        self.query_one(Crests).display = width >= self._full_width and height >= needed

    def on_mount(self) -> None:
        self.on_resize()
        rows, card = self._sheets[0].rows, self._sheets[0].card
        if self._read_out and card:
            self.reveal(_STEPS_FACE_DOWN[card.decisive] + _STEPS_TURNING, _STEP_SECONDS)
        elif self._read_out:
            self.reveal(len(rows), _READING_SECONDS / len(rows))

    def show_step(self, step: int) -> None:
        rows, card = self._sheets[0].rows, self._sheets[0].card
        if not card:
            self.table.show(rows, step)
            return
        turned = max(0, step - _STEPS_FACE_DOWN[card.decisive]) / _STEPS_TURNING
        self.query_one(TurningCard).turned = turned
        if step == 0 or turned == 1:
            self.table.show(rows if step else card.rows_before)
            self.query_one("#words", Static).update(self._highlighted(card.words_after if step else card.words_before))

    def _highlighted(self, text: str) -> Text:
        return HouseStyles.at_table(self._board, self.app.palette).highlight(text)

    def on_click(self, event: events.Click) -> None:
        if not self.revealing and event.widget in (self, self.table):
            self.action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == GO_ON.action:
            return not self.revealing
        if action == "next_sheet":
            return len(self._sheets) > 1
        return super().check_action(action, parameters)

    def action_next_sheet(self) -> None:
        self._sheets.append(self._sheets.pop(0))
        sheet = self._sheets[0]
        self.query_one(Heading).update(sheet.title)
        self.query_one("#note", Static).update(sheet.note)
        self.table.show(sheet.rows)
        self.query_one(Crests).repaint()
