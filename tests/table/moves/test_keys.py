"""A place keeps its key for the whole game."""

import random

import pytest

from samurai_tui.storage.rules_files import load_board
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.moves.keys import LETTERS, place_keys
from scripts.count_keys import shortest_keys, veterans_moves
from tests.support import FIVE_HOUSES, given_rules, make_setup, new_game
from tests.table.seated import moves, planning, province, sit, slot

GAMES = [("oda", "classic"), ("oda,mori", "sengoku"), (FIVE_HOUSES, "sengoku"), ("oda,mori", "kyushu")]


def test_no_places_key_is_an_actions_and_a_province_gets_its_initial_if_it_can():
    of_actions = {key for shortcut in SHORTCUTS.values() for key in shortcut.keys} | set("msoq")
    assert of_actions & set(LETTERS) == {"p", "a"}  # in the replay and after the end, where no place is on offer
    assert place_keys(new_game().board)[province("edo")] == "e"


@pytest.mark.parametrize(("seats", "name"), GAMES)
def test_the_slots_and_all_that_one_order_can_reach_have_different_keys(seats, name):
    board = new_game(seats, rules=load_board(name)).board
    keys = place_keys(board)
    assert len({keys[slot(each.id)] for each in board.slots}) == len(board.slots)
    for region in board.regions:
        near = {*region.provinces}.union(*(board.provinces[number].neighbours for number in region.provinces))
        assert len({keys[province(board.provinces[number].id)] for number in near}) == len(near)


async def test_over_a_whole_game_a_place_has_one_key_in_one_case():
    player, chance, seen = await sit(game := new_game("oda")), random.Random(1), set()
    while not game.over:
        await player.close_page()
        places = [choice for choice in player.scene.options.values() if choice.target.kind in ("province", "slot")]
        seen |= {(choice.target, choice.key) for choice in places}
        await player.press(*chance.choice([*player.scene.options.values()]).key.upper())
    assert len(seen) == len(dict(seen)) > 25 and all(key.islower() for _target, key in seen)


async def test_a_regions_letter_and_a_number_choose_a_slot_and_the_number_chooses_no_order():
    player = await sit(game := planning("oda,mori:novice"))
    letter, number = player.scene.options[slot("kinai-3")].key
    await player.press("2", letter)
    assert (player.scene.selected, player.display.status) == (slot("kinai-1"), "Now its number")
    await player.press(number)
    assert moves(game)[-1] == "place move kinai-3"


async def test_the_keys_that_are_counted_do_play_a_veterans_game():
    played = veterans_moves(given_rules(), make_setup("oda"))
    game = new_game("oda")
    counted = [keys async for _kind, keys in shortest_keys(game, played)]
    player = await sit(again := new_game("oda"))
    for keys in counted:
        while player.display.page:
            await player.close_page()
        await player.press(*keys)
    assert again.over and again.view("oda") == game.view("oda")
