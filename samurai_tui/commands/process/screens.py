"""Opening the screens. It imports little, since the menu's first frame waits for it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from samurai_tui.commands.process.streams import complain
from samurai_tui.faults import Fault
from samurai_tui.text.language import explain


class ScreenOptions(NamedTuple):
    """What the command line and the locale ask of the screens, over the settings."""

    language: str | None
    ascii_only: bool


def terminal_fault() -> Fault | None:
    """Why the screens cannot be shown here. A Textual driver that the user names may need no terminal."""
    if os.environ.get("TEXTUAL_DRIVER"):
        return None
    if not all(stream and not stream.closed and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return Fault(
            "The screens need a terminal, and input or output is not one. "
            "To play in plain text, run `samurai new FILE`, then `samurai do FILE -`."
        )
    if (kind := os.environ.get("TERM", "")).strip().lower() in ("dumb", "unknown"):
        return Fault(
            "The screens need a terminal that can move its cursor, and TERM is {kind}. "
            "To play in plain text, run `samurai new FILE`, then `samurai do FILE -`.",
            kind=kind,
        )
    return None


@contextmanager
def needing_a_terminal(needed: bool = True) -> Iterator[None]:
    """With no terminal, a fault in what was asked for is told as well."""
    no_terminal = terminal_fault() if needed else None
    try:
        yield
    except Fault as fault:
        if not no_terminal:
            raise
        complain(explain(fault))
    if no_terminal:
        raise no_terminal


def require_terminal() -> None:
    if fault := terminal_fault():
        raise fault


def open_menu(screen_options: ScreenOptions) -> int:
    require_terminal()
    from samurai_tui.ui.launch import run

    return run(ascii_only=screen_options.ascii_only, language=screen_options.language)
