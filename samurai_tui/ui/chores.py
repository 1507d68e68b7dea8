"""Work done ahead of need, in the player's pauses, so that no key has to wait for it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Final

from textual.app import App

from samurai_tui.ui.play.alarm import Alarm

_PAUSE: Final = 0.1  # seconds without a key
_BETWEEN: Final = 0.005


class Chores:
    """One at a time, in order. Nothing may depend on a chore having been done."""

    def __init__(self, app: App[None]) -> None:
        self._waiting: deque[Callable[[], object]] = deque()
        self._alarm = Alarm(app)

    def add(self, *chores: Callable[[], object]) -> None:
        self._waiting += chores
        self.put_off()

    def load(self, *modules: str) -> None:
        self.add(*(partial(import_module, f"samurai_tui.{module}") for module in modules))

    def put_off(self, seconds: float = _PAUSE) -> None:
        if self._waiting:
            self._alarm.set(seconds, self._do_next)

    def _do_next(self) -> None:
        self._waiting.popleft()()
        self.put_off(_BETWEEN)
