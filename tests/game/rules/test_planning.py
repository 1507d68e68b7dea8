"""Rules, section 5: Destiny, laying tokens, neutral actions, covers and the two directions."""

import pytest

from tests.game.scene import Scene
from tests.support import FIVE_HOUSES


def ways_onto(scene, slot):
    return {move.removeprefix("place move ") for move in scene.legal if move.startswith(f"place move {slot}")}


def test_picks_are_made_in_turn_order_and_revealed_together():
    scene = Scene().give("oda", hand=["kinai", "ezo", "ezo"]).give("mori", hand=["ezo"] * 3).begin("destiny")
    assert scene.legal == {"destiny kinai", "destiny ezo"}
    scene.play("destiny ezo")
    assert (scene.legal, scene.view.destiny["ezo"]) == ({"destiny ezo"}, 0)
    scene.play("destiny ezo")
    assert (scene.view.destiny["ezo"], scene.house().cards_in_hand, scene.asked) == (2, 2, ("oda", "place"))


@pytest.mark.parametrize(
    ("seats", "counts"),
    [
        ("oda,mori", [4, 3]),
        ("oda,mori,takeda", [4, 3]),
        ("oda,mori,takeda,tokugawa", [3, 2]),
        (FIVE_HOUSES, [3, 2]),
        ("oda", [3, 2]),
    ],
)
def test_each_house_lays_its_number(seats, counts):
    assert [Scene(seats).plan(round_).house().to_lay for round_ in (1, 2)] == counts


def test_in_round_1_any_token_left_goes_on_any_empty_slot():
    scene = Scene().lay("kinai-1", "mori").lay("kinai-2", "oda").give("oda", tokens=["move", "move", "build"]).plan()
    assert len(scene.legal) == 2 * 14
    assert not ways_onto(scene, "kinai-1") | ways_onto(scene, "kinai-2")


@pytest.mark.parametrize(("slot", "goods"), [("saikoku-1", (3, 2)), ("kinai-1", (2, 3))])
def test_a_neutral_resource_is_automatic(slot, goods):
    scene = Scene().plan().play(f"place move {slot}")
    assert (scene.goods(), scene.asked) == (goods, ("oda", "train"))


def test_the_neutral_recruit_brings_one_plain_samurai_before_training():
    scene = Scene().give("oda", archer=1, elite=1).plan().play("place move kinai-2")
    assert scene.legal == {"recruit samurai kyoto", "done"}
    scene.play("recruit samurai kyoto")
    assert (scene.armies("kyoto"), scene.goods(), scene.asked) == ((1, 0), (2, 2), ("oda", "train"))


def test_the_neutral_move_is_one_step():
    scene = Scene().put("ise", "oda", 2).plan().play("place move kinai-4", "move samurai ise owari")
    assert (scene.armies("owari"), scene.asked) == ((1, 0), ("oda", "train"))


def test_the_neutral_strike_is_one_strike():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 2).plan()
    scene.play("place move kinai-3", "strike mori samurai ise")
    assert (scene.armies("ise", "mori"), scene.asked) == ((1, 0), ("oda", "train"))


def test_what_offers_only_done_is_skipped():
    assert Scene().give("oda", food=0, bushido=0).plan().play("place move kinai-3").asked == ("mori", "place")


@pytest.mark.parametrize(
    ("made", "food", "bushido", "payments"),
    [
        (0, 2, 2, ["food", "bushido"]),
        (0, 0, 0, []),
        (1, 2, 2, ["food food", "food bushido", "bushido bushido"]),
        (1, 1, 1, ["food bushido"]),
        (1, 1, 0, []),
        (2, 2, 2, ["food food bushido", "food bushido bushido"]),
    ],
)
def test_enemy_covers_cost_1_then_2_then_3_in_any_mix(made, food, bushido, payments):
    scene = Scene().lay("kinai-1", "mori").give("oda", covers_made=made, food=food, bushido=bushido).plan(2)
    assert ways_onto(scene, "kinai-1") == {f"kinai-1 pay {payment}" for payment in payments}


def test_a_cover_is_paid_for_and_still_gives_the_neutral_action():
    scene = Scene().lay("kinai-1", "mori").plan(2).play("place move kinai-1 pay food")
    assert (scene.goods(), scene.house().cover_price, scene.view.slots["kinai-1"].house) == ((1, 3), 2, "oda")


def test_no_house_has_two_tokens_covered_by_enemies():
    scene = Scene("oda,takeda,mori", dojo=False).lay("kinai-1", "mori").lay("ezo-4", "mori").plan(2)
    scene.play("place move kinai-1 pay food")
    assert not ways_onto(scene, "ezo-4")
    scene.play("place move saikoku-1")
    assert ways_onto(scene, "ezo-4") == {"ezo-4"}


def test_covering_your_own_token_is_free_and_counts_for_nothing():
    scene = Scene(dojo=False).lay("kinai-1", "oda").lay("ezo-4", "oda").plan(2).play("place move kinai-1")
    assert (scene.goods(), scene.house().cover_price) == ((2, 3), 1)
    assert ways_onto(scene, "ezo-4") == {"ezo-4 pay food", "ezo-4 pay bushido"}


@pytest.mark.parametrize("owner", ["oda", "mori"])
def test_a_round_2_token_cannot_be_covered(owner):
    assert not ways_onto(Scene().lay("kinai-1", owner, round_=2).plan(2), "kinai-1")


@pytest.mark.parametrize(
    ("round_", "slots"), [(1, ["saikoku-4", "kinai-1", "kinai-3"]), (2, ["kinai-3", "kinai-1", "saikoku-4"])]
)
def test_round_1_runs_north_and_round_2_south_revealing_even_idle_tokens(round_, slots):
    scene = Scene().lay("kinai-1", "oda", "attack").lay("kinai-3", "mori", "build").lay("saikoku-4", "mori")
    assert [event["slot"] for event in scene.resolve(round_).events("reveal")] == slots


def test_a_round_1_token_acts_again_unless_it_was_covered():
    scene = Scene(dojo=False).lay("ezo-1", "oda").lay("ezo-3", "oda").plan(2, turn=5)
    scene.play("place attack ezo-1 pay food")
    assert [(event["house"], event["order"]) for event in scene.events("reveal")] == [
        ("oda", "harvest"),
        ("mori", "attack"),
    ]
    assert scene.goods() == (4, 3)
