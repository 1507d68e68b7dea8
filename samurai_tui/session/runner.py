"""Keeps a session going on an event loop: computers think in a thread, and every change is saved and published."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Final, TypeVar

from samurai_tui.game.model.terms import Who
from samurai_tui.session.client import Listener
from samurai_tui.session.messages import Refusal, Request
from samurai_tui.session.seat import ClientSeat
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint, Question

T = TypeVar("T")

# Seconds that a request waits for the last one's save, so that a kill costs at most one decision.
_DISK_PATIENCE: Final = 1.0


class Cancelled(Exception):
    """Ends a thread whose answer is no longer wanted."""


async def in_thread(work: Callable[[Checkpoint], T]) -> T:
    """Runs long work beside the event loop. Cancelling the caller stops the work at its next checkpoint."""
    cancelled = threading.Event()

    def checkpoint() -> None:
        if cancelled.is_set():
            raise Cancelled
        time.sleep(0)  # hands the interpreter to any thread that waits for it, such as the screen's

    try:
        return await asyncio.to_thread(work, checkpoint)
    finally:
        cancelled.set()


class Runner:
    """With `durable`, no client hears of a change until it is on disk."""

    def __init__(self, session: Session, durable: bool = False) -> None:
        self.session = session
        self.on_saving: Callable[[], None] = lambda: None  # saving has failed or recovered, or there are notices
        self.on_crash: Callable[[BaseException], None] | None = None  # by default, the loop's exception handler
        self._durable = durable
        self._listeners: dict[ClientSeat, Listener] = {}
        self._changing = asyncio.Lock()
        self._thinking: tuple[int, asyncio.Task[None]] | None = None  # with its decision
        self._writing: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def client(self, houses: Iterable[str] | None = None, curtain: bool = True) -> "LocalClient":
        return LocalClient(self, self.session.seat(houses, curtain))

    def listen(self, seat: ClientSeat, listener: Listener) -> None:
        self._listeners[seat] = listener
        listener(seat.update())
        self.start()

    def forget(self, seat: ClientSeat) -> None:
        self._listeners.pop(seat, None)

    def start(self) -> None:
        """The first client to listen calls this. A host calls it itself, to let computers play before anyone comes."""
        self.session.note_played()
        self._save_soon()
        self._think()

    async def send(self, seat: ClientSeat, request: Request) -> Refusal | None:
        async with self._changing:
            if self._writing:
                await asyncio.wait([self._writing], timeout=_DISK_PATIENCE)
            refusal = seat.send(request)
            if not refusal:
                await self._changed()
            return refusal

    async def stand_in(self, house: str, who: Who | None) -> None:
        """Lets a computer play a human's house. None gives it back."""
        async with self._changing:
            self.session.stand_in(house, who)
            await self._changed()

    async def written(self) -> None:
        """With `durable`, waits until the game as it stands is on disk, so that a seat which joins now may see it."""
        async with self._changing:
            if self._writing:
                await asyncio.wait([self._writing])

    async def idle(self) -> None:
        """Waits until no computer is thinking and nothing is being written."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def close(self) -> None:
        """Stops the computers. `Session.save_before_exit` then sees to the last save."""
        self._closed = True
        self._listeners.clear()
        for task in self._tasks:
            task.cancel()

    async def _changed(self) -> None:
        self._save_soon()
        if self._durable and self._writing:
            await asyncio.wait([self._writing])
        for seat, listener in list(self._listeners.items()):
            listener(seat.update())
        self._think()

    def _think(self) -> None:
        referee = self.session.referee
        if self._thinking:
            revision, task = self._thinking
            if revision == referee.revision:
                return
            task.cancel()
            self._thinking = None
        if not self._closed and (question := referee.question()):
            self._thinking = question.revision, self._start_task(self._answer(question))

    async def _answer(self, question: Question) -> None:
        answer = await in_thread(question.think)
        async with self._changing:
            self._thinking = None
            self.session.referee.answer(question, answer)
            await self._changed()

    def _save_soon(self) -> None:
        self.session.count_result()
        if self.session.notices:
            self.on_saving()
        if self.session.unsaved and not self._writing and not self._closed:
            self._writing = self._start_task(self._write())

    async def _write(self) -> None:
        """A record that is still waiting gives way to a newer one."""
        session, saving = self.session, self.session.saving
        assert saving
        try:
            written = None
            while written != session.referee.changes:
                written, failed = session.referee.changes, saving.fault is not None
                fault = await asyncio.to_thread(session.save_job())
                if failed != (fault is not None):
                    self.on_saving()
        finally:
            self._writing = None

    def _start_task(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_ended)
        return task

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            if self.on_crash is None:
                raise error
            self.on_crash(error)


class LocalClient:
    """A `Client` of a session in this process."""

    def __init__(self, runner: Runner, seat: ClientSeat) -> None:
        self.info = seat.info
        self._runner, self._seat = runner, seat

    def open(self, listener: Listener) -> None:
        self._runner.listen(self._seat, listener)

    async def send(self, request: Request) -> Refusal | None:
        return await self._runner.send(self._seat, request)

    def close(self) -> None:
        self._runner.forget(self._seat)
