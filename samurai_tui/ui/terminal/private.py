"""Every use of a private name of Textual, each with its reason. Check these when Textual's version changes."""

from typing import Any

from textual._styles_cache import StylesCache

# Textual has no public parser, and a driver that reads its own input needs one to name keys and mouse reports.
from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message_pump import MessagePump
from textual.screen import Screen


def unhandled_exception(app: App[Any]) -> Exception | None:
    """Textual only prints a crash, with every local variable. A report without secrets needs the exception."""
    return app._exception


def set_output(driver: Driver, output: object) -> None:
    """Textual's writer thread dies when the connection is lost, and the app then waits for it for ever."""
    driver._file = output  # type: ignore[attr-defined]


def write_to_terminal(app: App[Any], sequence: str) -> None:
    """Textual has no way to set the window's title, and its driver is the only safe way to the terminal."""
    if app._driver:
        app._driver.write(sequence)


def is_busy(node: MessagePump) -> bool:
    """Whether a message is waiting or being handled. Only the first is public, and the order of keys needs both."""
    queue: Any = node._message_queue
    return node.is_running and not (queue.empty() and queue.ready_event._waiters)


def awaits_frame(screen: Screen[Any]) -> bool:
    """Whether a `call_after_refresh` is still to come. It may move the focus, so the next key waits for it."""
    return bool(screen._callbacks)


def awaits_layout(screen: Screen[Any]) -> bool:
    """Whether widgets are about to move, in which case a click typed ahead would reach the wrong one."""
    return screen._layout_required


def forget_closed_widgets() -> None:
    """A cache of Textual's keeps every line of its last 1,024 widgets: some 7 MiB for each game that was left."""
    StylesCache.get_inner_outer.cache_clear()
