"""Kinai is Ise, Harima, Kyoto, Owari and Kaga. A Move order has 3 free steps, and 2 more at 1 Food each."""

from samurai_tui.game.queries.marches import marches_from
from tests.game.scene import Scene


def marches(scene, origin, *armies):
    found = marches_from(scene.board, scene.view, origin, armies)
    return {target: (march.steps, march.price) for target, march in found.items()}


def moving(food=0, **stack):
    return Scene().put("kyoto", "oda", **stack).give("oda", food=food).order("move")


def test_an_army_reaches_the_region_and_one_step_beyond_it():
    near = dict.fromkeys(("ise", "harima", "owari", "kaga"), (1, 0))
    beyond = dict.fromkeys(("aki", "tosa", "edo", "echigo"), (2, 0))
    assert marches(moving(food=2, samurai=1), "kyoto", "samurai") == near | beyond


def test_armies_together_pay_for_the_steps_beyond_the_free_ones():
    assert marches(moving(food=2, samurai=2), "kyoto", "samurai", "samurai")["edo"] == (4, 1)
    assert "edo" not in marches(moving(food=0, samurai=2), "kyoto", "samurai", "samurai")
    assert "edo" not in marches(moving(food=9, samurai=3), "kyoto", "samurai", "samurai", "samurai")


def test_only_armies_that_are_there_can_march():
    assert marches(moving(samurai=1), "kyoto", "samurai", "archer") == {}
    assert marches(moving(samurai=1), "ise", "samurai") == {}


def test_an_army_comes_in_from_the_next_region_and_its_steps_are_legal():
    scene = Scene().put("edo", "oda", samurai=1, archers=1).give("oda", food=1).order("move")
    march = marches_from(scene.board, scene.view, "edo", ("samurai", "archer"))["kyoto"]
    assert (march.path, march.price) == (("edo", "owari", "kyoto"), 1)
    scene.play(*map(str, march.moves))
    assert scene.armies("kyoto") == (1, 1)
