"""Time as a table knows it. An event loop is such a clock, and a test brings one that never waits."""

from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Alarm: ...


class Timer:
    """One call at a time: setting it again drops the call before."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._alarm: Alarm | None = None

    @property
    def is_set(self) -> bool:
        return self._alarm is not None

    def set(self, seconds: float, call: Callable[[], object]) -> None:
        def ring() -> None:
            self._alarm = None
            call()

        self.stop()
        self._alarm = self._clock.call_later(seconds, ring)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
