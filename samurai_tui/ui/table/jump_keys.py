"""The letter that chooses each province or slot on offer."""

from collections.abc import Sequence
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.ui.board.target import Target

_LETTERS: Final = "agjklnpwxyz"  # those that no action of the table has
JUMP_KEYS: Final = _LETTERS + _LETTERS.upper()


def jump_keys(board: Board, options: Sequence[Target], barred: str = "") -> dict[Target, str]:
    """A place has its usual letter if that is free, and else any other.

    `barred` is a letter to leave out. Options beyond the last letter get none.
    """
    places, usual = [option for option in options if option.kind in ("province", "slot")], _usual_letters(board)
    free, keys = [key for key in JUMP_KEYS if key != barred], {}
    for place in places:
        if (key := usual.get(place)) and key in free:
            keys[place] = key
            free.remove(key)
    return keys | dict(zip((place for place in places if place not in keys), free, strict=False))


def _usual_letters(board: Board) -> dict[Target, str]:
    """The southern slots take the letters in turn. A province takes one from its name if it can.

    Provinces that one order can reach get different ones.
    """
    letters: dict[int, str] = {}
    reaches = [{*r.provinces}.union(*(board.provinces[p].neighbours for p in r.provinces)) for r in board.regions]
    initials_first = sorted(enumerate(board.provinces), key=lambda pair: pair[1].name[0].lower() not in _LETTERS)
    for number, province in initials_first:
        taken = {letters.get(other) for reach in reaches if number in reach for other in reach}
        wanted = (letter for letter in province.name.lower() + _LETTERS if letter in _LETTERS)
        letters[number] = next((letter for letter in wanted if letter not in taken), "")
    slots = {Target("slot", slot.id): letter for slot, letter in zip(board.slots, _LETTERS, strict=False)}
    return slots | {Target("province", board.provinces[number].id): letter for number, letter in letters.items()}
