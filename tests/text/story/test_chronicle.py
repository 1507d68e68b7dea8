import pytest

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.setup import Seat
from samurai_tui.text.story.chronicle import tell
from samurai_tui.text.story.summaries import chronicle, summarise
from tests.game.scene import Scene
from tests.support import given_rules, make_setup, new_game

BOARD = new_game("oda").board


def told(scene):
    return list(filter(None, chronicle(scene.board, scene.frames)))


def test_a_rivals_turn_gives_its_card_its_slot_and_its_armies():
    scene = Scene("oda").hold("mori", "ise").put("kyoto", "oda", 1).deck("mori", "ise kyoto kaga").plan()
    assert told(scene)[0] == (
        "Mori draws a card for Ise, Kyoto and Kaga, lays a token on Kinai 1, "
        "recruits 2 Samurai in Kyoto and Kaga, takes Kaga and forces a tie in Kyoto."
    )


def test_a_card_that_brings_a_general_is_still_one_sentence():
    happened = (
        events.Placed("mori", "kinai-1", ("ise", "kaga"), None),
        events.Recruited("mori", "general", "kyoto", None),
        events.Recruited("mori", "samurai", "ise", None, "card"),
    )
    assert chronicle(BOARD, [Entry(event, (), 0, 0) for event in happened]) == [
        "",
        "",
        "Mori draws a card for Ise and Kaga, lays a token on Kinai 1, "
        "fields its General in Kyoto and recruits a Samurai in Ise.",
    ]


def test_a_reused_card_is_said_to_be():
    placed = Entry(events.Placed("mori", "kinai-1", ("ise", "kaga"), "oda", card_reused=True), (), 0, 0)
    assert chronicle(BOARD, [placed]) == ["Mori reuses a card for Ise and Kaga and covers Oda's token on Kinai 1."]


def test_the_story_names_the_player_who_acts():
    setup = make_setup().model_copy(update={"seats": (Seat(house="oda", name="Ana"), Seat(house="mori"))})
    board, struck = Board(given_rules(), setup), Entry(events.Struck("oda", "mori", "samurai", "ise", "food"), (), 0, 0)
    assert chronicle(board, [struck]) == ["Oda (Ana) strikes Mori's Samurai in Ise. Oda pays 1 Food."]
    assert summarise(board, [struck]) == "Oda (Ana) strikes 1 army of Mori in Ise."


def test_a_rival_with_empty_barracks_says_so():
    scene = Scene("oda").give("mori", barracks=0).deck("mori", "ise kyoto kaga").plan()
    assert told(scene)[1] == "Mori cannot recruit: its Barracks are empty."


def test_a_rivals_strikes_say_why():
    scene = Scene("oda").put("owari", "mori", 1).put("owari", "oda", 2).give("mori", bushido=0)
    scene.lay("kinai-1", "mori", "attack", card="ise kyoto kaga").resolve()
    assert told(scene)[:3] == [
        "Kinai 1: Mori reveals Attack.",
        "Mori strikes Oda's Samurai in Owari to break Oda's control.",
        "Mori strikes Oda's Samurai in Owari to take control.",
    ]


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (events.PhaseBegan(2, 2, "resolution"), "Era 2, round 2: Resolution, from north to south."),
        (events.DestinyShown(None, "ezo"), "A Destiny card is drawn for Ezo."),
        (events.CardSkipped("mori", "ezo"), "Mori draws a card for Ezo, finds no slot there and draws again."),
        (
            events.Placed("oda", "ezo-3", None, "mori", 1, 1),
            "Oda pays 1 Food and 1 Bushido to cover Mori's token on Ezo 3.",
        ),
        (events.Placed("oda", "ezo-2", None, "oda"), "Oda covers its own token on Ezo 2. The slot offers a recruit."),
        (events.Recruited("mori", "archer", "ise", None), "Mori sends an Archer against the castle in Ise."),
        (events.Revealed("oda", "ezo-1", "move", True), "Ezo 1: Oda's Move acts again."),
        (events.Gained("oda", 3, 1, "order"), "Oda harvests 3 Food and 1 Bushido."),
        (
            events.Recruited("mori", "samurai", "ise", "food", "hold"),
            "Mori reinforces Ise, where its lead is thinnest. Mori pays 1 Food.",
        ),
        (events.Moved("oda", "archer", "ise", "aki", None, True), "Oda sails an Archer from Ise to Aki."),
        (
            events.Struck("mori", "oda", "archer", "ise", None, "player"),
            "Mori strikes Oda's Archer in Ise: rivals go for the player first.",
        ),
        (events.PowerUsed("oda", "elite", "points", 2, "ezo"), "Oda's Elite uses its power in Ezo: gain 2 points."),
        (events.PowerUsed("oda", "elite", "points", 0, "ezo"), None),
        (events.Passed("oda", "strike", "order", 0), "Oda passes up the order."),
        (events.Passed("oda", "strike", "order", 1), None),
        (events.Passed("oda", "train", "turn", 0), None),
        (events.ControlChanged("ise", "oda", "mori"), "Oda takes control of Ise from Mori."),
        (events.SiegeChanged("ise", "mori", True), "Mori's castle in Ise is besieged: its walls no longer protect."),
        (
            events.GameEnded(("oda",), {"mori": 3, "oda": 9}, "provinces"),
            "Points for influence and Destiny: Oda 9, Mori 3. "
            "Oda wins the tie with more provinces, and becomes Emperor.",
        ),
    ],
)
def test_sentences(event, sentence):
    assert tell(BOARD, event) == sentence
