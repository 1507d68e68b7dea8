"""The forecast on the crowded late game: it can be read without colour, and leaves what is as it is."""

import re
from dataclasses import replace

import pytest

from samurai_tui.game.queries.forecast import Deed
from samurai_tui.table.display import ForecastMarks, GoalMark, Mark, TimelineStep
from samurai_tui.table.inputs import Target
from samurai_tui.text.symbols import to_ascii
from samurai_tui.ui.palette import palette_named
from tests.ui.board.showing import SIZES, offering, position, scene_at, scene_named, showing

LOOKS = [("dark", True), ("light", True), ("plain", True), ("plain", False)]
TO_ODA = Mark("oda", 0.9, in_doubt=False, by_selection=False)


def late(provinces=(), leads=(), odds=(), **more):
    forecast = ForecastMarks(dict(provinces), dict(leads), dict(odds), **more)
    return replace(scene_named("late"), log=(), forecast=forecast)


@pytest.mark.parametrize(
    ("size", "palette", "half_cells"), [(SIZES[0], "dark", True), (SIZES[0], "plain", False), (SIZES[2], "plain", True)]
)
async def test_every_province_can_bear_its_tag_and_keeps_its_counts(size, palette, half_cells):
    now = replace(scene_named("late"), log=())
    others = {id_: "mori" if held.ruler == "oda" else "oda" for id_, held in now.view.provinces.items()}
    targets = {Target("province", id_): house[0].upper() for id_, house in others.items()}
    async with showing(now, size, palette, half_cells) as onlooker:
        counts = {target: re.findall(r"\d+", onlooker.words_of(target)) for target in targets}
        for in_doubt, sign in ((False, "→" if half_cells else ">"), (True, "?")):
            await onlooker.show(late({id_: Mark(house, 0.6, in_doubt, False) for id_, house in others.items()}))
            for target, letter in targets.items():
                words, name = onlooker.words_of(target), now.board.province(target.id).name
                assert name[:4] in words and (sign if in_doubt else sign + letter) in words, words
                assert re.findall(r"\d+", words.replace("60%", "")) == counts[target]


@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize(("palette", "half_cells"), LOOKS[1:3])
async def test_an_empty_province_keeps_its_whole_name_and_no_panel_hides_its_tags(size, palette, half_cells):
    empty = scene_at(position("oda").plan(), "oda")
    lands = [land for land in empty.board.provinces if not empty.view.provinces[land.id].power]
    marks = ForecastMarks({land.id: Mark("oda", 0.9, in_doubt=False, by_selection=True) for land in lands}, {}, {})
    deeds = tuple(Deed(kind="recruit", house="oda", province=land.id) for land in lands)
    async with showing(replace(empty, forecast=marks, deeds=deeds), size, palette, half_cells) as onlooker:
        for land in lands:
            words = onlooker.words_of(Target("province", land.id))
            assert land.name in words and re.search(r"\[.*→O.*\]", words) and "+" in words, words


async def test_the_land_keeps_its_rulers_colour_under_a_black_banner():
    palette = palette_named("dark")
    async with showing(late({"hizen": TO_ODA})) as onlooker:
        x, y = onlooker.find("Hizen")
        fills = [{style.bgcolor.name for _glyph, style in onlooker.cells()[row][x : x + 7]} for row in (y, y + 1)]
        assert fills[0] == {palette.key}
        assert palette.lands["yellow"].fill in fills[1] and palette.lands["red"].fill not in fills[1]


@pytest.mark.parametrize(("palette", "half_cells"), LOOKS)
async def test_what_the_selection_changes_is_in_brackets_and_the_caption_explains_the_tags(palette, half_cells):
    marks = {"ise": Mark("oda", 0.9, False, True), "tosa": TO_ODA, "aki": Mark(None, 0.4, True, False)}
    written = str if half_cells else to_ascii
    async with showing(late(marks, {"ezo": TO_ODA, "karafuto": TO_ODA}), SIZES[0], palette, half_cells) as onlooker:
        assert re.search(rf"\[.*Ise *{written('→')}O\]", onlooker.words_of(Target("province", "ise")))
        assert "?" in onlooker.words_of(Target("province", "aki"))
        for region in ("ezo", "karafuto"):
            assert written("→O") in onlooker.words_of(Target("region", region))
        assert written("Forecast [ ] this choice →O Oda") in onlooker.text


@pytest.mark.parametrize("size", SIZES[:2])
async def test_a_forecast_of_a_lead_never_hides_who_leads_now(size):
    leads = {region: Mark("takeda", 0.9, False, True) for region in ("saikoku", "kinai", "togoku", "ezo")}
    async with showing(late(leads=leads), size) as onlooker:
        for region, now in {"saikoku": "M", "kinai": "O=?Y", "togoku": "T", "ezo": "O=?Y"}.items():
            assert re.search(f"{region[:3].upper()}.* {now} *→T", onlooker.words_of(Target("region", region)))


async def test_a_step_shows_likely_power_on_black_in_place_of_the_counts():
    scene = late(step=TimelineStep("saikoku-4", 2, 6), power={"hizen": {"takeda": 2, "mori": 1}, "tosa": {}})
    async with showing(scene) as onlooker:
        x, y = onlooker.find("~T2 M1")
        assert {style.bgcolor.name for _glyph, style in onlooker.cells()[y][x : x + 6]} == {palette_named("dark").key}
        assert re.findall(r"\d", onlooker.words_of(Target("province", "hizen"))) == ["2", "1"]
        assert "~0" in onlooker.words_of(Target("province", "tosa")) and "~ power" in onlooker.text


async def test_a_partial_forecast_says_so():
    async with showing(late(partial=True)) as onlooker:
        assert "Forecast..." in onlooker.text


async def test_a_step_of_the_timeline_is_marked_with_the_odds_of_its_token():
    scene = late(odds={"kinai-2": {"attack": 0.47, "move": 0.3}}, step=TimelineStep("kinai-2", 3, 6))
    async with showing(scene, palette="plain") as onlooker:
        assert onlooker.words_of(Target("slot", "kinai-2")).split() == ["3rd", "47%", "»Y?Attack░"]
        assert "Forecast after Kinai 2 (3/6)" in onlooker.text


async def test_a_province_on_offer_shows_its_key_its_forecast_and_the_goal():
    tosa = Target("province", "tosa")
    scene = replace(late({"tosa": TO_ODA}), options=offering({tosa: "q"}), goal={tosa: GoalMark("1/4", met=False)})
    async with showing(scene) as onlooker:
        assert all(sign in onlooker.words_of(tosa) for sign in ("q", "†Tosa", "→O", "◎1/4"))
