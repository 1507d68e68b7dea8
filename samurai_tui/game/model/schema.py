"""The base of the game's pydantic models, and their validation errors as Faults."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from samurai_tui.faults import Fault

M = TypeVar("M", bound=BaseModel)

# Sorting more than these to find the most useful one would take too long.
_MOST_COMPLAINTS = 5000

Count = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Flag = Annotated[bool, Field(strict=True)]

ID_PATTERN = r"^[\p{Ll}\p{Lo}0-9][\p{Ll}\p{Lo}0-9_-]*$"
Id = Annotated[str, Field(max_length=40, pattern=ID_PATTERN)]
Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]*$")]


class Model(BaseModel):
    # Validators are built on first use, which keeps them out of start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def optional(default: object) -> Any:
    """A field that may be left out, and is not written while it has its default, so older files stay the same."""
    return Field(default=default, exclude_if=lambda value: value == default)


def validated(model: type[M], data: object) -> M:
    """`data` as a `model`, or a Fault that names the first wrong key and what it should be."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        if error.error_count() > _MOST_COMPLAINTS:
            raise Fault("Thousands of its values are wrong. Check that it is the right file.") from None
        # A misspelt key is both unknown and missing, and the unknown one is what the writer must find.
        problems = sorted(error.errors(include_url=False), key=lambda problem: problem["type"] != "extra_forbidden")
        raise complaint(problems[0], problems[1:]) from None


def _key(location: Sequence[int | str]) -> str:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location if part != "[key]")
    return path.removeprefix(".")[:120] or "/"


def complaint(problem: ErrorDetails, others: list[ErrorDetails]) -> Fault:
    key = _key(problem["loc"])
    if problem["type"] == "missing":
        return Fault("{key} is missing; add it.", key=key)
    if problem["type"] == "extra_forbidden":
        for other in others:
            if other["type"] == "missing" and other["loc"][:-1] == problem["loc"][:-1]:
                return Fault("{key} is not a known key, and {missing} is missing.", key=key, missing=_key(other["loc"]))
        return Fault("{key} is not a known key; check its spelling or remove it.", key=key)
    found = repr(problem["input"])
    found = found if len(found) <= 40 else found[:37] + "..."
    return Fault("{key} should be {expected}, not {found}.", key=key, expected=_expectation(problem), found=found)


def _expectation(problem: ErrorDetails) -> Fault:
    context = problem.get("ctx", {})
    match problem["type"]:
        case "int_type" | "int_parsing" | "int_from_float":
            return Fault("a whole number")
        case "greater_than_equal":
            return Fault("at least {limit}", limit=context["ge"])
        case "less_than_equal":
            return Fault("at most {limit}", limit=context["le"])
        case "bool_type" | "bool_parsing":
            return Fault("true or false")
        case "string_type" | "string_unicode":
            return Fault("text in quotes")
        case "string_too_short":
            return Fault("text of length {limit} or more", limit=context["min_length"])
        case "string_too_long":
            return Fault("text of length {limit} or less", limit=context["max_length"])
        case "string_pattern_mismatch" if context["pattern"] == ID_PATTERN:
            return Fault("one lower-case word")
        case "string_pattern_mismatch":
            return Fault("plain printable text")
        case "literal_error":
            return Fault("one of {choices}", choices=context["expected"].replace(" or ", ", "))
        case "too_short":
            return Fault("a list of {limit} or more", limit=context["min_length"])
        case "too_long":
            return Fault("a list of {limit} or fewer", limit=context["max_length"])
        case "list_type" | "tuple_type":
            return Fault("a list")
        case "dict_type" | "model_type" | "mapping_type":
            return Fault("a table of keys and values")
    return Fault("a value of another kind")
