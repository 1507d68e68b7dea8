"""The base of the app: everything about terminals and keyboards that has nothing to do with the game."""

import asyncio
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, Final

from rich.console import Console
from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.message import Message
from textual.worker import WorkerFailed

from samurai_tui.ui.terminal.ascii_filter import AsciiFilter
from samurai_tui.ui.terminal.input_queue import InputQueue, busy_nodes
from samurai_tui.ui.terminal.layouts import KeyboardLayout
from samurai_tui.ui.terminal.private import unhandled_exception, write_to_terminal
from samurai_tui.user_text import printable

_QUIT_KEYS: Final = ("ctrl+c", "ctrl+q", "ctrl+C")
_REPAINT_KEY: Final = "ctrl+l"
# Some terminals report these too. They must not count as "any key".
_NOT_A_KEY: Final = re.compile(
    r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level._shift|(caps|num|scroll)_lock"
    r"|media_\w+|\w+_volume|print_screen|[\ue000-\uf8ff])"
)
_KEEP_TITLE: Final = "\x1b[22;2t"
_RESTORE_TITLE: Final = "\x1b[23;2t"
_QUIT_PATIENCE: Final = 3.0  # seconds for handlers to return, before they are cancelled


class TerminalApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.no_color = bool(os.environ.get("NO_COLOR"))  # Textual counts an empty value too
        self.error_console = Console(quiet=True)  # Textual's traceback shows every local variable, secrets included
        # When the window loses the focus, Textual takes it from the widget, and a screen opened meanwhile gets none.
        self.disable_messages(events.AppBlur)
        self._ascii_filter = AsciiFilter(enabled=False)
        self._colour_filter = NoColor(enabled=self.no_color)
        self._keyboard_layout = KeyboardLayout()
        self._input = InputQueue(self, self._deliver_input)
        self._input_task: asyncio.Task[None] | None = None
        self._main_task: asyncio.Task[object] | None = None
        self._window_title: str | None = None
        self._quitting = False

    def get_driver_class(self) -> type[Driver]:
        if constants.DRIVER or sys.platform == "win32":
            return super().get_driver_class()
        from samurai_tui.ui.terminal.driver import PosixDriver

        return PosixDriver

    def on_load(self) -> None:
        self._main_task = asyncio.current_task()
        asyncio.get_running_loop().set_exception_handler(self._loop_failed)
        self._input_task = asyncio.create_task(self._input.run())
        self._input_task.add_done_callback(self._input_ended)
        if self._quitting:
            self.exit()

    def on_unmount(self) -> None:
        asyncio.get_running_loop().set_exception_handler(None)
        self.set_window_title(None)
        self._input.clear()
        if self._input_task:
            self._input_task.cancel()

    def _input_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            self.call_later(task.result)  # raises its exception where Textual takes it as a crash

    def _loop_failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """An error in a timer's callback is a crash too, unless it is a connection's. The loop would only log it."""
        error = context.get("exception")
        if "handle" in context and error and not isinstance(error, OSError):
            self.fail(error)
        else:
            loop.default_exception_handler(context)

    # Ending

    def fail(self, error: BaseException) -> None:
        """Ends the app with an error from outside Textual's own tasks."""
        self.call_later(_raise, error)

    @property
    def crash(self) -> BaseException | None:
        """The exception that ended the app, if one did."""
        error = unhandled_exception(self)
        return error.error if isinstance(error, WorkerFailed) else error

    def quit_now(self) -> None:
        """Ends the app with no question asked. A signal handler may call it, at any moment."""
        self._quitting = True
        if self._input_task and not self._input_task.done():
            loop = self._input_task.get_loop()
            loop.call_soon_threadsafe(self.call_later, self.exit)
            loop.call_soon_threadsafe(loop.call_later, _QUIT_PATIENCE, self._cancel_handlers)

    def _cancel_handlers(self) -> None:
        for node in busy_nodes(self):
            if task := self._main_task if node is self else node.task:
                task.cancel()

    # Output

    @property
    def ascii_only(self) -> bool:
        return self._ascii_filter.enabled

    @ascii_only.setter
    def ascii_only(self, wanted: bool) -> None:
        if wanted != self._ascii_filter.enabled:
            self._ascii_filter.enabled = wanted
            self.repaint()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our palettes hold the very colours to show, so Textual's own conversions are left out.
        return [line_filter for line_filter in (self._ascii_filter, self._colour_filter) if line_filter.enabled]

    def repaint(self) -> None:
        """Draws every cell of the terminal again."""
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
            screen.refresh()

    def set_window_title(self, title: str | None) -> None:
        """None puts back the title from before."""
        if title != self._window_title:
            if self._window_title is None:
                write_to_terminal(self, _KEEP_TITLE)
            self._window_title = title
            write_to_terminal(self, _RESTORE_TITLE if title is None else f"\x1b]2;{printable(title)}\x07")

    # Input

    async def settled(self) -> None:
        """Returns when all input so far has had its effect."""
        await self._input.drained()

    def post_message(self, message: Message) -> bool:
        if not isinstance(message, events.InputEvent | events.Paste) or message.is_forwarded:
            return super().post_message(message)
        key = self._keyboard_layout.shortcut(message) if isinstance(message, events.Key) else ""
        if key in _QUIT_KEYS:
            self.quit_now()
        elif key == _REPAINT_KEY:
            self.repaint()
        elif not (self._quitting or _NOT_A_KEY.fullmatch(key)):
            self._input.put(message)
        return True

    def _deliver_input(self, event: events.Event) -> None:
        super().post_message(self._as_meant(event) if isinstance(event, events.Key) else event)

    def _as_meant(self, typed: events.Key) -> events.Key:
        """In a text field a key is what it types. Elsewhere it is a shortcut, whatever the layout and Caps Lock."""
        key, character = typed.key, typed.character
        if not (self.focused and self.focused.check_consume_key(key, character)):
            key = self._keyboard_layout.shortcut(typed)
            if len(key) == 1 and key.isupper() and key not in self.screen.active_bindings:
                key = key.lower()
            if key != typed.key:
                character = None
        meant = events.Key(key, character).set_sender(self)
        meant.time = typed.time
        return meant


def _raise(error: BaseException) -> None:
    raise error
