"""The key that chooses each province and slot. It depends on the board alone, so it stays for the whole game."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.table.inputs import Target
from samurai_tui.words import folded

LETTERS: Final = "agjklnpwxyz"  # those that no action of a table, or of a front end, has


@lru_cache(maxsize=8)
def place_keys(board: Board) -> dict[Target, str]:
    """A slot's key is its region's letter and its number. Provinces that one order can reach have different letters."""
    reaches = [{*r.provinces}.union(*(board.provinces[p].neighbours for p in r.provinces)) for r in board.regions]
    provinces = _letters([province.name for province in board.provinces], reaches)
    regions = _letters([region.name for region in board.regions], [range(len(board.regions))])
    keys = {Target("slot", slot.id): f"{regions[slot.region]}{slot.number}" for slot in board.slots}
    return keys | {
        Target("province", province.id): provinces[number] for number, province in enumerate(board.provinces)
    }


def _letters(names: Sequence[str], groups: Iterable[Collection[int]]) -> dict[int, str]:
    """A letter for each name, from the name if it can be, and shared as little as it can be within a group."""
    letters: dict[int, str] = {}
    for number, name in sorted(enumerate(map(folded, names)), key=lambda pair: pair[1][:1] not in LETTERS):
        taken = [letters.get(other) for group in groups if number in group for other in group]
        letters[number] = min((letter for letter in name + LETTERS if letter in LETTERS), key=taken.count)
    return letters
