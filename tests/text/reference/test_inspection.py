from samurai_tui.game.queries.view import view_of
from samurai_tui.text.reference.inspection import inspect_house, inspect_slot, inspect_track
from samurai_tui.text.reference.provinces import inspect_province, province_line
from tests.game.rules.test_ranks import ranked
from tests.game.scene import Scene
from tests.support import FIVE_HOUSES, new_game


def siege():
    scene = Scene().put("aki", "oda", 1, castle=True).put("aki", "mori", 1, archers=1, general=True)
    return scene.plan()


def test_a_siege_in_one_line():
    scene = siege()
    assert province_line(scene.board, scene.view, "aki") == (
        "Aki (shrine) is Mori's. Power: Mori 3 (1 Archer, General), Oda 3 (besieged castle)."
    )
    assert province_line(scene.board, scene.view, "hizen") == "Hizen (Bushido) is empty."


def test_a_line_with_too_little_room_keeps_the_powers():
    scene = siege()
    assert province_line(scene.board, scene.view, "aki", room=60) == "Aki (shrine) is Mori's. Power: Mori 3, Oda 3."


def test_the_five_house_opening_fits_one_line():
    game = new_game(FIVE_HOUSES)
    assert province_line(game.board, game.view(None), "ishikari") == (
        "Ishikari (capital), tied: Oda 2, Toyotomi 2, Mori 2, Takeda 2, Tokugawa 2."
    )


def test_a_province_shows_how_power_adds_up():
    scene = siege()
    assert inspect_province(scene.board, scene.view, "aki") == [
        "Aki, shrine in Saikoku",
        "Mori controls it: its General wins the tie at 3.",
        "Mori has power 3: 1 for 1 Samurai, 2 for 1 besieging Archer and 0 for the General.",
        "Oda has power 3: 1 for 1 Samurai and 2 for the castle.",
        "Oda's castle is besieged: its armies can be struck, and it cannot recruit here.",
        "Control scores 2 points at each era's end.",
        "Each era it gives 1 influence and counts toward Saikoku's 4 points.",
        "Borders Harima.",
        "By sea: Bungo.",
    ]


def test_a_slot_that_can_be_covered():
    scene = Scene().lay("kinai-3", "mori", "build").lay("ezo-1", "oda").plan(round_=2)
    assert inspect_slot(scene.board, scene.view, "kinai-3") == [
        "Slot Kinai 3",
        "It holds Mori's Build.",
        "Build: Put a castle (power 2) in a province you control, not the capital.",
        "Neutral action, for whoever lays a token here: strike 1 army.",
        "Round 2 runs north to south: a token here resolves 2nd so far.",
        "Oda may cover it for 1 resource, Food or Bushido.",
    ]


def test_a_face_down_order_is_told_only_to_its_house():
    scene = Scene().lay("kinai-3", "mori", "build").plan()
    assert inspect_slot(scene.board, scene.view, "kinai-3")[1] == "It holds Mori's token, face down."
    assert inspect_slot(scene.board, view_of(scene.state, "mori"), "kinai-3")[1] == "It holds Mori's Build, face down."


def test_slots_before_at_and_after_the_one_resolving():
    scene = Scene().lay("saikoku-1", "mori").lay("ezo-1", "mori", "move").order("recruit")
    timings = [inspect_slot(scene.board, scene.view, slot)[-3] for slot in ("saikoku-1", "kinai-1", "ezo-1")]
    assert timings == ["It has resolved this round.", "It is resolving now.", "It resolves 3rd this round."]


def test_a_rivals_order_has_the_difficultys_numbers():
    scene = Scene("oda", solo="hard").lay("kinai-1", "mori", "recruit", card="ise kyoto kaga").plan(round_=2, turn=2)
    assert inspect_slot(scene.board, scene.view, "kinai-1")[2:4] == [
        "Recruit: The rival adds 2 armies in the region. 2 more at 1 Food each.",
        "Its card shows Ise, Kyoto and Kaga.",
    ]


def test_a_rivals_recruit_names_what_the_rank_adds_to_it():
    scene = ranked("forts", "elites").lay("kinai-1", "mori", "recruit", card="ise kyoto kaga").plan(round_=2, turn=2)
    assert inspect_slot(scene.board, scene.view, "kinai-1")[2].endswith(
        "each. A rival's Recruit order ends with a strike."
    )


def test_a_house_as_it_sees_itself():
    era = {"regions": 5, "shrines": 2, "sieges": 0, "powers": 0}
    scene = Scene().put("ise", "oda", 2, castle=True, general=True)
    scene.give("oda", points=9, eras=[era], elite=1, covers_made=1, hand=["ezo"], tokens=["move", "move", "build"])
    scene.begin("planning", era=2)
    assert inspect_house(scene.board, view_of(scene.state, "oda"), "oda") == [
        "House Oda",
        "9 points: regions 5, shrines 2, powers 2.",
        "It has 2 Food and 2 Bushido.",
        "It controls 1 province, and has 2 castles left to build.",
        "Tokens left: 2 Move, 1 Build.",
        "Destiny hand: Ezo.",
        "Its next cover of an enemy costs 2 resources.",
        "One of its tokens can still be covered this era.",
        "Dojo: Barracks 13, Archery Range 0, Armoury 1, Headquarters 0.",
        "Elite's power: strike 1 army.",
        "General's power: strike 2 armies, ignoring walls.",
        "Its General stands in Ise.",
    ]
    assert inspect_house(scene.board, scene.view, "oda")[4:6] == ["Tokens left: 3.", "It holds 1 Destiny card."]


def test_a_rival_shows_its_played_cards_and_next_region():
    scene = Scene("oda").deck("mori", "ise kyoto kaga", "edo nikko dewa").plan()
    lines = inspect_house(scene.board, scene.view, "mori")
    assert lines[0] == "Mori, a rival"
    assert {"Card played: Ise, Kyoto and Kaga.", "Its next card is for Togoku."} <= set(lines)


def test_a_track():
    scene = Scene().hold("oda", "ise kaga").give("oda", influence={"kinai": 1}).give("mori", influence={"kinai": 3})
    scene.facts["destiny"]["kinai"] = 2
    assert inspect_track(scene.board, scene.plan().view, "kinai") == [
        "Influence in Kinai",
        "With 2 Destiny cards, each influence here scores 2 points at the game's end.",
        "Mori: 3, worth 6 points.",
        "Oda: 1, worth 2 points; 2 more influence if the era ended now.",
        "At each era's end, every province controlled here gives 1 influence.",
        "Controlling the most scores 5 points; a tie scores 2 each.",
    ]
