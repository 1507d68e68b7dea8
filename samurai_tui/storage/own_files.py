"""The program's own small files, settings and records. Whatever is wrong with one, the game goes on."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, Generic, TypeVar

from samurai_tui.faults import Fault
from samurai_tui.storage import disk
from samurai_tui.storage.file_names import unused_path
from samurai_tui.storage.folders import settings_folder
from samurai_tui.storage.parsing import NewerFormat, format_of, parse_json

M = TypeVar("M")

_LARGEST: Final = 4 * disk.MIB


class OwnFile(Generic[M]):
    """A value with a default for every key, kept as JSON. A damaged file is kept aside; a newer one is left be."""

    def __init__(
        self, stem: str, version: int, read: Callable[[dict[str, Any]], M], write: Callable[[M], dict[str, Any]]
    ) -> None:
        """`read` raises a Fault for a wrong key."""
        self._stem, self._version, self._from_json, self._to_json = stem, version, read, write

    @property
    def path(self) -> Path:
        return settings_folder() / f"{self._stem}.json"

    def peek(self) -> M | None:
        """The contents, or None if they cannot be read. The file is left for `load` to deal with and report."""
        try:
            return self._read()
        except (Fault, OSError):
            return None

    def load(self) -> tuple[M, Fault | None]:
        """The contents; or the defaults, and what the player should be told."""
        if (contents := self.peek()) is not None:
            return contents, None
        try:
            with disk.reading(self.path), disk.locked(self.path):
                return self._read_or_keep_aside()
        except Fault as fault:
            return self._from_json({}), fault

    def update(self, change: Callable[[M], M]) -> Fault | None:
        """Raises a Fault if nothing was written; returns one if a damaged file was kept aside first."""
        with disk.writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(self.path):
                contents, notice = self._read_or_keep_aside()
                document = {"format": self._version, **self._to_json(change(contents))}
                disk.replace(self.path, json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n")
        return notice

    def _read(self) -> M:
        try:
            document = parse_json(disk.read_bytes(self.path, _LARGEST), Fault("It is not a JSON object."))
        except (FileNotFoundError, NotADirectoryError):
            return self._from_json({})
        format_of(document, self._version)
        del document["format"]
        return self._from_json(document)

    def _read_or_keep_aside(self) -> tuple[M, Fault | None]:
        try:
            return self._read(), None
        except NewerFormat:
            raise
        except (Fault, IsADirectoryError):
            kept = self.path.rename(unused_path(self.path.parent, f"{self._stem}-damaged"))
            return self._from_json({}), Fault(
                "{file} was damaged, so it starts afresh. The damaged file is kept as {kept}.",
                file=self.path,
                kept=kept.name,
            )
