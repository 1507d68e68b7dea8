"""Shortcuts on keyboards without Latin letters: a key stands for the letter that a US keyboard has in its place."""

import unicodedata
from typing import Final

from textual import events

_US: Final = "qwertyuiop asdfghjkl zxcvbnm"
# What the same keys type. A dot is a key that types punctuation, or more than one letter.
_LAYOUTS: Final = {
    "Russian": "йцукенгшщз фывапролд ячсмить",
    "Ukrainian": "йцукенгшщз фівапролд ячсмить",
    "Belarusian": "йцукенгшўз фывапролд ячсм.ть",
    "Greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "Hebrew": "..קראטוןםפ שדגכעיחלך זסבהנמצ",
    "Arabic": "ضصثقفغعهخح شسيبلاتنم ئءؤر.ىة",
    "Persian": "ضصثقفغعهخح شسیبلاتنم ظطز.ذدپ",
    "Thai": "ๆไำพะัีรนย ฟหกดเ้่าส ผปแอิืท",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
    "Georgian": "ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ",
}
_LATIN: Final = {
    letter: latin for row in _LAYOUTS.values() for letter, latin in zip(row, _US, strict=True) if letter not in ". "
}
# These two layouts have punctuation in the place of Q.
_PUNCTUATION_AT_Q: Final = {"GREEK": "semicolon", "HEBREW": "slash"}
_PUNCTUATION: Final = {"arabic_question_mark": "question_mark", "fullwidth_question_mark": "question_mark"}


class PlacedKey(events.Key):
    """A key from a terminal that also tells its `place`: what the same key types on a US keyboard."""

    def __init__(self, key: str, character: str | None, place: str) -> None:
        super().__init__(key, character)
        self.place = place


class KeyboardLayout:
    """Follows the script that is being typed."""

    def __init__(self) -> None:
        self._script = "LATIN"

    def shortcut(self, event: events.Key) -> str:
        """The key's name as bindings spell it: `ctrl+c` for `ctrl+с`."""
        modifiers, plus, name = event.key.rpartition("+")
        place = event.place if isinstance(event, PlacedKey) else None
        return modifiers + plus + self._latin(name, place)

    def _latin(self, name: str, place: str | None) -> str:
        if len(name) > 1:
            at_q = place == "q" if place else name == _PUNCTUATION_AT_Q.get(self._script)
            return "q" if at_q and name in _PUNCTUATION_AT_Q.values() else _PUNCTUATION.get(name, name)
        if name.isdecimal():
            return str(int(name))
        self._script = unicodedata.name(name, "LATIN").split()[0]
        if self._script == "LATIN":
            return name
        latin = place if place and place.isalpha() else _LATIN.get(name.lower(), name)
        return latin.upper() if name.isupper() else latin
