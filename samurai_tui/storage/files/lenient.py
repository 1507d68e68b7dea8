"""Models for files that people edit: spelling is forgiven, and a wrong value costs only its own key."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from samurai_tui.faults import Fault
from samurai_tui.game.model.schema import complaint
from samurai_tui.storage.files.parsing import Document


class LenientModel(BaseModel):
    """Its keys, and the values of its Literal fields, may be in any case and with any spaces or punctuation."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: object) -> object:
        """In place, so that an error's location leads to its value."""
        if isinstance(data, dict):
            for written in list(data):
                key = respelt(written, cls.model_fields)
                if key in cls.model_fields and (key == written or key not in data):
                    data[key] = respelt(data.pop(written), _choices(cls.model_fields[key].annotation))
        return data


M = TypeVar("M", bound=LenientModel)


def folded(word: str) -> str:
    """Only the letters and digits, in lower case: " PT_br " gives "ptbr"."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", word).casefold())


def respelt(value: Any, choices: Iterable[str]) -> Any:
    """The choice that `value` is a spelling of, or else `value`."""
    if not isinstance(value, str) or value in choices:
        return value
    return next((choice for choice in choices if folded(choice) == folded(value)), value)


def _choices(annotation: object) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for part in get_args(annotation) for choice in _choices(part))


def salvage(model: type[M], document: Document) -> tuple[M, list[Fault]]:
    """All that is right in `document`, which it changes, and what was wrong.

    A wrong key takes its default. If it has none, the entry that holds it is dropped.
    """
    faults: list[Fault] = []
    while True:
        try:
            return model.model_validate(document), faults
        except ValidationError as error:
            problems = error.errors(include_url=False)
        faults = faults or [complaint(problem, problems[:20]) for problem in problems]
        places = {problem["loc"][: -1 if problem["type"] == "missing" else None] for problem in problems}
        # From the end, so that dropping an item of a list moves none that is still to be dropped.
        if not sum(_drop(document, place) for place in sorted(places, reverse=True)):
            return model(), faults


def _drop(container: Any, place: Sequence[int | str]) -> bool:
    """Drops the innermost value on the way to `place`, and says whether there was one."""
    if not place or place[0] not in (container if isinstance(container, dict) else range(len(container))):
        return False
    key, *rest = place
    if not (isinstance(container[key], dict | list) and _drop(container[key], rest)):
        del container[key]
    return True
