"""The chronicle: the game so far in sentences, as text that scrolls."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.text.language import language
from samurai_tui.text.story.summaries import chronicle
from samurai_tui.ui.board.canvas import Pen, wrap
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.palette import Palette


class Chronicle(ScrollView):
    """It follows the newest line. A bar in the margin marks what happened since the player's last move."""

    DEFAULT_CSS = """
    Chronicle {
        overflow: hidden scroll;
        scrollbar-size-vertical: 1;
    }
    """

    def __init__(self, board: Board, log: Sequence[Entry], fresh_from: int, palette: Palette) -> None:
        super().__init__()
        self._board, self._entries, self._fresh_from, self._palette = board, tuple(log), fresh_from, palette
        self._houses = HouseStyles.at_table(board, palette)
        self._told: Sequence[Entry] = ()
        self._told_for = (0, "")  # the width and the language
        self._lines: list[tuple[int, str]] = []  # each with the number of its entry

    def show(self, log: Sequence[Entry], fresh_from: int, palette: Palette) -> None:
        """Entries from `fresh_from` on are marked."""
        restyled = (fresh_from, palette) != (self._fresh_from, self._palette)
        if palette is not self._palette:
            self._houses = HouseStyles.at_table(self._board, palette)
        self._entries, self._fresh_from, self._palette = tuple(log), fresh_from, palette
        if self._tell() or restyled:
            self.refresh()

    def on_resize(self) -> None:
        if self._tell():
            self.refresh()

    def _tell(self) -> bool:
        """Wraps the entries that are new. Returns whether there were any, or any were taken back."""
        log, width = self._entries, self.scrollable_content_region.width
        if width < 4 or (log == self._told and self._told_for == (width, language())):
            return False
        if self._told_for != (width, language()):
            self._told = ()
        kept = next(
            (number for number, (old, new) in enumerate(zip(self._told, log, strict=False)) if old is not new),
            min(len(self._told), len(log)),
        )
        # A rival's card shares a line with the armies that it gives, so the last token is told again.
        kept = next((number for number in range(kept - 1, 0, -1) if isinstance(log[number].event, events.Placed)), 0)
        self._lines = [line for line in self._lines if line[0] < kept]
        for number, text in enumerate(chronicle(self._board, log[kept:]), kept):
            if text:
                first, *rest = wrap(text, width - 2)
                self._lines += [(number, first), *((number, f" {line}") for line in rest)]
        self._told, self._told_for = log, (width, language())
        self.virtual_size = Size(width, len(self._lines))
        self.scroll_end(animate=False, immediate=True, x_axis=False)
        return True

    def render_line(self, y: int) -> Strip:
        palette, row = self._palette, self.scroll_offset.y + y
        ground = Pen(palette.ink, palette.paper).style
        if row >= len(self._lines):
            return Strip.blank(self._told_for[0], ground)
        number, text = self._lines[row]
        fresh = number >= self._fresh_from
        heading = isinstance(self._told[number].event, events.PhaseBegan)
        pen = Pen(palette.accent if heading else palette.ink if fresh else palette.faint)
        line = [("┃" if fresh else " ", Pen(palette.accent)), *self._houses.sentence(text, pen)]
        strip = Strip([Segment(part, ground + part_pen.style) for part, part_pen in line])
        return strip.adjust_cell_length(self._told_for[0], ground)
