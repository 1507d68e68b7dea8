"""The rules that a board may add: castles that cost, a Destiny draw, extras by place, shuffles, eras and borders."""

from collections import Counter

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_position import check_position
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.formats.snapshot import Snapshot, thaw
from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.view import board_for, view_of
from samurai_tui.game.rules.opening import deal
from samurai_tui.game.rules.scoring import final_destiny_cards
from tests.game.games import board_rules, edited, events_of, states
from tests.game.scene import Scene
from tests.support import given_rules, make_setup, new_game, play_randomly, rules_data

PRICED = {"orders.build": {"food": 2, "bushido": 1}}
SHUFFLED = {"shuffle": {"slots": True, "shrines": True}}


def rules_with(changes):
    return read_rules(edited(rules_data(), changes))


def builder(food, bushido, seats="oda,mori"):
    house = seats.partition(",")[0]
    return Scene(seats, rules=rules_with(PRICED)).put("ise", house, 1).give(house, food=food, bushido=bushido)


def test_a_build_order_pays_for_its_castle():
    scene = builder(3, 1).order("build").play("build ise")
    assert (scene.view.provinces["ise"].castle, scene.goods()) == ("oda", (1, 0))
    assert scene.events("build") == [{"kind": "build", "house": "oda", "province": "ise", "food": 2, "bushido": 1}]


def test_a_build_order_passed_up_costs_nothing():
    assert builder(3, 1).order("build").play("done").goods() == (3, 1)


@pytest.mark.parametrize(("food", "bushido"), [(1, 5), (5, 0)])
def test_a_house_that_cannot_pay_cannot_build(food, bushido):
    scene = builder(food, bushido).order("build")
    assert [event.get("cannot_pay") for event in scene.events("idle")] == [True]
    assert (scene.view.provinces["ise"].castle, scene.goods()) == (None, (food, bushido))


def test_the_price_is_not_blamed_where_there_is_no_site():
    scene = builder(0, 0).order("build", slot="ezo-1")
    assert [event.get("cannot_pay") for event in scene.events("idle")] == [None]


def test_a_power_builds_free():
    scene = builder(0, 0, "toyotomi,mori").give("toyotomi", general=1).order("recruit", "toyotomi")
    scene.play("recruit general kyoto", "build ise")
    assert (scene.view.provinces["ise"].castle, scene.goods("toyotomi")) == ("toyotomi", (0, 0))


def test_a_rival_builds_free():
    scene = Scene("oda", rules=rules_with(PRICED)).put("ise", "mori", 1)
    scene.lay("kinai-1", "mori", "build", card="ise harima kyoto").resolve()
    assert scene.events("build") == [{"kind": "build", "house": "mori", "province": "ise"}]
    assert (scene.at_phase_end.houses["mori"].food, scene.at_phase_end.houses["mori"].bushido) == (0, 0)


def drawing(era):
    scene = Scene(rules=rules_with({"destiny.draw": 2})).give("oda", points=5, hand=["kinai"]).give("mori", hand=[])
    scene.destiny_deck = tuple(map(scene.board.region_index.get, ["ezo", "togoku", "saikoku", "ezo", "kinai"]))
    return scene.end_era(era)


def test_houses_draw_in_the_new_turn_order():
    scene = drawing(era=1)
    hands = [[scene.board.regions[card].id for card in house.hand] for house in scene.state.houses]
    assert hands == [["saikoku", "kinai", "ezo"], ["togoku", "ezo"]]
    assert scene.events("draw") == [{"kind": "draw", "house": house, "cards": 2} for house in ("mori", "oda")]
    assert (scene.house("oda").hand, scene.house("oda").cards_in_hand) == (None, 3)


def test_nobody_draws_after_the_last_era_or_in_solo():
    assert drawing(era=3).events("draw") == []
    assert Scene("oda", rules=rules_with({"destiny.draw": 2})).end_era().events("draw") == []


def test_the_deck_must_last_for_every_draw():
    # Three houses need 3 × (3 + 2 + 2) = 21 cards, from four regions.
    with pytest.raises(Fault, match=r"destiny\.base should be at least 6"):
        new_game("oda,mori,takeda", rules=rules_with({"destiny.draw": 2}))


@pytest.mark.parametrize("seed", range(3))
def test_extras_go_by_place_and_only_at_their_size_of_table(seed):
    extras = [{"food": 0, "bushido": 0}, {"food": 1, "bushido": 0}, {"food": 2, "bushido": 3}]
    rules = rules_with({"start.by_place": {"3": extras}})

    def stocks(seats):
        view = new_game(seats, seed, rules).view(None)
        return [(view.houses[house].food, view.houses[house].bushido) for house in view.turn_order]

    assert stocks("oda,mori,takeda") == [(2, 2), (3, 2), (4, 5)]
    assert stocks("oda,mori") == [(2, 2), (2, 2)]
    assert stocks("oda")[2] == (2, 2)


def test_shuffles_deal_the_same_actions_and_kinds_to_every_place():
    board = Board(rules_with(SHUFFLED), make_setup())
    deals = [deal(board, seed) for seed in range(60)]
    for state in deals:
        actions = Counter(slot.neutral for slot in state.board.slots)
        assert actions == {"food": 2, "bushido": 2, "recruit": 4, "move": 4, "strike": 4}
        for region in board.regions:
            kinds = Counter(state.board.provinces[p].kind for p in region.provinces)
            assert kinds == {"capital": 1, "shrine": 1, "resource": 3}
        assert [province.kind == "resource" for province in state.board.provinces] == list(map(bool, state.tiles))
    shrines = {province.id for state in deals for province in state.board.provinces if province.kind == "shrine"}
    assert set(board.province_index) - shrines == {"bungo", "kyoto", "edo", "ishikari"}
    assert len({state.board.slot("kinai-1").neutral for state in deals}) == 5


def test_each_shuffle_leaves_the_other_alone():
    listed = Board(given_rules(), make_setup())
    slots, shrines = (new_game(rules=rules_with({"shuffle": {key: True}})).board for key in ("slots", "shrines"))
    assert (slots.provinces == listed.provinces, slots.slots == listed.slots) == (True, False)
    assert (shrines.provinces == listed.provinces, shrines.slots == listed.slots) == (False, True)


def test_a_shuffled_board_comes_back_from_a_view_and_from_a_save_without_the_seed():
    game = play_randomly(new_game(seed=7, rules=rules_with(SHUFFLED)), lambda game: game.decision_number == 30)
    unseeded = game.setup.model_copy(update={"seed": 0})
    record = SavedGame.model_validate_json(game.record().model_dump_json()).model_copy(update={"setup": unseeded})
    for board in (board_for(game.board.rules, unseeded, game.view(None)), Game.restore(record).board):
        assert (board.provinces, board.slots) == (game.board.provinces, game.board.slots)


@pytest.mark.parametrize(
    ("rules", "changes", "message"),
    [
        (SHUFFLED, {"neutral_actions": ...}, "neutral_actions is missing"),
        (SHUFFLED, {"neutral_actions.ezo-1": ...}, "neutral_actions.ezo-1 is missing"),
        (SHUFFLED, {"neutral_actions.ezo-1": "none"}, "neutral_actions should be those that the rules give"),
        (SHUFFLED, {"provinces.ise.kind": ...}, "provinces.ise.kind is missing"),
        (SHUFFLED, {"provinces.ise.kind": "plain"}, "kinds of the provinces of kinai"),
        ({}, {"provinces.ise.kind": "resource", "provinces.kaga.kind": "shrine"}, "kinds of the provinces of kinai"),
        ({"destiny.draw": 1}, {"destiny_deck": lambda deck: deck[1:]}, "do not agree with the rules' deck"),
        ({}, {"era": 4}, "these rules have no such era"),
    ],
)
def test_a_snapshot_must_fit_the_added_rules(rules, changes, message):
    game = new_game(rules=rules_with(rules))
    data = edited(game.record().snapshot.model_dump(mode="json"), changes)
    with pytest.raises(Fault) as refusal:
        thaw(game.board, Snapshot.model_validate(data))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("seats", "changes", "cards"),
    [
        ("oda,mori", {"eras": 1}, 2),
        ("oda,mori", {"eras": 5}, 6),  # the hands run out after era 3
        ("oda,mori", {"eras": 6, "destiny.draw": 1}, 12),
        ("oda", {"eras": 1}, 4 + 2),
        ("oda", {"eras": 4}, 4 + 2 + 2 + 1),
    ],
)
def test_a_game_lasts_its_eras(seats, changes, cards):
    game = play_randomly(new_game(seats, rules=rules_with(changes)))
    scored = [event["era"] for event in events_of(game.frames) if event["kind"] == "score"]
    assert scored == list(range(1, changes["eras"] + 1))
    assert sum(game.view(None).destiny.values()) == final_destiny_cards(game.board) == cards
    assert not Game.restore(game.record()).history_lost


def test_borders_overrule_the_tiles_but_not_the_sea():
    rules = rules_with({"map.borders": [["kaga", "satsuma"]], "map.no_borders": [["owari", "kaga"], ["bungo", "aki"]]})
    board = Board(rules, make_setup())
    assert board.card_ids(board.province("kaga").neighbours) == ("satsuma", "kyoto", "echigo")
    assert board.card_ids(board.province("aki").neighbours) == ("bungo", "harima")


def test_a_plain_province_gives_only_influence_and_counts_for_its_region():
    scene = Scene(rules=rules_with({"regions.#1.provinces.#4.kind": "plain"})).hold("oda", "kaga").end_era()
    assert (scene.goods(), scene.house().points, scene.house().influence["kinai"]) == ((2, 2), 5, 1)


def test_a_slot_with_no_action_goes_straight_to_training():
    scene = Scene(rules=rules_with({"regions.#1.slots.#0": "none"})).plan().play("place move kinai-1")
    assert (scene.asked, scene.goods(), scene.events("idle")) == (("oda", "train"), (2, 2), [])


@pytest.mark.parametrize(
    ("seats", "message"),
    [("oda", "Kyushu has no solo game"), ("oda,mori,takeda,toyotomi", "Kyushu is for 2 to 3 houses")],
)
def test_a_board_refuses_a_game_that_it_does_not_have(seats, message):
    with pytest.raises(Fault, match=message):
        new_game(seats, rules=board_rules("kyushu"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"eras": 0}, "eras should be at least 1"),
        ({"eras": 7}, "eras should be at most 6"),
        ({"shuffle": {"slots": "yes"}}, "shuffle.slots should be true or false"),
        ({"orders.build": {"food": 1}}, "orders.build.bushido is missing"),
        ({"start.by_place": {"2": [{"food": 1, "bushido": 0}]}}, "start.by_place.2 should list 2 places, not 1"),
        ({"map.borders": [["edo", "tokyo"]]}, "map.borders names tokyo"),
        ({"map.no_borders": [["edo", "edo"]]}, "map.no_borders joins edo to itself"),
        ({"map.borders": [["edo", "ise"]], "map.no_borders": [["ise", "edo"]]}, "edo and ise are in both"),
        ({"destiny.solo": ...}, "destiny.solo is missing"),
        ({"destiny.with_new_region": ...}, "destiny.with_new_region is missing"),
        ({"regions.#1.solo_slots": ...}, "regions[2].solo_slots is missing"),
        ({"solo.destiny_draws": [2, 2]}, "solo.destiny_draws[3] is missing"),
        ({"placements.3": ...}, "placements.3 is missing"),
    ],
)
def test_a_wrong_addition_is_named(changes, message):
    with pytest.raises(Fault) as refusal:
        rules_with(changes)
    assert message in str(refusal.value)


def test_additions_at_their_defaults_change_neither_the_deal_nor_the_save():
    defaults = {"eras": 3, "shuffle": {"slots": False}, "destiny.draw": 0, "orders.build": {"food": 0, "bushido": 0}}
    record = new_game(rules=rules_with(defaults | {"start.by_place": {}, "map.borders": []})).record()
    assert record.model_dump_json(exclude={"id"}) == new_game().record().model_dump_json(exclude={"id"})
    assert record.rules.model_dump(exclude_defaults=True).keys() == rules_data().keys()


@pytest.mark.parametrize("mode", ["three", "normal"])
def test_every_position_under_the_added_rules_is_valid_also_with_its_secrets_redealt(mode):
    for state in states("all_additions", mode)[::5]:
        check_position(state.copy())
        check_position(determinize(state.board, view_of(state, None), Chance(1)))


def test_a_castle_scores_unless_it_is_besieged():
    """Nobody holds a shrine. Oda leads Kinai (5) by two provinces, and its castle in Kaga is tied by the Archer."""
    scene = Scene(rules=rules_with({"points.castle": 3}))
    scene.put("owari", "oda", castle=True).put("kaga", "oda", castle=True).put("kaga", "mori", archers=1)
    scene.put("harima", "oda", archers=1, castle=True).put("harima", "mori", 1).end_era()
    oda, mori = scene.house("oda"), scene.house("mori")
    assert (oda.points, oda.eras[0].castles, oda.eras[0].powers) == (5 + 2 * 3, 6, 0)
    assert (mori.points, mori.eras[0].sieges, mori.eras[0].castles) == (1, 1, 0)
