"""Rules, section 9. Takeda is the rival under test; the player, Oda, acts just after it."""

import pytest

from tests.game.scene import Scene

KINAI, TOGOKU, EZO = "ise kyoto kaga", "edo echigo nikko", "oshima ishikari tokachi"


def solo(level="normal"):
    return Scene("oda", solo=level).deck("takeda", KINAI)


def turn(scene, round_=1):
    return scene.plan(round_, turn=1)


def placed(scene):
    (event,) = scene.events("place")
    return event["slot"], " ".join(event["card"])


def carry_out(scene, order, card=KINAI):
    """The player's Recruit order holds the game just after the rival's."""
    return scene.lay("kinai-1", "takeda", order, card=card).order("recruit", "oda", "ezo-3")


def recruited(scene):
    return [event["province"] for event in scene.events("recruit")]


def struck(scene):
    return [f"{event['victim']} {event['piece']} {event['province']}" for event in scene.events("strike")]


def fill_kinai(scene, *owners, round_=1):
    for number, owner in enumerate(owners, 1):
        if owner:
            scene.lay(f"kinai-{number}", owner, round_=round_)
    return scene


def test_in_round_1_its_next_token_goes_unseen_on_the_southernmost_empty_slot():
    scene = turn(fill_kinai(solo(), "oda").give("takeda", tokens=["build", "attack"]))
    assert (placed(scene), scene.view.slots["kinai-2"].order) == (("kinai-2", KINAI), None)
    assert scene.state.slots[scene.board.slot_index["kinai-2"]].order == "build"


@pytest.mark.parametrize(
    ("owners", "covered", "slot"),
    [
        ((None, None, "oda"), None, "kinai-2"),
        (("oda", "oda", "takeda"), None, "kinai-2"),
        (("oda", "mori", "takeda"), None, "kinai-2"),
        (("oda", "mori", "takeda"), "mori", "kinai-1"),
        (("takeda", "takeda", "oda"), "oda", "kinai-2"),
    ],
)
def test_in_round_2_it_takes_the_northernmost_empty_else_enemy_else_own_slot_for_nothing(owners, covered, slot):
    scene = fill_kinai(solo("hard"), *owners)
    if covered:
        scene.give(covered, covered=True)
    assert (placed(turn(scene, 2)), scene.goods("takeda")) == ((slot, KINAI), (3, 3))


def test_a_card_with_no_slot_goes_under_the_deck():
    scene = turn(fill_kinai(solo(), "oda", "mori", "oda").deck("takeda", KINAI, TOGOKU, EZO))
    takeda = scene.house("takeda")
    assert placed(scene) == ("togoku-1", TOGOKU)
    assert (takeda.next_region, takeda.deck) == ("ezo", {"kinai": 1, "ezo": 1})


def test_with_no_card_that_will_do_it_uses_again_the_earliest_that_will():
    played = [card.split() for card in ("ise harima kyoto", EZO, TOGOKU)]
    scene = turn(fill_kinai(solo(), "oda", "mori", "takeda", round_=2).give("takeda", played=played), 2)
    assert (placed(scene), scene.house("takeda").deck) == (("ezo-3", EZO), {"kinai": 1})


def test_it_gains_an_army_wherever_the_card_shows_it_none_and_then_no_neutral_action():
    scene = turn(solo().hold("takeda", "kyoto").put("ise", "oda", 0, 2, castle=True))
    assert (recruited(scene), scene.goods("takeda")) == (["ise", "kaga"], (0, 0))


def test_a_castle_is_no_army_and_the_barracks_fill_provinces_in_map_order():
    assert recruited(turn(solo().put("ise", "takeda", castle=True).give("takeda", barracks=2))) == ["ise", "kyoto"]


def test_empty_barracks_do_not_earn_the_neutral_action():
    assert turn(solo().give("takeda", barracks=0)).goods("takeda") == (0, 0)


@pytest.mark.parametrize(
    ("taken", "bushido", "strikes", "recruits"),
    [(0, 1, [], []), (1, 0, ["oda samurai kaga"], []), (2, 0, [], ["kaga"])],
)
def test_with_an_army_in_every_province_shown_it_takes_the_neutral_action(taken, bushido, strikes, recruits):
    scene = turn(fill_kinai(solo(), *["oda"] * taken).hold("takeda", KINAI).put("kaga", "oda", 3))
    assert (scene.goods("takeda"), struck(scene), recruited(scene)) == ((0, bushido), strikes, recruits)


@pytest.mark.parametrize(
    ("own", "players", "first"),
    [
        ((1, 1, 1), (0, 0, 5), "kaga"),  # not controlled
        ((1, 1, 1), (4, 2, 3), "kyoto"),  # the lead nearest 0, from behind
        ((3, 3, 2), (0, 1, 1), "kaga"),  # and from ahead
        ((2, 0, 1), (0, 0, 1), "kyoto"),  # map order
    ],
)
def test_where_it_reinforces(own, players, first):
    scene = solo()
    for province, mine, theirs in zip(KINAI.split(), own, players, strict=True):
        scene.put(province, "takeda", mine).put(province, "oda", theirs)
    assert recruited(carry_out(scene, "recruit"))[0] == first


@pytest.mark.parametrize(
    ("level", "provinces", "food"),
    [("easy", "ise", 3), ("normal", "ise kyoto kaga", 2), ("hard", "ise harima kyoto owari", 1)],
)
def test_recruit_at_each_difficulty(level, provinces, food):
    scene = carry_out(solo(level).give("takeda", food=3), "recruit")
    assert (recruited(scene), scene.house("takeda").food) == (provinces.split(), food)


def test_on_hard_the_neutral_recruit_reaches_the_whole_region_too():
    assert recruited(turn(fill_kinai(solo("hard"), "oda", "oda").hold("takeda", KINAI))) == ["harima"]


@pytest.mark.parametrize(
    ("level", "targets", "strikes", "bushido"),
    [("easy", 9, 2, 3), ("normal", 9, 3, 2), ("hard", 9, 4, 1), ("hard", 3, 3, 2)],
)
def test_attack_at_each_difficulty_pays_only_for_strikes_made(level, targets, strikes, bushido):
    scene = carry_out(
        solo(level).put("owari", "takeda", 1).put("owari", "oda", targets).give("takeda", bushido=3), "attack"
    )
    assert (len(struck(scene)), scene.house("takeda").bushido) == (strikes, bushido)


def test_it_buys_nothing_that_it_cannot_pay_for_or_field():
    assert len(recruited(carry_out(solo(), "recruit"))) == 2
    assert carry_out(solo("hard").give("takeda", barracks=2), "recruit").house("takeda").food == 3


@pytest.mark.parametrize(
    ("enemies", "first"),
    [
        ([("ise", "oda", 2), ("kaga", "mori", 1)], "mori samurai kaga"),  # to take control
        ([("ise", "oda", 4), ("kaga", "mori", 2)], "mori samurai kaga"),  # to break the victim's
        ([("ise", "mori", 4), ("kaga", "oda", 4)], "oda samurai kaga"),  # the player
        ([("kaga", "oda", 4), ("owari", "oda", 5)], "oda samurai owari"),  # map order
        ([("kaga", "oda", 4, 1)], "oda archer kaga"),
        ([("ise", "oda", 1, 0, True), ("kaga", "mori", 4)], "mori samurai kaga"),  # walls protect
    ],
)
def test_whom_it_strikes(enemies, first):
    scene = solo().hold("takeda", "ise owari kaga")
    for enemy in enemies:
        scene.put(*enemy)
    assert struck(carry_out(scene, "attack"))[0] == first


@pytest.mark.parametrize("order", ["attack", "build"])
def test_a_shrine_comes_before_map_order(order):
    scene = solo().put("tosa", "takeda", 3).put("aki", "takeda", 3).hold("oda", "tosa aki")
    scene.lay("saikoku-1", "takeda", order, card="satsuma hizen bungo").order("recruit", "oda", "ezo-3")
    assert (scene.events("strike") + scene.events("build"))[0]["province"] == "aki"


def test_with_no_shrine_it_builds_in_the_first_province_that_it_may():
    scene = carry_out(solo().hold("takeda", "kyoto owari kaga"), "build")
    assert [event["province"] for event in scene.events("build")] == ["owari"]


def test_it_harvests_as_a_player_does():
    assert carry_out(solo().hold("takeda", "kaga tosa"), "harvest").goods("takeda") == (2, 2)
