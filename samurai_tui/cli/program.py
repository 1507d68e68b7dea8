"""One run of the program: its language, its streams, and the exit status for whatever goes wrong."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from samurai_tui.commands.process import streams
from samurai_tui.commands.process.screens import ScreenOptions, open_menu, terminal_fault
from samurai_tui.faults import CRASHED, PIPE_CLOSED, REFUSED, Fault
from samurai_tui.text.language import explain, language_scope, locale_language

_OBJECTS_BETWEEN_COLLECTIONS: Final = 10_000


def run_program(words: Sequence[str], signals: Sequence[int]) -> int:
    """`signals` are those received so far: an error that follows one is no crash, and is raised again."""
    with language_scope(locale_language()), streams.restoring_encodings(), _fewer_collections():
        try:
            status = _run(words)
            streams.say()  # flushes
        except Fault as fault:
            streams.complain(explain(fault))
            return REFUSED
        except BrokenPipeError:
            streams.drop_output()
            return PIPE_CLOSED
        except Exception as error:
            if signals:
                raise
            _report_crash(error)
            return CRASHED
        return status


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """At its default the garbage collector slows the imports at the start, and its full passes hold up keys."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _run(words: Sequence[str]) -> int:
    if not words and not terminal_fault():
        # With nothing to parse, the menu's first frame need not wait for Click.
        screen_options = ScreenOptions(language=None, ascii_only=not streams.is_utf8())
        streams.set_encoding(screen_options.ascii_only)
        return open_menu(screen_options)
    from samurai_tui.cli.command_line import run_command_line

    return run_command_line(words)


def _report_crash(error: Exception) -> None:
    from samurai_tui.storage.crash_log import log_crash

    message = Fault("The program has met an error of its own: {error}", error=f"{type(error).__name__}: {error}"[:200])
    streams.complain(explain(message))
    if log := log_crash(error):
        streams.complain(explain(Fault("The details are in {file}", file=log)))
