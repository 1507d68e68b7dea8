"""Where an arrow key leads among the things on offer."""

from collections.abc import Sequence
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.table.inputs import Action, Target

ARROWS: Final[dict[Action, tuple[int, int]]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_BELOW_THE_BOARD: Final = 10**6


def _position(board: Board, target: Target, number: int) -> tuple[int, int]:
    """The row and column at which a target is drawn."""
    if target.kind == "province":
        x, y = board.province(target.id).at
        return y, x
    if target.kind == "slot":
        slot = board.slot(target.id)
        return -slot.region, slot.number
    if target.kind == "region":
        return -board.region_index[target.id], 0
    return _BELOW_THE_BOARD, number


def step_cursor(board: Board, options: Sequence[Target], selected: Target, dx: int, dy: int) -> Target:
    """Up and down visit every row, and left and right all of a row, so nothing is out of reach.

    Options that are not on the map or among the slots make one row below them, in the order given.
    """
    at = {option: _position(board, option, number) for number, option in enumerate(options)}
    rows = sorted({row for row, _column in at.values()})
    row, column = at[selected]
    if len(rows) == 1 or (dx and row == _BELOW_THE_BOARD):
        # The Dojo's rooms are stacked with the first at the bottom.
        upwards = any(option.kind == "room" for option in options)
        reading = sorted(options, key=at.__getitem__)
        return reading[(reading.index(selected) + (dx or (-dy if upwards else dy))) % len(reading)]
    if dx:
        that_way = [o for o in options if (at[o][1] - column) * dx > 0 and at[o][0] != _BELOW_THE_BOARD]
        buttons = [o for o in options if at[o][0] == _BELOW_THE_BOARD and dx > 0]
        nearest = sorted(that_way, key=lambda o: (at[o][0] != row, abs(at[o][1] - column) + 2 * abs(at[o][0] - row)))
        return next(iter(nearest + buttons), selected)
    next_row = rows[(rows.index(row) + dy) % len(rows)]
    # Between two equally near, going up leans east and going down west, as the islands do.
    return min((o for o in options if at[o][0] == next_row), key=lambda o: (abs(at[o][1] - column), at[o][1] * dy))
