"""Every figure that the expansion's summary fixes holds on every board that ships."""

from collections import Counter

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.rules_file import Goods, RivalRules
from samurai_tui.game.model.terms import DIFFICULTIES
from samurai_tui.resources import asset
from samurai_tui.storage.rules_files import BOARDS, board_data, load_board, shared_numbers, with_ranks
from samurai_tui.text.names import board_summary
from tests.game.games import edited
from tests.support import FIVE_HOUSES, given_rules, new_game, rules_data

# What a board changes, and the words of its description that say so.
CHANGES = {"kyushu": {"eras": "two eras", "map": "small map", "tables": "2 or 3 houses", "solo": "2 or 3 houses"}}


def boards_that_keep(figure):
    return pytest.mark.parametrize("board", [board for board in BOARDS if figure not in CHANGES.get(board, ())])


def test_every_board_is_listed_and_owns_up_to_its_changes():
    assert sorted(path.stem for path in asset("boards").iterdir()) == sorted(BOARDS)
    for board in BOARDS:
        assert all(words in board_summary(board) for words in CHANGES.get(board, {}).values())


@pytest.mark.parametrize("board", BOARDS)
def test_pieces_power_and_training(board):
    rules = load_board(board)
    assert {"mori", "takeda", "tokugawa"} <= rules.houses.keys()
    assert (rules.houses["mori"].colour, rules.houses["takeda"].colour) == ("yellow", "blue")
    assert (rules.pieces.samurai, rules.pieces.castles, rules.pieces.archers) == (16, 3, 3)
    assert (rules.pieces.orders.total, rules.pieces.orders.move) == (11, 3)
    assert (rules.power.army, rules.power.besieging_archer, rules.points.siege) == (1, 2, 1)
    assert rules.training.archer == Goods(food=0, bushido=1)
    assert rules.training.elite == Goods(food=1, bushido=0)
    assert rules.training.general == Goods(food=1, bushido=1)


@pytest.mark.parametrize("board", BOARDS)
def test_the_start_at_every_table(board):
    rules = load_board(board)
    assert (rules.start.food, rules.start.bushido) == (2, 2)
    for size in rules.table_sizes:
        game = new_game(",".join(FIVE_HOUSES.split(",")[:size]), rules=rules)
        view, extras = game.view(None), rules.start.by_place.get(str(size), [Goods(food=0, bushido=0)] * size)
        capitals = [name for name, province in view.provinces.items() if province.kind == "capital"]
        assert len(capitals) == len(game.board.regions)
        for name, extra in zip(view.turn_order, extras, strict=True):
            house = view.houses[name]
            assert (house.food - extra.food, house.bushido - extra.bushido) == (2, 2)
            assert (house.cards_in_hand, house.points, sum(house.influence.values())) == (3, 0, 0)
            assert [view.provinces[capital].armies[name].samurai for capital in capitals] == [2] * len(capitals)
            assert house.dojo.barracks == 16 - 2 * len(capitals)
        tiles = Counter(province.resource for province in view.provinces.values())
        assert tiles["food"] == tiles["bushido"]


@pytest.mark.parametrize("board", BOARDS)
def test_every_board_has_the_shared_numbers(board):
    numbers = shared_numbers(solo=board != "kyushu")
    assert {"orders", "power", "points", "training", "houses"} <= numbers.keys()
    assert {key: board_data(board)[key] for key in numbers} == numbers
    assert load_board(board).name.lower() == board


def test_classic_is_sengoku_with_a_fixed_set_up():
    classic, sengoku = dict(load_board("classic")), dict(load_board("sengoku"))
    assert [key for key in classic if classic[key] != sengoku[key]] == ["name", "shuffle"]


def test_each_solo_setting_rises_or_stays_and_each_rank_adds_a_handicap():
    rules = load_board("sengoku")
    for key in RivalRules.model_fields:
        settings = [getattr(rules.solo.difficulty.of(level), key) for level in DIFFICULTIES]
        assert settings == sorted(settings), key  # "card" comes before "region", too
    assert len(set(rules.ranks)) == 10


def test_an_owners_file_gets_our_ranks_unless_it_has_its_own():
    assert with_ranks(given_rules()).ranks == load_board("sengoku").ranks
    assert with_ranks(read_rules(edited(rules_data(), {"solo.ranks": ["forts"]}))).ranks == ("forts",)
    assert with_ranks(load_board("kyushu")).ranks == ()


@boards_that_keep("eras")
def test_three_eras(board):
    assert load_board(board).eras == 3


@boards_that_keep("map")
def test_the_new_region_lies_north_of_four_and_brings_15_cards(board):
    rules = load_board(board)
    assert [region.new_region for region in rules.regions] == [False, False, False, False, True]
    assert rules.destiny.with_new_region * 5 - rules.destiny.base * 4 == 15


@boards_that_keep("tables")
def test_five_houses_need_the_new_region(board):
    assert load_board(board).table_sizes == (2, 3, 4, 5)
    with pytest.raises(Fault, match="Five houses need the new region"):
        new_game(FIVE_HOUSES, rules=load_board(board), new_region=False)


@boards_that_keep("solo")
def test_the_solo_game(board):
    rules = load_board(board)
    assert (rules.rivals, rules.solo_houses) == (("mori", "takeda"), ("oda", "toyotomi", "tokugawa"))
    assert (rules.placements["solo"], rules.solo_draws, rules.solo.location_cards) == ((3, 2), (2, 2, 1), 2)
    for level in DIFFICULTIES:
        view = new_game("oda", rules=rules, solo=level).frames[0].view(None)
        assert (view.turn_order[2], list(view.destiny.values())) == ("oda", [1, 1, 1, 1])
        assert (view.houses["oda"].food, view.houses["oda"].bushido) == (2, 2)
        for rival in map(view.houses.get, rules.rivals):
            assert (list(rival.deck.values()), rival.tokens_left, rival.dojo.barracks) == ([2, 2, 2, 2], 8, 16)
            assert level == "hard" or (rival.food, rival.bushido) == (0, 0)


@pytest.mark.parametrize(("written", "colour"), [("Purple", "purple"), (" RED ", "red"), ("Teal", "teal"), (" ", " ")])
def test_a_colour_is_read_in_any_case_and_an_unknown_one_still_opens(written, colour):
    assert read_rules(edited(rules_data(), {"houses.oda.colour": written})).houses["oda"].colour == colour
