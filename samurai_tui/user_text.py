"""Text that a person typed or pasted, made safe to show or easy to match. Every layer may use it."""

import re
import unicodedata
from typing import Final

_BREAKS: Final = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]")
# Control characters, those that override the direction of text, and bytes that were no character at all.
_UNSAFE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, without the characters that would steer a terminal.

    `str.isprintable` would also refuse the joiners of emoji and of Persian, and any letter newer than this Python.
    """
    return _UNSAFE.sub("", _BREAKS.sub(" ", text))


def folded(text: str) -> str:
    """The words in lower case, without accents or punctuation: " São-Paulo! " gives "sao paulo"."""
    letters = (
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= letter <= "\u036f"
    )
    return " ".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters).split())
