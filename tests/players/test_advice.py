from typing import get_args

import pytest

from samurai_tui.game.model.moves import DONE, Step, parse_move
from samurai_tui.game.model.state import NONE
from samurai_tui.game.queries.advice import Aim, AimKind, Regret
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import is_besieged, lead, ruler
from samurai_tui.players.advice.hints import hint, review
from samurai_tui.players.advice.reasons import reasons_for, reasons_to_prefer
from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.players.evaluation.context import context_of
from samurai_tui.text.choices.advice import hint_sentence, regret_sentence
from tests.game.games import BOARDS, states
from tests.game.scene import Scene
from tests.players.test_choices import last_order
from tests.support import new_game, play_randomly


def advice_on(scene):
    view = view_of(scene.state, "oda")
    move, reasons = hint(scene.board, view, seed=3)
    assert move == decide("master", scene.board, view, seed=3)
    return str(move), hint_sentence(scene.board, view, move, reasons)


def test_a_hint_says_what_the_move_wins():
    scene = last_order(Scene().put("ise", "oda", 1).put("ise", "mori", 1), "attack")
    move, sentence = advice_on(scene)
    assert move == "strike mori samurai ise"
    assert sentence == "It leads to control of Ise. It fights for the most provinces in Kinai."


def test_a_hint_says_when_an_extra_use_is_not_worth_paying_for():
    scene = last_order(Scene().put("ise", "oda", 1).put("ise", "mori", 9), "attack")
    move, sentence = advice_on(scene.play("strike mori samurai ise", "strike mori samurai ise"))
    assert (move, sentence) == ("done", "Nothing here is worth its price: keep your resources.")


def sentence_for(scene, text):
    masked, move = mask_state(scene.state, 0), parse_move(text)
    return hint_sentence(scene.board, scene.view, move, reasons_for(masked.state, context_of(masked), move))


def test_a_step_through_a_province_is_told_by_where_the_army_stays():
    """Owari is empty, and Oda's for a moment, but the shrine beyond it scores."""
    scene = last_order(Scene().put("edo", "oda", 1), "move")
    assert sentence_for(scene, "move samurai edo owari").startswith("From there the army can go on to Ise.")
    assert advice_on(scene.play("move samurai edo owari"))[0] == "move samurai owari ise"


def test_a_generals_win_of_a_tie_elsewhere_is_told_as_that():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).put("kyoto", "oda", 3)
    scene = last_order(scene.give("oda", dojo={"barracks": 1, "archer": 0, "elite": 0, "general": 1}), "recruit")
    assert "Your General wins the tie in Ise." in sentence_for(scene, "recruit general kyoto")


def test_what_the_slots_action_wins_is_not_put_down_to_the_order():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).plan()
    slot = next(slot.id for slot in scene.board.slots if slot.id.startswith("kinai") and slot.neutral == "strike")
    assert "With the slot's +Strike, it can win you Ise." in sentence_for(scene, f"place harvest {slot}")


def test_two_provinces_to_be_won_share_a_sentence():
    scene, aims = Scene().plan(), [Aim("take", "ise"), Aim("take", "owari")]
    sentence = hint_sentence(scene.board, scene.view, parse_move("place move kinai-1"), aims)
    assert sentence == "It can win you Ise and Owari."


def test_a_cover_is_for_the_order_that_it_stops():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).lay("kinai-1", "mori", "attack").plan(round_=2)
    masked = mask_state(scene.state, 0)
    first, *_ = reasons_for(masked.state, context_of(masked), parse_move("place move kinai-1 pay food"))
    assert first[:2] == ("cover", "mori")


@pytest.mark.parametrize("board", BOARDS)
def test_any_move_of_any_decision_has_a_sentence(board):
    for number, state in enumerate(states(board, "four")[:-1:3]):
        masked, move = mask_state(state, state.actor), state.legal[number % len(state.legal)]
        reasons = reasons_for(masked.state, context_of(masked), move)
        sentence = hint_sentence(state.board, view_of(state, state.houses[state.actor].id), move, reasons)
        assert sentence.endswith(".")
        assert " 's" not in sentence
        assert len(sentence) <= 160


@pytest.mark.parametrize("board", BOARDS)
def test_what_a_reason_says_of_a_province_is_so_once_the_move_is_made(board):
    kinds = set()
    for state in states(board, "three")[:-1]:
        masked, house = mask_state(state, state.actor), state.actor
        context = context_of(masked)
        for move in state.legal[:6] if state.pending[-1].action != "place" else ():
            after = state.copy()
            engine.act(after, move)
            for kind, subject, *_ in reasons_for(masked.state, context, move):
                if (province := state.board.province_index.get(subject)) is None:
                    continue
                kinds.add(kind)
                was, now = ruler(state, province), ruler(after, province)
                gained = lead(after, house, province) > lead(state, house, province)
                if isinstance(move, Step) and subject != move.province:
                    assert subject != move.origin
                    assert subject in places_reached(after, move)
                    continue
                assert {
                    "take": was != house == now,
                    "hold": was == house == now and gained,
                    "deny": NONE != was != house and (gained or now != was),
                    "contest": now != house and (gained or now != was),
                    "besiege": is_besieged(after, province) and after.houses[house].archers[province],
                    "fortify": after.castles[province] == house,
                }[kind]
    assert kinds >= {"take", "hold", "deny", "contest", "fortify"}


def places_reached(state, step):
    """Where the army that made a step can go with the steps that are left."""
    places = set()
    for onward in state.legal:
        if isinstance(onward, Step) and (onward.piece, onward.origin) == (step.piece, step.province):
            after = state.copy()
            engine.act(after, onward)
            places |= {onward.province} | places_reached(after, onward)
    return places


def test_every_aim_has_its_own_words():
    scene = Scene().put("ise", "mori", 1).plan()
    subjects = {
        "majority": "kinai",
        "conceal": "kinai",
        "multiply": "kinai",
        "concede": "kinai",
        "cover": "mori",
        "weaken": "mori",
        "train": "elite",
        "field": "elite",
    }
    kinds = get_args(AimKind)
    sentences = {hint_sentence(scene.board, scene.view, DONE, [Aim(kind, subjects.get(kind, "ise"))]) for kind in kinds}
    assert len(sentences) == len(kinds)


@pytest.fixture(scope="module")
def careless_game():
    return play_randomly(new_game("oda", seed=4))


def test_a_review_names_the_masters_better_moves_costliest_first(careless_game):
    game, regrets = careless_game, review(careless_game, "oda")
    assert len(regrets) == 3
    assert regrets[0].gain >= regrets[1].gain >= regrets[2].gain > 0
    for regret in regrets:
        assert regret.played == game.plies[regret.ply].move != regret.better
        assert regret.reasons
    ply = regrets[0].ply
    assert regrets[0].better == decide("master", game.board, game.view_before(ply, "oda"), decision_seed(4, "oda", ply))


def reason_to_prefer(scene, better, played):
    masked, better, played = mask_state(scene.state, 0), parse_move(better), parse_move(played)
    reasons = reasons_to_prefer(masked.state, context_of(masked), better, played)
    return regret_sentence(scene.board, scene.view, Regret(0, played, better, 1.0, reasons))


def test_a_regret_says_what_the_better_move_wins_and_the_played_one_does_not():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).put("kaga", "oda", 1).put("kaga", "mori", 1)
    scene = last_order(scene, "attack")
    better = "strike mori samurai ise"
    assert reason_to_prefer(scene, better, "strike mori samurai kaga") == "It leads to control of Ise."
    assert reason_to_prefer(scene, better, "done").endswith("Ise. It fights for the most provinces in Kinai.")


def test_a_regret_gives_no_reason_that_holds_for_both_moves():
    scene = last_order(Scene().put("ise", "oda", 2).put("ise", "mori", 1, archers=1), "attack")
    sentence = reason_to_prefer(scene, "strike mori archer ise", "strike mori samurai ise")
    assert sentence == "It came out ahead of your move over the ways that this round could go."
