"""Rules, section 4, and the set-up of section 9."""

from collections import Counter

import pytest

from tests.support import FIVE_HOUSES, new_game


@pytest.mark.parametrize(("seats", "each", "barracks"), [("oda,mori", 6, 8), (FIVE_HOUSES, 7, 6)])
def test_a_table_starts_with_even_tiles_and_two_samurai_in_every_capital(seats, each, barracks):
    view = new_game(seats).view("oda")
    tiles = Counter(province.resource for province in view.provinces.values())
    assert (tiles["food"], tiles["bushido"]) == (each, each)
    oda = view.houses["oda"]
    assert (oda.food, oda.bushido, oda.points, oda.dojo.barracks, len(oda.hand)) == (2, 2, 0, barracks, 3)
    assert Counter(oda.tokens) == {"recruit": 3, "move": 3, "attack": 3, "build": 1, "harvest": 1}
    held = {name: province.armies["oda"].samurai for name, province in view.provinces.items() if province.armies}
    assert held == dict.fromkeys(["bungo", "kyoto", "edo", "ishikari", "aniwa"][: each - 2], 2)


def test_any_house_may_be_first_and_the_rest_follow_in_seat_order():
    orders = {new_game("oda,mori,takeda", seed).view(None).turn_order for seed in range(12)}
    assert orders == {("oda", "mori", "takeda"), ("mori", "takeda", "oda"), ("takeda", "oda", "mori")}


def test_the_rivals_are_first_and_second_at_random():
    orders = {new_game("oda", seed).view(None).turn_order for seed in range(8)}
    assert orders == {("mori", "takeda", "oda"), ("takeda", "mori", "oda")}


@pytest.mark.parametrize(("level", "shown", "resources"), [("easy", 2, 0), ("normal", 3, 0), ("hard", 3, 3)])
def test_the_solo_set_up(level, shown, resources):
    game = new_game("oda", solo=level)
    view = game.frames[0].view("oda")
    assert (view.phase, view.houses["oda"].hand, len(view.slots)) == ("planning", (), 12)
    assert view.destiny == {"saikoku": 1, "kinai": 1, "togoku": 1, "ezo": 1}
    for rival in (view.houses["mori"], view.houses["takeda"]):
        assert (rival.food, rival.bushido, rival.dojo.barracks, rival.tokens_left) == (resources, resources, 16, 8)
        assert rival.deck == dict.fromkeys(view.destiny, 2)
    snapshot = game.record().snapshot
    assert (len(snapshot.destiny_deck), len(snapshot.set_aside)) == (24, 4 * 10 - 16)
    assert {len(card) for card in snapshot.set_aside} == {shown}
