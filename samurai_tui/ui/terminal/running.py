"""The process around a running app: its environment, its signals, and what it prints afterwards."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from textual import constants

from samurai_tui.signals import on_signals
from samurai_tui.ui.terminal.app import TerminalApp

_SET_BY_TEXTUAL: Final = ("SIGTSTP", "SIGCONT", "SIGWINCH")  # it never puts the handlers from before back


@contextmanager
def real_size() -> Iterator[None]:
    """Hides COLUMNS and LINES, which Textual would believe over the terminal. Another driver may need them."""
    names = () if constants.DRIVER else ("COLUMNS", "LINES")
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


@contextmanager
def running(app: TerminalApp, loop: asyncio.Runner) -> Iterator[None]:
    """Runs the app to its end, and then the block. A signal ends the app, and cannot interrupt the block."""
    with on_signals(lambda _number: app.quit_now()), on_signals(lambda _number: None, _SET_BY_TEXTUAL):
        loop.run(app.run_async())
        yield


def say_on_leaving(*lines: str) -> None:
    """The terminal may be gone, and then Python must not try it again at exit."""
    try:
        sys.stdout.flush()
        for line in lines:
            print(line, file=sys.stderr, flush=True)
    except OSError:
        with Path(os.devnull).open("wb") as nowhere:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(nowhere.fileno(), stream.fileno())
