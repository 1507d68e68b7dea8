"""The cells that lead from one province to another: sea routes, and the arrows of a march."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Final

from textual.geometry import Region

Cell = tuple[int, int]

# The arms of a line-drawing glyph, as bits.
ARMS: Final = {(0, -1): 1, (0, 1): 2, (-1, 0): 4, (1, 0): 8}
THIN_LINES: Final = "││││─┘┐┤─└┌├─┴┬┼"
HEAVY_LINES: Final = "┃┃┃┃━┛┓┫━┗┏┣━┻┳╋"
DOUBLE_LINES: Final = "║║║║═╝╗╣═╚╔╠═╩╦╬"

_TURN_COST: Final = 1.5
_USED_COST: Final = 12
_TILE_COST: Final = 6


def cells_of(area: Region) -> Iterator[Cell]:
    return ((x, y) for y in area.line_range for x in area.column_range)


def find_link(tiles: Sequence[Region], one: int, other: int, bounds: Region, used: Collection[Cell]) -> list[Cell]:
    """The cheapest way between two tiles, with a cell of each at its ends and at least one between.

    It keeps off other tiles and the `used` cells where it can, and never crosses a name.
    """
    start, goal = tiles[one], tiles[other]
    middle_x, middle_y = ((a + b) / 2 for a, b in zip(start.center, goal.center, strict=True))
    inside = {cell: tile for tile in tiles for cell in cells_of(tile)}
    queue: list[tuple[float, float, list[Cell]]] = [(0, 0, [cell]) for cell in sorted(cells_of(start))]
    seen = set()
    while queue:
        _estimate, cost, path = heappop(queue)
        x, y = path[-1]
        if goal.contains(x, y):
            return path
        heading = (x - path[-2][0], y - path[-2][1]) if len(path) > 1 else None
        if (x, y, heading) in seen:
            continue
        seen.add((x, y, heading))
        for dx, dy in ARMS:
            cell = x + dx, y + dy
            tile = inside.get(cell)
            if tile == goal and heading:
                step = 0.0
            elif not bounds.contains(*cell) or tile in (start, goal) or (tile and cell[1] == tile.y):
                continue
            else:
                off_centre = abs(cell[0] + 0.5 - middle_x) + abs(cell[1] + 0.5 - middle_y)
                step = 1 + off_centre / 50 + _TILE_COST * bool(tile) + _USED_COST * (cell in used)
            step += _TURN_COST * (heading not in (None, (dx, dy)))
            left = max(goal.x - cell[0], cell[0] - goal.right + 1, 0) + max(
                goal.y - cell[1], cell[1] - goal.bottom + 1, 0
            )
            heappush(queue, (cost + step + max(left - 1, 0), cost + step, [*path, cell]))
    return []


def arms_along(path: Sequence[Cell]) -> dict[Cell, int]:
    """For each cell between the ends of a path, the arms of its glyph."""
    arms = dict.fromkeys(path, 0)
    for (x, y), (to_x, to_y) in pairwise(path):
        arms[x, y] |= ARMS[to_x - x, to_y - y]
        arms[to_x, to_y] |= ARMS[x - to_x, y - to_y]
    return {cell: arms[cell] for cell in path[1:-1]}
