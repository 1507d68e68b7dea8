"""The letter that chooses each province or slot on offer."""

from collections.abc import Sequence
from typing import Final

from samurai_tui.game.board import Board
from samurai_tui.ui.board.target import Target

_LETTERS: Final = "agjklnpwxyz"  # those that no action of the table has
JUMP_KEYS: Final = _LETTERS + _LETTERS.upper()


def jump_keys(board: Board, options: Sequence[Target], barred: str = "") -> dict[Target, str]:
    """The southern slots keep their letters for the whole game, and a province gets one from its name if it can.

    `barred` is a letter to leave out. Options beyond the last letter get none.
    """
    places = [option for option in options if option.kind in ("province", "slot")]
    free, keys = [key for key in JUMP_KEYS if key != barred], {}
    for place in places:
        if place.kind == "slot":
            wanted = _LETTERS[board.slot_index[place.id] :][:1]
        else:
            wanted = board.province(place.id).name.lower()
        if key := next((letter for letter in wanted if letter in free), None):
            keys[place] = key
            free.remove(key)
    return keys | dict(zip((place for place in places if place not in keys), free, strict=False))
