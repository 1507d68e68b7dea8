"""The program's own small files, such as the settings and the records. Whatever is wrong with one, the game goes on."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, Final, Generic, Literal, TypeVar, get_args, get_origin

import rapidjson
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from samurai_tui.faults import Fault
from samurai_tui.game.model.schema import complaints
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.file_names import unused_path
from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.files.parsing import Document, NewerFormat, format_of, parse_json
from samurai_tui.user_text import folded

FORMAT: Final = 3
_LARGEST: Final = 16 * disk.MIB
_MOST_NAMED: Final = 5  # wrong values in one message


class LenientModel(BaseModel):
    """A model for a file that people edit: its keys and keywords may be in any case, with any spaces or punctuation."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: object) -> object:
        """In place, so that an error's location leads to its value."""
        if isinstance(data, dict):
            for written in list(data):
                key = _respelt(written, cls.model_fields)
                if key in cls.model_fields and (key == written or key not in data):
                    data[key] = _respelt(data.pop(written), _keywords(cls.model_fields[key].annotation))
        return data


M = TypeVar("M", bound=LenientModel)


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
                document = {"format": FORMAT, **change(contents).model_dump(mode="json")}
                disk.replace(self.path, rapidjson.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n")
        return notice

    def _parse(self) -> tuple[M, Fault | None]:
        """Raises for a file that must not be replaced: one of a newer format, or one that the system will not open."""
        faults: list[Fault] = []
        try:
            content = disk.read_bytes(self.path, _LARGEST)
            document = parse_json(content, Fault("It is not a JSON object."), faults)
        except (FileNotFoundError, NotADirectoryError):
            return self._model(), None
        except (Fault, IsADirectoryError) as error:
            cause = error if isinstance(error, Fault) else disk.cause_of(error)
            return self._model(), Fault("{cause} Nothing in it could be read.", cause=cause)
        written = str(document.pop("format", 1)).strip()
        try:
            format_of({"format": int(written) if written.isdecimal() and len(written) < 10 else written}, FORMAT)
        except NewerFormat:
            raise
        except Fault as fault:
            faults.append(fault)
        contents = self._salvage(document, faults)
        return contents, reduce(_joined, [*faults[:_MOST_NAMED], Fault("The rest was read.")]) if faults else None

    def _salvage(self, document: Document, faults: list[Fault]) -> M:
        """All that is right. A wrong key takes its default; if it has none, the entry that holds it is dropped."""
        try:
            return self._model.model_validate(document)
        except ValidationError as error:
            problems = error.errors(include_url=False)
        faults += complaints(problems)
        places = {problem["loc"][: -1 if problem["type"] == "missing" else None] for problem in problems}
        # From the end, so that dropping an item of a list moves none that is still to be dropped.
        dropped = [_drop(document, place) for place in sorted(places, reverse=True)]
        return self._salvage(document, []) if any(dropped) else self._model()

    def _keep_aside(self) -> Path:
        kept = unused_path(self.path.parent, f"{self._stem}-damaged")
        try:
            disk.replace(kept, disk.read_bytes(self.path, _LARGEST))
        except (Fault, IsADirectoryError):  # too large to copy, or not a file
            self.path.rename(kept)
        return kept


def _respelt(value: Any, choices: Iterable[str]) -> Any:
    if not isinstance(value, str) or value in choices:
        return value
    return next((each for each in choices if folded(each).replace(" ", "") == folded(value).replace(" ", "")), value)


def _keywords(annotation: object) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(keyword for part in get_args(annotation) for keyword in _keywords(part))


def _drop(container: Any, place: Sequence[int | str]) -> bool:
    """Drops the innermost value on the way to `place`, and says whether there was one."""
    if not place or place[0] not in (container if isinstance(container, dict) else range(len(container))):
        return False
    key, *rest = place
    if not (isinstance(container[key], dict | list) and _drop(container[key], rest)):
        del container[key]
    return True


def _joined(first: Fault, second: Fault) -> Fault:
    return Fault("{first} {second}", first=first, second=second)
