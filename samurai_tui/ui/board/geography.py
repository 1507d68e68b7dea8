"""What the map is made of at one size, whoever holds it: tiles, routes, and a place for each region's label."""

from textual.geometry import Region

from samurai_tui.game.model.board import Board
from samurai_tui.ui.board.label_places import place_labels
from samurai_tui.ui.board.layout import Layout
from samurai_tui.ui.board.links import Cell, arms_along, find_link
from samurai_tui.ui.board.tiles import land_borders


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
        self.labels = place_labels(board, layout, self.routes)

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
