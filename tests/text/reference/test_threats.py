"""Which tokens can reach a province, by sections 6 and 9 of the rules."""

import pytest

from samurai_tui.game.queries.standings import region_leaders
from samurai_tui.game.queries.threats import threats_to
from samurai_tui.text.reference.provinces import inspect_province, threat_line
from tests.game.scene import Scene


def reached(scene, house="oda"):
    return {p for p in scene.board.province_index if threats_to(scene.board, scene.view, p, house)}


KINAI = {"ise", "harima", "kyoto", "owari", "kaga"}
AROUND_KINAI = {"aki", "tosa", "edo", "echigo"}


@pytest.mark.parametrize(
    ("order", "provinces"),
    [
        ("attack", KINAI),
        ("move", KINAI | AROUND_KINAI),
        ("recruit", {"kyoto", "ise"}),
        ("build", {"harima", "owari"}),
        ("harvest", set()),
    ],
)
def test_a_face_up_order_reaches_where_it_can_act(order, provinces):
    scene = Scene().put("ise", "mori", castle=True).put("kaga", "oda", castle=True).lay("kinai-1", "mori", order)
    assert reached(scene.plan(round_=2)) == provinces


def test_a_face_down_token_may_be_any_order_and_ones_own_is_no_threat():
    scene = Scene().lay("kinai-1", "mori", "harvest").plan()
    assert reached(scene) == KINAI | AROUND_KINAI
    assert reached(scene, "mori") == set()


def test_a_rival_recruits_on_its_card_and_never_moves():
    scene = Scene("oda").lay("kinai-1", "mori", "recruit", card="ise kyoto kaga").plan(round_=2, turn=2)
    assert reached(scene) == {"ise", "kyoto", "kaga"}
    assert reached(Scene("oda").lay("kinai-1", "mori", card="ise kyoto kaga").plan(turn=2)) == KINAI


def test_a_token_that_has_acted_is_no_threat():
    scene = Scene().hold("oda", "edo").lay("kinai-1", "mori", "attack").lay("togoku-1", "oda", "move")
    assert reached(scene.lay("ezo-1", "mori").resolve()) == {
        "oshima",
        "ishikari",
        "tokachi",
        "teshio",
        "kitami",
        "dewa",
        "mutsu",
    }


def test_the_threats_are_told_with_no_secret():
    scene = Scene("oda,mori,takeda").lay("kinai-2", "mori", "attack").lay("kinai-3", "takeda", "build", round_=2)
    scene.lay("togoku-1", "takeda", "harvest", round_=2).plan(round_=2)
    told = "Within reach of Mori's Attack (Kinai 2) and 2 face-down tokens (Takeda)."
    assert threat_line(scene.board, scene.view, "owari", "oda") == told
    assert told in inspect_province(scene.board, scene.view, "owari")
    assert threat_line(scene.board, scene.view, "satsuma", "oda") == ""


def test_a_region_is_led_by_those_who_control_most_of_it():
    scene = Scene().hold("oda", "kyoto ise edo").hold("mori", "kaga dewa").plan()
    leaders = [region_leaders(scene.board, scene.view, region) for region in ("kinai", "togoku", "ezo")]
    assert leaders == [["oda"], ["oda", "mori"], []]
