"""A file's bytes as plain data, or a Fault that gives the cause and the line."""

import json
import re
from typing import Any, Final

import rapidjson

from samurai_tui.faults import Fault

Document = dict[str, Any]

DEEPEST: Final = 16
MOST_DIGITS: Final = 64
MOST_VALUES: Final = 400_000
TABLE_WEIGHT: Final = 20  # values, since pydantic may find so many keys missing from an empty one
_BAD_BYTE: Final = re.compile("[\udc80-\udcff]")  # as "surrogateescape" keeps one
# rapidjson knows only // and /* */. The group keeps those, and strings, in which a # starts nothing.
_HASH_COMMENT: Final = re.compile(r"""((?:[^"#/]++|"(?:[^"\\\n]++|\\.)*+"?|/\*[\s\S]*?(?:\*/|\Z)|//.*)++)|#.*""")


class NewerFormat(Fault):
    """The file is not damaged, only ahead of this version."""


def text_of(content: bytes) -> str:
    """Text with plain line ends. A byte that is not UTF-8 stays in it, since in a comment it does no harm."""
    try:
        # JSON's detection needs only a byte-order mark or an ASCII first letter, so it serves TOML too.
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    except UnicodeDecodeError:
        raise Fault("It is cut off, or is not text in UTF-8 or UTF-16. Use a whole copy, saved as UTF-8.") from None
    # Tools that join or pad files leave further marks in front, and NULs or a Ctrl+Z behind.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text.strip():
        raise Fault("It is empty. Use another copy.")
    return re.sub(r"(?m)^[ \t]*```.*", "", text.replace("\r\n", "\n").replace("\r", "\n"))  # a chat's code fence


class _JsonDecoder(rapidjson.Decoder):
    """Notes each key that is given twice with different values. The last one counts."""

    repeated: list[Fault]

    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> Document:
        table = dict(pairs)
        if len(table) < len(pairs):
            keys = (key[:40] for key, value in pairs if table[key] != value)
            self.repeated += (Fault("{key} is given twice. Remove one of the two.", key=key) for key in keys)
        return table


def parse_json(content: bytes, foreign: Fault, repeated: list[Fault] | None = None) -> Document:
    """`foreign` is raised for what is no JSON object.

    A file of the program's own, which is salvaged, passes `repeated` for its keys given twice, and may grow freely.
    """
    text = _HASH_COMMENT.sub(r"\1", text_of(content))
    if repeated is None:
        _check_count(text)
    decoder = _JsonDecoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)
    decoder.repeated = [] if repeated is None else repeated
    source = text.encode(errors="backslashreplace")  # a bad byte becomes an escape that JSON refuses
    try:
        data = decoder(source)
    except rapidjson.JSONDecodeError as error:
        offset = int(re.findall(r"\d+", str(error))[0])
        if "{" not in text or not text.lstrip().startswith(("{", "/")):
            raise foreign from None
        if b"}" not in source[offset:] and text.count("{") > text.count("}"):
            raise _cut_off() from None
        lines = source[:offset].decode(errors="ignore").split("\n")
        raise _mistake("JSON", text, len(lines), len(lines[-1]) + 1) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _too_many_digits() from None
    if not isinstance(data, dict):
        raise foreign
    if decoder.repeated and repeated is None:
        raise decoder.repeated[0]
    return dict(_checked(data, text))


def parse_toml(content: bytes) -> Document:
    import tomllib  # here, since a save carries its rules as JSON

    _check_count(text := text_of(content))
    # tomllib takes time and memory by the square of a dotted key's length.
    if re.search(rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')[ \t]*){{{DEEPEST}}}""", text):
        raise _too_deep()
    try:
        return dict(_checked(tomllib.loads(text), text))
    except tomllib.TOMLDecodeError as error:
        if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", str(error))):
            raise _cut_off() from None
        if str(error).startswith(("Cannot", "Duplicate")):
            raise Fault("Line {line} sets a key a second time. Remove one of the two.", line=place[1]) from None
        raise _mistake("TOML", text, int(place[1]), int(place[2])) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _too_many_digits() from None


def format_of(data: Document, known: int) -> int:
    """A file's format number, if this version can read it."""
    found = data.get("format")
    if type(found) is not int or found < 1:
        raise Fault(
            "format should be a whole number, such as {known}, not {found}.", known=known, found=repr(found)[:40]
        )
    if found > known:
        raise NewerFormat(
            "format is {found}, and this version reads formats up to {known}. Upgrade samurai-tui.",
            found=found,
            known=known,
        )
    return found


def _check_count(text: str) -> None:
    if text.count(",") + text.count("[") + TABLE_WEIGHT * text.count("{") > MOST_VALUES:
        raise Fault("It holds more than {limit} values. Check that it is the right file.", limit=MOST_VALUES)


def _checked(value: Any, text: str, depth: int = 0) -> Any:
    """The value with 12.0 as 12, as some tools write it. `text` is its file, in which to find a bad byte's line."""
    if depth > DEEPEST:
        raise _too_deep()
    if isinstance(value, dict):
        return {key: _checked(each, text, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_checked(each, text, depth + 1) for each in value]
    if isinstance(value, str) and (bad := _BAD_BYTE.search(value)):
        raise _not_utf8(text.count("\n", 0, text.find(value if value in text else bad[0])) + 1)
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        raise _too_many_digits()
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _mistake(syntax: str, text: str, line: int, column: int) -> Fault:
    written = text.split("\n")[line - 1]
    culprit, excerpt = written[column - 1 : column], written[max(0, column - 40) :].strip()[:60]
    if _BAD_BYTE.search(written):
        return _not_utf8(line)
    if not (culprit.isascii() or culprit.isalnum()):
        return Fault(
            "Line {line}, column {column} has a special space or quote (U+{code}), as word processors put in. "
            "Type a plain one.",
            line=line,
            column=column,
            code=f"{ord(culprit):04X}",
        )
    return Fault(
        "It is not valid {syntax} at line {line}, column {column}. "
        "Check the quotes, commas and brackets near: {excerpt}",
        syntax=syntax,
        line=line,
        column=column,
        excerpt=excerpt,
    )


def _not_utf8(line: int) -> Fault:
    return Fault("Line {line} has a letter that is not in UTF-8. Save the file again as UTF-8.", line=line)


def _cut_off() -> Fault:
    return Fault("It is cut off before its end, or a quote or a bracket is never closed. Mend it, or use a whole copy.")


def _too_deep() -> Fault:
    return Fault("It is nested more than {limit} levels deep. Check that it is the right file.", limit=DEEPEST)


def _too_many_digits() -> Fault:
    return Fault("It holds a number of more than {limit} digits. Check that it is the right file.", limit=MOST_DIGITS)
