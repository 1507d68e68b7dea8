"""Small boxes over a page: a choice, a message, a line of text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
from textual.widget import Widget
from textual.widgets import Input

from samurai_tui.text.language import _, printable
from samurai_tui.ui.canvas import Canvas, Pen, shorten, wrap
from samurai_tui.ui.screens.page import MenuPage, centred
from samurai_tui.ui.widgets.menu import Menu, Row
from samurai_tui.ui.widgets.painted import place


class Dialog(MenuPage):
    """Choosing a row closes the box first. Esc closes it and runs `cancel`."""

    ACTIONS = ("choose", "back")
    FIELD_HEIGHT = 0

    def __init__(
        self, title: str, text: str = "", rows: Sequence[Row] = (), cancel: Callable[[], object] | None = None
    ) -> None:
        super().__init__(classes="-dialog")
        self._heading, self._text, self._cancel = title, text, cancel
        closing = [replace(row, choose=partial(self._answer, row.choose)) for row in rows or [Row("ok", _("OK"))]]
        self.menu = Menu(lambda: closing)
        self._lines: list[str] = []

    def _answer(self, then: Callable[[], object] | None) -> None:
        self.close()
        if then:
            then()

    def do_back(self) -> None:
        self._answer(self._cancel)

    def place_parts(self, room: Size) -> None:
        widest_row = max(cell_len(row.label) + cell_len(row.value) for row in self.menu.rows()) + 10
        width = min(max(36, widest_row, cell_len(self._heading) + 8, min(cell_len(self._text) + 6, 68)), room.width - 2)
        self._lines = [line for part in self._text.split("\n") for line in wrap(part, width - 6)] if self._text else []
        fixed = self.menu.height + self.FIELD_HEIGHT + 4
        self._lines = self._lines[: room.height - fixed - 1]
        self.sheet.place(centred(room, width, fixed + len(self._lines) + bool(self._lines)))

    def paint(self, canvas: Canvas) -> None:
        palette = self.palette
        canvas.frame(Region(0, 0, canvas.width, canvas.height), Pen(palette.accent))
        canvas.write(2, 0, f" {shorten(self._heading, canvas.width - 6)} ", Pen(palette.accent, bold=True))
        canvas.lines(3, 2, ([(line, Pen(palette.ink))] for line in self._lines))
        height = self.menu.height
        self.menu.paint(canvas, palette, Region(2, canvas.height - height - 2, canvas.width - 4, height))


class Question(Dialog):
    """Asks for a line of text."""

    FIELD_HEIGHT = 2

    def __init__(self, title: str, text: str, value: str, answer: Callable[[str], object], longest: int) -> None:
        self._field = Input(value, max_length=longest, classes="placed")
        confirm = Row("ok", _("OK"), lambda: answer(printable(self._field.value).strip()))
        super().__init__(title, text, [confirm, Row("cancel", _("Cancel"))])

    def parts(self) -> Sequence[Widget]:
        return [self.sheet, self._field]

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def place_parts(self, room: Size) -> None:
        super().place_parts(room)
        box = self.sheet.area
        place(self._field, Region(box.x + 3, box.bottom - self.menu.height - 4, box.width - 6, 1))

    def take_key(self, event: events.Key) -> bool:
        if event.key in ("enter", "escape", "up", "down", "tab"):
            return super().take_key(event)
        return type_into(self._field, event)


def type_into(field: Input, event: events.Key) -> bool:
    """Takes letters at once, so that an Enter typed ahead finds them there. Editing keys are left to the field."""
    if event.is_printable and event.character:
        field.replace(event.character, *field.selection)
    elif event.key == "backspace":
        field.action_delete_left()
    else:
        return False
    return True
