"""Any board at any size: nothing overlaps, every adjacency can be seen, and no row goes stale."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from textual.geometry import Size

from samurai_tui.game.model import events
from samurai_tui.table.display import Motion
from samurai_tui.table.inputs import Target
from samurai_tui.text.reference.provinces import inspect_province
from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.board.layout import lay_out
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.links import ARMS
from samurai_tui.ui.board.map.terrain import Terrain
from samurai_tui.ui.palette import Land, palette_named
from tests.support import FIVE_HOUSES, new_game
from tests.ui.board.showing import SIZES, scene_named, scene_of, showing

BOARDS = ["late", "solo", "kyushu", "off-grid", "wide"]


@pytest.mark.parametrize("name", BOARDS)
def test_panels_and_tiles_never_overlap(name):
    board = scene_named(name).board
    for width in (80, 81, 95, 113, 114, 120, 141, 160, 200, 300):
        for height in (14, 17, 19, 20, 25, 30, 39, 44, 70):
            plan, screen = lay_out(board, Size(width, height)), Size(width, height).region
            panels = [plan.slots, plan.hand, plan.scores, plan.influence, plan.dojo, plan.chronicle]
            assert plan.slots and plan.hand and plan.scores
            assert all(screen.contains_region(panel) for panel in panels if panel)
            assert all(map(plan.map_size.region.contains_region, plan.tiles))
            assert not any(one.overlaps(other) for one, other in combinations(filter(None, panels), 2))
            assert not any(one.overlaps(other) for one, other in combinations([*plan.tiles, *plan.covered], 2))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["late", "solo", "kyushu"])
def test_a_shipped_board_is_whole_in_sight_with_every_label(name, size):
    board = scene_named(name).board
    plan = lay_out(board, Size(*size))
    assert plan.map.size == plan.map_size
    # With five regions at 80x24 the sea has no room for Karafuto's, which then stands beside its slots.
    beside_slots = {4} if (name, size) == ("late", SIZES[0]) else set()
    assert Geography(board, plan).labels.keys() == set(range(len(board.regions))) - beside_slots


def joined_by_routes(geography):
    """Follows each line from the tile that it leaves, straight on at a crossing, to the tiles that it enters."""

    def tile_at(cell):
        return next(
            (n for n, tile in enumerate(geography.tiles) if tile.contains(*cell) and cell not in geography.routes), None
        )

    joined = set()
    for start, arms in geography.routes.items():
        ends, seen, todo = set(), {start}, [(start, arms)]
        while todo:
            (x, y), onward = todo.pop()
            for cell in {(x + dx, y + dy) for (dx, dy), arm in ARMS.items() if onward & arm} - seen:
                seen.add(cell)
                if cell in geography.routes:
                    todo.append((cell, geography.routes[cell]))
                else:
                    ends.add(tile_at(cell))
        joined |= set(map(frozenset, combinations(ends, 2)))
    return joined


def joined_by_land(geography):
    """Paints each province in a colour of its own, and finds the colours that meet, or that a border line parts."""
    palette, count = palette_named("dark"), len(geography.tiles)
    canvas = Terrain(geography).paint(palette, [Land(str(n), "line", "ink", False) for n in range(count)])
    pixels = {}  # four to a cell
    for y in range(canvas.height):
        for x, (glyph, pen) in enumerate(zip(canvas.glyphs[y], canvas.pens[y], strict=True)):
            inked = {"▀": [(0, 0), (1, 0)], "▌": [(0, 0), (0, 1)]}.get(glyph, [])
            pixels |= {(2 * x + a, 2 * y + b): pen.ink if (a, b) in inked else pen.fill for a in (0, 1) for b in (0, 1)}
    joined = set()
    for (x, y), colour in pixels.items():
        for dx, dy in ((1, 0), (0, 1)) if colour.isdigit() else ():
            beyond = (pixels.get((x + dx * far, y + dy * far), "") for far in range(1, 2 + dx * 2 + dy))
            other = next((other for other in beyond if other != palette.frontier), "")
            if other.isdigit() and other != colour:
                joined.add(frozenset((int(colour), int(other))))
    return joined


@pytest.mark.parametrize("size", SIZES[:3])
@pytest.mark.parametrize("name", BOARDS)
def test_every_adjacency_can_be_seen_and_land_joins_no_others(name, size):
    board = scene_named(name).board
    geography = Geography(board, lay_out(board, Size(*size)))
    adjacent = {frozenset((n, other)) for n, province in enumerate(board.provinces) for other in province.neighbours}
    by_land, by_route = joined_by_land(geography), joined_by_routes(geography)
    assert by_land - adjacent == set()
    assert adjacent - by_land - by_route == set()
    if name in ("late", "solo", "kyushu"):
        assert by_route == set(map(frozenset, board.sea_routes))


async def test_a_map_that_does_not_fit_follows_the_selection():
    scene = scene_named("wide")
    async with showing(scene) as onlooker:
        for province in scene.board.provinces:
            await onlooker.show(replace(scene, selected=Target("province", province.id)))
            assert province.name in onlooker.text


@pytest.mark.parametrize("size", SIZES[:2])
async def test_after_any_scenes_the_screen_equals_a_fresh_one(size):
    game, chance = new_game(FIVE_HOUSES), random.Random(1)
    board = game.board
    ids = {
        "province": board.province_index,
        "slot": board.slot_index,
        "region": board.region_index,
        "house": board.houses,
    }
    ids |= {"room": ["archer", "elite"], "order": ["move", "attack"]}
    async with showing(base := scene_of(game), size) as onlooker:
        for step in range(1, 49):
            if step % 4 == 1:
                for _move in range(9):
                    game.play(chance.choice(game.legal))
                built = (events.Built("oda", "ise"),)
                base = replace(
                    scene_of(game),
                    inset=chance.choice([None, "dojo"]),
                    motion=chance.choice([None, Motion(built, game.view(None), 0)]),
                )
            kind = chance.choice(list(ids))
            selected = Target(kind, chance.choice(list(ids[kind])))
            inspection = inspect_province(board, base.view, selected.id) if kind == "province" and step % 2 else ()
            await onlooker.show(scene := replace(base, selected=selected, inspection=tuple(inspection)))
            if step % 8 == 0:
                seen = onlooker.cells()
                async with showing(scene, size) as fresh:
                    assert seen == fresh.cells()


def test_half_of_a_wide_letter_never_shifts_a_row():
    canvas, pen = Canvas(6, 1, Pen("default", "default")), Pen("default")
    canvas.write(0, 0, "京都京", pen)
    canvas.write(1, 0, "ab", pen)
    assert canvas.strip(0).text == " ab 京"
