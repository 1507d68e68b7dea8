"""Turns what a terminal sends into Textual's events.

Textual's parser types out, as keys, any sequence that it does not know or that arrives in pieces. So the input is cut
into whole sequences here, by their grammar, and the parser is only asked what each one means.
"""

import re
import sys
from collections.abc import Iterator
from typing import Final

from textual import events
from textual.message import Message

from samurai_tui.ui.terminal.layouts import PlacedKey
from samurai_tui.ui.terminal.private import XTermParser

_ESC: Final = "\x1b"
_CTRL_C: Final = "\x03"
_PASTE_START: Final = "\x1b[200~"
_PASTE_END: Final = "\x1b[201~"
_LONGEST_SEQUENCE: Final = 32  # beyond this, Textual's parser types it out
_SEQUENCE_PATIENCE: Final = 2.0  # seconds for the rest of a sequence that has begun

_AFTER_ESC: Final = r"""
    \[M[^\x03]{3}                       # an old mouse report
  | \[\[[A-E] | \[\d+\$                 # keys of the Linux console and of rxvt
  | \[(?![M\[])[0-?-]*[ -/]*[@-~]       # a control sequence
  | O[0-9;]*[@-~]                       # arrows and the keypad
  | [\]P_][ -~]*(?:\x07|\x1b\\)       # a string, such as an answer to another program's question
"""
_WHOLE: Final = re.compile(rf"\x1b(?:{_AFTER_ESC})", re.VERBOSE)
_BEGUN: Final = re.compile(r"\x1b(?:\[M[^\x03]{0,2}|\[\[|\[[0-?-]*[ -/]*|O[0-9;]*|[\]P_][ -~]*(?:\x1b\Z)?)")
_LATE_REST: Final = re.compile(r"[\[\]][0-?]|[\[O][A-Z]|\[\Z")
_MOUSE_OR_SIZE: Final = re.compile(r"\x1b\[(?:<\d+;-?\d+;-?\d+[Mm]|48(?:;[1-9]\d*){4}t)")
# https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_KEY_REPORT: Final = re.compile(
    r"\x1b\[(?P<code>\d+)(?::\d*(?::(?P<place>\d+))?)?(?:;(?P<modifiers>\d*)(?::(?P<kind>\d))?(?:;(?P<text>[\d:]*))?)?"
    r"(?P<final>[u~A-FHPQS])"
)
_XTERM_KEY_REPORT: Final = re.compile(r"\x1b\[27;(?P<modifiers>\d+);(?P<code>\d+)~")
_FUNCTION_KEY: Final = re.compile(r"(?:[1-8]|1[1-57-9]|2[0134])~|1[A-FHPQS]")  # Textual takes others for characters
# Textual's parser would take these for a key, or for a window without a size.
_MISLEADING: Final = re.compile(r"\x1b\[(?:[\d;]*[u~]|[\d;]+[A-FHP-S]|48;(?:\d+;)?0;[\d;]*t)")
_RELEASED: Final = "3"
_CAPS_AND_NUM_LOCK: Final = 0b1100_0000


class InputReader:
    """`escape_delay` is how long a lone ESC waits, in seconds, to see whether it is the start of a sequence."""

    def __init__(self, escape_delay: float) -> None:
        self._escape_delay = escape_delay
        self._pending = ""
        self._last_arrival = 0.0
        self._escape_given_up = False
        self._mouse_parser = XTermParser()  # it remembers the window's size in pixels

    @property
    def deadline(self) -> float | None:
        """When `expire` is due, if part of a sequence is waiting."""
        if not self._pending:
            return None
        return self._last_arrival + (self._escape_delay if self._pending == _ESC else _SEQUENCE_PATIENCE)

    def feed(self, text: str, now: float) -> Iterator[Message]:
        if self._escape_given_up and now - self._last_arrival < _SEQUENCE_PATIENCE and _LATE_REST.match(text):
            # That ESC was the start of this sequence after all. The link is slow, so wait longer from now on.
            self._escape_delay = min(_SEQUENCE_PATIENCE, 1.5 * (now - self._last_arrival))
            text = _ESC + text
        elif self._pending == _ESC and text[0] not in "[O]P_":
            self._pending = ""  # Alt and a key would have come together
            yield events.Key("escape", _ESC)
        self._pending += text
        self._last_arrival, self._escape_given_up = now, False
        while self._pending and (length := _first_length(self._pending)):
            first, self._pending = self._pending[:length], self._pending[length:]
            yield from self._events(first)

    def expire(self, now: float) -> Iterator[Message]:
        """Stops waiting for the rest of a sequence, if it is time to."""
        if self.deadline is not None and now >= self.deadline:
            waiting, self._pending = self._pending, ""
            self._escape_given_up = waiting == _ESC
            yield from self._events(waiting)

    def _events(self, sequence: str) -> Iterator[Message]:
        if sequence == _ESC:
            yield events.Key("escape", _ESC)
        elif sequence.startswith(_PASTE_START):
            yield events.Paste(sequence.removeprefix(_PASTE_START).removesuffix(_PASTE_END).replace("\0", ""))
        elif report := _XTERM_KEY_REPORT.fullmatch(sequence):
            yield from self._events(f"\x1b[{report['code']};{report['modifiers']}u")
        elif report := _KEY_REPORT.fullmatch(sequence):
            yield from _reported_keys(report)
        elif _MOUSE_OR_SIZE.fullmatch(sequence) and len(sequence) <= _LONGEST_SEQUENCE:
            yield from self._mouse_parser.feed(sequence)
        else:
            yield from _parsed(sequence)


def _first_length(text: str) -> int:
    """The length of the first key or sequence, or 0 if more of it is to come."""
    if text[0] != _ESC:
        return 1
    if text.startswith(_PASTE_START):
        end = text.find(_PASTE_END)
        return end + len(_PASTE_END) if end >= 0 else max(0, text.find(_CTRL_C))
    if whole := _WHOLE.match(text):
        return whole.end()
    if begun := _BEGUN.match(text):
        return 0 if begun.end() == len(text) else begun.end()
    if text == _ESC:
        return 0
    return 2 if text[1].isprintable() else 1  # Alt and a key; or Esc, and then Enter or an arrow


def _parsed(sequence: str) -> list[Message]:
    """Nothing for an unknown sequence, for whose end a new parser is left waiting."""
    malformed = len(sequence) > _LONGEST_SEQUENCE or _ESC in sequence[1:] or (len(sequence) > 1 and ":" in sequence)
    if malformed or _MISLEADING.fullmatch(sequence):
        return []
    return list(XTermParser().feed(sequence))


def _reported_keys(report: re.Match[str]) -> Iterator[Message]:
    """A key in kitty's protocol. Textual's parser knows only the plainest form, so it is given that."""
    code, final = report["code"], report["final"]
    typed = [number for number in (report["text"] or "").split(":") if number]
    numbers = [code, report["place"] or "0", report["modifiers"] or "0", *typed]
    if report["kind"] == _RELEASED or any(len(number) > 7 or int(number) > sys.maxunicode for number in numbers):
        return
    modifiers = max(0, int(report["modifiers"] or 1) - 1) & ~_CAPS_AND_NUM_LOCK
    if final != "u" and not _FUNCTION_KEY.fullmatch(code + final):
        return
    for text in typed or [""]:
        for key in XTermParser().feed(f"\x1b[{code};{modifiers + 1 if modifiers else ''};{text}{final}"):
            assert isinstance(key, events.Key)
            yield PlacedKey(key.key, key.character, chr(int(report["place"]))) if report["place"] else key
