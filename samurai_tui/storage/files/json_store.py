"""The program's own small files, such as the settings and the records. Whatever is wrong with one, the game goes on."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Final, Generic

from samurai_tui.faults import Fault
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.file_names import unused_path
from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.files.lenient import M, salvage
from samurai_tui.storage.files.parsing import NewerFormat, format_of, parse_json

FORMAT: Final = 3
_LARGEST: Final = 4 * disk.MIB
_MOST_NAMED: Final = 5  # wrong values in one message


class JsonStore(Generic[M]):
    """A model with a default for every key, kept as JSON. What cannot be read is copied aside before it is replaced.

    Each format has only added keys, so the model reads them all.
    """

    def __init__(self, stem: str, model: type[M]) -> None:
        self._stem, self._model = stem, model

    @property
    def path(self) -> Path:
        return settings_folder() / f"{self._stem}.json"

    def read(self) -> tuple[M, Fault | None]:
        """What can be read, and what the player should be told. It never raises, and changes no file."""
        try:
            with disk.reading(self.path):
                contents, cause = self._parse()
        except Fault as fault:
            return self._model(), fault
        return contents, cause and Fault("{file}: {cause}", file=self.path, cause=cause)

    def load(self) -> tuple[M, Fault | None]:
        """As `read`, but a damaged file is mended, so that the player is told only once."""
        contents, fault = self.read()
        if fault:
            with suppress(Fault):
                fault = self.update(lambda contents: contents)
        return contents, fault

    def update(self, change: Callable[[M], M]) -> Fault | None:
        """Raises a Fault if nothing was written; returns one if a damaged file was copied aside first."""
        with disk.writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(self.path):
                contents, cause = self._parse()
                notice = cause and Fault(
                    "{file}: {cause} The file as it was is kept as {kept}.",
                    file=self.path,
                    cause=cause,
                    kept=self._keep_aside().name,
                )
                disk.replace(self.path, self._encode(change(contents)))
        return notice

    def _parse(self) -> tuple[M, Fault | None]:
        """Raises for a file that must not be replaced: one of a newer format, or one that the system will not open."""
        faults: list[Fault] = []
        try:
            content = disk.read_bytes(self.path, _LARGEST)
            document = parse_json(content, Fault("It is not a JSON object."), faults.append)
        except (FileNotFoundError, NotADirectoryError):
            return self._model(), None
        except (Fault, IsADirectoryError) as error:
            cause = error if isinstance(error, Fault) else disk.cause_of(error)
            return self._model(), Fault("{cause} Nothing in it could be read.", cause=cause)
        try:
            written = str(document.pop("format", 1)).strip()
            number = int(written) if written.isdecimal() and len(written) < 10 else written
            format_of({"format": number}, FORMAT)
        except NewerFormat:
            raise
        except Fault as fault:
            faults.append(fault)
        contents, wrong = salvage(self._model, document)
        if named := (faults + wrong)[:_MOST_NAMED]:
            return contents, reduce(_joined, [*named, Fault("The rest was read.")])
        return contents, None

    def _keep_aside(self) -> Path:
        kept = unused_path(self.path.parent, f"{self._stem}-damaged")
        try:
            disk.replace(kept, disk.read_bytes(self.path, _LARGEST))
        except (Fault, IsADirectoryError):  # too large to copy, or not a file
            self.path.rename(kept)
        return kept

    def _encode(self, contents: M) -> bytes:
        document = {"format": FORMAT, **contents.model_dump(mode="json")}
        return json.dumps(document, ensure_ascii=False, indent=1).encode("utf-8", "backslashreplace") + b"\n"


def _joined(first: Fault, second: Fault) -> Fault:
    return Fault("{first} {second}", first=first, second=second)
