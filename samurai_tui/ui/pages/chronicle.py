"""The whole chronicle."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.text.language import _
from samurai_tui.ui.actions import BACK, GO_ON, HELP
from samurai_tui.ui.board.panels.chronicle import Chronicle
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.page import Heading, Page


class ChronicleScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [BACK, GO_ON, Binding("c", "back", show=False), HELP]
    DEFAULT_CSS = """
    ChronicleScreen { align-horizontal: center; }
    ChronicleScreen Chronicle { width: 1fr; max-width: 100; height: 1fr; margin: 1 2; }
    """

    def __init__(self, board: Board, entries: Sequence[Entry], fresh_from: int) -> None:
        super().__init__()
        self._board, self._entries, self._fresh_from = board, entries, fresh_from

    def compose(self) -> ComposeResult:
        yield Heading(_("Chronicle"), f"┃ {_('since your last move')}")
        chronicle = Chronicle(self._board, self._entries, self._fresh_from, self.app.palette)
        chronicle.can_focus = True
        yield chronicle
        yield KeyBar()
