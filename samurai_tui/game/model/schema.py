"""The base of the game's pydantic models, and their validation errors as Faults."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar, get_args, get_origin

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


class Faults(Fault):
    """All that is wrong with a file. It reads as the first."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults[0].template, **faults[0].values)
        self.faults = faults


def validated(model: type[M], data: object) -> M:
    """`data` as a `model`, or Faults that name each wrong key and what it should be."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Faults(complaints(_problems(error))) from None


def partly_validated(model: type[M], data: object) -> tuple[M, list[Fault]]:
    """`data` as a `model` that lacks each wrong or missing key, so that the rest can be checked too, and the faults."""
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        problems = _problems(error)
    wrong = {problem["loc"] for problem in problems if problem["type"] != "too_short"}
    inside = {problem["loc"][:length] for problem in problems for length in range(len(problem["loc"]) + 1)}

    def build(kind: Any, value: Any, place: tuple[int | str, ...]) -> Any:
        if not (inner := _model_in(kind)):
            return value
        if get_origin(kind) is tuple and place not in wrong:
            return tuple(build(inner, each, (*place, index)) for index, each in enumerate(value))
        if get_origin(kind) in (dict, Mapping):
            return {key: build(get_args(kind)[1], each, (*place, key)) for key, each in value.items()}
        built = inner.model_construct()
        for key, field in inner.model_fields.items():
            if place in wrong or (*place, key) in (wrong if _model_in(field.annotation) else inside):
                vars(built).pop(key, None)
            elif key in value:
                vars(built)[key] = build(field.annotation, value[key], (*place, key))
        return built

    return build(model, data, ()), complaints(problems)


def _model_in(kind: Any) -> type[BaseModel] | None:
    if get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(_model_in, get_args(kind))), None)


def _problems(error: ValidationError) -> list[ErrorDetails]:
    if error.error_count() > _MOST_COMPLAINTS:
        raise Fault("Thousands of its values are wrong. Check that it is the right file.") from None
    return error.errors(include_url=False)


def complaints(problems: Sequence[ErrorDetails]) -> list[Fault]:
    """Unknown keys come first: a misspelt key is both unknown and missing, and is told once, as it was written."""
    missing: dict[object, list[str]] = {}
    for problem in problems:
        if problem["type"] == "missing":
            missing.setdefault(problem["loc"][:-1], []).append(_key(problem["loc"]))
    # pydantic also finds a list too short when its items are wrong.
    parents = {problem["loc"][:length] for problem in problems for length in range(len(problem["loc"]))}
    unknown, wrong = [], []
    for problem in problems:
        key, candidates = _key(problem["loc"]), missing.get(problem["loc"][:-1], [])
        if problem["type"] == "extra_forbidden" and candidates:
            candidates.remove(meant := get_close_matches(key, candidates, n=1, cutoff=0)[0])
            unknown.append(Fault("{key} is not a known key, and {missing} is missing.", key=key, missing=meant))
        elif problem["type"] == "extra_forbidden":
            unknown.append(Fault("{key} is not a known key; check its spelling or remove it.", key=key))
        elif problem["type"] != "missing" and not (problem["type"] == "too_short" and problem["loc"] in parents):
            found = repr(problem["input"])
            found = found if len(found) <= 40 else found[:37] + "..."
            expected = _expectation(problem)
            wrong.append(Fault("{key} should be {expected}, not {found}.", key=key, expected=expected, found=found))
    return unknown + wrong + [Fault("{key} is missing; add it.", key=key) for keys in missing.values() for key in keys]


def _key(location: Sequence[int | str]) -> str:
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location if part != "[key]")
    return path.removeprefix(".")[:120] or "/"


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
