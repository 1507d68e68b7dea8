"""The key that chooses each province and slot. It depends on the board alone, so it stays for the whole game."""

from collections.abc import Collection, Sequence
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.table.inputs import Target
from samurai_tui.user_text import folded

LETTERS: Final = "aegjklnpwxyz"  # those that no action of a table, or of a front end, has


def place_keys(board: Board) -> dict[Target, str]:
    """Provinces that one order can reach have different letters, and so have the slots.

    Where there are more slots than letters, a slot's key is its region's letter and then its number.
    """
    reaches = [{*r.provinces}.union(*(board.provinces[p].neighbours for p in r.provinces)) for r in board.regions]
    # A sail reaches the regions on either side, and on a large map that is more provinces than there are letters.
    seas = [[p for near in board.regions[max(r - 1, 0) : r + 2] for p in near.provinces] for r in range(len(reaches))]
    provinces = _letters([province.name for province in board.provinces], reaches, seas)
    regions = _letters([region.name for region in board.regions], [range(len(board.regions))])
    slots = LETTERS if len(board.slots) <= len(LETTERS) else [f"{regions[s.region]}{s.number}" for s in board.slots]
    keys = {Target("slot", slot.id): key for slot, key in zip(board.slots, slots, strict=False)}
    return keys | {
        Target("province", province.id): provinces[number] for number, province in enumerate(board.provinces)
    }


def _letters(names: Sequence[str], *groupings: Sequence[Collection[int]]) -> dict[int, str]:
    """A letter for each name, from the name if it can be. It is shared least within the first grouping's groups."""
    letters: dict[int, str] = {}
    for number, name in sorted(enumerate(map(folded, names)), key=lambda pair: pair[1][:1] not in LETTERS):
        taken = [[letters.get(n) for group in groups if number in group for n in group] for groups in groupings]
        shared = {letter: [each.count(letter) for each in taken] for letter in name + LETTERS if letter in LETTERS}
        letters[number] = min(shared, key=shared.__getitem__)
    return letters
