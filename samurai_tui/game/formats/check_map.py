"""Finds what is probably a mistake in a map, though the game can be played on it."""

from difflib import get_close_matches
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.user_text import folded

# About one wrong letter in six.
_NEARLY_EQUAL: Final = 0.82


def connected_parts(board: Board) -> list[list[int]]:
    """The groups of provinces that armies can walk between, largest first, each in map order."""
    parts: list[list[int]] = []
    unseen = set(range(len(board.provinces)))
    while unseen:
        part = [min(unseen)]
        unseen.remove(part[0])
        for province in part:
            found = unseen.intersection(board.provinces[province].neighbours)
            unseen -= found
            part += found
        parts.append(sorted(part))
    return sorted(parts, key=len, reverse=True)


def unreachable(board: Board) -> list[int]:
    """The provinces that no army can walk to from any capital."""
    capitals = {region.capital for region in board.regions}
    return sorted(province for part in connected_parts(board) if capitals.isdisjoint(part) for province in part)


def similar_islands(rules: Rules) -> list[tuple[str, str]]:
    """Pairs of island names that differ only in case, accents, spacing or a mistyped letter."""
    pairs = []
    earlier: dict[str, str] = {}
    for island in dict.fromkeys(province.island for province in rules.provinces):
        bare = folded(island).replace(" ", "")
        # "island 1" and "island 2" are meant to differ.
        candidates = [other for other in earlier if _digits(other) == _digits(bare)]
        if nearest := get_close_matches(bare, candidates, n=1, cutoff=_NEARLY_EQUAL):
            pairs.append((earlier[nearest[0]], island))
        earlier.setdefault(bare, island)
    return pairs


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))
