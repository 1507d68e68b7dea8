"""The `samurai` command. Nearly all imports come inside `main`, so that Ctrl+C is quiet while they load."""

import sys
from collections.abc import Sequence

from samurai_tui.faults import INTERRUPTED


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status. Nothing ends in a traceback."""
    status, signals = INTERRUPTED, list[int]()
    try:
        from samurai_tui.signals import interrupts

        with interrupts() as signals:
            from samurai_tui.cli.program import run_program

            status = run_program(sys.argv[1:] if argv is None else argv, signals)
    except BaseException as error:
        if not (signals or isinstance(error, KeyboardInterrupt)):
            raise
    return 128 + signals[0] if signals else status
