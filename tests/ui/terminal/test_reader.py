"""What a terminal sends, in whole or in pieces, and the events that it must become."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from samurai_tui.ui.terminal.layouts import KeyboardLayout
from samurai_tui.ui.terminal.reader import InputReader

DELAY = 0.2
KNOWN = {
    "\x1b[D": "left",
    "\x1bOA": "up",
    "\x1b[1;5C": "ctrl+right",
    "\x1b[Z": "shift+tab",
    "\x1b[3~": "delete",
    "\x1b[6~": "pagedown",
    "\x1b[15~": "f5",
    "\x1bOP": "f1",
    "\x1b[[A": "f1",
    "\x1b[13u": "enter",
    "\x1b[27u": "escape",
    "\x1b[13;129u": "enter",  # with Num Lock on
    "\x1b[1;129D": "left",
    "\x1b[57414u": "enter",  # on the keypad
    "\x1b[97;;97u": "a",
    "\x1b[97:65;2;65u": "A",
    "\x1b[47:63;2;63u": "question_mark",
    "\x1b[97;1:2;97u": "a",  # repeated
    "\x1b[99;5u": "ctrl+c",
    "\x1b[27;5;99~": "ctrl+c",
    "\x1b[<0;12;3M": "MouseDown",
    "\x1b[<64;12;3M": "MouseScrollUp",
    "\x1b[48;30;100;600;1000t": "Resize",
    "\x1b[I": "AppFocus",
    "\x1b[200~u\x1b[Dq\r\x1b[201~": "Paste",
}
UNKNOWN = [
    "\x1b[97;1:3u",  # released
    "\x1b[99999999999u",
    "\x1b[97;;1114112u",
    "\x1b[;;;;u",
    "\x1b[117~",
    "\x1b[113;1R",
    "\x1b[201~",
    "\x1b[?62;4;22c",
    "\x1b[>1;4000;29c",
    "\x1b[?25u",
    "\x1b[0n",
    "\x1b[8;24;80t",
    "\x1b[48;0;0;0;0t",
    "\x1b[M qu",
    "\x1b[32;12;3M",
    "\x1b[" + "1;" * 40 + "x",
    "\x1b]11;rgb:1e1e/1e1e/2e2e\x07",
    "\x1b]10;rgb:ffff/ffff/ffff\x1b\\",
    "\x1bP>|XTerm(390)\x1b\\",
    "\x1b_Gi=1;OK\x1b\\",
]


def read(*pieces, gap=0.0):
    """The names of the events, when the pieces come `gap` seconds apart and then nothing does."""
    reader, found = InputReader(DELAY), []
    for number, piece in enumerate(pieces):
        found += reader.expire(number * gap)
        found += reader.feed(piece, number * gap)
    found += reader.expire(1e6)
    kept = [event for event in found if not isinstance(event, events.CursorPosition)]
    return [event.key if isinstance(event, events.Key) else type(event).__name__ for event in kept]


@pytest.mark.parametrize(("sequence", "name"), KNOWN.items(), ids=ascii)
def test_a_sequence_is_one_event_wherever_a_slow_link_cuts_it(sequence, name):
    assert read(f"1{sequence}2") == ["1", name, "2"]
    assert read(*sequence, gap=0.15) == [name]
    for cut in range(2, len(sequence)):
        assert read(sequence[:cut], sequence[cut:], gap=1.5) == [name]


@pytest.mark.parametrize("sequence", UNKNOWN, ids=ascii)
def test_an_unknown_report_is_ignored_whole(sequence):
    assert read(f"1{sequence}2") == ["1", "2"]
    assert read(*sequence, "2", gap=0.15) == ["2"]


def test_the_late_rest_of_a_sequence_is_not_typed_and_later_ones_are_waited_for():
    assert read("\x1b", "[D", "\x1b", "[<0;1;1M", "\x1b", "OA", gap=0.9) == ["escape", "left", "MouseDown", "up"]


@pytest.mark.parametrize(
    ("pieces", "names"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b", "q"], ["escape", "q"]),
        (["\x1b\x1b\r"], ["escape", "escape", "enter"]),
        (["\x1b\x1b[D"], ["escape", "left"]),
        (["\x1bu1"], ["1"]),  # Alt+U is not undo
        (["[D"], ["left_square_bracket", "D"]),
    ],
    ids=ascii,
)
def test_escape_is_still_a_key(pieces, names):
    assert read(*pieces, gap=0.05) == names


@pytest.mark.parametrize(
    "begun", ["\x1b", "\x1b[", "\x1b[1;", "\x1b[M", "\x1bO", "\x1b]11;", "\x1b[200~text"], ids=ascii
)
def test_ctrl_c_ends_any_sequence(begun):
    assert read(begun, "\x03")[-1] == "ctrl+c"


@given(st.lists(st.text("\x1b[O]P;:<?0123456789uM~$Rtq\\\x07", min_size=1, max_size=12), max_size=8))
def test_after_any_input_and_a_pause_a_key_is_read(pieces):
    reader = InputReader(DELAY)
    for piece in pieces:
        list(reader.feed(piece, 0))
    list(reader.expire(10))
    assert [event.key for event in reader.feed("x", 20)] == ["x"]


@pytest.mark.parametrize(
    ("typed", "shortcuts"),
    [
        ("йшгр", "q i u h"),
        ("ЙШ", "Q I"),
        ("іы", "s s"),
        ("θη;", "u h q"),
        ("וי/", "u h q"),
        ("ضعا؟١", "q u h question_mark 1"),
        ("ㅂ", "q"),
        ("a;/çé", "a semicolon slash ç é"),
        ("\x1b[1089;5u\x1b[968;5u\x1b[1489;5u\x1b[1572;5u", "ctrl+c ctrl+c ctrl+c ctrl+c"),
        ("\x1b[1103::113;;1103u\x1b[1409::99;5u", "q ctrl+c"),  # Bulgarian and Armenian, by the key's place
        ("\x1b[59::113;;59u\x1b[39::113;;39u", "q apostrophe"),  # Greek; Dvorak
        ("\x1b[97::113;;97u", "a"),  # French
    ],
    ids=ascii,
)
def test_a_shortcut_is_the_latin_letter_in_the_same_place(typed, shortcuts):
    layout = KeyboardLayout()
    assert [layout.shortcut(key) for key in InputReader(DELAY).feed(typed, 0)] == shortcuts.split()
