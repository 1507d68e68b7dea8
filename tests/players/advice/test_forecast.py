"""The forecast, on the rules as they were given and on an owner's board."""

import pytest

from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.forecast import NOBODY, Deed, Forecast
from samurai_tui.game.queries.view import view_of
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.text.choices.forecast import forecast_sentences, odds_sentence, outlook_sentence, step_sentence
from tests.game.games import states
from tests.game.rules.test_ranks import KINAI, ranked
from tests.game.scene import Scene
from tests.game.test_random_games import redealt
from tests.players.test_cancelling import Cancelled, cancel_at

GAMES = [("rise_of_tokugawa", "three"), ("rise_of_tokugawa", "hard"), ("archipelago", "five"), ("archipelago", "easy")]


def forecaster(scene, viewer="oda"):
    return Forecaster(scene.board, view_of(scene.state, viewer))


def forecast_of(scene, *moves, viewer="oda"):
    return forecaster(scene, viewer).forecast([*map(parse_move, moves)])


def threatened():
    """In round 2 Mori's Attack will act again, on Oda's two armies in Ise."""
    return Scene().put("ise", "oda", 2).put("ise", "mori", 1).lay("kinai-3", "mori", "attack").plan(round_=2)


def test_a_face_up_token_does_what_it_must_and_only_tokens_on_the_board_count():
    scene = threatened()
    found = forecast_of(scene)
    assert {id_: dict(each.chances) for id_, each in found.provinces.items() if each.chances != {NOBODY: 1}} == {
        "ise": {"mori": 1}
    }
    assert (found.leads["kinai"].now, found.leads["kinai"].likeliest, found.tokens) == ("oda", "mori", {})
    [step] = found.steps
    assert step.deeds == (Deed("strike", "mori", "ise", "samurai", 2, victim="oda"),)
    assert list(step.pieces["ise"].armies) == ["mori"]
    assert forecast_sentences(scene.board, scene.view, found) == [
        "Likely to change hands: Ise to Mori.",
        "Regions' leads: Kinai to Mori.",
    ]
    assert step_sentence(scene.board, scene.view, step) == (
        "Mori's Attack on Kinai 3 is likely to bring 2 strikes at Oda in Ise."
    )
    assert outlook_sentence(scene.board, "Ise", found.provinces["ise"]) == "Ise after this round: Mori 100%."


@pytest.mark.parametrize(("slot", "ruler"), [("kinai-4", "oda"), ("kinai-1", "mori")])
def test_an_order_helps_only_on_a_slot_that_acts_first(slot, ruler):
    scene = threatened()
    found = forecast_of(scene, f"place attack {slot}")
    assert found.provinces["ise"].chances == {ruler: 1}
    effect = {
        "oda": "This choice lets you keep Ise and the lead in Kinai",
        "mori": "The round's likely rulers are the same",
    }
    assert forecast_sentences(scene.board, scene.view, found)[0].startswith(effect[ruler])


def test_what_a_choice_lets_an_earlier_token_do_names_that_token():
    """A Recruit adds armies only in Kyoto, which Oda has. The Move that acts after it can take them further."""
    scene = Scene().put("kyoto", "oda", 1).lay("kinai-3", "oda", "move").plan()
    found = forecast_of(scene, "place recruit kinai-1")
    assert found.shifts and {shift.by for shift in found.shifts} == {"kinai-3"}
    told = forecast_sentences(scene.board, view_of(scene.state, "oda"), found)
    assert told[0].startswith("Through your Move on Kinai 3, this choice gets you")
    assert {shift.by for shift in forecast_of(threatened(), "place attack kinai-4").shifts} == {None}


def test_an_order_that_no_enemy_can_touch_has_one_course_with_no_more_armies_than_there_are():
    scene = Scene().put("kyoto", "oda", 2).put("edo", "oda", 2).lay("kinai-1", "oda", "move").plan()
    found = forecast_of(scene)
    assert {outlook.chance for outlook in found.provinces.values()} == {1}
    assert sum(armies.samurai for held in found.steps[0].pieces.values() for armies in held.armies.values()) == 4


def test_like_deeds_of_the_slots_action_and_of_the_order_are_counted_together():
    scene = Scene().put("kyoto", "mori", 2).plan()
    slot = next(slot.id for slot in scene.board.slots if slot.id.startswith("kinai") and slot.neutral == "recruit")
    [deed] = forecast_of(scene, f"place recruit {slot}").deeds
    assert (deed.kind, deed.province, deed.count >= 3) == ("recruit", "kyoto", True)


def test_it_stops_before_the_rivals_withdraw_at_the_eras_end():
    scene = Scene("oda").put("ise", "mori", 3).put("ise", "oda", 2).lay("kinai-1", "oda", "recruit").resolve(round_=2)
    assert forecast_of(scene).provinces["ise"].chances == {"mori": 1}


def test_a_rivals_odds_are_those_of_the_tokens_that_it_has_not_shown():
    """Of its 3 Recruit, 3 Attack, Build and Harvest, one Attack and the Build are face up."""
    scene = Scene("oda")
    for slot, order, round_ in (("kinai-1", "attack", 1), ("kinai-2", "build", 1), ("kinai-3", "harvest", 2)):
        scene.lay(slot, "mori", order, round_, card="harima kyoto ise")
    odds = forecast_of(scene.plan(round_=2, turn=2)).tokens
    assert odds == {"kinai-3": pytest.approx({"recruit": 3 / 6, "attack": 2 / 6, "harvest": 1 / 6})}
    assert odds_sentence(odds["kinai-3"]) == "Its odds: Recruit 50%, Attack 33%, Harvest 17%."


def test_a_watcher_has_the_odds_of_every_face_down_token_and_a_house_those_of_the_others():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 2).lay("kinai-1", "mori").lay("ezo-1", "oda", "move").plan()
    mine, public = forecast_of(scene), forecast_of(scene, viewer=None)
    assert (list(mine.tokens), list(public.tokens)) == (["kinai-1"], ["kinai-1", "ezo-1"])
    assert mine.tokens["kinai-1"] == public.tokens["kinai-1"]
    assert [[step.order for step in each.steps] for each in (mine, public)] == [[None, "move"], [None, None]]


def test_a_token_that_does_nothing_to_the_map_shifts_no_chance_at_all():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 3).put("kyoto", "mori", 3).put("owari", "oda", 1)
    scene = scene.lay("kinai-2", "mori", round_=2).lay("kinai-3", "mori", round_=2).plan(round_=2)
    without, found = forecast_of(scene), forecast_of(scene, "place harvest kinai-1")
    assert any(outlook.chance < 1 for outlook in without.provinces.values())
    assert (found.provinces, found.shifts) == (without.provinces, ())


def test_a_partial_answer_comes_first_and_cancelling_changes_nothing():
    scene, move = threatened(), [parse_move("place move kinai-4")]
    interrupted = forecaster(scene)
    for calls in (1, 30, 90):
        with pytest.raises(Cancelled):
            list(interrupted.forecasts(move, cancel_at(calls)))
    first, whole = interrupted.forecasts(move)
    assert (first.partial, whole.partial, first.playouts < whole.playouts) == (True, False, True)
    assert [whole] == [forecaster(scene).forecast(move)] == list(interrupted.forecasts(move))


@pytest.mark.parametrize(("board", "mode"), GAMES)
def test_over_a_whole_game_no_secret_changes_it_and_its_chances_add_up(board, mode):
    game = states(board, mode)
    for number, state in enumerate([*game[:: len(game) // 5], game[-1]]):
        viewer = state.houses[-1].id if number % 2 else None
        view, other = view_of(state, viewer), view_of(redealt(state, viewer, Chance(number)), viewer)
        found = Forecaster(state.board, view).forecast()
        assert found == Forecaster(state.board, other).forecast()
        assert Forecast.model_validate_json(found.model_dump_json()) == found
        assert list(found.tokens) == [slot for slot, token in view.slots.items() if token and token.order is None]
        for chances in (*(each.chances for each in found.provinces.values()), *found.tokens.values()):
            assert sum(chances.values()) == pytest.approx(1)
        for slot, odds in found.tokens.items():
            assert odds[state.slots[state.board.slot_index[slot]].order] > 0
        assert 1 <= len(forecast_sentences(state.board, view, found)) <= 3


@pytest.mark.parametrize(("handicap", "ruler"), [("covers", "oda"), ("archers", "takeda")])
def test_it_knows_a_ranks_handicaps(handicap, ruler):
    """Takeda's Barracks are empty, so only a rank's Archer can come: power 2 and its Samurai, against 2."""
    scene = ranked(handicap).put("ise", "oda", castle=True).put("ise", "takeda", 1).give("takeda", barracks=0)
    scene.lay("kinai-1", "takeda", "recruit", card=KINAI).plan(round_=2, turn=2)
    assert forecast_of(scene).provinces["ise"].chances == {ruler: 1}


def test_a_placing_says_what_it_counts_on_and_its_neutral_action_is_then_measured_against_passing():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).plan()

    def told(move):
        return forecast_sentences(scene.board, scene.view, forecast_of(scene, move))

    assert told("place harvest kinai-3")[1] == "It counts on 1 strike at Mori in Ise."
    scene.play("place harvest kinai-3")
    assert told("strike mori samurai ise")[0] == "This choice gets you Ise and the lead in Kinai."
    assert told("done")[0] == "This choice does not get you Ise and the lead in Kinai."
