"""Every cell acts on what is drawn in it. Names and slots are found in the screen's text, not in the layout."""

import re
from dataclasses import replace

import pytest
from textual import events
from textual.geometry import Offset

from samurai_tui.table.inputs import Drag, Drop, Target
from samurai_tui.text import names
from samurai_tui.ui.board.panels.chronicle import Chronicle
from tests.ui.board.showing import SIZES, scene_named, showing
from tests.ui.driving import CLICK


async def clicked(onlooker, cells):
    """The targets that clicks on some cells reported."""
    onlooker.app.heard.clear()
    for x, y in cells:
        for kind in CLICK:
            await onlooker.app.on_event(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await onlooker.until(lambda: len(onlooker.app.heard) == len(cells))
    return [message.target for message in onlooker.app.heard]


def name_cells(onlooker, board):
    found = {province.id: onlooker.find(province.name) for province in board.provinces}
    return {
        (x + dx, y): Target("province", id_)
        for id_, (x, y) in found.items()
        for dx in range(len(board.province(id_).name))
    }


def slot_cells(onlooker, board):
    """A row of slots is a region's name and its trays, a sign between each two, under a line of captions."""
    cells = {}
    for region in board.regions:
        named = next(y for y, line in enumerate(onlooker.lines) if re.match(f" ?{region.name} ", line))
        y, line = next((y, line) for y, line in enumerate(onlooker.lines) if y >= named and re.search("[»«]", line))
        signs = [found.start() for found in re.finditer("[»«]", line)]
        width = signs[1] - signs[0]
        for slot, start in zip(region.slots, [signs[0] - width, *signs], strict=True):
            target = Target("slot", board.slots[slot].id)
            cells |= {(x, row): target for x in range(start + 1, start + width) for row in (y - 1, y)}
    return cells


@pytest.mark.parametrize("size", [(80, 19), (96, 24), *SIZES])
async def test_a_click_on_any_cell_of_a_name_or_a_slot_reports_it(size):
    scene = replace(scene_named("late"), log=())
    async with showing(scene, size) as onlooker:
        cells = name_cells(onlooker, scene.board) | slot_cells(onlooker, scene.board)
        assert len(set(cells.values())) == 24 + 20
        assert await clicked(onlooker, cells) == list(cells.values())


@pytest.mark.parametrize(("palette", "half_cells"), [("dark", True), ("plain", True), ("dark", False)])
@pytest.mark.parametrize("name", ["solo", "kyushu", "off-grid"])
async def test_names_and_neutral_actions_act_on_other_boards(name, palette, half_cells):
    scene = replace(scene_named(name), log=())
    async with showing(scene, palette=palette, half_cells=half_cells) as onlooker:
        for cell, target in name_cells(onlooker, scene.board).items():
            assert onlooker.board.target_at(Offset(*cell)) == target
        for slot in scene.board.slots:
            if not scene.view.slots[slot.id]:
                assert names.neutral_name(slot.neutral) in onlooker.words_of(Target("slot", slot.id))


async def test_a_drag_reports_both_ends_and_no_click():
    kyoto, ise = Target("province", "kyoto"), Target("province", "ise")
    async with showing(replace(scene_named("late"), draggable=frozenset([kyoto]))) as onlooker:
        before = onlooker.lines
        await onlooker.mouse([events.MouseDown], *onlooker.find("Kyoto"))
        await onlooker.mouse([events.MouseMove], *onlooker.find("Ise"))
        assert " O● " in "".join(onlooker.lines)
        await onlooker.mouse([events.MouseUp], *onlooker.board.locate(ise))
        assert onlooker.app.heard == [Drag(kyoto), Drop(kyoto, ise)]
        assert onlooker.lines == before
        # What cannot be dragged is not, and a later click is a click.
        await onlooker.mouse([events.MouseDown], *onlooker.find("Edo"))
        await onlooker.mouse([events.MouseMove], *onlooker.find("Ise"))
        assert onlooker.lines == before
        assert await clicked(onlooker, [onlooker.find("Kyoto")]) == [kyoto]


async def test_the_wheel_scrolls_the_chronicle():
    async with showing(scene_named("late"), SIZES[1]) as onlooker:
        chronicle = onlooker.app.query_one(Chronicle)
        end, before = chronicle.scroll_y, onlooker.lines
        assert end == chronicle.max_scroll_y > 100
        await onlooker.mouse([events.MouseScrollUp], *chronicle.region.offset + Offset(3, 3))
        await onlooker.until(lambda: chronicle.scroll_y < end and onlooker.lines != before)
