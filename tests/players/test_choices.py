"""Positions in which one choice is plainly right. In the last order of the game its worth can be counted."""

import pytest

from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.queries.view import view_of
from samurai_tui.players.computer import decide
from samurai_tui.players.evaluation.context import context_of
from samurai_tui.players.evaluation.lookahead import Lookahead
from samurai_tui.players.evaluation.sieges import CastlePoints
from samurai_tui.players.evaluation.threat import SAFE
from samurai_tui.players.search.strategy import score_trainings
from tests.game.games import board_rules
from tests.game.scene import Scene

LEVELS = ("novice", "veteran", "master")


def last_order(scene, order):
    """Oda's order in Kinai, with one Destiny card beside each region and nothing to come after it."""
    scene.facts["destiny"] = dict.fromkeys(scene.facts["destiny"], 1)
    for house in scene.board.houses:
        scene.give(house, hand=[])
    return scene.lay("kinai-1", "oda", order).begin("resolution", era=3, round_=2)


def walled_in(scene):
    """Nothing is to be had beyond Kinai."""
    for province in ("aki", "tosa", "edo", "echigo"):
        scene.put(province, "mori", 1, castle=province != "edo")
    return scene.put("edo", "mori", 3)


def turn_of(who, scene):
    moves = []
    while scene.state.pending:
        moves.append(str(decide(who, scene.board, view_of(scene.state, "oda"), seed=len(moves))))
        scene.play(moves[-1])
    return moves


@pytest.mark.parametrize("who", LEVELS)
def test_it_strikes_where_that_wins_a_shrine(who):
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 2).put("kyoto", "oda", 1).put("kyoto", "mori", 6)
    assert turn_of(who, last_order(scene, "attack")) == ["strike mori samurai ise"] * 2 + ["done"]


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_it_pays_for_the_strike_that_decides_a_province_and_no_more(who):
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 4)
    assert turn_of(who, last_order(scene, "attack")) == ["strike mori samurai ise"] * 3 + ["done"]


@pytest.mark.parametrize("who", LEVELS)
def test_it_spreads_spare_armies_and_then_stops(who):
    scene = last_order(walled_in(Scene()).put("kyoto", "oda", 2), "move")
    moves = turn_of(who, scene)
    assert scene.house().provinces == 2
    assert moves == ["move samurai kyoto ise", "done"]


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_it_marches_through_a_strong_enemy_to_an_empty_shrine(who):
    scene = walled_in(Scene()).put("harima", "oda", 2)
    for province in ("kyoto", "owari", "kaga"):
        scene.put(province, "mori", 3)
    assert turn_of(who, last_order(scene, "move")) == ["move samurai harima kyoto", "move samurai kyoto ise", "done"]


@pytest.mark.parametrize("who", LEVELS)
def test_it_fields_an_elite_whose_power_gives_points(who):
    scene = Scene("tokugawa,mori").give("tokugawa", elite=1).lay("kinai-1", "tokugawa", "recruit").resolve()
    assert str(decide(who, scene.board, view_of(scene.state, "tokugawa"), seed=1)) == "recruit elite kyoto"


@pytest.mark.parametrize("who", LEVELS)
def test_it_sends_an_archer_to_besiege(who):
    scene = Scene().put("kyoto", "oda", 1, archers=1).put("ise", "mori", castle=True).hold("oda", "harima owari kaga")
    turn_of(who, last_order(scene, "move"))
    assert scene.view.provinces["ise"].besieged


@pytest.mark.parametrize("who", LEVELS)
def test_it_trains_nobody_who_could_never_be_fielded(who):
    scene = Scene().begin("planning", era=3, round_=2).play("place move saikoku-1")
    assert scene.asked == ("oda", "train")
    assert str(decide(who, scene.board, view_of(scene.state, "oda"), seed=1)) == "done"


def gain_of(scene, order, slot, use_tokens=True):
    masked = mask_state(scene.state, 0)
    return Lookahead(masked.state, context_of(masked), use_tokens).trial(order, scene.board.slot_index[slot])


def test_a_move_is_worth_something_only_after_the_recruit_that_feeds_it():
    scene = Scene().lay("kinai-2", "oda", "recruit").plan()
    assert gain_of(scene, "move", "kinai-3").gain > 0
    assert gain_of(scene, "move", "kinai-1").gain == 0
    assert gain_of(scene, "move", "kinai-3", use_tokens=False).gain == 0


def test_a_recruit_earns_what_it_adds_to_a_later_move():
    scene = Scene().lay("kinai-2", "oda", "move").plan()
    assert gain_of(scene, "recruit", "kinai-1").follow_up > 0
    assert gain_of(scene, "recruit", "kinai-3").follow_up == 0


def test_a_castle_must_be_built_before_a_face_up_attack_clears_the_site():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).lay("kinai-2", "mori", "attack").plan(round_=2)
    assert gain_of(scene, "build", "kinai-3").gain > 0
    assert gain_of(scene, "build", "kinai-1").gain == 0


@pytest.mark.parametrize("who", LEVELS)
def test_it_fields_a_general_who_wins_ties(who):
    scene = Scene().give("oda", general=1).put("kyoto", "mori", 9)
    for province in ("ise", "kaga", "owari"):
        scene.put(province, "oda", 2).put(province, "mori", 2)
    assert "recruit general kyoto" in turn_of(who, last_order(scene, "recruit"))


@pytest.mark.parametrize("who", LEVELS)
def test_it_strikes_the_archer_that_keeps_its_castle_from_scoring(who):
    """Oda keeps Owari either way. It has no Bushido, and only the Archer's end wins 2 points and denies 1."""
    scene = Scene(rules=board_rules("all_ranks")).give("oda", bushido=0).put("kyoto", "oda", 1).put("kyoto", "mori", 6)
    scene.put("owari", "oda", 4, castle=True).put("owari", "mori", 2, archers=1)
    assert "strike mori archer owari" in turn_of(who, last_order(scene, "attack"))


def test_a_siege_that_nobody_can_lift_takes_the_last_eras_points():
    points = CastlePoints(Scene(rules=board_rules("all_ranks")).begin("planning", era=3).state)
    assert points.by_house(0, (0, 2), (SAFE, SAFE)) == [0, 2]
    assert points.by_house(0, (), (SAFE, SAFE))[0] > 1


def test_an_archer_is_worth_more_training_when_there_is_a_castle_to_besiege():
    def worth(owner):
        scene = Scene().put("owari", owner, castle=True).begin("planning", era=2).play("place recruit kinai-1")
        masked = mask_state(scene.state, 0)
        context = context_of(masked)
        return {str(move): gain for gain, move in score_trainings(masked.state, context)}["train archer"]

    assert worth("mori") > max(0, worth("oda"))
