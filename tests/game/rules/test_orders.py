"""Rules, section 6: the five orders, all given in Kinai."""

import pytest

from tests.game.scene import Scene


def test_recruits_go_to_the_capital_or_an_own_unbesieged_castle_of_the_region():
    scene = Scene("oda,mori").put("ise", "oda", castle=True).put("nikko", "oda", castle=True).put("harima", "oda", 3)
    scene.put("owari", "oda", castle=True).put("owari", "mori", 0, 1).put("kaga", "mori", castle=True)
    assert scene.order("recruit").legal == {"recruit samurai kyoto", "recruit samurai ise", "done"}


@pytest.mark.parametrize(
    ("order", "use", "free", "left"),
    [
        ("recruit", "recruit samurai kyoto", 2, (3, 5)),
        ("move", "move samurai ise owari", 3, (3, 5)),
        ("attack", "strike mori samurai ise", 2, (5, 3)),
    ],
)
def test_free_uses_come_first_and_then_up_to_two_paid_ones(order, use, free, left):
    def scene(stock):
        return Scene().put("ise", "oda", 6).put("ise", "mori", 6).give("oda", food=stock, bushido=stock).order(order)

    rich = scene(5).play(*[use] * free)
    assert rich.goods() == (5, 5)
    rich.play(use, use)
    assert (rich.goods(), rich.view.phase) == (left, "planning")
    assert scene(0).play(*[use] * free).view.phase == "planning"


def test_a_house_may_use_nothing():
    scene = Scene().order("recruit").play("done")
    assert (scene.dojo(), scene.view.phase) == ((16, 0, 0, 0), "planning")


def test_empty_barracks_give_no_samurai():
    assert Scene().put("edo", "oda", 16).order("recruit").view.phase == "planning"


def test_a_step_starts_or_ends_in_the_region():
    scene = Scene().put("harima", "oda", 0, 1).put("edo", "oda", 1).put("nikko", "oda", 1).order("move")
    assert scene.legal == {
        "move archer harima aki",
        "move archer harima tosa",
        "move archer harima kyoto",
        "move samurai edo owari",
        "done",
    }


def test_an_army_may_take_several_steps():
    scene = Scene().put("edo", "oda", 1).order("move")
    scene.play("move samurai edo owari", "move samurai owari kyoto", "move samurai kyoto harima")
    assert (scene.armies("edo"), scene.armies("harima")) == ((0, 0), (1, 0))


def test_a_strike_needs_an_army_in_a_province_of_the_region():
    scene = Scene().put("ise", "oda", 0, 1).put("kaga", "oda", castle=True).put("kyoto", "oda", general=True)
    scene.put("edo", "oda", 1).put("ise", "mori", 1, 1, general=True).hold("mori", "kaga kyoto edo owari")
    assert scene.order("attack").legal == {"strike mori samurai ise", "strike mori archer ise", "done"}


def test_a_struck_samurai_returns_to_the_barracks_and_an_archer_is_untrained():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1, 1).order("attack").play("strike mori archer ise")
    assert (scene.dojo("mori"), scene.house("mori").archers_untrained) == ((15, 0, 0, 0), 3)
    assert scene.play("strike mori samurai ise").dojo("mori") == (16, 0, 0, 0)


def test_walls_protect_only_the_armies_of_the_castle():
    scene = Scene("oda,mori,takeda").put("ise", "oda", 5).put("ise", "mori", 1, castle=True).put("ise", "takeda", 1)
    assert scene.order("attack").legal == {"strike takeda samurai ise", "done"}


def test_a_third_house_may_use_a_siege_and_may_end_it():
    scene = Scene("oda,mori,takeda").put("ise", "oda", 1).put("ise", "mori", 2, castle=True).put("ise", "takeda", 0, 1)
    assert scene.order("attack").legal == {"strike mori samurai ise", "strike takeda archer ise", "done"}
    assert scene.play("strike takeda archer ise").view.phase == "planning"


def test_castles_never_fall():
    scene = Scene().put("ise", "oda", 0, 3).put("ise", "mori", 1, castle=True).order("attack")
    assert scene.play("strike mori samurai ise").view.provinces["ise"].castle == "mori"


def test_one_castle_is_built_in_a_controlled_province_that_has_none_and_is_no_capital():
    scene = Scene().hold("oda", "ise harima kyoto owari nikko").put("owari", "mori", 1)
    scene.put("kaga", "oda", 3).put("kaga", "mori", castle=True).order("build")
    assert scene.legal == {"build ise", "build harima", "done"}
    view = scene.play("build ise").view
    assert (view.provinces["ise"].castle, view.phase) == ("oda", "planning")


def test_a_house_has_only_three_castles():
    scene = Scene().put("ise", "oda", 1)
    for province in ("aki", "tosa", "nikko"):
        scene.put(province, "oda", castle=True)
    assert scene.order("build").view.phase == "planning"


def test_harvest_gives_2_food_1_bushido_and_the_controlled_tiles_of_the_region():
    scene = Scene().hold("oda", "harima owari kaga ise tosa").put("kaga", "mori", 1).order("harvest")
    assert scene.goods() == (2 + 2 + 1, 2 + 1 + 1)
