"""A timer that can be trusted to stop."""

from collections.abc import Callable

from textual.app import App
from textual.timer import Timer


class Alarm:
    """One timer at a time. A call that was already on its way when the alarm was stopped is dropped."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._timer: Timer | None = None

    def set(self, seconds: float, call: Callable[[], None]) -> None:
        def ring() -> None:
            if self._timer is timer:
                self._timer = None
                call()

        self.stop()
        self._timer = timer = self._app.set_timer(seconds, ring)

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
