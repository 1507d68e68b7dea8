"""A table's requests on their way to the session."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Final

from samurai_tui.table.clock import Clock, Timer

_SLOW_ANSWER: Final = 0.5  # seconds


class Exchange:
    """Runs one series of requests at a time. `on_change` is called when it is answered, and when that is slow."""

    def __init__(self, clock: Clock, on_change: Callable[[], object]) -> None:
        self._timer, self._on_change = Timer(clock), on_change
        self._task: asyncio.Task[None] | None = None
        self._aside: set[asyncio.Task[object]] = set()
        self._waited = asyncio.Event()
        self.pending = False

    @property
    def due(self) -> bool:
        """Whether it is pending, and not yet slow."""
        return self._timer.is_set

    def start(self, requests: Coroutine[Any, Any, None]) -> None:
        self.pending, self._task = True, asyncio.create_task(requests)
        self._task.add_done_callback(self._end)
        self._timer.set(_SLOW_ANSWER, self._stop_waiting)

    def start_aside(self, request: Coroutine[Any, Any, object]) -> None:
        """For a request that nothing waits for."""
        self._aside.add(task := asyncio.create_task(request))
        task.add_done_callback(self._aside.discard)

    async def wait(self, patient: bool) -> None:
        """Until it is no longer `due`; if `patient`, no longer `pending`. Raises what the requests raised."""
        while self.due or (patient and self.pending):
            self._waited.clear()
            await self._waited.wait()
        if self._task and self._task.done():
            self._task.result()

    def close(self) -> None:
        if task := self._task:
            task.remove_done_callback(self._end)
            task.cancel()
        self.pending, self._task = False, None
        self._timer.stop()
        self._waited.set()

    def _end(self, _task: asyncio.Task[None]) -> None:
        self.pending = False
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        self._timer.stop()
        self._waited.set()
        self._on_change()
