"""The foot of the table: what is asked, the buttons, and what the selected choice would bring."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.geometry import Offset, Region

from samurai_tui.table.display import Choice, Display
from samurai_tui.table.inputs import Click, Hover, Target
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.painted import Painted
from samurai_tui.ui.board.view import Pointed

_LONGEST_NAME: Final = 16

Row = list[tuple[Line, Target | None]]  # its parts stand a cell apart


def _rows_of(lines: list[Line]) -> list[Row]:
    return [[(line, None)] for line in lines]


class PromptPanel(Painted):
    """Words are never cut: when they need more rows than it has, it covers the foot of the board."""

    DEFAULT_CSS = """
    PromptPanel { dock: bottom; layer: popup; offset-y: -1; }
    """

    def __init__(self, display: Display, context: PaintContext) -> None:
        super().__init__()
        self._shown, self._paint_context = display, context
        self._width = 0
        self._rows: list[Row] = []
        self._hovered: Target | None = None

    def show(self, display: Display, context: PaintContext, width: int, rows: int) -> int:
        """Returns the rows that its words take."""
        self._shown, self._paint_context, self._width = display, context, width - 2
        self._rows = self._lay_out(rows)
        self.styles.height = max(rows, len(self._rows))
        self.repaint()
        return len(self._rows)

    def ground(self) -> Pen:
        return Pen(self._paint_context.palette.ink, self._paint_context.palette.paper)

    def paint(self, canvas: Canvas) -> None:
        for y, row in enumerate(self._rows[: canvas.height]):  # its new height comes with the next layout
            x = 1
            for line, target in row:
                canvas.mark(Region(x, y, width_of(line), 1), target)
                x = canvas.line(x, y, line) + 1
        if self._shown.mode == "curtain":  # the whole panel lifts it
            canvas.mark(canvas.area, Target("curtain"))

    def _lay_out(self, rows: int) -> list[Row]:
        display, context = self._shown, self._paint_context
        # In a lesson on the smallest screen, the lesson's words stand in for the prompt.
        prompt, buttons = [] if display.lesson and rows < 4 else self._prompt(), self._buttons()
        least = len(self._words(0))
        room = self._width - sum(width_of(line) + 1 for line, _target in (buttons[-1] if buttons else ()))
        faint, bold = Pen(context.palette.faint), Pen(context.palette.ink, bold=True)
        aside = next((context.houses.sentence(text, faint) for text in display.asides if cell_len(text) <= room), None)
        if prompt and buttons and len(prompt) + len(buttons) + least > rows and cell_len(display.prompt) <= room:
            prompt, aside = [], context.houses.sentence(display.prompt, bold)
        if aside and buttons:
            buttons[-1].append((aside, None))
        elif aside and len(prompt) + least < rows:
            buttons = [[(aside, None)]]
        return _rows_of(prompt) + buttons + _rows_of(self._words(rows - len(prompt) - len(buttons)))

    def _words(self, room: int) -> list[Line]:
        """The story or the detail, and under it the forecast. What must be read is there even with no room."""
        display, scene, palette = self._shown, self._shown.scene, self._paint_context.palette
        pen = Pen(palette.alert if display.alarmed else palette.ink)
        if scene.suggestion:  # with its reason
            return self._sentences((" ".join(display.detail[:2]), *display.detail[2:]), pen, room)
        told = self._story if display.story else partial(self._sentences, display.detail, pen)
        likely = self._sentences(display.forecast, Pen(palette.accent), room - len(told(0)))
        if len(likely) + len(told(0)) <= room:
            return told(room - len(likely)) + likely
        # Passing needs no preview, and nor does laying an order on an empty slot, which is free.
        slot = scene.selected_id("slot")
        is_plain = scene.selected == Target("done") or (scene.chosen and slot and not scene.view.slots[slot])
        return likely if likely and is_plain and not display.alarmed else told(room)

    def _paragraph(self, text: str, pen: Pen, indent: int = 0) -> list[Line]:
        return self._paint_context.houses.paragraph(text, self._width - indent, pen) if text else []

    def _prompt(self) -> list[Line]:
        """After the name or the letter of the house that is asked, if that fits."""
        display, houses = self._shown, self._paint_context.houses
        lines = self._paragraph(display.prompt, Pen(self._paint_context.palette.ink, bold=True))
        if not (house := display.house) or len(lines) != 1:
            return lines
        if display.mode == "curtain":
            return [[(set_cell_size(f" {display.prompt}", self._width), houses.solid(house))]]
        seat = display.scene.setup.seat(house)
        for name in filter(None, (seat and shorten(seat.name, _LONGEST_NAME), houses.mark(house))):
            line = [(f" {name} ", houses.solid(house)), (" ", self.ground()), *lines[0]]
            if width_of(line) <= self._width:
                return [line]
        return lines

    def _buttons(self) -> list[Row]:
        rows: list[Row] = []
        room = 0
        for choice in self._shown.choices:
            button = self._button(choice)
            if width_of(button) > room:
                rows.append([])
                room = self._width + 1
            rows[-1].append((button, choice.target))
            room -= width_of(button) + 1
        return rows

    def _button(self, choice: Choice) -> Line:
        palette = self._paint_context.palette
        pen = key = Pen(palette.faint)
        if choice.target == self._shown.scene.selected:
            pen = key = self._paint_context.cursor
        elif choice.enabled:
            key = Pen(palette.accent, palette.raised, bold=True, underline=choice.marked)
            pen = key if choice.marked else Pen(palette.ink, palette.raised)
        left, right = "[]" if palette.colourless and choice.enabled else "  "
        return [
            (left, pen),
            (choice.key, key),
            (" " * bool(choice.key and choice.caption) + choice.caption + right, pen),
        ]

    def _sentences(self, parts: Sequence[str], pen: Pen, room: int) -> list[Line]:
        """The first whole, and as many more as fit."""
        lines: list[Line] = []
        for count in range(len(parts), 0, -1):
            lines = self._paragraph(" ".join(parts[:count]), pen)
            if len(lines) <= room:
                break
        return lines

    def _story(self, room: int) -> list[Line]:
        """The latest in bold, under as many of those before it as fit."""
        palette = self._paint_context.palette
        lines: list[Line] = []
        for text in filter(None, reversed(self._shown.story)):
            told = self._paragraph(text, Pen(palette.faint) if lines else Pen(palette.ink, bold=True), indent=2)
            if lines and len(lines) + len(told) > room:
                break
            leads = [" " if lines else symbols.POINTER, *" " * len(told)]
            lines[:0] = [[(f"{lead} ", Pen(palette.accent)), *line] for lead, line in zip(leads, told, strict=False)]
        return lines

    def target_at(self, point: Offset) -> Target | None:
        """The button at a point of the screen."""
        return self.canvas.target_at(*(point - self.region.offset))

    def on_click(self, event: events.Click) -> None:
        self.post_message(Pointed(Click(self.target_at(event.screen_offset), event.chain, on_button=True)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.target_at(event.screen_offset)
        if target and target != self._hovered:
            self.post_message(Pointed(Hover(target)))
        self._hovered = target

    def on_leave(self) -> None:
        self._hovered = None
