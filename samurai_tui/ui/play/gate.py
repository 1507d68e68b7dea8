"""Keeps a held or hammered key from opening what must be opened on purpose."""

from collections.abc import Callable
from time import monotonic
from typing import Final

from textual.app import App

from samurai_tui.ui.play.alarm import Alarm

QUIET: Final = 0.3
# A held key pauses this long, at most, before it starts to repeat, and then repeats faster than this.
_FIRST_REPEAT: Final = 0.75
_REPEAT: Final = 0.1


class QuietGate:
    """Ignores keys until none has come for 300 ms."""

    def __init__(self, app: App[None], on_open: Callable[[], None]) -> None:
        self._on_open = on_open
        self._last_key = monotonic()
        self._untouched = True
        self._doubt = Alarm(app)

    def knock(self, opens: bool) -> None:
        """Call for every key and click; `opens` says whether it is one that may open the gate."""
        now = monotonic()
        quiet, first = now - self._last_key, self._untouched
        self._last_key, self._untouched = now, False
        self._doubt.stop()
        if opens and quiet >= QUIET:
            if first and quiet < _FIRST_REPEAT:
                self._doubt.set(_REPEAT, self._on_open)
            else:
                self._on_open()
