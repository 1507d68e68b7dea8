"""The runner of a hosted game: nobody hears of a change until it is on disk, and play pauses while it cannot be."""

import asyncio
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.session.messages import PauseCause, Refusal, Request
from samurai_tui.session.runner import Change, Runner
from samurai_tui.session.seat import ClientSeat
from samurai_tui.session.session import Session
from samurai_tui.storage.files import disk

RETRY_SECONDS: Final = 0.5
_PAUSED: Final = Refusal(reason="paused")


class DurableRunner(Runner):
    """A change that cannot be written is taken back, so the game never gets ahead of its file.

    Whoever asked for it is kept waiting, and it is made again once a write has succeeded.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._playing = asyncio.Event()
        self._playing.set()

    async def send(self, seat: ClientSeat, request: Request) -> Refusal | None:
        return _PAUSED if self.session.referee.paused else await super().send(seat, request)

    async def written(self) -> None:
        """Waits until the game as it stands is on disk, so that a seat which joins now may see it."""
        async with self._changing:
            pass

    def pause(self, fault: Fault) -> None:
        """Stops play until the game has been written again."""
        self._playing.clear()
        self._set_pause(_cause_of(fault))
        self._start_task(self._retry())

    def close(self) -> None:
        super().close()
        self._playing.set()

    def _save_soon(self) -> None:
        self._count_result()
        if self.session.unsaved and not self._closed:
            self._start_task(self._apply(lambda: None))

    async def _apply(self, change: Change, only_for: str | None = None) -> Refusal | None:
        while await self._playing.wait() and not self._closed:
            # A write that has begun is seen through, even if whoever asked for it has gone.
            refusal = await asyncio.shield(self._start_task(self._commit(change, only_for), awaited=True))
            if refusal is not _PAUSED:
                return refusal
        return Refusal(reason="disconnected")

    async def _commit(self, change: Change, only_for: str | None) -> Refusal | None:
        session = self.session
        async with self._changing:
            if session.referee.paused:
                return _PAUSED
            before = session.referee.copy()
            try:
                if refusal := change():
                    return refusal
                fault = await self._write_once() if session.unsaved else None
            except Exception:
                session.return_to(before)
                raise
            if fault:
                session.return_to(before)
                self.pause(fault)
                return _PAUSED
            self._count_result()
            self._publish(only_for if session.referee.revision == before.revision else None)
            return None

    async def _retry(self) -> None:
        while self.session.referee.paused:
            await asyncio.sleep(RETRY_SECONDS)
            async with self._changing:
                fault = await self._write_once()
                self._set_pause(_cause_of(fault) if fault else None)
        self._playing.set()

    def _set_pause(self, cause: PauseCause | None) -> None:
        if cause != self.session.referee.paused:
            self.session.referee.paused = cause
            self._publish()
            self.on_saving()


def _cause_of(fault: Fault) -> PauseCause:
    """All that guests are told: the fault itself names the host's files."""
    if not (isinstance(fault, disk.FileFault) and (error := fault.error)):
        return "other"
    if disk.is_in_use(error):
        return "in_use"
    if error.errno in disk.FULL:
        return "disk_full"
    if error.errno in disk.DENIED:
        return "read_only"
    return "missing" if error.errno in disk.MISSING else "other"
