"""Where the map and each panel go, for a board and a size. The panels lie in the map's open sea where it has any."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from textual.geometry import NULL_REGION, Offset, Region, Size

from samurai_tui.game.model.board import Board
from samurai_tui.ui.board.tiles import Spacing, grid_width, keeps_borders, narrowest_half, place_tiles

REGION_HEAD: Final = 8  # columns before a region's slots
NARROWEST_SLOT: Final = 10
NARROWEST_SCORES: Final = 15
POPUP_HEIGHT: Final = 8  # lines for what opens over the slots
PAGODA_HEIGHT: Final = 12  # lines for the Dojo with a roof on each floor, and its notes
DOJO_HEIGHTS: Final = range(PAGODA_HEIGHT, 4, -1)

_SIDE_FROM: Final = 114  # columns at which scores, influence and chronicle get a column of their own
_FIGURES_FROM: Final = 6.5  # columns for half a tile
# From the roomiest, each with the lines of sea that it wants above and below the land.
_SPACINGS: Final = {
    Spacing(4, 1, 2): 4,
    Spacing(4, 1, 1): 2,
    Spacing(4, 0, 2): 3,
    Spacing(4, 0, 1): 0,
    Spacing(3, 1, 1): 2,
    Spacing(3, 0, 1): 2,
    Spacing(2, 1, 2): 4,
    Spacing(2, 1, 1): 2,
    Spacing(2, 0, 1): 0,
    Spacing(2, 0, 0): 0,
}


@dataclass(frozen=True)
class Layout:
    """An empty region is a panel that has no room. `tiles` lie in a map of `map_size`, which scrolls if it must."""

    map: Region
    map_size: Size
    tiles: tuple[Region, ...]
    slots: Region
    hand: Region
    scores: Region = NULL_REGION
    forecast: Region = NULL_REGION  # with no room of its own, it takes the hand's last line
    influence: Region = NULL_REGION
    dojo: Region = NULL_REGION
    chronicle: Region = NULL_REGION

    @property
    def covered(self) -> tuple[Region, ...]:
        """The parts of the map that lie under a panel."""
        return tuple(area for area in (self.slots, self.hand, self.scores, self.forecast) if area.overlaps(self.map))


def lay_out(board: Board, size: Size) -> Layout:
    side = 0 if size.width < _SIDE_FROM else min(33 + (size.width - _SIDE_FROM) // 7, 46)
    sea = Region(0, 0, size.width - side, size.height)
    roomy = _least_slots(board)
    blocks = dict.fromkeys([roomy, Region(0, 0, roomy.width, 1 + 2 * len(board.regions))])
    layouts = (_around(board, sea, tiles, least, not side) for least in blocks for tiles in _maps(board, sea.size))
    layout = next(filter(None, layouts), None) or _beside(board, sea, with_scores=not side)
    return _with_side(board, layout, Region(sea.right + 1, 0, side - 2, size.height)) if side else layout


def _least_slots(board: Board) -> Region:
    """The title and the slots. The Destiny hand and the curtain's crest open in the same place."""
    across = max(len(region.slots) for region in board.regions)
    return Region(
        0, 0, REGION_HEAD + NARROWEST_SLOT * min(max(across, 4), 5), 1 + max(2 * len(board.regions), POPUP_HEIGHT)
    )


def _maps(board: Board, room: Size) -> Iterator[list[Region]]:
    """Every way to place the tiles in the room, the roomiest first."""
    narrowest = narrowest_half(board)
    for spacing, coasts_y in _SPACINGS.items():
        if not keeps_borders(board, spacing):
            continue
        least, most, coasts_x = (max(narrowest, _FIGURES_FROM), 10, 11) if spacing.lines > 2 else (narrowest, 7, 7)
        half = max(least, min((room.width - coasts_x) / grid_width(board), most))
        while half >= least:
            tiles = place_tiles(board, half, spacing)
            whole = Region.from_union(tiles)
            spare_x, spare_y = room.width - whole.width, room.height - whole.height
            if spare_x >= 4 and spare_y >= coasts_y:
                for x in dict.fromkeys((spare_x // 2, max(spare_x - 6, 2), spare_x - 2, 2)):
                    for y in dict.fromkeys(((spare_y + 1) // 2, max(spare_y - 1, 0), spare_y - (coasts_y > 0))):
                        yield [tile.translate(Offset(x, y)) for tile in tiles]
            half = max(half - 0.5, least) if half > least else 0


def _first_free(areas: Iterable[Region], sea: Region, taken: Sequence[Region]) -> Region:
    free = (area for area in areas if sea.contains_region(area) and not any(map(area.overlaps, taken)))
    return next(free, Region())


def _in_corners(sizes: Iterable[tuple[int, int]], sea: Region) -> Iterator[Region]:
    for width, height in sizes:
        yield Region(sea.right - width, sea.bottom - height, width, height)
        yield Region(0, sea.bottom - height, width, height)


def _around(board: Board, sea: Region, tiles: list[Region], least: Region, with_scores: bool) -> Layout | None:
    """Fits the panels around the tiles, or gives up."""
    shore, offshore = ([tile.grow(margin) for tile in tiles] for margin in ((0, 1, 0, 1), (1, 3, 1, 3)))
    regions = len(board.regions)
    if not _first_free([least], sea, shore):
        return None
    # The slots and the hand make one block, as large as leaves the coast in sight.
    blocks = [
        Region(0, 0, least.width + wider, max(least.height, 2 + 3 * regions) + 3 if spaced else least.height + 3)
        for spaced in (True, False)
        for wider in (26, 18, 14, 10, 6, 2, 0)
    ]
    if block := _first_free(blocks, sea, offshore) or _first_free(blocks[-1:], sea, shore):
        slots, hand = block.split_horizontal(-3)
    else:
        under = [Region(0, least.bottom, width, 2) for width in range(least.width, 33, -1)]
        slots, hand = least, _first_free([*under, *_in_corners([(36, 2), (28, 3)], sea)], sea, [*shore, least])
    scores = Region()
    if with_scores:
        sizes = [(width, len(board.houses) + 1) for width in (32, 26, NARROWEST_SCORES)]
        scores = _first_free(_in_corners(sizes, sea), sea, [*shore, slots, hand])
    if not hand or (with_scores and not scores):
        return None
    forecast = _first_free(
        [Region(hand.x, hand.bottom, hand.width, lines) for lines in (2, 1)], sea, [*offshore, scores]
    )
    return Layout(sea, sea.size, tuple(tiles), slots, hand, scores, forecast)


def _beside(board: Board, sea: Region, with_scores: bool) -> Layout:
    """For a map that leaves no room: the panels make a column, and the map scrolls in what is left."""
    least = _least_slots(board)
    column, window = sea.split_vertical(min(least.width, sea.width * 3 // 5))
    score_lines = (len(board.houses) + 1) * with_scores
    slots, rest = column.split_horizontal(max(1, column.height - 2 - score_lines))
    hand, scores = rest.split_horizontal(min(2, rest.height))
    spacing = Spacing(2, 1, 1)
    tiles = [tile.translate(Offset(3, 1)) for tile in place_tiles(board, narrowest_half(board), spacing)]
    whole = Region.from_union(tiles)
    size = Size(max(whole.right + 3, window.width), max(whole.bottom + 1, window.height))
    return Layout(window, size, tuple(tiles), slots, hand, scores)


def _with_side(board: Board, layout: Layout, side: Region) -> Layout:
    def take(lines: int) -> Region:
        nonlocal side
        area = Region(side.x, side.y, side.width, lines).intersection(side)
        side = Region(side.x, side.y + lines + 1, side.width, max(side.height - lines - 1, 0))
        return area

    scores, influence = take(len(board.houses) + 1), take(min(len(board.regions), 8) + 1)
    heights = DOJO_HEIGHTS if board.dojo else ()
    dojo = next((take(lines) for lines in heights if side.height > 2 * lines), NULL_REGION)
    return replace(
        layout, scores=scores, influence=influence, dojo=dojo, chronicle=side if side.height > 2 else Region()
    )
