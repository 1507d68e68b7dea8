from typing import get_args

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.refusals import IllegalMove, Reason
from samurai_tui.game.queries.view import view_of
from samurai_tui.text.choices.refusals import refusal_sentence
from tests.game.rules.test_ranks import ranked
from tests.game.scene import Scene
from tests.support import new_game


def refused(scene, typed, viewer=None):
    illegal = IllegalMove(scene.refusal(typed), typed, parse_move(typed))
    return refusal_sentence(scene.board, view_of(scene.state, viewer), illegal)


def kinai():
    """Oda is besieged in Kaga, and stands before Mori's castle in Owari."""
    scene = Scene().put("kyoto", "oda", 1).put("kyoto", "mori", 1).put("harima", "oda", 1)
    scene.put("owari", "oda", 1).put("owari", "mori", 1, castle=True)
    return scene.put("kaga", "oda", 1, castle=True).put("kaga", "mori", archers=1)


def order(kind):
    return lambda: kinai().order(kind)


def covering(**oda):
    scene = Scene("oda,mori,takeda").lay("ezo-1", "mori").lay("ezo-2", "takeda").lay("ezo-3", "mori", "move", 2)
    return scene.give("takeda", covered=True).give("oda", **oda).plan(round_=2)


def training(**oda):
    return Scene().give("oda", **oda).plan().play("place move kinai-1")


def sailing():
    return Scene("mori,oda").give("mori", elite=1).order("recruit", "mori").play("recruit elite kyoto")


def capital_held_by_a_rival():
    return ranked("capitals").put("ise", "oda", castle=True).put("kyoto", "takeda", 2).order("recruit")


def no_castles():
    scene = Scene().hold("oda", "ise").order("build")
    scene.state.castles[:3] = [0, 0, 0]
    return scene


CASES = [
    (lambda: Scene().end_era(3), "done", "The game is over: there are no more moves."),
    (
        order("attack"),
        "build ise",
        "That is not asked now. Oda: strike an enemy in Kinai. 2 free, then 2 at 1 Bushido each.",
    ),
    (
        lambda: Scene().plan(),
        "done",
        "This decision cannot be passed. Oda: lay an order token on a slot (4 left this round).",
    ),
    (
        lambda: Scene().give("oda", hand=["ezo"]).begin("destiny"),
        "destiny kinai",
        "Oda holds no Destiny card for Kinai.",
    ),
    (
        lambda: covering(tokens=["move"]),
        "place build kinai-1",
        "Oda has no Build token left. Tokens come back when the era ends.",
    ),
    (covering, "place move kinai-1 pay food", "Kinai 1 is free to Oda: only covering an enemy has a price."),
    (covering, "place move ezo-1", "Covering Mori on Ezo 1 costs exactly 1 resource, as in: place move ezo-1 pay food"),
    (lambda: covering(food=0), "place move ezo-1 pay food", "That costs 1 Food, and Oda has 2 Bushido."),
    (lambda: covering(food=0, bushido=0), "place move ezo-1", "That costs 1 resource, and Oda has nothing."),
    (
        covering,
        "place move ezo-2 pay food",
        "Takeda has been covered once this era, and no house may be covered twice.",
    ),
    (covering, "place move ezo-3 pay food", "The token on Ezo 3 was laid in round 2, so it cannot be covered."),
    (
        lambda: Scene().lay("ezo-1", "mori").plan(),
        "place move ezo-1",
        "Ezo 1 is taken, and no token may be covered in round 1.",
    ),
    (lambda: training(food=0), "train elite", "That costs 1 Food, and Oda has 3 Bushido."),
    (
        lambda: training(archer=3),
        "train archer",
        "Oda has no untrained Archer left: the limit is 3, on the map or the Range.",
    ),
    (lambda: training(general=1), "train general from elite", "Oda has one General, and he is already trained."),
    (
        training,
        "train general from elite",
        "Oda's Armoury is empty: the General is trained from an Elite waiting there.",
    ),
    (
        lambda: training(elite=16),
        "train archer",
        "Oda's Barracks are empty. A Samurai returns there when it is struck.",
    ),
    (
        lambda: Scene(dojo=False).plan(),
        "train elite",
        "This game is played without the Dojo, so there are no trained pieces.",
    ),
    (order("recruit"), "recruit samurai edo", "Edo is outside Kinai, where this action takes place."),
    (order("recruit"), "recruit archer kyoto", "Oda's Archery Range is empty: train an Archer in the Dojo first."),
    (order("recruit"), "recruit samurai kaga", "Oda's castle in Kaga is besieged, so it cannot recruit."),
    (
        order("recruit"),
        "recruit samurai ise",
        "Oda recruits only in a capital or at its own castle, and Ise has neither.",
    ),
    (
        lambda: Scene().plan().play("place move kinai-2"),
        "recruit elite kyoto",
        "Only a Recruit order brings a trained piece. This action brings a plain Samurai.",
    ),
    (order("move"), "move archer kyoto ise", "Oda has no Archer in Kyoto."),
    (
        order("move"),
        "move samurai harima ise",
        "Harima and Ise are not adjacent: a step crosses one border or sea route.",
    ),
    (
        lambda: kinai().hold("oda", "dewa").order("move"),
        "move samurai dewa mutsu",
        "A step must start or end in Kinai, where this action takes place.",
    ),
    (sailing, "move samurai ise edo", "Armies sail only from Kyoto, where the piece was just recruited."),
    (
        sailing,
        "move samurai kyoto teshio",
        "An army sails to another province of Kinai, or of the next region north or south.",
    ),
    (order("attack"), "strike oda samurai kyoto", "A house cannot strike its own armies."),
    (order("attack"), "strike mori samurai ise", "Oda has no army in Ise, and strikes only where it has one."),
    (order("attack"), "strike mori archer kyoto", "Mori has no Archer in Kyoto."),
    (
        order("attack"),
        "strike mori samurai owari",
        "Mori's armies in Owari stand behind their castle. Besiege it with an Archer first.",
    ),
    (order("build"), "build kyoto", "Kyoto is a capital, and no castle may be built in one."),
    (order("build"), "build kaga", "Kaga already has a castle."),
    (order("build"), "build ise", "Oda does not control Ise, and builds only where it does."),
    (no_castles, "build owari", "Oda has no castle left to build."),
    (order("build"), "biuld  HARIMA", '"biuld HARIMA" is not a move. Did you mean "build harima"?'),
    (order("build"), "build harma", 'There is no province "harma" in this game. Did you mean "build harima"?'),
    (
        capital_held_by_a_rival,
        "recruit samurai kyoto",
        "At this rank, Oda needs an army in Kyoto to recruit while a rival controls it.",
    ),
    (order("build"), "xyz", '"xyz" is not a move. Write build PROVINCE, as in "build harima", or done.'),
    (order("build"), "", 'No move was given. Write build PROVINCE, as in "build harima", or done.'),
]


@pytest.mark.parametrize(("scene", "typed", "sentence"), CASES)
def test_a_refusal_names_its_rule(scene, typed, sentence):
    assert refused(scene(), typed) == sentence


def test_a_held_turn():
    game = new_game()
    game.play(game.legal[0], hold=True)
    sentence = refusal_sentence(game.board, game.view(None), game.refusal("done"))
    assert sentence == "This turn has nothing left to decide. End it, or undo."


def test_every_reason_has_a_case():
    reasons = {reason for literal in get_args(Reason) for reason in get_args(literal)}
    assert {scene().refusal(typed) for scene, typed, _ in CASES} | {"turn_over"} == reasons


def test_the_nearest_move_is_offered_only_to_a_view_that_may_know_it():
    scene = Scene().plan()
    assert refused(scene, "place atack ezo-2", "oda").endswith('Did you mean "place attack ezo-2"?')
    assert refused(scene, "place atack ezo-2") == '"place atack ezo-2" is not a move. Write place ORDER SLOT.'


@pytest.mark.parametrize("typed", ["\x1b[2J{house}" + "x" * 100_000, "build \x1b[2J{house}" + "x" * 100_000], ids=len)
def test_typed_text_is_echoed_short_and_harmless(typed):
    sentence = refused(kinai().order("build"), typed)
    assert sentence.isprintable()
    assert "{house}xxx" in sentence
    assert len(sentence) < 140
