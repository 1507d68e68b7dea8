"""Points as a table by source: when an era or the game ends, and as they would be if the era ended now."""

from collections.abc import Sequence
from typing import ClassVar, Final

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from samurai_tui.game.model.board import Board
from samurai_tui.text.language import N_
from samurai_tui.text.story.score_sheets import ScoreSheet
from samurai_tui.ui.actions import GO_ON, HELP, bind
from samurai_tui.ui.board.canvas import Canvas
from samurai_tui.ui.board.houses import HouseStyles, paint_crest
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.page import Heading, TextScroll
from samurai_tui.ui.pages.art.picture import Picture
from samurai_tui.ui.pages.scores.house_table import WIDEST_COLUMN, HouseTable
from samurai_tui.ui.pages.scores.reveal_page import RevealPage

_ROW_SECONDS: Final = 0.3
_LABELS_WIDTH: Final = 32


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


class ScoreSheetScreen(RevealPage):
    """With `read_out`, the rows' numbers appear one by one."""

    BINDINGS: ClassVar[list[BindingType]] = [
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
    DEFAULT_CSS = """
    ScoreSheetScreen { align: center middle; }
    ScoreSheetScreen TextScroll { height: auto; max-height: 100%; max-width: 100%; padding: 0 1; }
    ScoreSheetScreen Crests { height: 8; }
    ScoreSheetScreen #note { color: $faint; margin-top: 1; }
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
        yield KeyBar()

    @property
    def _full_width(self) -> int:
        return _LABELS_WIDTH + WIDEST_COLUMN * len(self._board.houses)

    def on_resize(self) -> None:
        width, height = self.app.size
        self.query_one(Crests).display = width >= self._full_width and height >= len(self._sheets[0].rows) + 19

    def on_mount(self) -> None:
        self.on_resize()
        if self._read_out:
            self.reveal(len(self._sheets[0].rows), _ROW_SECONDS)

    def show_step(self, step: int) -> None:
        self.table.show(self._sheets[0].rows, step)

    def on_click(self, event: events.Click) -> None:
        if not self.revealing and event.widget in (self, self.table):
            self.action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action != "next_sheet" or len(self._sheets) > 1) and super().check_action(action, parameters)

    def action_next_sheet(self) -> None:
        self._sheets.append(self._sheets.pop(0))
        sheet = self._sheets[0]
        self.query_one(Heading).update(sheet.title)
        self.query_one("#note", Static).update(sheet.note)
        self.table.show(sheet.rows)
        self.query_one(Crests).repaint()
