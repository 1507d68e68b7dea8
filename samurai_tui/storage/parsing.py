"""Bytes to plain data, in any Unicode encoding and within limits that keep a refusal quick and small."""

import json
import re
from typing import Any, Final

from samurai_tui.faults import Fault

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


def parse_json(content: bytes, foreign: Fault) -> dict[str, Any]:
    """`foreign` is raised for what is not a JSON object at all."""
    text = _decode(content)
    if not re.match(r"\s*\{", text):
        raise foreign
    _check_count(text, ",[{", MOST_JSON_VALUES)
    _check_count(text, ":", MOST_KEYS)
    try:
        data: dict[str, Any] = json.loads(text, parse_int=_short_number)
    except json.JSONDecodeError as error:
        if text.count("{") > text.count("}") and "}" not in text[error.pos :]:
            raise _cut_off() from None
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


def _short_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS + 1:
        raise _too_many_digits()
    return int(digits)


def parse_toml(content: bytes) -> dict[str, Any]:
    import tomllib  # here, since a save carries its rules as JSON

    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n")
    _check_count(text, ",[{=.\\\n", MOST_TOML_VALUES)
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


def format_of(data: dict[str, Any], known: int) -> int:
    """A file's format number, if this version can read it."""
    found = data.get("format")
    if type(found) is not int or found < 1:
        raise Fault(
            "format should be a whole number, such as {known}, not {found}.", known=known, found=repr(found)[:40]
        )
    if found > known:
        raise NewerFormat(
            Fault(
                "format is {found}, and this version reads only format {known}. Upgrade samurai-tui.",
                found=found,
                known=known,
            )
        )
    return found


class NewerFormat(Fault):
    """The file is not damaged, only ahead of this version."""

    def __init__(self, message: Fault) -> None:
        super().__init__(message.template, **message.values)


def _decode(content: bytes) -> str:
    try:
        # JSON's detection needs only a byte-order mark or an ASCII first letter, so it serves TOML too.
        text = content.decode(json.detect_encoding(content[:4]))
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise _cut_off() from None
        raise Fault("It is not text in UTF-8 or UTF-16. If it is the right file, save it again as UTF-8.") from None
    # Tools that join or pad files leave further marks in front, and NULs or a Ctrl+Z behind.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise Fault("It is empty. Use another copy.")
    return text


def _check_count(text: str, separators: str, limit: int) -> None:
    """Values are counted by what separates them, before a parser spends memory on each."""
    if sum(map(text.count, separators)) > limit:
        raise _too_deep() if text.count("[" * DEEPEST) else _too_many_values(limit)


def _check_shape(data: dict[str, Any]) -> None:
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


def _cut_off() -> Fault:
    return Fault("It is cut off before its end. Use a whole copy.")


def _too_deep() -> Fault:
    return Fault("It is nested more than {limit} levels deep. Check that it is the right file.", limit=DEEPEST)


def _too_many_values(limit: int) -> Fault:
    return Fault("It holds more than {limit} values. Check that it is the right file.", limit=limit)


def _too_many_digits() -> Fault:
    return Fault("It holds a number of more than {limit} digits. Check that it is the right file.", limit=MOST_DIGITS)
