"""A table's requests on their way to the session."""

import asyncio
from collections.abc import Callable
from typing import Final

from samurai_tui.session.messages import Client, Refusal, Request
from samurai_tui.table.clock import Clock, Timer

_SLOW_ANSWER: Final = 0.5  # seconds


class Exchange:
    """Sends one request at a time. It is `pending` until `on_answer`, and `due` until then or until `on_slow`."""

    def __init__(
        self,
        client: Client,
        clock: Clock,
        on_answer: Callable[[Request, Refusal | None], object],
        on_slow: Callable[[], object],
    ) -> None:
        self._client, self._timer, self._on_answer, self._on_slow = client, Timer(clock), on_answer, on_slow
        self._task: asyncio.Task[None] | None = None
        self._aside: set[asyncio.Task[object]] = set()
        self._changed = asyncio.Event()
        self.pending: Request | None = None

    @property
    def due(self) -> bool:
        return self._timer.is_set

    def send(self, request: Request) -> None:
        self.pending, self._task = request, asyncio.create_task(self._await_answer(request))
        self._timer.set(_SLOW_ANSWER, self._find_it_slow)

    def send_aside(self, request: Request) -> None:
        """For what changes nothing in the game. An update answers it or nothing does, so nothing waits for it."""
        self._aside.add(task := asyncio.create_task(self._client.send(request)))
        task.add_done_callback(self._aside.discard)

    async def wait(self, patient: bool) -> None:
        """Until nothing is `due`; if `patient`, until nothing is `pending`. Raises what the last request raised."""
        while self.due or (patient and self.pending):
            self._changed.clear()
            await self._changed.wait()
        if self._task and self._task.done():
            self._task.result()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._end()
        self._client.close()

    async def _await_answer(self, request: Request) -> None:
        try:
            # From Python 3.12, Textual starts tasks eagerly, and a local session would answer before `send` returns.
            await asyncio.sleep(0)
            refusal = await self._client.send(request)
        finally:
            self._end()
        self._on_answer(request, refusal)

    def _end(self) -> None:
        self.pending = None
        self._timer.stop()
        self._changed.set()

    def _find_it_slow(self) -> None:
        self._changed.set()
        self._on_slow()
