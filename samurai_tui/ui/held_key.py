"""Tells a key that is pressed on purpose from one that is held down or hammered."""

from time import monotonic
from typing import Final

_QUIET: Final = 0.3  # seconds without a key
# A held key pauses this long, at most, before it starts to repeat, and then repeats faster than this.
_FIRST_REPEAT: Final = 0.75
_REPEAT: Final = 0.1


class HeldKeyGuard:
    """Made when the screen that it guards appears."""

    def __init__(self) -> None:
        self._last_key, self._untouched = monotonic(), True

    def press(self) -> float | None:
        """Call for every key. None if it came too soon; else the seconds to wait, in which another key cancels it."""
        now = monotonic()
        quiet, first = now - self._last_key, self._untouched
        self._last_key, self._untouched = now, False
        if quiet < _QUIET:
            return None
        return _REPEAT if first and quiet < _FIRST_REPEAT else 0.0
