"""The handicaps of the ranks, each alone and against the same position on `hard`. Takeda is the rival under test."""

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from tests.game.games import board_rules, edited
from tests.game.rules.test_rivals import KINAI, carry_out, fill_kinai, placed, struck, turn
from tests.game.scene import Scene
from tests.support import make_setup, new_game, play_randomly, rules_data


def ranked(*handicaps, changes=None):
    rules = read_rules(edited(rules_data(), {"solo.ranks": list(handicaps), **(changes or {})}))
    return Scene("oda", rules=rules, solo="hard", rank=len(handicaps)).deck("takeda", KINAI)


def castles(view):
    return {name: province.castle for name, province in view.provinces.items() if province.castle}


def test_a_rank_has_the_handicaps_of_all_below_it():
    rules = read_rules(edited(rules_data(), {"solo.ranks": ["elites", "forts", "covers"]}))
    boards = [Board(rules, make_setup("oda", solo="hard", rank=rank)) for rank in range(3)]
    assert [board.handicaps for board in boards] == [set(), {"elites"}, {"elites", "forts"}]


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        ("oda", {"solo": "normal", "rank": 1}, "solo game on hard"),
        ("oda,mori", {"rank": 1}, "solo game on hard"),
        ("oda", {"solo": "hard", "rank": 1}, "has no rank 1"),
    ],
)
def test_a_rank_needs_hard_and_rules_that_list_it(seats, options, message):
    with pytest.raises(Fault, match=message):
        new_game(seats, **options)


def test_a_save_holds_its_own_ranks():
    game = play_randomly(new_game("oda", rules=board_rules("all_ranks"), solo="hard", rank=10))
    restored = Game.restore(type(game.record()).model_validate_json(game.record().model_dump_json()))
    assert not restored.history_lost
    assert (restored.board.handicaps, restored.view(None)) == (game.board.handicaps, game.view(None))


def test_castles_stand_in_the_shrines_of_the_regions_with_most_points():
    """Kinai is worth 5. Saikoku and Togoku are worth 4, and Saikoku comes first."""
    view = new_game("oda", rules=ranked("castles").board.rules, solo="hard", rank=1).frames[0].view(None)
    assert castles(view) == {"ise": view.turn_order[0], "aki": view.turn_order[1]}
    assert castles(ranked("castles", changes={"pieces.castles": 0}).plan(turn=2).view) == {}


def test_a_general_comes_once_with_the_first_token_and_wins_ties():
    scene = turn(ranked("generals").put("ise", "oda", 1))
    assert (scene.house("takeda").general, scene.view.provinces["ise"].ruler) == ("kyoto", "takeda")
    assert scene.dojo("takeda") == (13, 0, 0, 0)
    assert turn(ranked().put("ise", "oda", 1)).view.provinces["ise"].ruler is None
    assert turn(ranked("generals").put("edo", "takeda", general=True)).house("takeda").general == "edo"


def test_an_archer_comes_free_to_the_first_castle_that_is_not_besieged():
    scene = ranked("archers").put("harima", "oda", castle=True).put("harima", "mori", archers=1)
    scene.put("owari", "oda", 1, castle=True).put("kaga", "oda", castle=True).give("takeda", barracks=0)
    carry_out(scene, "recruit")
    assert [scene.armies(province, "takeda") for province in ("harima", "owari", "kaga")] == [(0, 0), (0, 1), (0, 0)]
    assert (scene.view.provinces["owari"].besieged, scene.goods("takeda")) == (True, (3, 3))


@pytest.mark.parametrize(
    ("handicap", "order", "owner", "elsewhere"),
    [
        ("forts", "recruit", "oda", 0),
        ("archers", "attack", "oda", 0),
        ("archers", "recruit", "mori", 0),
        ("archers", "recruit", "oda", 3),
    ],
)
def test_archers_come_only_with_a_recruit_to_the_player_while_they_last(handicap, order, owner, elsewhere):
    scene = ranked(handicap).put("owari", owner, castle=True).put("edo", "takeda", archers=elsewhere)
    assert carry_out(scene, order).armies("owari", "takeda")[1] == 0


def test_a_province_with_only_an_archer_lacks_no_army():
    scene = turn(ranked("archers").put("ise", "takeda", archers=1))
    assert [scene.armies(province, "takeda") for province in KINAI.split()] == [(0, 1), (1, 0), (1, 0)]


@pytest.mark.parametrize(
    ("handicaps", "kept", "returned"),
    [(("archers",), [(1, 0), (1, 0), (0, 1)], 4), (("archers", "garrisons"), [(2, 0), (1, 1), (0, 1)], 2)],
)
def test_rivals_keep_one_army_or_two_beside_the_player_and_samurai_first(handicaps, kept, returned):
    scene = ranked(*handicaps).put("ise", "takeda", 3).put("kaga", "takeda", 1, 1).put("edo", "takeda", 0, 2)
    scene.put("ise", "oda", 1).put("kaga", "oda", archers=1).end_era(3)
    assert [scene.armies(province, "takeda") for province in ("ise", "kaga", "edo")] == kept
    assert scene.dojo("takeda")[0] == 16 - sum(samurai for samurai, _ in kept)
    assert [event["armies"] for event in scene.events("withdraw")] == [returned]


def test_the_player_is_covered_before_an_empty_slot_is_taken_but_only_once():
    assert placed(turn(fill_kinai(ranked("covers"), "oda", "mori"), 2))[0] == "kinai-1"
    assert placed(turn(fill_kinai(ranked("covers"), "oda", "mori").give("oda", covered=True), 2))[0] == "kinai-3"
    assert placed(turn(fill_kinai(ranked(), "oda", "mori"), 2))[0] == "kinai-3"


def test_a_rival_builds_without_control_and_the_player_does_not():
    def contested(*handicaps):
        return ranked(*handicaps).put("owari", "takeda", 1).put("owari", "oda", 2)

    assert castles(carry_out(contested("forts"), "build").view) == {"owari": "takeda"}
    assert castles(carry_out(contested(), "build").view) == {}
    scene = ranked("forts").put("owari", "takeda", 2).put("owari", "oda", 1).put("ise", "oda", 1).order("build")
    assert scene.legal == {"build ise", "done"}


def test_a_recruit_order_ends_with_one_free_strike():
    def recruit(*handicaps):
        return carry_out(ranked(*handicaps).put("ise", "takeda", 1).put("ise", "oda", 3), "recruit")

    assert (struck(recruit("elites")), recruit("elites").goods("takeda")) == (["oda samurai ise"], (1, 3))
    assert struck(recruit()) == []


def test_the_neutral_action_follows_the_cards_armies():
    """Kinai's first slot gives Bushido."""
    assert turn(ranked("neutrals")).goods("takeda") == (3, 4)
    assert turn(ranked()).goods("takeda") == (3, 3)


@pytest.mark.parametrize(("holders", "refusal"), [("takeda", "capital_lost"), ("takeda mori", None), ("oda", None)])
def test_the_player_needs_an_army_to_recruit_in_a_capital_that_a_rival_controls(holders, refusal):
    scene = ranked("capitals").put("ise", "oda", castle=True)
    for house in ("takeda", *holders.split()):
        scene.put("kyoto", house, 1 if house == "oda" else 2)
    assert scene.order("recruit").refusal("recruit samurai kyoto") == refusal
    assert ("recruit samurai kyoto" in scene.legal, "recruit samurai ise" in scene.legal) == (not refusal, True)


def test_a_sortie_takes_one_archer_from_the_first_besieged_castle_of_the_tokens_region():
    def sortie(*handicaps):
        scene = ranked(*handicaps)
        for province, owner in {"aki": "takeda", "ise": "mori", "owari": "takeda", "kaga": "takeda"}.items():
            scene.put(province, owner, castle=True).put(province, "oda", archers=2)
        return struck(turn(scene))

    assert (sortie("sorties"), sortie()) == (["oda archer owari"], [])
