import pytest

from samurai_tui.user_text import printable


@pytest.mark.parametrize("text", ["🧑\u200d🍳", "می\u200cخواهم", "\U0001fa77", "שלום\u200f!", "10\u00a0km", "❤\ufe0f"])
def test_joiners_marks_and_new_letters_stay(text):
    assert printable(text) == text


@pytest.mark.parametrize("unsafe", "\0\a\b\x1b\x7f\x9b\u202a\u202d\u202e\u2066\u2069\udce3")
def test_control_and_direction_override_characters_are_dropped(unsafe):
    assert printable(f"a{unsafe}b") == "ab"


def test_lines_are_joined_by_spaces():
    assert printable("a\nb\tc\u2028d\re") == "a b c d e"
