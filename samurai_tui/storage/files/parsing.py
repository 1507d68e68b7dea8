"""Bytes to plain data, in any Unicode encoding and within limits that keep a refusal quick and small."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from samurai_tui.faults import Fault
from samurai_tui.storage.files.decoding import (
    check_decoded,
    cut_off,
    decode,
    has_undecoded,
    plain_json,
    without_toml_comments,
)

Document = dict[str, Any]

DEEPEST: Final = 16
MOST_DIGITS: Final = 64
LONGEST_TEXT: Final = 10_000
MOST_TABLES: Final = 15_000
MOST_KEYS: Final = 60_000
MOST_JSON_VALUES: Final = 350_000
MOST_TOML_VALUES: Final = 30_000
_TOO_LARGE: Final = 10**MOST_DIGITS

# tomllib takes time and memory by the square of a dotted key's length.
_LONG_DOTTED_KEY: Final = rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')[ \t]*){{{DEEPEST}}}"""
# Its pattern for a number takes memory for each digit.
_LONG_NUMBER: Final = r"(?<!\w)\d\w{1000}"


def parse_json(content: bytes, foreign: Fault, on_repeated_key: Callable[[Fault], None] | None = None) -> Document:
    """`foreign` is raised for what is not a JSON object at all.

    A key with two different values is a Fault too, unless `on_repeated_key` takes it: then the last value counts.
    """
    text = decode(content)
    if not re.match(r"\s*[{/#`]", text):
        raise foreign
    _check_count(text, ",[{", MOST_JSON_VALUES)
    _check_count(text, ":", MOST_KEYS)
    table = partial(_table, on_repeated_key)
    loads = partial(json.loads, parse_int=_short_number, parse_float=_whole_if_it_is, object_pairs_hook=table)
    data: Document | None = None
    try:
        if not has_undecoded(text):
            with suppress(json.JSONDecodeError):
                data = loads(text)
        if data is None:
            _check_count(text, '"#/`\n', 2 * MOST_JSON_VALUES)
            if not re.match(r"\s*\{", text := plain_json(text)):
                raise foreign
            check_decoded(text)
            data = loads(text)
    except json.JSONDecodeError as error:
        if text.count("{") > text.count("}") and "}" not in text[error.pos :]:
            raise cut_off() from None
        raise Fault(
            "It is not valid JSON at line {line}, column {column}. Mend it there, or use another copy.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        raise _too_deep() from None
    del text  # it may be as large as the data
    _check_shape(data)
    return data


def _table(on_repeated_key: Callable[[Fault], None] | None, pairs: list[tuple[str, Any]]) -> Document:
    table = dict(pairs)
    if len(table) < len(pairs) and (keys := [key for key, value in pairs if table[key] != value]):
        fault = Fault("{key} is given twice. Remove one of the two.", key=keys[0][:40])
        if on_repeated_key is None:
            raise fault
        on_repeated_key(fault)
    return table


def _whole_if_it_is(digits: str) -> int | float:
    """Some tools write 12 as 12.0."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _short_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS + 1:
        raise _too_many_digits()
    return int(digits)


def parse_toml(content: bytes) -> Document:
    import tomllib  # here, since a save carries its rules as JSON

    text = decode(content)
    _check_count(text, ",[{=.\\\n", MOST_TOML_VALUES)
    if has_undecoded(text):  # in a comment it does no harm
        check_decoded(text := without_toml_comments(text))
    if re.search(_LONG_DOTTED_KEY, text):
        raise _too_deep()
    if re.search(_LONG_NUMBER, text):
        raise _too_many_digits()
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_complaint(text, str(error)) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _too_many_digits() from None
    _check_shape(data)
    return data


def format_of(data: Document, known: int) -> int:
    """A file's format number, if this version can read it."""
    found = data.get("format")
    if type(found) is not int or found < 1:
        raise Fault(
            "format should be a whole number, such as {known}, not {found}.", known=known, found=repr(found)[:40]
        )
    if found > known:
        raise NewerFormat(
            Fault(
                "format is {found}, and this version reads formats up to {known}. Upgrade samurai-tui.",
                found=found,
                known=known,
            )
        )
    return found


class NewerFormat(Fault):
    """The file is not damaged, only ahead of this version."""

    def __init__(self, message: Fault) -> None:
        super().__init__(message.template, **message.values)


def _check_count(text: str, separators: str, limit: int) -> None:
    """Values are counted by what separates them, before a parser spends memory on each."""
    if sum(map(text.count, separators)) > limit:
        raise _too_deep() if text.count("[" * DEEPEST) else _too_many_values(limit)


def _check_shape(data: Document) -> None:
    level: list[Any] = [data]
    tables = 0
    for _ in range(DEEPEST + 1):
        below: list[Any] = []
        for value in level:
            if type(value) is dict:
                tables += 1
                below += value.values()
                below += (key for key in value if len(key) > LONGEST_TEXT)
            elif type(value) is list:
                below += value
            elif type(value) is int and abs(value) >= _TOO_LARGE:
                raise _too_many_digits()
            elif type(value) is str and len(value) > LONGEST_TEXT:
                raise Fault(
                    "It holds a text of more than {limit} letters. Check that it is the right file.", limit=LONGEST_TEXT
                )
        if tables > MOST_TABLES:
            raise Fault("It holds more than {limit} tables. Check that it is the right file.", limit=MOST_TABLES)
        if not below:
            return
        level = below
    raise _too_deep()


def _toml_complaint(text: str, complaint: str) -> Fault:
    place = re.search(r"\(at line (\d+), column (\d+)\)$", complaint)
    if place is None:
        return Fault("It ends in the middle of a value: it is cut off, or a quote or a bracket is never closed.")
    line, column = map(int, place.groups())
    written = text.split("\n")[line - 1]
    excerpt, culprit = written.strip()[:60], written[column - 1 : column]
    if not culprit.isascii() and not culprit.isalnum():
        return Fault(
            "Line {line}, column {column} has a special space or quote (U+{code}), as word processors put in. "
            "Type a plain one.",
            line=line,
            column=column,
            code=f"{ord(culprit):04X}",
        )
    if complaint.startswith(("Cannot", "Duplicate")):
        return Fault(
            "Line {line} sets a key a second time. Remove one of the two: {excerpt}", line=line, excerpt=excerpt
        )
    return Fault(
        "It is not valid TOML at line {line}, column {column}. Check the quotes, commas and brackets near: {excerpt}",
        line=line,
        column=column,
        excerpt=excerpt,
    )


def _too_deep() -> Fault:
    return Fault("It is nested more than {limit} levels deep. Check that it is the right file.", limit=DEEPEST)


def _too_many_values(limit: int) -> Fault:
    return Fault("It holds more than {limit} values. Check that it is the right file.", limit=limit)


def _too_many_digits() -> Fault:
    return Fault("It holds a number of more than {limit} digits. Check that it is the right file.", limit=MOST_DIGITS)
