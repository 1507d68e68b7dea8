"""Ctrl+C, SIGTERM and a closed terminal. Every handler of them is set here."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

ENDING: Final = ("SIGINT", "SIGTERM", "SIGHUP")
_LOOP_PATIENCE: Final = 1.0  # seconds for an event loop that is stuck, such as on a full pipe


@contextmanager
def on_signals(handle: Callable[[int], object], names: tuple[str, ...] = ENDING) -> Iterator[None]:
    """Within this, each signal calls `handle` with its number. One that is ignored, as under nohup, stays ignored."""
    with ExitStack() as restore:
        for name in names if threading.current_thread() is threading.main_thread() else ():
            if (number := getattr(signal, name, None)) and signal.getsignal(number) not in (signal.SIG_IGN, None):
                restore.callback(signal.signal, number, signal.signal(number, lambda number, _frame: handle(number)))
        yield


@contextmanager
def interrupts() -> Iterator[list[int]]:
    """Within this, Ctrl+C and SIGTERM raise KeyboardInterrupt. Yields the list of those received.

    The list tells of a signal even when a library has turned the KeyboardInterrupt into an error of its own.
    """
    received: list[int] = []
    report_lost = sys.unraisablehook

    def interrupt(number: int) -> None:
        received.append(number)
        if len(received) > 1 or not _interrupt_event_loop():
            raise KeyboardInterrupt
        signal_again(_LOOP_PATIENCE)

    def signal_again(seconds: float) -> None:
        again = threading.Timer(seconds, _signal_main_thread, [received[0]])
        restore.callback(again.cancel)
        again.start()

    def interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer, and every import runs one."""
        if received and lost.exc_type is KeyboardInterrupt:
            signal_again(0.01)
        else:
            report_lost(lost)

    with on_signals(interrupt, ("SIGINT", "SIGTERM")), ExitStack() as restore:
        restore.callback(setattr, sys, "unraisablehook", report_lost)
        sys.unraisablehook = interrupt_again
        yield received


def _interrupt_event_loop() -> bool:
    """False if none is running. Raised inside one of its tasks, the interrupt would be printed as that task's error."""
    try:
        loop = sys.modules["asyncio"].get_running_loop()
    except (KeyError, AttributeError, RuntimeError):  # asyncio is not imported, half imported, or idle
        return False
    loop.call_soon_threadsafe(signal.default_int_handler, signal.SIGINT, None)
    return True


def _signal_main_thread(number: int) -> None:
    """So that it is woken, if it is waiting."""
    if sys.platform == "win32":
        signal.raise_signal(number)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, number)
