"""Opening the screens. It imports little, since the menu's first frame waits for it."""

import os
import sys
from typing import NamedTuple

from samurai_tui.faults import Fault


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


def require_terminal() -> None:
    if fault := terminal_fault():
        raise fault


def open_menu(screen_options: ScreenOptions) -> int:
    require_terminal()
    from samurai_tui.ui.launch import run

    return run(ascii_only=screen_options.ascii_only, language=screen_options.language)
