"""The interpreter's own settings, tuned so that the screens start and answer at once."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def borrowed() -> Iterator[None]:
    """Puts the settings back afterwards, for a program that calls `main`."""
    enabled, thresholds, frozen = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    switch_interval = sys.getswitchinterval()
    try:
        yield
    finally:
        sys.setswitchinterval(switch_interval)
        gc.set_threshold(*thresholds)
        (gc.enable if enabled else gc.disable)()
        if not frozen:
            gc.unfreeze()


def tune_for_start_up() -> None:
    gc.disable()  # start-up makes next to no garbage


def tune_for_play() -> None:
    """Only follows `tune_for_start_up`."""
    if not gc.isenabled():
        gc.freeze()  # what start-up has made stays, so no key need wait while the collector looks through it
        gc.set_threshold(20_000)  # one frame makes thousands of objects, which mostly free themselves
        gc.enable()
        sys.setswitchinterval(0.001)  # a thinking computer gives way to the screen this soon
