"""Copying a link or a result: to the clipboard, and on a line of its own for selecting it."""

import asyncio
from contextlib import suppress
from typing import ClassVar, Final

import pyperclip
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from samurai_tui.text.language import _
from samurai_tui.ui.actions import GO_ON
from samurai_tui.ui.page import Heading, Page
from samurai_tui.ui.terminal.private import write_to_terminal

_MOUSE_OFF: Final = "\x1b[?1000l\x1b[?1003l"
_MOUSE_ON: Final = "\x1b[?1000h\x1b[?1003h"


def copy_to_system(text: str) -> bool:
    """Whether the system's clipboard now holds the text. It is read back, since `xclip` and its like fail silently."""
    with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
        pyperclip.copy(text)
        return bool(pyperclip.paste() == text)
    return False


class CopyScreen(Page[None]):
    """The mouse is left to the terminal here, since not every terminal can select while a program has it."""

    BINDINGS: ClassVar[list[BindingType]] = [GO_ON]
    DEFAULT_CSS = """
    CopyScreen { align-vertical: middle; }
    CopyScreen #text { margin: 1 0; text-style: bold; }
    CopyScreen #outcome { height: 2; color: $accent; }
    CopyScreen #note { color: $faint; }
    """

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        yield Heading(self._title)
        yield Static(id="outcome", markup=False)
        yield Static(self._text, id="text", markup=False)
        yield Static(_("You can select the line with the mouse. Enter goes back."), id="note", markup=False)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)  # asks the terminal, which may be on another machine
        self._copy()

    @work
    async def _copy(self) -> None:
        if await asyncio.to_thread(copy_to_system, self._text):
            outcome = _("Copied to this computer's clipboard.")
        else:
            outcome = _("This computer has no clipboard within reach. If your terminal did not copy it, select it:")
        for line in self.query("#outcome").results(Static):  # none, if the page has closed meanwhile
            line.update(outcome)

    def on_screen_resume(self) -> None:
        write_to_terminal(self.app, _MOUSE_OFF)

    def on_screen_suspend(self) -> None:
        if self.app.is_running and self.app.return_code is None:
            write_to_terminal(self.app, _MOUSE_ON)
