"""What the map is made of at one size, whoever holds it: tiles, routes, and a place for each region's label."""

from collections.abc import Iterator
from functools import cached_property
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.board import Board
from samurai_tui.ui.board.layout import Layout
from samurai_tui.ui.board.links import Cell, arms_along, find_link
from samurai_tui.ui.board.tiles import land_borders

_LABEL_FIGURES: Final = 8  # columns for a region's points and Destiny cards
_LONGEST_LABEL: Final = 14


class Geography:
    def __init__(self, board: Board, layout: Layout) -> None:
        self.board = board
        self.tiles = layout.tiles
        self.area = layout.map_size.region
        self.covered = layout.covered
        self.borders = land_borders(board)
        self._crossings: dict[tuple[int, int], Cell] = {}
        self.routes: dict[Cell, int] = {}  # the arms of each cell of a sea route, or of a road between far tiles
        roads = [pair for pair in sorted(self.borders) if pair[0] < pair[1] and not self.touch(*pair)]
        for one, other in [*board.sea_routes, *roads]:
            path = find_link(self.tiles, one, other, self.area, self.routes)
            self._remember(one, other, path)
            for cell, arms in arms_along(path).items():
                self.routes[cell] = self.routes.get(cell, 0) | arms

    def tile(self, province: str) -> Region:
        return self.tiles[self.board.province_index[province]]

    def touch(self, one: int, other: int) -> bool:
        """Whether two tiles lie side by side, with no more than a border between them."""
        upper, lower = sorted((self.tiles[one], self.tiles[other]), key=lambda tile: (tile.y, tile.x))
        if upper.y == lower.y:
            return lower.x - upper.right <= 1
        return 0 <= lower.y - upper.bottom <= 1 and min(upper.right, lower.right) - max(upper.x, lower.x) > 1

    def crossing(self, origin: str, province: str) -> Cell:
        """The cell half way from one province to another."""
        one, other = self.board.province_index[origin], self.board.province_index[province]
        if (one, other) not in self._crossings:
            self._remember(one, other, find_link(self.tiles, one, other, self.area, ()))
        return self._crossings[one, other]

    def _remember(self, one: int, other: int, path: list[Cell]) -> None:
        middle = path[len(path) // 2] if path else (self.tiles[one].right, self.tiles[one].y)
        self._crossings[one, other] = self._crossings[other, one] = middle

    @cached_property
    def labels(self) -> dict[int, Region]:
        """By region: one or two lines of open sea near it, if there are any."""
        labels: dict[int, Region] = {}
        taken = [*self.covered, *(tile.grow((0, 1, 0, 1)) for tile in self.tiles)]
        taken += [Region(x, y, 1, 1) for x, y in self.routes]
        for region in range(len(self.board.regions)):
            free = [a for a in self._spots(region) if self.area.contains_region(a) and not any(map(a.overlaps, taken))]
            if free:
                labels[region] = min(free, key=lambda area: self._awkwardness(region, area))
                taken.append(labels[region].grow((0, 2, 0, 2)))
        return labels

    def _spots(self, region: int) -> Iterator[Region]:
        name = min(cell_len(self.board.regions[region].name), _LONGEST_LABEL) + 2
        for width, height in ((max(name + 2, 8), 2), (max(name, 7), 2), (name + _LABEL_FIGURES + 2, 1)):
            for tile in (self.tiles[province] for province in self.board.regions[region].provinces):
                for gap in (1, 2, 3, 5, 7):
                    for y in range(tile.y - 1, tile.bottom):
                        yield Region(tile.right + gap, y, width, height)
                        yield Region(tile.x - gap - width, y, width, height)
                for gap in (0, 1, 2, 3):
                    for x in (tile.x, tile.right - width):
                        yield Region(x, tile.y - gap - height, width, height)
                        yield Region(x, tile.bottom + gap, width, height)

    def _awkwardness(self, region: int, area: Region) -> float:
        """Low for a label that is off the coast, near its region's middle and far from any other region."""
        own = [self.tiles[province] for province in self.board.regions[region].provinces]
        near = min(_distance(area, tile) for tile in own)
        foreign = min((_distance(area, tile) for tile in self.tiles if tile not in own), default=99)
        (x, y), (middle_x, middle_y) = area.center, Region.from_union(own).center
        from_middle = abs(x - middle_x) + 2 * abs(y - middle_y)
        around = area.grow((1, 1, 1, 1))
        crowded = any(map(around.overlaps, self.covered)) + (not self.area.contains_region(around))
        inland = sum(map(around.overlaps, self.tiles))
        off_coast = abs(near - 3 - own[0].width / 4)
        return (
            off_coast
            + 1.5 * max(0, near + 2 - foreign)
            + from_middle / 8
            + crowded
            + inland**2
            + (area.height == 1) * 2
            - min(area.width, 12) / 3
        )


def _distance(one: Region, other: Region) -> int:
    """In columns; a line counts as two."""
    across = max(one.x - other.right, other.x - one.right, 0)
    return across + 2 * max(one.y - other.bottom, other.y - one.bottom, 0)
