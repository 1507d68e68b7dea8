"""Rules, section 8: the end of an era and of the game."""

import pytest

from tests.game.scene import Scene
from tests.support import FIVE_HOUSES


def points(scene):
    return [house.points for house in scene.view.houses.values()]


def test_the_full_harvest_and_influence_follow_control():
    scene = Scene().hold("oda", "satsuma tosa hizen bungo kaga owari").hold("mori", "owari").end_era()
    assert scene.goods() == (2 + 2, 2 + 2)
    assert scene.house().influence == {"saikoku": 4, "kinai": 1, "togoku": 0, "ezo": 0}


def test_most_provinces_take_the_regions_points():
    assert points(Scene().hold("oda", "kaga owari").put("kyoto", "mori", 9).hold("mori", "dewa").end_era()) == [5, 4]


def test_houses_tied_for_a_region_gain_half_each_rounded_down():
    scene = Scene("oda,mori,takeda").hold("oda", "kaga").hold("mori", "owari").hold("takeda", "kyoto")
    assert points(scene.end_era()) == [2, 2, 2]


def test_a_region_where_nobody_controls_anything_gives_nothing():
    assert points(Scene().hold("oda", "kyoto").hold("mori", "kyoto").end_era()) == [0, 0]


def test_shrines_give_2_and_each_besieging_archer_1():
    scene = Scene().put("ise", "mori", 3, castle=True).put("ise", "oda", 0, 2).put("kyoto", "oda", 0, 1)
    scene.hold("mori", "kaga").end_era()
    assert points(scene) == [2, 5 + 2]


def test_tokens_return_and_covers_are_forgotten():
    scene = Scene().lay("ezo-1", "oda").give("oda", tokens=[], covers_made=1, covered=True).end_era()
    oda, view = scene.house(), scene.view
    assert (oda.tokens_left, oda.cover_price, oda.covered) == (11, 1, False)
    assert (view.era, view.round, view.phase, set(view.slots.values())) == (2, 1, "destiny", {None})


def test_fewest_points_go_first_and_tied_houses_keep_their_order():
    scene = Scene("oda,mori,takeda,tokugawa").hold("takeda", "oshima").give("oda", points=3).give("mori", points=1)
    scene.facts["turn_order"] = ["takeda", "tokugawa", "oda", "mori"]
    assert scene.end_era().view.turn_order == ("tokugawa", "mori", "takeda", "oda")


def test_each_rival_keeps_one_army_a_province_after_the_scoring():
    view = Scene("oda").put("ise", "mori", 4).put("ise", "oda", 2).hold("mori", "kaga").end_era().at_phase_end
    assert {house: stack.samurai for house, stack in view.provinces["ise"].armies.items()} == {"mori": 1, "oda": 2}
    assert (view.houses["mori"].points, view.houses["mori"].dojo.barracks) == (5 + 2, 14)


def test_played_cards_go_back_to_the_deck():
    scene = Scene("oda").deck("mori", "edo echigo nikko").give("mori", played=[["ise", "kyoto", "kaga"]])
    scene.destiny_deck = ()
    mori = scene.end_era().at_phase_end.houses["mori"]
    assert (mori.deck, mori.played) == ({"kinai": 1, "togoku": 1}, ())


@pytest.mark.parametrize(("era", "drawn"), [(1, 2), (2, 2), (3, 1)])
def test_solo_draws_destiny_after_each_era(era, drawn):
    assert sum(Scene("oda").end_era(era).view.destiny.values()) == 4 + drawn


@pytest.mark.parametrize(("before", "brought"), [(1, 1), (2, 0), (3, 1), (4, 0), (5, 1), (6, 0)])
def test_a_regions_2nd_4th_and_6th_destiny_card_bring_each_rival_a_location_card(before, brought):
    scene = Scene("oda")
    scene.facts["destiny"]["kinai"], scene.destiny_deck = before, (1,)
    houses = scene.end_era().at_phase_end.houses
    assert [houses[rival].deck["kinai"] for rival in ("mori", "takeda")] == [2 + brought] * 2


def test_the_last_location_card_goes_to_the_rival_first_in_the_new_turn_order():
    scene = Scene("oda").give("mori", points=1)
    scene.destiny_deck = (1,)
    scene.set_aside = (next(card for card in scene.set_aside if scene.board.card_region(card) == 1),)
    houses = scene.end_era().at_phase_end.houses
    assert (houses["mori"].deck["kinai"], houses["takeda"].deck["kinai"]) == (2, 3)


def test_final_points_are_influence_times_destiny_cards_with_era_3s_influence():
    scene = Scene().hold("oda", "kaga").give("oda", points=10, influence={"kinai": 2, "ezo": 4, "togoku": 7})
    scene.facts["destiny"].update(kinai=4, ezo=2)
    view = scene.end_era(3).view
    assert points(scene) == [10 + 5 + 3 * 4 + 4 * 2, 0]
    assert (view.phase, view.to_act, view.winners, scene.legal) == ("over", None, ("oda",), set())


@pytest.mark.parametrize(
    ("oda", "mori", "winners", "tie_break"),
    [
        (("edo", 1, 0), ("bungo tosa", 0, 9), ("oda",), None),
        (("edo", 0, 9), ("bungo tosa", 0, 0), ("mori",), "provinces"),
        (("edo", 0, 2), ("tosa", 0, 2), ("mori",), "resources"),
        (("edo", 0, 3), ("tosa", 0, 2), ("oda", "mori"), "shared"),
    ],
)
def test_ties_go_to_provinces_then_resources_then_are_shared(oda, mori, winners, tie_break):
    """Togoku and Saikoku are both worth 4, and Tosa gives 1 Food in the last full harvest."""
    scene = Scene()
    for house, (provinces, earlier, bushido) in {"oda": oda, "mori": mori}.items():
        scene.hold(house, provinces).give(house, points=earlier, bushido=bushido)
    assert (scene.end_era(3).view.winners, scene.events("over")[0]["tie_break"]) == (winners, tie_break)


def test_provinces_for_the_tie_break_are_counted_after_the_rivals_withdraw():
    scene = Scene("oda").put("kyoto", "mori", 3).put("kyoto", "oda", 2).give("mori", food=9).give("oda", points=5)
    scene.facts["destiny"]["kinai"], scene.destiny_deck = 0, ()
    assert (scene.end_era(3).view.winners, points(scene)) == (("oda",), [5, 0, 5])


def test_every_place_goes_by_the_tie_breaks_and_names_the_one_that_decided():
    scene = Scene(FIVE_HOUSES).hold("takeda", "edo").give("mori", points=9).give("toyotomi", points=5, food=3)
    scene.give("oda", points=5).give("tokugawa", points=5).give("takeda", points=5, food=0, bushido=0)
    assert [(each.house, each.place, each.tie_break) for each in scene.plan().view.ranking] == [
        ("mori", 1, None),
        ("takeda", 2, "provinces"),
        ("toyotomi", 3, "resources"),
        ("oda", 4, "shared"),
        ("tokugawa", 4, None),
    ]
