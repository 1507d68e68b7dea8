"""What the map is made of at one size, whoever holds it: tiles, routes, and a place for each region's label."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.model.board import Board
from samurai_tui.ui.board.layout import Layout
from samurai_tui.ui.board.map.links import Cell, arms_along, cells_of, find_link
from samurai_tui.ui.board.tiles import land_borders

_FIGURES: Final = 8  # columns for a region's points and Destiny cards
_LONGEST_NAME: Final = 14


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
        self.labels = _place_labels(board, layout, self.routes)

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


def _place_labels(board: Board, layout: Layout, routes: Iterable[Cell]) -> dict[int, Region]:
    """By region: one or two lines near it. A region with no room for a label is left out."""
    labels: dict[int, Region] = {}
    occupied = [*(tile.grow((0, 1, 0, 1)) for tile in layout.tiles), *layout.covered]
    taken, sea = set(routes).union(*map(cells_of, occupied)), layout.map_size.region
    for number, region in enumerate(board.regions):
        own = [layout.tiles[province] for province in region.provinces]
        best = inf
        for cost, spot in sorted(_spots(own, min(cell_len(region.name), _LONGEST_NAME))):
            if cost >= best:
                break
            area = Region(*spot)
            is_free = taken.isdisjoint(cells_of(area)) and sea.contains_region(area)
            if is_free and (total := cost + _crowding(layout, own, area)) < best:
                best, labels[number] = total, area
        if number in labels:
            taken.update(cells_of(labels[number].grow((0, 2, 0, 2))))
    return labels


def _offshore(tiles: Sequence[Region]) -> float:
    """The distance from a tile that clears its coast."""
    return 3 + tiles[0].width / 4


def _spots(own: Sequence[Region], name: int) -> Iterator[tuple[float, tuple[int, int, int, int]]]:
    """Places around a region's tiles, each with a cost that is low off the coast and near the region's middle."""
    (middle_x, middle_y), offshore = Region.from_union(own).center, _offshore(own)
    shapes = (
        (max(name + 6, _FIGURES), 2, 0),
        (max(name + 4, _FIGURES), 2, 1),
        (name + 5 + _FIGURES, 1, 2.5),
        (max(name + 2, _FIGURES - 1), 2, 4),
    )
    for width, height, shape_cost in shapes:
        for tile in own:
            beside = [
                (gap, x, y)
                for gap in (1, 2, 3, 5, 7)
                for x in (tile.right + gap, tile.x - gap - width)
                for y in range(tile.y - 1, tile.bottom)
            ]
            over_or_under = [
                (2 * gap, x, y)
                for gap in range(4)
                for x in (tile.x, tile.right - width)
                for y in (tile.y - gap - height, tile.bottom + gap)
            ]
            for gap, x, y in beside + over_or_under:
                from_middle = abs(x + width / 2 - middle_x) + 2 * abs(y + height / 2 - middle_y)
                yield shape_cost + abs(gap - offshore) + from_middle / 8, (x, y, width, height)


def _crowding(layout: Layout, own: Sequence[Region], area: Region) -> float:
    """The cost of lying close to land, to another region, to a panel or to the frame."""
    near = min(_distance(area, tile) for tile in own)
    foreign = min((_distance(area, tile) for tile in layout.tiles if tile not in own), default=inf)
    around = area.grow((1, 1, 1, 1))
    edges = any(map(around.overlaps, layout.covered)) + (not layout.map_size.region.contains_region(around))
    inland = sum(map(around.overlaps, layout.tiles))
    return max(0, _offshore(own) - near) / 2 + 1.5 * max(0, near + 2 - foreign) + edges + inland * inland


def _distance(one: Region, other: Region) -> int:
    """In columns; a line counts as two."""
    across = max(one.x - other.right, other.x - one.right, 0)
    return across + 2 * max(one.y - other.bottom, other.y - one.bottom, 0)
