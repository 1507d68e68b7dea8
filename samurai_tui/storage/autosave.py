"""One background writer, so that a slow disk never delays a key."""

import threading
from collections.abc import Callable
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.record import Record
from samurai_tui.storage.saves import SaveFile

# Writing takes the interpreter from the screen, so the screen gets so many seconds to show the move first.
_HEAD_START: Final = 0.06


class Autosaver:
    """Writes records in order; one that is still waiting gives way to a newer one.

    `on_result` is called from the writer's thread after each write. It must not wait for the thread that flushes:
    post a message. Assign to `save` to go on in another file.
    """

    def __init__(self, save: SaveFile, on_result: Callable[[Fault | None], None]) -> None:
        self.save = save
        self._on_result = on_result
        self._changed = threading.Condition()
        self._waiting: tuple[SaveFile, Record] | None = None
        self._writer: threading.Thread | None = None
        self._fault: Fault | None = None
        self._hurry = threading.Event()

    def submit(self, record: Record) -> None:
        with self._changed:
            self._waiting = self.save, record
            if self._writer is None:
                # Not a daemon: the interpreter waits for the last write before it exits.
                self._writer = threading.Thread(target=self._write_all, name="autosave", daemon=False)
                self._hurry.clear()
                self._writer.start()
            else:
                self._hurry.set()

    def flush(self, patience: float | None = None) -> Fault | None:
        """Waits until all that was submitted is written, and returns why the last write failed, if it did."""
        with self._changed:
            self._hurry.set()
            self._changed.wait_for(lambda: self._writer is None, patience)
            return self._fault

    def _write_all(self) -> None:
        try:
            self._hurry.wait(_HEAD_START)
            while job := self._next():
                save, record = job
                try:
                    save.write(record)
                except Fault as fault:
                    self._fault = fault
                else:
                    self._fault = None
                self._on_result(self._fault)
        except BaseException as error:
            with self._changed:
                self._fault = Fault("The program has met an error of its own: {error}", error=type(error).__name__)
                self._retire()  # or `flush` would wait for ever
            raise

    def _next(self) -> tuple[SaveFile, Record] | None:
        with self._changed:
            job, self._waiting = self._waiting, None
            if job is None:
                self._retire()
            return job

    def _retire(self) -> None:
        self._writer = None
        self._changed.notify_all()
