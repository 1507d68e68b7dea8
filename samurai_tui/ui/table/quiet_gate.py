"""Keeps a held or hammered key from opening what must be opened on purpose."""

from collections.abc import Callable
from time import monotonic
from typing import Final

from samurai_tui.ui.table.one_timer import OneTimer

_QUIET: Final = 0.3  # seconds without a key
# A held key pauses this long, at most, before it starts to repeat, and then repeats faster than this.
_FIRST_REPEAT: Final = 0.75
_REPEAT: Final = 0.1


class KeyRepeatGuard:
    """It opens only for a key that comes after a pause. `too_soon` says that the last one did not."""

    def __init__(self, timer: OneTimer, on_open: Callable[[], object]) -> None:
        self._timer, self._on_open = timer, on_open
        self._last_key, self._untouched, self.too_soon = monotonic(), True, False

    def press(self, opens: bool) -> None:
        """Call for every key and click; `opens` says whether it is one that may open the gate."""
        now = monotonic()
        quiet, first = now - self._last_key, self._untouched
        self._last_key, self._untouched, self.too_soon = now, False, opens and quiet < _QUIET
        self._timer.stop()
        if opens and quiet >= _QUIET:
            if first and quiet < _FIRST_REPEAT:
                self._timer.set(_REPEAT, self._on_open)
            else:
                self._on_open()
