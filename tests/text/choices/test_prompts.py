import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.view import view_of
from samurai_tui.text.choices.previews import preview_sentences
from samurai_tui.text.choices.prompts import prompt
from tests.game.scene import Scene


def asked(scene):
    return prompt(scene.board, scene.view)


def previewed(scene, move):
    assert move in scene.legal
    return " ".join(preview_sentences(scene.board, view_of(scene.state, scene.view.to_act), parse_move(move)))


def test_an_order_counts_down_its_free_uses_and_then_its_paid_ones():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 5).order("attack")
    prompts = []
    for _ in range(4):
        prompts.append(asked(scene).removeprefix("Oda: strike an enemy in Kinai. "))
        scene.play("strike mori samurai ise")
    assert prompts == [
        "2 free, then 2 at 1 Bushido each.",
        "1 free, then 2 at 1 Bushido each.",
        "2 more at 1 Bushido each.",
        "1 more for 1 Bushido.",
    ]


def test_extra_uses_are_not_offered_to_a_house_that_cannot_pay():
    assert asked(Scene().give("oda", food=0).order("recruit")) == "Oda: recruit in Kinai. 2 free; no Food to buy more."


def test_only_as_many_extra_uses_are_offered_as_can_be_paid_for():
    assert asked(Scene().give("oda", food=1).order("recruit")) == "Oda: recruit in Kinai. 2 free, then 1 for 1 Food."


def test_a_turn_of_planning():
    scene = Scene().plan()
    assert asked(scene) == "Oda: lay an order token on a slot (4 left this round)."
    assert asked(scene.play("place move kinai-2")) == "Oda: recruit a Samurai in Kinai. Neutral action, free."
    assert asked(scene.play("done")) == "Oda: you may train one Samurai in the Dojo."


def test_the_price_of_a_cover_is_shown_only_while_one_is_possible():
    scene = Scene().lay("ezo-1", "mori").give("oda", covers_made=1)
    assert asked(scene.plan(round_=2)) == "Oda: lay a token (3 left). Covering an enemy costs 2 resources."
    assert "Covering" not in asked(scene.give("mori", covered=True).plan(round_=2))


def test_a_strike_that_takes_a_shrine_and_the_region():
    scene = Scene().put("ise", "oda", 3).put("ise", "mori", 3).order("attack")
    # Kinai's 5 points, and the shrine's 2.
    assert previewed(scene, "strike mori samurai ise") == (
        "Strike Mori in Ise: you take control, 3 to 2. Final score: you +7. Influence +1."
    )


def test_a_paid_strike_that_only_ties():
    scene = Scene().put("owari", "oda", 1).put("owari", "mori", 4).order("attack")
    assert previewed(scene, "strike mori samurai owari") == "Strike Mori in Owari: Mori keeps control, 3 to your 1."
    scene.play("strike mori samurai owari", "strike mori samurai owari")
    # With its only province, Mori loses Kinai's 5 points.
    assert previewed(scene, "strike mori samurai owari") == (
        "Strike Mori in Owari: you tie at 1, so Mori loses control. Costs 1 Bushido. Final score: Mori -5."
    )
    assert previewed(scene, "done") == "Stop here and keep your Bushido. The free uses are spent."


def test_a_step_names_the_province_left_behind():
    scene = Scene().put("ise", "oda", 1).order("move")
    assert previewed(scene, "move samurai ise kyoto") == (
        "Move a Samurai from Ise to Kyoto: you take control. You would lose Ise. Final score: you -2."
    )
    assert previewed(scene, "done") == "Stop and give up 3 free steps."


def test_an_archer_begins_a_siege():
    scene = Scene().put("kyoto", "oda", 1, archers=1).put("owari", "mori", 1, castle=True).order("move")
    assert previewed(scene, "move archer kyoto owari") == (
        "Move an Archer from Kyoto to Owari: Mori keeps control, 3 to your 2. A siege would begin in Owari. "
        "Final score: you +1."
    )


def test_a_general_wins_a_tie_and_brings_his_power():
    scene = Scene().put("kyoto", "oda", 2).put("kyoto", "mori", 2).give("oda", general=1).order("recruit")
    assert previewed(scene, "recruit general kyoto") == (
        "Recruit the General in Kyoto: your General wins the tie at 2. Then strike 2 armies, ignoring walls. "
        "Final score: you +5. Influence +1."
    )


def test_a_power_with_nothing_to_do_says_so():
    scene = Scene().put("kyoto", "oda", 1).give("oda", elite=1).order("recruit")
    assert previewed(scene, "recruit elite kyoto") == (
        "Recruit an Elite in Kyoto: you keep control. The power has no use there."
    )


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        (
            "place harvest kinai-1",
            "Lay Harvest on Kinai 1, free. Gain 1 Bushido now. Resolves 2nd so far, and again in round 2.",
        ),
        (
            "place attack saikoku-1",
            "Lay Attack on Saikoku 1, free. Beware: no target to attack yet. "
            "Gain 1 Food now. Resolves 1st so far, and again in round 2.",
        ),
        (
            "place build ezo-1",
            "Lay Build on Ezo 1, free. Beware: nowhere to build yet. "
            "No army to strike now. Resolves 2nd so far, and again in round 2.",
        ),
        # The slot's own recruit gives the Move an army.
        (
            "place move ezo-2",
            "Lay Move on Ezo 2, free. Recruit 1 Samurai now. Resolves 2nd so far, and again in round 2.",
        ),
    ],
)
def test_placings_in_round_one(move, sentence):
    assert previewed(Scene().lay("saikoku-2", "mori").give("mori", tokens=["move"]).plan(), move) == sentence


def test_a_cover_resolves_once_from_the_north():
    scene = Scene().lay("kinai-1", "mori", "attack").lay("ezo-1", "oda", "move").lay("togoku-1", "oda", "move")
    assert previewed(scene.plan(round_=2), "place harvest kinai-1 pay food") == (
        "Cover Mori's Attack with Harvest for 1 Food. Gain 1 Bushido now. Resolves once, 3rd so far."
    )


def test_a_destiny_pick_says_what_the_card_does():
    scene = Scene().give("oda", hand=["ezo"], influence={"ezo": 4})
    scene.facts["destiny"]["ezo"] = 2
    assert previewed(scene.begin("destiny", era=3), "destiny ezo") == (
        "Pick Ezo: each influence there will score 3 points, not 2, for every house. You have 4 there. "
        "Final score: you +4."
    )


def test_a_training_says_what_the_piece_is_for():
    scene = Scene("tokugawa,mori").give("tokugawa", archer=1).plan().play("place move kinai-1")
    assert [previewed(scene, move) for move in ("train archer", "train elite", "train general from archer")] == [
        "Train an Archer for 1 Bushido. "
        "Once recruited, at an enemy castle it has power 2, cancels the walls and scores 1 point an era.",
        "Train an Elite for 1 Food. When a Recruit order brings it to the map: gain 2 points.",
        "Promote an Archer to General for 1 Food and 1 Bushido. "
        "When recruited: gain 1 influence. He wins ties in his region.",
    ]
