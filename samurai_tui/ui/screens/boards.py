"""The boards that a small table has no room for: the turn order and the influence, then one house at a time."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import DataTable, Static

from samurai_tui.game.board import Board
from samurai_tui.game.view import View
from samurai_tui.text.inspection import inspect_house
from samurai_tui.text.language import N_, _
from samurai_tui.text.score_sheets import standing_rows
from samurai_tui.ui.actions import BACK, GO_ON, HELP, bind
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import cycle
from samurai_tui.ui.page import Heading, Page, TextScroll
from samurai_tui.ui.screens.banner import Banner
from samurai_tui.ui.screens.house_table import HouseTable


class BoardsScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        bind("house(1)", "right", "←→", N_("house"), N_("Show the next house")),
        Binding("left", "house(-1)", show=False),
        Binding("tab,b", "back", show=False),
        GO_ON,
        HELP,
    ]
    DEFAULT_CSS = """
    BoardsScreen { align: center middle; }
    BoardsScreen > Vertical { max-width: 104; max-height: 30; padding: 0 2; }
    BoardsScreen HouseTable { margin-bottom: 1; }
    BoardsScreen Banner { margin-right: 2; }
    """

    def __init__(self, board: Board, view: View, house: str | None, players: Mapping[str, str]) -> None:
        super().__init__()
        self._board, self._view, self._players = board, view, players
        self._houses = {house: board.house(house) for house in board.houses}
        self._house = house or view.turn_order[0]

    def compose(self) -> ComposeResult:
        yield Heading(_("Boards"), _("in turn order"))
        with Vertical():
            yield HouseTable(self._board, self._view.turn_order, standing_rows(self._board, self._view))
            with Horizontal():
                yield Banner(self._houses, self._house)
                yield TextScroll(Static(self._about_house()))
        yield KeyBar()

    def _about_house(self) -> Text:
        title, *sentences = inspect_house(self._board, self._view, self._house)
        if player := self._players.get(self._house):
            title = f"{title}: {player}"
        return HouseStyles(self._houses, self.app.palette).highlight("\n".join([title, *sentences]))

    def _show_house(self, house: str) -> None:
        self._house = house
        self.query_one(Banner).show(self._houses, house)
        self.query_one(Static).update(self._about_house())
        self.query_one(TextScroll).scroll_home(animate=False)

    def action_house(self, step: int) -> None:
        self._show_house(cycle(self._view.turn_order, self._house, step))

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        if event.column_index:
            self._show_house(self._view.turn_order[event.column_index - 1])
