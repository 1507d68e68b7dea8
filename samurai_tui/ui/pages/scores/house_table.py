"""A table of numbers with a column for each house."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len
from rich.text import Text
from textual import getters
from textual.widgets import DataTable

from samurai_tui.game.model.board import Board
from samurai_tui.text import names, symbols
from samurai_tui.text.story.score_sheets import SheetRow
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.board.canvas import Pen, shorten
from samurai_tui.ui.board.houses import CREST_WIDTH, HouseStyles

WIDEST_COLUMN: Final = CREST_WIDTH + 2


class HouseTable(DataTable[Text], can_focus=False):
    """It takes the width that CSS gives it, and is as high as its rows."""

    DEFAULT_CSS = """
    HouseTable { height: auto; max-height: 999; background: $background; overflow: hidden hidden; }
    HouseTable > .datatable--header, HouseTable:ansi > .datatable--header, HouseTable > .datatable--header-hover {
        background: $background; color: $foreground;
    }
    """

    app = getters.app(BaseApp)

    def __init__(self, board: Board, houses: Sequence[str], rows: Sequence[SheetRow], width: int = 0) -> None:
        """With the `width` that it expects, it is whole in the page's first frame."""
        super().__init__(cursor_type="none", cell_padding=0)
        self._board, self._houses, self._sheet_rows = board, houses, rows
        self._revealed = len(rows)
        self._width = width

    def show(self, rows: Sequence[SheetRow], revealed: int | None = None) -> None:
        """The rows from `revealed` on show no numbers yet."""
        self._sheet_rows, self._revealed = rows, len(rows) if revealed is None else revealed
        self._build()

    def on_mount(self) -> None:
        self._build()

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self._width = self.size.width
            self._build()

    def column_widths(self) -> tuple[int, int]:
        """That of the labels, and that of each house."""
        first = min(max(cell_len(row.label) for row in self._sheet_rows) + 1, self._width // 2)
        return first, max(2, min((self._width - first) // len(self._houses), WIDEST_COLUMN))

    def _build(self) -> None:
        if not self._width:
            return
        palette, count = self.app.palette, len(self._houses)
        styles = HouseStyles.at_table(self._board, palette)
        first, column = self.column_widths()
        self.clear(columns=True)
        self.add_column("", width=first)
        heads = {house: names.house_name(self._board, house) for house in self._houses}
        if any(cell_len(name) >= column for name in heads.values()):
            heads = {house: styles.mark(house) for house in self._houses}
        for house, head in heads.items():
            self.add_column(Text.assemble((head.center(column - 1), styles.solid(house).style), " "), width=column)
        for number, row in enumerate(self._sheet_rows):
            if row.ruled:
                self.add_row(
                    *(Text("─" * cells, palette.rule) for cells in (first, *[column] * (count - 1), column - 1))
                )
            shown = number < self._revealed
            cells = [
                Text(shorten(row.label, first), Pen(palette.ink if shown else palette.faint, bold=row.strong).style)
            ]
            for house in self._houses:
                text = (row.cells[house] or symbols.EMPTY) if shown and row.cells else " "
                pen = Pen(palette.faint if text[0] in ("(", symbols.EMPTY) else palette.ink)
                cells.append(
                    Text(
                        text.center(column - 1),
                        (styles.text(house) if row.strong or symbols.CAPITAL in text else pen).style,
                    )
                )
            self.add_row(*cells)
