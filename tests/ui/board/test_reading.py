"""What can be read from the board. The figures of the late game are worked out from its save by the rules."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model import events, moves
from samurai_tui.game.queries.forecast import Deed
from samurai_tui.table.display import Motion, Scoring
from samurai_tui.table.inputs import Target
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.palette import palette_named
from tests.support import FIVE_HOUSES, rules_data
from tests.ui.board.showing import SIZES, offering, position, scene_at, scene_named, showing

MARKS = dict(zip(FIVE_HOUSES.split(","), "OYMTK", strict=True))


def province(id_):
    return Target("province", id_)


def slot(id_):
    return Target("slot", id_)


def fill_under(onlooker, words):
    x, y = onlooker.find(words)
    return onlooker.cells()[y][x][1].bgcolor.name


@pytest.mark.parametrize("size", SIZES)
async def test_one_picture_says_who_holds_what_and_who_is_winning(size):
    scene, palette = replace(scene_named("late"), log=()), palette_named("dark")
    async with showing(scene, size) as onlooker:
        for land in scene.board.provinces:
            held, words = scene.view.provinces[land.id], onlooker.words_of(province(land.id))
            assert fill_under(onlooker, land.name) == palette.lands[scene.board.house(held.ruler).colour].fill
            assert MARKS[held.ruler] in words.replace(land.name, "")
            assert [int(n) for n in re.findall(r"[1-9]\d*", words)] == sorted(held.power.values(), reverse=True)
        labels = {"saikoku": "M 4pt ▮×3", "kinai": "OY 5pt ▮×4", "togoku": "T 4pt ▮×2", "ezo": "OY 3pt ▮×3"}
        for region, label in labels.items():
            x, y = onlooker.find(region.upper())
            lines = "".join(line[x : x + 20] for line in onlooker.lines[y : y + 2])
            assert re.match(".*".join([region.upper(), *label.split()]), re.sub("=", "", lines))
        karafuto = "".join(onlooker.words_of(Target("region", "karafuto")).split())
        assert "K3pt▮×3" in karafuto
        assert fill_under(onlooker, "82") == palette.cursor
        assert "1st" in onlooker.words_of(slot("saikoku-2"))
        assert "…" not in onlooker.text


@pytest.mark.parametrize("size", SIZES[:3])
@pytest.mark.parametrize(("palette", "half_cells"), [("dark", True), ("plain", True), ("plain", False)])
async def test_five_houses_in_the_narrowest_province_all_have_their_numbers(size, palette, half_cells):
    made = position().put("owari", "oda", 12, castle=True).put("owari", "mori", 4, archers=1, general=True)
    made.put("owari", "takeda", 3).put("owari", "toyotomi", 2).put("owari", "tokugawa", 1).plan()
    async with showing(scene_at(made), size, palette, half_cells) as onlooker:
        words = onlooker.words_of(province("owari"))
        assert sorted(re.findall(r"14|\d", words)) == ["1", "14", "2", "3", "6"]
        assert "!" in words
        if palette == "plain":
            assert sorted(re.findall(r"[OYMTK]\d+", words)) == ["K1", "M6", "O14", "T3", "Y2"]


async def test_tied_and_empty_land_and_each_kind_of_piece_can_be_told_apart():
    made = position().put("kaga", "oda", 1).put("kaga", "mori", 1).put("edo", "oda", archers=1)
    made.put("ise", "oda", castle=True).put("aki", "oda", castle=True).put("aki", "mori", archers=2)
    made.put("tosa", "mori", 1, general=True).plan()
    lands = palette_named("dark").lands
    async with showing(scene_at(made)) as onlooker:
        assert (fill_under(onlooker, "Kaga"), fill_under(onlooker, "Dewa")) == (lands["tied"].fill, lands["empty"].fill)
        signs = {
            id_: set(onlooker.words_of(province(id_))) & set("=╱♜!›♦")
            for id_ in ("kaga", "dewa", "edo", "ise", "aki", "tosa")
        }
        assert signs == {"kaga": {*"=╱"}, "dewa": set(), "edo": {"›"}, "ise": {"♜"}, "aki": {*"♜!›"}, "tosa": {"♦"}}


async def test_in_a_large_window_pieces_are_figures_that_can_be_counted():
    made = position().put("kyoto", "oda", 3, archers=2).put("kyoto", "mori", 1, general=True).plan()
    async with showing(scene_at(made), SIZES[2]) as onlooker:
        words = onlooker.words_of(province("kyoto"))
        assert [words.count(sign) for sign in "Λ}♦"] == [7, 2, 1]


async def test_choices_keep_their_colour_and_the_rest_are_dimmed():
    scene, palette = scene_named("late"), palette_named("dark")
    options = offering({province("ise"): "", province("kaga"): "g"})
    async with showing(replace(scene, options=options, selected=province("ise"))) as onlooker:
        fills = [fill_under(onlooker, name) for name in ("Ise", "Kaga", "Owari")]
        assert fills == [palette.cursor, palette.plate, palette.dim_lands["red"].fill]
        assert re.search("g ?♣ ?Kaga", onlooker.text)


@pytest.mark.parametrize("palette", ["dark", "plain"])
async def test_the_slots_are_a_timeline(palette):
    made = position().hold("oda", "kyoto").lay("saikoku-3", "mori").lay("kinai-1", "oda", "move")
    made.lay("kinai-4", "takeda", "attack").lay("ezo-2", "mori", "build").resolve()
    async with showing(scene_at(made), palette=palette) as onlooker:
        done, now, coming, last = (onlooker.words_of(slot(id_)) for id_ in ("saikoku-3", "kinai-1", "kinai-4", "ezo-2"))
        assert done.split() == ["✓", "1st", "»M", "Harvest"]
        assert now.split() == ["2nd", "●●●◦◦", "▸O", "Move"]
        assert coming.split() == ["3rd", "next", "»", "T", "░░░░░░"]
        assert last.split() == ["4th", "»", "M", "░░░░░░"]


async def test_round_two_is_numbered_from_the_north():
    made = position().lay("saikoku-1", "mori").lay("ezo-1", "oda").lay("ezo-3", "takeda").plan(round_=2)
    async with showing(scene_at(made)) as onlooker:
        assert [onlooker.words_of(slot(id_)).split()[0] for id_ in ("ezo-3", "ezo-1", "saikoku-1")] == [
            "1st",
            "2nd",
            "3rd",
        ]


async def test_an_own_face_down_token_can_be_read_but_is_hatched():
    async with showing(scene_named("late"), palette="plain") as onlooker:
        assert "O░Attack░" in onlooker.words_of(slot("ezo-1"))


async def test_a_selected_province_marks_the_tokens_that_reach_it():
    made = position().lay("kinai-1", "mori").lay("kinai-2", "oda").lay("togoku-1", "takeda").lay("ezo-1", "mori").plan()
    async with showing(scene_at(made, me="oda", selected=province("owari"))) as onlooker:
        assert [
            id_ for id_ in made.board.slot_index if made.view.slots[id_] and "!" in onlooker.words_of(slot(id_))
        ] == ["kinai-1", "togoku-1"]


async def test_a_rivals_card_lights_its_provinces():
    scene = scene_named("solo")
    id_, token = next((id_, token) for id_, token in scene.view.slots.items() if token and token.card)
    async with showing(replace(scene, selected=slot(id_))) as onlooker:
        plate = palette_named("dark").plate
        assert {p.id for p in scene.board.provinces if fill_under(onlooker, p.name) == plate} == set(token.card)
        assert "▤" in onlooker.words_of(slot(id_))


@pytest.mark.parametrize("size", SIZES)
async def test_training_hides_no_slot(size):
    scene = scene_named("late")
    async with showing(scene, size) as onlooker:
        before = [onlooker.words_of(slot(id_)) for id_ in ("saikoku-1", "saikoku-4", "karafuto-1", "karafuto-4")]
        await onlooker.show(replace(scene, inset="dojo"))
        assert [
            onlooker.words_of(slot(id_)) for id_ in ("saikoku-1", "saikoku-4", "karafuto-1", "karafuto-4")
        ] == before
        assert "Archery Range" in onlooker.words_of(Target("room", "archer"))


@pytest.mark.parametrize("name", ["late", "solo", "kyushu"])
@pytest.mark.parametrize("size", [(80, 20), (96, 26), (100, 31), (104, 33), (113, 40)])
async def test_training_leaves_food_and_bushido_in_sight(name, size):
    scene = scene_named(name)
    async with showing(replace(scene, inset="dojo"), size) as onlooker:
        held = scene.view.houses[scene.me]
        assert re.search(rf"\d +{held.food} +{held.bushido}\b", onlooker.words_of(Target("house", scene.me)))
        assert "Archer" in onlooker.words_of(Target("room", "archer"))


@pytest.mark.parametrize("size", SIZES[:2])
async def test_a_key_hides_nothing_of_its_province(size):
    scene = replace(scene_named("late"), log=())
    keys = {province(land.id): "q" for land in scene.board.provinces}
    async with showing(scene, size) as onlooker:
        before = {target: Counter(onlooker.words_of(target)) for target in keys}
        await onlooker.show(replace(scene, options=offering(keys), selected=province("ishikari")))
        for target in keys:
            now = Counter(onlooker.words_of(target))
            assert set(before[target] - now) <= set(" ▀▄▌│─"), target
            assert now["q"] == 1, target


@pytest.mark.parametrize("size", SIZES[:2])
async def test_a_token_that_may_be_covered_shows_its_place_its_neutral_action_and_its_key(size):
    made, slots = position(), [f"{region}-{n}" for region in ("ezo", "togoku", "kinai") for n in (4, 3, 2, 1)]
    for id_, house in zip(slots, [*MARKS] * 3, strict=False):
        made.lay(id_, house)
    keys = {slot(id_): f"q{id_[-1]}" for id_ in slots}
    async with showing(scene_at(made.plan(round_=2), options=offering(keys)), size) as onlooker:
        for place, (target, key) in enumerate(keys.items(), 1):
            assert re.match(rf"\s*{place}(st|nd|rd|th) \+\S+ *{key}", onlooker.words_of(target))


@pytest.mark.parametrize("size", SIZES)
async def test_a_regions_name_stands_apart_from_its_tied_leaders(size):
    made = position().hold("mori", "edo").hold("oda", "nikko").plan()
    async with showing(scene_at(made), size) as onlooker:
        assert re.search("TOGOKU (M=?O|O=?M)", onlooker.text)


async def test_a_long_order_is_abbreviated_apart_from_its_houses_letter():
    made = position().lay("kinai-2", "toyotomi", "build").plan(round_=2)
    async with showing(scene := scene_at(made)) as onlooker:
        onlooker.app.change_settings(language="pt-BR")
        await onlooker.show(replace(scene))
        assert "Y Constr." in onlooker.words_of(slot("kinai-2"))


async def test_a_players_name_is_not_cut_short():
    scene = scene_named("late")
    seats = tuple(seat.model_copy(update={"name": "Conceição", "who": "human"}) for seat in scene.setup.seats)
    async with showing(replace(scene, setup=scene.setup.model_copy(update={"seats": seats})), SIZES[1]) as onlooker:
        assert all("Conceição" in onlooker.words_of(Target("house", house)) for house in MARKS)


@pytest.mark.parametrize("colour", ["Purple", " PURPLE "])
def test_a_houses_colour_is_read_in_any_case(colour):
    data = rules_data()
    data["houses"]["oda"]["colour"] = colour
    assert HouseStyles({"oda": read_rules(data).houses["oda"]}, palette_named("dark")).hue("oda") == "purple"


async def test_equal_influence_lines_up():
    made = position()
    for house, amount in zip(MARKS, (3, 3, 4, 12, 3), strict=True):
        made.facts["houses"][house]["influence"] |= {"kinai": amount, "ezo": amount}
    async with showing(scene_at(made.plan()), SIZES[1]) as onlooker:
        header, _karafuto, ezo, _togoku, kinai = (line[95:115] for line in onlooker.lines[7:12])
        assert ezo == kinai
        assert [ezo[header.index(mark) - 1 : header.index(mark) + 1] for mark in "OYMTK"] == [
            " 3",
            " 3",
            " 4",
            "12",
            " 3",
        ]


async def test_a_region_is_scored_on_the_map():
    made = position().hold("oda", "kyoto ise").hold("mori", "kaga edo").end_era()
    scored = next(frame for frame in made.frames if frame.event.kind == "score")
    async with showing(
        replace(scene_at(made), view=scored.view(None), scoring=Scoring(scored.event, "kinai"))
    ) as onlooker:
        assert "Oda +2 influence +5 points" in onlooker.text
        assert "Mori +1 influence │" in onlooker.text
        assert ["+1" in onlooker.words_of(province(id_)) for id_ in ("ise", "kaga", "owari", "edo")] == [
            True,
            True,
            False,
            False,
        ]


async def test_a_march_is_one_motion_from_its_origin_to_its_end():
    scene = scene_at(position().put("aki", "oda", 2).plan())
    steps = [events.Moved("oda", "samurai", *way, None, False) for way in (("aki", "harima"), ("harima", "kyoto"))]
    async with showing(scene) as onlooker:
        for progress, over in ((0, "Aki"), (0.5, "Harima"), (0.99, "Kyoto")):
            await onlooker.show(replace(scene, motion=Motion(tuple(steps * 2), scene.view, 60)))
            await onlooker.freeze(progress)
            (x, y), (name_x, name_y) = onlooker.find("O●●"), onlooker.find(over)
            assert y == name_y + 1
            assert abs(x - name_x) <= 2


async def test_a_suggested_move_is_drawn():
    march = Deed(kind="march", house="oda", origin="aki", province="kyoto", piece="samurai", count=2)
    strike = Deed(kind="strike", house="oda", province="ise", victim="mori")
    scene = scene_at(position().plan(), suggestion=(moves.Place("attack", "ezo-2"),), deeds=(march, strike))
    async with showing(scene) as onlooker:
        assert "Attack" in onlooker.words_of(slot("ezo-2"))
        assert "".join(onlooker.lines).count("→") == 2  # by Harima
        assert "+●●" in onlooker.words_of(province("kyoto"))
        assert "✕M" in onlooker.words_of(province("ise"))
