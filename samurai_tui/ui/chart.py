"""Where a board's provinces go on a screen of a given size. Any rules file draws from its `at` positions."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region, Size

from samurai_tui.game.board import Board

_NARROWEST_HALF: Final = 5
_WIDEST_HALF: Final = 9
_MOST_LINES: Final = 4


@dataclass(frozen=True, eq=False)
class Chart:
    """`tiles` holds each province's space for text, without its borders. A `size` beyond the room scrolls."""

    board: Board
    size: Size
    tiles: tuple[Region, ...]

    def is_sea(self, area: Region) -> bool:
        inside = self.size.region.contains_region(area)
        return inside and not any(area.overlaps(tile.grow((0, 1, 0, 1))) for tile in self.tiles)


@lru_cache(maxsize=1)
def make_chart(board: Board, room: Size, inset: Size) -> Chart:
    """The largest chart that leaves `inset` free at the top left; failing that, the largest that fits."""
    corner = Region(0, 0, *inset)
    for left in range(0, min(inset.width + 4, room.width), 2):
        chart = _fit(board, room, left)
        if chart.size.width > room.width:
            break
        if chart.is_sea(corner):
            return chart
    return _fit(board, room, 0)


def _fit(board: Board, room: Size, left: int) -> Chart:
    west = min(province.at[0] for province in board.provinces)
    halves = max(province.at[0] for province in board.provinces) + 2 - west
    longest_name = max(cell_len(province.name) for province in board.provinces)
    narrowest = max(_NARROWEST_HALF, min((longest_name + 2) / 2, 7))
    half = max(narrowest, min((room.width - left - 10) / halves, _WIDEST_HALF))
    width = max(room.width, left + round(halves * half))
    left += (width - left - round(halves * half)) // 2
    tops, lines, height = _rows(board, room.height)
    tiles = []
    for province in board.provinces:
        x, y = province.at
        # The outermost tiles give up a column, so that there is sea between the land and the frame.
        start = max(left + round((x - west) * half) + 1, 2)
        end = min(left + round((x + 2 - west) * half), width - 1)
        tiles.append(Region(start, tops[y], end - start, lines))
    return Chart(board, Size(width, height), tuple(tiles))


def _rows(board: Board, room: int) -> tuple[dict[int, int], int, int]:
    """The top of each row, the lines in a tile, and the whole height. Row 0 of the room is the title's."""
    ys = [province.at[1] for province in board.provinces]
    rows = range(min(ys), max(ys) + 1)
    lines = min((room - 1) // len(rows) - 1, _MOST_LINES)
    if lines >= 2:
        gaps = [1] * len(rows)
    else:
        # No room for a border under every row: spend what there is on the straits between islands.
        lines = 2
        islands = {province.at: province.island for province in board.provinces}
        straits = {
            y
            for (x, y), island in islands.items()
            if any(islands.get((x + dx, y + 1), island) != island for dx in (-1, 0, 1))
        }
        gaps = [int(y in straits or y == rows[-1]) for y in rows]
        if 1 + 2 * len(rows) > room:
            gaps = [1] * len(rows)
        elif 1 + 2 * len(rows) + sum(gaps) > room:
            gaps = [0] * len(rows)
    needed = 1 + lines * len(rows) + sum(gaps)
    spare = max(0, room - needed)
    # A cramped chart keeps its spare lines at the top, where the slots lie.
    first = 1 + ((spare + 1) // 2 if any(gaps) else spare)
    tops = accumulate((lines + gap for gap in gaps[:-1]), initial=first)
    return dict(zip(rows, tops, strict=True)), lines, max(room, needed)
