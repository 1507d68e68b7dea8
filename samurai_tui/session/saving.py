"""The file that a session is saved in, and whether that is working."""

import threading
from collections.abc import Callable
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.storage.saves import SaveFile


class Saving:
    """Any thread may write. `version` numbers the records, so that an older one never replaces a newer one."""

    def __init__(self, file: SaveFile, version: int | None, on_written: Callable[[Path, SavedGame], None]) -> None:
        """`version` is what the file already holds; None if it has not been written yet."""
        self._on_written = on_written
        self.file = file
        self.fault: Fault | None = None  # why the last write failed
        self.version = version
        self._lock = threading.Lock()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def name(self) -> str:
        return self.file.name

    def write(self, record: SavedGame, version: int) -> Fault | None:
        with self._lock:
            if self.version is not None and version < self.version:
                return None
            try:
                self.file.write(record)
            except Fault as fault:
                self.fault = fault
            else:
                self.fault, self.version = None, version
                self._on_written(self.path, record)
            return self.fault

    def release(self) -> None:
        with self._lock:
            self.file.release()

    def move_to(self, file: SaveFile, record: SavedGame, version: int) -> None:
        """Goes on in another file. If that cannot be written, raises a Fault and stays in the old one."""
        with self._lock:
            file.write(record)
            self.file, self.fault, self.version = file, None, version
            self._on_written(self.path, record)
