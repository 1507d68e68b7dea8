"""Rules, section 7: training, fielding and every house's powers."""

import pytest

from tests.game.scene import Scene


def training(scene):
    """A strike with no target is skipped, so training comes straight after the token."""
    return scene.plan().play("place move ezo-1")


def fielding(house, piece):
    return Scene(f"{house},{'oda' if house == 'mori' else 'mori'}").give(house, **{piece: 1})


@pytest.mark.parametrize(
    ("move", "goods", "dojo"),
    [
        ("train archer", (2, 1), (13, 2, 1, 0)),
        ("train elite", (1, 2), (13, 1, 2, 0)),
        ("train general from archer", (1, 1), (14, 0, 1, 1)),
        ("train general from elite", (1, 1), (14, 1, 0, 1)),
        ("done", (2, 2), (14, 1, 1, 0)),
    ],
)
def test_a_house_trains_once_and_pays(move, goods, dojo):
    scene = training(Scene().give("oda", archer=1, elite=1)).play(move)
    assert (scene.goods(), scene.dojo(), scene.asked) == (goods, dojo, ("mori", "place"))


def test_the_neutral_resource_can_pay_for_the_training():
    scene = Scene().give("oda", food=0, bushido=0).plan().play("place move kinai-1")
    assert scene.legal == {"train archer", "done"}


@pytest.mark.parametrize(("on_map", "allowed"), [(1, True), (2, False)])
def test_archers_on_the_map_and_the_range_are_at_most_three(on_map, allowed):
    assert ("train archer" in training(Scene().put("ise", "oda", 0, on_map).give("oda", archer=1)).legal) == allowed


def test_a_house_has_one_general():
    for scene in (Scene().give("oda", general=1), Scene().put("edo", "oda", general=True)):
        assert training(scene.give("oda", elite=1)).legal == {"train archer", "train elite", "done"}


def test_with_no_dojo_there_is_no_training():
    assert training(Scene(dojo=False)).asked == ("mori", "place")


def test_one_order_fields_several_pieces_and_frees_their_markers():
    scene = Scene().give("oda", archer=1, elite=1, general=1).order("recruit")
    assert scene.play("recruit archer kyoto").dojo() == (14, 0, 1, 1)
    assert scene.play("recruit elite kyoto").dojo() == (14, 0, 0, 1)
    assert scene.play("recruit general kyoto").dojo() == (15, 0, 0, 0)
    assert (scene.armies("kyoto"), scene.house().general, scene.goods()) == ((1, 1), "kyoto", (1, 2))


def test_a_freed_marker_can_be_recruited_at_once():
    scene = Scene().put("edo", "oda", 15).give("oda", archer=1).order("recruit")
    assert scene.legal == {"recruit archer kyoto", "done"}
    assert scene.play("recruit archer kyoto").legal == {"recruit samurai kyoto", "done"}


def fortified(piece):
    scene = fielding("oda", piece).put("ise", "oda", 1).put("ise", "mori", 3, castle=True).put("kyoto", "mori", 2)
    return scene.order("recruit").play(f"recruit {piece} kyoto")


def test_odas_elite_strikes_once_before_the_orders_next_use():
    scene = fortified("elite")
    assert scene.legal == {"strike mori samurai kyoto", "done"}
    assert scene.play("strike mori samurai kyoto").asked == ("oda", "recruit")


def test_passing_up_a_power_returns_to_the_order():
    scene = fortified("elite").play("done")
    assert (scene.asked, scene.view.asked.free) == (("oda", "recruit"), 1)


def test_odas_general_storms_twice_through_walls_but_is_no_army():
    scene = fortified("general")
    assert scene.legal == {"strike mori samurai ise", "done"}
    scene.play("strike mori samurai ise", "strike mori samurai ise")
    assert (scene.armies("ise", "mori"), scene.goods(), scene.asked) == ((1, 0), (2, 2), ("oda", "recruit"))


def test_toyotomis_elite_levies_one_plain_samurai_for_free():
    scene = fielding("toyotomi", "elite").give("toyotomi", archer=1).put("ise", "toyotomi", castle=True)
    scene.order("recruit", "toyotomi").play("recruit elite kyoto")
    assert scene.legal == {"recruit samurai kyoto", "recruit samurai ise", "done"}
    asked = scene.play("recruit samurai ise").view.asked
    assert (asked.action, asked.free) == ("recruit", 1)


def test_toyotomis_general_builds_where_its_own_tie_break_gives_control():
    scene = fielding("toyotomi", "general").put("ise", "toyotomi", 1).put("ise", "mori", 1)
    scene.order("recruit", "toyotomi").play("recruit general kyoto", "build ise")
    assert "recruit samurai ise" in scene.legal


def test_moris_elite_sails_one_army_from_its_province_to_this_region_or_the_next():
    scene = fielding("mori", "elite").put("ise", "mori", 1).order("recruit", "mori").play("recruit elite kyoto")
    reach = "satsuma hizen bungo tosa aki ise harima owari kaga edo echigo nikko dewa mutsu"
    assert scene.legal == {f"move samurai kyoto {province}" for province in reach.split()} | {"done"}
    assert scene.play("move samurai kyoto mutsu").asked == ("mori", "recruit")


def test_moris_general_sails_two_armies_and_stays():
    scene = fielding("mori", "general").put("kyoto", "mori", 2, 1).order("recruit", "mori")
    scene.play("recruit general kyoto", "move archer kyoto hizen", "move samurai kyoto dewa")
    assert (scene.asked, scene.house("mori").general) == (("mori", "recruit"), "kyoto")


@pytest.mark.parametrize("new_region", [False, True])
def test_a_sail_reaches_the_new_region_only_when_it_is_in_play(new_region):
    scene = Scene("mori,oda", new_region=new_region).give("mori", elite=1).order("recruit", "mori", "ezo-1")
    assert ("move samurai ishikari shisuka" in scene.play("recruit elite ishikari").legal) == new_region


@pytest.mark.parametrize(("piece", "steps"), [("elite", 2), ("general", 4)])
def test_takedas_pieces_march_any_armies_as_a_move_order_does(piece, steps):
    scene = fielding("takeda", piece).put("edo", "takeda", 5).order("recruit", "takeda").play(f"recruit {piece} kyoto")
    assert "move samurai edo nikko" not in scene.legal
    scene.play(*["move samurai edo owari"] * steps)
    assert (scene.asked, scene.goods("takeda")) == (("takeda", "recruit"), (2, 2))


@pytest.mark.parametrize(("piece", "points", "influence"), [("elite", 2, 0), ("general", 0, 1)])
def test_tokugawas_powers_are_automatic(piece, points, influence):
    scene = fielding("tokugawa", piece).order("recruit", "tokugawa").play(f"recruit {piece} kyoto")
    house = scene.house("tokugawa")
    assert (house.points, house.influence["kinai"], scene.asked) == (points, influence, ("tokugawa", "recruit"))
