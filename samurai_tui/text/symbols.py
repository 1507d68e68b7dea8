"""Every symbol that the game draws, with its ASCII form. All are one cell wide."""

import unicodedata
from functools import lru_cache
from typing import Final

FOOD: Final = "♣"
BUSHIDO: Final = "†"
CAPITAL: Final = "★"
SHRINE: Final = "π"
CASTLE: Final = "♜"
SIEGE: Final = "!"
ARCHER: Final = "›"
GENERAL: Final = "♦"
SAMURAI: Final = "●"
EMPTY: Final = "·"
HIDDEN: Final = "?"
DESTINY: Final = "▮"
POINTER: Final = "▸"
POINTER_BACK: Final = "◂"
NORTH: Final = "↑"
SOUTH: Final = "↓"
TIMES: Final = "×"
TICK: Final = "✓"
CHANGED: Final = "•"
LEAVING: Final = "→"
FALLEN: Final = "✕"
WAVE: Final = "~"
TIE: Final = "="
HATCH: Final = "╱"
FACE_DOWN: Final = "░"
PAID_USE: Final = "◦"
CARD: Final = "▤"
THREAT: Final = "!"
LIKELY: Final = "→"
ROUGHLY: Final = "~"
DOUBT: Final = "?"
GOAL: Final = "◎"
ONWARD: Final = "»"
BACKWARD: Final = "«"

# By a province's resource, or else its kind.
KINDS: Final = {"food": FOOD, "bushido": BUSHIDO, "capital": CAPITAL, "shrine": SHRINE}
# The pieces that are not drawn as a Samurai.
PIECES: Final = {"archer": ARCHER, "general": GENERAL}
# A slot's neutral action, where there is no room for its name.
NEUTRALS: Final = {
    "food": f"+{FOOD}",
    "bushido": f"+{BUSHIDO}",
    "recruit": f"+{SAMURAI}",
    "move": "+→",
    "strike": f"+{FALLEN}",
}
# A computer's level, where there is no room for its name.
LEVELS: Final = {"random": "?", "novice": "·", "veteran": ":", "master": "∴"}
# By the way across and the way down.
ARROWS: Final = {
    (-1, -1): "↖",
    (0, -1): NORTH,
    (1, -1): "↗",
    (-1, 0): "←",
    (1, 0): "→",
    (-1, 1): "↙",
    (0, 1): SOUTH,
    (1, 1): "↘",
}

_ASCII_FORMS: Final = {
    FOOD: "%",
    BUSHIDO: "^",
    CAPITAL: "*",
    SHRINE: "&",
    CASTLE: "#",
    ARCHER: "}",
    GENERAL: "@",
    SAMURAI: "o",
    EMPTY: ".",
    DESTINY: "#",
    POINTER: ">",
    POINTER_BACK: "<",
    NORTH: "^",
    SOUTH: "v",
    TIMES: "x",
    TICK: "+",
    CHANGED: "'",
    FALLEN: "X",
    CARD: "=",
    PAID_USE: ".",
    GOAL: "$",
}
# Punctuation, line drawing and the glyphs of Textual's own widgets.
_LOOK_ALIKES: Final = {
    "-": "─━╌┄–—−╴╶╸╺",
    "=": "═≈",
    "|": "│┃║╎┆▌▐",
    "/": "╱",
    "\\": "╲",
    "X": "╳",
    "A": "Λ",
    ">": "→▶►»⏎",
    "<": "←◀◄«‹",
    "^": "▲↖↗",
    "v": "▼↙↘",
    "o": "○◯◎◉º°⭘",
    "*": "∴◆◇❖▪■✦",
    "'": "‘’",
    '"': "“”▀",
    ".": "…",
    "_": "▄",
    "#": "█▟▙",
    ":": "░▒▓",
    " ": "\u00a0",
}
_FORMS: Final = {glyph: form for form, glyphs in _LOOK_ALIKES.items() for glyph in glyphs} | _ASCII_FORMS


def price_tag(food: int, bushido: int) -> str:
    return " ".join(f"{amount}{sign}" for amount, sign in ((food, FOOD), (bushido, BUSHIDO)) if amount)


@lru_cache(maxsize=4096)
def _ascii_form(glyph: str) -> str:
    if glyph.isascii():
        return glyph
    if glyph in _FORMS:
        return _FORMS[glyph]
    if "\u2500" <= glyph <= "\u257f":
        return "+"
    if "\u2580" <= glyph <= "\u259f":
        return " "
    if unicodedata.category(glyph) in ("Mn", "Me", "Cf"):
        return ""
    if unicodedata.east_asian_width(glyph) in "WF":
        return "??"
    base = unicodedata.normalize("NFKD", glyph)[0]
    return base if base.isascii() else "?"


def to_ascii(text: str) -> str:
    """The text in ASCII and as wide as it was: symbols take their ASCII forms, and letters lose their accents."""
    return text if text.isascii() else "".join(map(_ascii_form, text))
