"""A timer that can be trusted to stop."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer


class OneTimer:
    """One timer at a time. Textual still delivers a call that was on its way when its timer stopped; this drops it."""

    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._timer: Timer | None = None

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        def ring() -> None:
            if self._timer is timer:
                self._timer = None
                call()

        self.stop()
        self._timer = timer = self._owner.set_timer(seconds, ring)

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
