"""Bytes to text, and the comments and stray marks that editors and people leave in a file."""

import json
import re
from typing import Final

from samurai_tui.faults import Fault

_STRING: Final = r'"(?:[^"\\\n]|\\.)*+"?'
_JSON_EXTRAS: Final = rf"(?P<string>{_STRING})|//.*|#.*|/\*(?s:.*?)(?:\*/|\Z)|```.*"
_TRAILING_COMMA: Final = rf"(?P<string>{_STRING})|,(?=\s*+[\]}}])"
_TOML_COMMENT: Final = (
    rf'''(?P<string>"""(?s:[^\\]|\\.)*?(?:"{{3,5}}|\Z)|\'\'\'(?s:.*?)(?:'{{3,5}}|\Z)|{_STRING}|'[^'\n]*'?)|#.*'''
)
# How `decode` keeps a byte that is not UTF-8.
_UNDECODED: Final = "[\udc80-\udcff]"


def decode(content: bytes) -> str:
    """Text with plain line ends. Bytes of another encoding stay in it as surrogates: see `check_decoded`."""
    # JSON's detection needs only a byte-order mark or an ASCII first letter, so it serves TOML too.
    encoding = json.detect_encoding(content[:4])
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason == "truncated data" or (error.reason == "unexpected end of data" and encoding[:5] != "utf-8"):
            raise cut_off() from None
        if encoding[:5] != "utf-8" or b"\0" in content.rstrip(b"\0") or b"\x1a" in content.rstrip(b"\0\x1a"):
            raise Fault("It is not text in UTF-8 or UTF-16. If it is the right file, save it again as UTF-8.") from None
        text = content.decode(encoding, "surrogateescape")
    # Tools that join or pad files leave further marks in front, and NULs or a Ctrl+Z behind.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise Fault("It is empty. Use another copy.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def has_undecoded(text: str) -> bool:
    return not text.isascii() and re.search(_UNDECODED, text) is not None


def check_decoded(text: str) -> None:
    """Names the first line with a byte that is not UTF-8. Which letter it stands for can only be guessed."""
    if found := re.search(_UNDECODED, text):
        if re.fullmatch(f"{_UNDECODED}{{1,3}}", text[found.start() :]):
            raise cut_off()  # in the middle of a letter
        line = text.count("\n", 0, found.start())
        raise Fault(
            "Line {line} has a letter that is not in UTF-8. Save the file again as UTF-8: {excerpt}",
            line=line + 1,
            excerpt=re.sub(_UNDECODED, "?", text[max(0, found.start() - 30) : found.end()].rpartition("\n")[2].strip()),
        )


def plain_json(text: str) -> str:
    """JSON without comments, a code fence or trailing commas. Every line and column stays where it was."""
    return _blanked(_TRAILING_COMMA, _blanked(_JSON_EXTRAS, text))


def without_toml_comments(text: str) -> str:
    return _blanked(_TOML_COMMENT, text)


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: found["string"] or "\n".join(map(_spaces, found[0].split("\n"))), text)


def _spaces(line: str) -> str:
    return " " * len(line)


def cut_off() -> Fault:
    return Fault("It is cut off before its end. Use a whole copy.")
