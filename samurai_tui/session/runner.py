"""Keeps a session going on an event loop: computers think in a thread, and every change is saved and published."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, Final, TypeVar

from samurai_tui.faults import Fault
from samurai_tui.game.model.terms import Who
from samurai_tui.session.messages import Listener, Refusal, Request
from samurai_tui.session.seat import ClientSeat
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint, Question

T = TypeVar("T")
Change = Callable[[], Refusal | None]

# Seconds that a request waits for the last one's save, so that a kill costs at most one decision.
_DISK_PATIENCE: Final = 1.0
# Saves have threads of their own, so that hints and forecasts never keep one waiting.
_WRITERS: Final = ThreadPoolExecutor(thread_name_prefix="save")


class Cancelled(Exception):
    """Ends a thread whose answer is no longer wanted."""


async def in_thread(work: Callable[[Checkpoint], T], executor: Executor | None = None) -> T:
    """Runs long work beside the event loop. Cancelling the caller stops the work at its next checkpoint."""
    cancelled = threading.Event()

    def checkpoint() -> None:
        if cancelled.is_set():
            raise Cancelled
        time.sleep(0)  # hands the interpreter to any thread that waits for it, such as the screen's

    try:
        return await asyncio.get_running_loop().run_in_executor(executor, copy_context().run, work, checkpoint)
    finally:
        cancelled.set()


class Runner:
    """For a game at one keyboard: a change is shown at once, and play goes on if it cannot be saved."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.on_saving: Callable[[], None] = lambda: None  # saving has failed or recovered, or there are notices
        self.on_crash: Callable[[BaseException], None] | None = None  # by default, the loop's exception handler
        self._listeners: dict[ClientSeat, Listener] = {}
        self._changing = asyncio.Lock()
        self._thinking: tuple[int, asyncio.Task[None]] | None = None  # with its decision
        self._writing: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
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
        return await self._apply(partial(seat.send, request), request.house if request.action == "pick_early" else None)

    async def stand_in(self, house: str, who: Who | None) -> None:
        """Lets a computer play a human's house. None gives it back."""
        await self._apply(partial(self.session.stand_in, house, who))

    async def ask_to_play_again(self) -> None:
        """For every seat at once, as the host may."""
        await self._apply(partial(self.session.referee.ask_to_play_again, self.session.setup.humans))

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

    async def _apply(self, change: Change, only_for: str | None = None) -> Refusal | None:
        """Every change of the game passes through here. One that is a house's secret is told `only_for` its seats."""
        async with self._changing:
            if self._writing:
                await asyncio.wait([self._writing], timeout=_DISK_PATIENCE)
            if refusal := change():
                return refusal
            self._save_soon()
            self._publish()
            return None

    def _publish(self, only_for: str | None = None) -> None:
        for seat, listener in list(self._listeners.items()):
            if only_for is None or only_for in seat.houses:
                listener(seat.update())
        self._think()

    def _think(self) -> None:
        referee = self.session.referee
        if self._thinking:
            revision, task = self._thinking
            if revision == referee.revision and not task.done():
                return
            task.cancel()
            self._thinking = None
        if not self._closed and (question := referee.question()):
            self._thinking = question.revision, self._start_task(self._answer(question))

    async def _answer(self, question: Question) -> None:
        answer = await in_thread(question.think)
        await self._apply(partial(self.session.referee.answer, question, answer))

    def _count_result(self) -> None:
        self.session.count_result()
        if self.session.has_notices:
            self.on_saving()

    def _save_soon(self) -> None:
        self._count_result()
        if self.session.unsaved and not self._writing and not self._closed:
            self._writing = self._start_task(self._write())

    async def _write_once(self) -> Fault | None:
        return await asyncio.get_running_loop().run_in_executor(_WRITERS, self.session.save_job())

    async def _write(self) -> None:
        """A record that is still waiting gives way to a newer one."""
        session, saving = self.session, self.session.saving
        assert saving
        try:
            written = None
            while written != session.referee.changes:
                written, failed = session.referee.changes, saving.fault is not None
                fault = await self._write_once()
                if failed != (fault is not None):
                    self.on_saving()
        finally:
            self._writing = None

    def _start_task(self, work: Coroutine[Any, Any, T], awaited: bool = False) -> asyncio.Task[T]:
        """An error in a task that is not `awaited` goes to `on_crash`."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if not awaited:
            task.add_done_callback(self._report_crash)
        return task

    def _report_crash(self, task: asyncio.Task[Any]) -> None:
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
