"""A rules file's map in plain characters, for `samurai rules check`."""

from typing import Final

from rich.cells import cell_len, set_cell_size

from samurai_tui.game.model.geography import land_borders
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.text.language import _
from samurai_tui.user_text import printable

_MARKS: Final = {"capital": "*", "shrine": "^", "resource": "", "plain": "."}
_COAST: Final = "~"
_ROWS: Final = 3  # of a tile: its northern side, its name and its region
_NARROWEST, _WIDEST = 3, 7  # columns of half a tile


def chart(rules: Rules, columns: int) -> list[str]:
    """The tiles as a brick wall, with a legend. A wide map takes more than `columns` rather than lose its names."""
    provinces = rules.provinces
    west, north = (min(province.at[axis] for province in provinces) for axis in (0, 1))
    halves = max(province.at[0] for province in provinces) - west + 2
    longest = max(cell_len(province.name) for province in provinces)
    half = max(_NARROWEST, min((columns - 1) // halves, longest // 2 + 2, _WIDEST))
    owners = {(province.at[0] + x, province.at[1]): province.id for province in provinces for x in (0, 1)}
    by_land = set(map(frozenset, land_borders(rules)))
    rows: dict[int, dict[int, str]] = {}

    for region in rules.regions:
        for province in region.provinces:
            x, y = province.at
            left, top = (x - west) * half, (y - north) * _ROWS
            sides = (
                *((top, left + n * half, (x + n, y - 1), "-" * (half + 1)) for n in (0, 1)),
                *((top + _ROWS, left + n * half, (x + n, y + 1), "-" * (half + 1)) for n in (0, 1)),
                *((top + n, left, (x - 1, y), "|") for n in (1, 2)),
                *((top + n, left + 2 * half, (x + 2, y), "|") for n in (1, 2)),
            )
            for row, column, beyond, line in sides:
                drawn = line if {province.id, owners.get(beyond)} in by_land else _COAST * len(line)
                rows.setdefault(row, {}).update(enumerate(drawn, column))
            for row, text in enumerate((province.name, _MARKS[province.kind] + region.id), top + 1):
                rows[row].update(dict.fromkeys(range(left + 1, left + 2 * half), ""))
                rows[row][left + 1] = _centred(printable(text), 2 * half - 1)

    lines = ("".join(row.get(x, " ") for x in range(max(row) + 1)) for _y, row in sorted(rows.items()))
    return [*lines, _("- | land border   ~ coast or no border   * capital   ^ shrine   . plain")]


def _centred(text: str, width: int) -> str:
    return set_cell_size(" " * ((width - cell_len(text)) // 2) + text, width)
