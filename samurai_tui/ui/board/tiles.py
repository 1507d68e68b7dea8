"""The box of text that each province gets. Any rules file is laid out from its `at` positions."""

from collections import defaultdict
from itertools import pairwise
from typing import Final, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.model.board import Board, Province

_NARROWEST_TILE: Final = 8
_LONGEST_NAME: Final = 12
_ROOMY_HALF: Final = 6


class Spacing(NamedTuple):
    """The lines in a tile, and those left under it for a border and for a strait."""

    lines: int
    border: int
    strait: int


def land_borders(board: Board) -> frozenset[tuple[int, int]]:
    """Every pair of provinces that is adjacent by land, both ways round."""
    return frozenset(pair for one, other in board.land_borders for pair in ((one, other), (other, one)))


def grid_width(board: Board) -> int:
    """In half-tiles."""
    columns = [province.at[0] for province in board.provinces]
    return max(columns) + 2 - min(columns)


def narrowest_half(board: Board) -> float:
    """The fewest columns for half a tile at which the names fit."""
    return max(_NARROWEST_TILE + 1.5, *(_needed_width(p) + (p.kind != "capital") for p in board.provinces)) / 2


def place_tiles(board: Board, half: float, spacing: Spacing) -> list[Region]:
    """By province, from the origin. `half` is the columns for half a tile; one column of each tile is its border."""
    columns, tops = _columns(board, half), _tops(board, spacing)
    west = min(start for start, _end in columns)
    return [
        Region(start - west, top, end - start, spacing.lines) for (start, end), top in zip(columns, tops, strict=True)
    ]


def keeps_borders(board: Board, spacing: Spacing) -> bool:
    """False if a strait pushes a row down so far that it no longer touches its neighbours in the row above."""
    tops, provinces = _tops(board, spacing), board.provinces
    above = ((one, other) for one, other in land_borders(board) if provinces[one].at[1] + 1 == provinces[other].at[1])
    near = ((one, other) for one, other in above if abs(provinces[one].at[0] - provinces[other].at[0]) < 2)
    return all(tops[lower] - tops[upper] <= spacing.lines + 1 for upper, lower in near)


def _needed_width(province: Province) -> int:
    return max(_NARROWEST_TILE, min(cell_len(province.name), _LONGEST_NAME) + 1)


def _columns(board: Board, half: float) -> list[list[int]]:
    """Every house meets in a capital, so it takes a column more on each side where its neighbour can spare one."""
    west = min(province.at[0] for province in board.provinces)
    spans = [[int((p.at[0] - west) * half + 0.5) + 1, int((p.at[0] + 2 - west) * half + 0.5)] for p in board.provinces]
    at = {province.at: number for number, province in enumerate(board.provinces)}
    for region in board.regions:
        x, y = board.provinces[region.capital].at
        for side, way in enumerate((-1, 1)):
            beside = at.get((x + 2 * way, y))
            if beside is not None:
                if spans[beside][1] - spans[beside][0] <= _needed_width(board.provinces[beside]):
                    continue
                spans[beside][1 - side] += way
            spans[region.capital][side] += way
    if half > _ROOMY_HALF:
        # Where a strait runs between two tiles of a row, it gets more than a border's one column.
        borders = land_borders(board)
        for (x, y), number in at.items():
            if (east := at.get((x + 2, y))) is not None and (number, east) not in borders:
                spans[number][1] -= 1
                spans[east][0] += 1
    return spans


def _tops(board: Board, spacing: Spacing) -> list[int]:
    """A row of tiles joined by land sits as high as it can, so that a strait costs lines only where it is."""
    provinces, borders = board.provinces, land_borders(board)
    rows: dict[int, list[int]] = defaultdict(list)
    for number in sorted(range(len(provinces)), key=lambda number: provinces[number].at):
        rows[provinces[number].at[1]].append(number)
    tops: dict[int, int] = {}

    def gap(upper: int, lower: int) -> int:
        # Where lines are short, a sea route's own sign is enough to part its two ends.
        cramped_route = spacing.lines < 3 and not spacing.border and lower in provinces[upper].neighbours
        return spacing.border if (upper, lower) in borders or cramped_route else spacing.strait

    level = 0
    for y in range(min(rows), max(rows) + 1):
        runs = [rows[y][:1]] if rows[y] else []
        for left, right in pairwise(rows[y]):
            if (left, right) not in borders:
                runs.append([])
            runs[-1].append(right)
        for run in runs:
            below = [
                tops[upper] + spacing.lines + gap(upper, lower)
                for lower in run
                for upper in rows[y - 1]
                if abs(provinces[upper].at[0] - provinces[lower].at[0]) < 2
            ]
            tops |= dict.fromkeys(run, max([level, *below]))
        level = min((tops[number] for number in rows[y]), default=level) + spacing.lines + spacing.border
    return [tops[number] for number in range(len(provinces))]
