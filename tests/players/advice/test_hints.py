"""A hint's plan, its runner-up and its reasons, on the rules as they were given."""

from functools import cache
from typing import get_args

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.advice import Difference, Hint, Measure, Plan
from samurai_tui.game.queries.forecast import Deed
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import rulers
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.players.advice.hints import Adviser, Gain, hint
from samurai_tui.players.computer import decide
from samurai_tui.text.choices.advice import hint_sentences, plan_label
from tests.game.games import states
from tests.game.rules.test_ranks import KINAI, ranked
from tests.game.scene import Scene
from tests.players.test_choices import last_order


def advice_on(scene):
    view = view_of(scene.state, "oda")
    return hint_sentences(scene.board, view, hint(scene.board, view, seed=3))


def compared(scene, plan, other, points=None):
    """The sentences for two plans, each a list of moves."""
    view = view_of(scene.state, "oda")
    adviser, (plan, other) = Adviser(scene.board, view, 3), (tuple(map(parse_move, moves)) for moves in (plan, other))
    gain = adviser.gain(plan, other) if points is None else Gain(points)
    return hint_sentences(scene.board, view, adviser.compare(plan, other, gain))


def test_a_hint_is_the_masters_move_and_says_what_it_wins_in_provinces_and_points():
    """Ise is a shrine (2 points), has one Destiny card (1), and decides Kinai."""
    scene = last_order(Scene().put("ise", "oda", 1).put("ise", "mori", 1), "attack")
    assert str(decide("master", scene.board, view_of(scene.state, "oda"), 3)) == "strike mori samurai ise"
    assert advice_on(scene) == [
        "Hint: 1 strike at Mori in Ise.",
        f'About {2 + 1 + scene.board.region("kinai").points} points better than "End turn": '
        "it gets you Ise and the lead in Kinai.",
    ]


def test_a_hint_holds_the_whole_plan_and_a_march_is_told_by_where_it_ends():
    """Owari is empty, and Oda's for a moment, but the shrine beyond it scores."""
    scene = last_order(Scene().put("edo", "oda", 1), "move")
    plan = hint(scene.board, view_of(scene.state, "oda"), 3).plan
    assert plan.moves == ("move samurai edo owari", "move samurai owari ise", "done")
    assert plan.deeds == (Deed("march", "oda", "ise", "samurai", origin="edo"),)


def test_a_choice_that_changes_nothing_is_said_to_make_no_difference():
    scene = last_order(Scene().put("ise", "oda", 1).put("ise", "mori", 9), "attack")
    scene.play("strike mori samurai ise", "strike mori samurai ise")
    assert compared(scene, ["done"], ["strike mori samurai ise", "done"]) == [
        "Hint: End turn.",
        'It makes no difference: "1 strike at Mori in Ise, for 1 Bushido" does as well.',
    ]


def test_armies_are_no_reason_when_no_fight_is_to_come_and_are_one_before():
    recruit = ["recruit samurai kyoto", "done"]
    assert compared(last_order(Scene().put("kyoto", "oda", 3), "recruit"), recruit, ["done"])[1].startswith(
        "It makes no difference"
    )
    early = Scene().put("kyoto", "oda", 3).order("recruit")
    assert compared(early, recruit, ["done"], 1)[1].endswith("it leaves you 1 army more.")


def test_a_generals_win_of_a_tie_elsewhere_is_a_reason():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).put("kyoto", "oda", 3)
    scene = last_order(scene.give("oda", general=1), "recruit")
    assert "it gets you Ise" in compared(scene, ["recruit general kyoto", "done", "done"], ["done"])[1]


def test_what_the_slots_action_wins_is_not_put_down_to_the_order():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).plan()
    slot = next(slot.id for slot in scene.board.slots if slot.id.startswith("kinai") and slot.neutral == "strike")
    _, why, plan = compared(scene, [f"place harvest {slot}"], ["place harvest kinai-1"], 1)
    assert "gets you Ise by the slot's +Strike" in why
    assert plan == "Its plan: 1 strike at Mori in Ise."


def test_what_only_a_later_move_can_win_names_that_move():
    scene = Scene().lay("kinai-3", "oda", "move").plan()
    why = compared(scene, ["place recruit kinai-1"], ["place harvest kinai-1"], 1)[1]
    assert "Ise" in why
    assert "by your Move on Kinai 3" in why


def test_a_cover_is_for_what_the_covered_order_would_take_and_its_price_is_told_once():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).lay("kinai-1", "mori", "attack").plan(round_=2)
    told = compared(scene, ["place harvest kinai-1 pay food"], ["place harvest saikoku-1"], 1)
    assert told[0] == "Hint: Lay Harvest on Kinai 1 for 1 Food."
    assert "it lets you keep Ise" in told[1]
    assert " ".join(told).count("for 1 Food") == 1


def test_a_token_that_gains_only_as_it_acts_again_says_so():
    """The Move comes before the Recruit in round 1, and after it in round 2."""
    scene = Scene().lay("kinai-3", "oda", "recruit").plan()
    assert "next round" in compared(scene, ["place move kinai-1"], ["place attack kinai-1"], 1)[1]


def test_steps_out_and_back_are_no_runner_up():
    """Every step gives up the shrine, so the best way on from any of them is to come back."""
    scene = last_order(Scene().put("ise", "oda", 1), "move")
    advice = hint(scene.board, view_of(scene.state, "oda"), 3)
    assert (advice.plan.moves, len(advice.runner_up.deeds)) == (("done",), 1)


def test_a_plan_that_passes_up_a_power_says_so_first():
    scene = Scene().put("kyoto", "oda", 3).put("kyoto", "mori", 1).give("oda", elite=1).order("recruit")
    scene.play("recruit elite kyoto")
    told = compared(scene, ["done", "recruit samurai kyoto", "done"], ["done", "done"], 1)
    assert told[0] == "Hint: Done, and then 1 Samurai into Kyoto."


def test_every_measure_has_its_own_words_both_ways():
    scene, plan = Scene().plan(), Plan(moves=("done",))
    places = {"province": "ise", "margin": "ise", "lead": "kinai", "influence": "kinai"}

    def words(measure, ours, theirs):
        house = "oda" if measure in ("province", "lead") else None
        reason = Difference(measure=measure, plan=ours, other=theirs, place=places.get(measure), house=house)
        return hint_sentences(scene.board, scene.view, Hint(plan=plan, runner_up=plan, reasons=(reason,)))[1]

    told = {words(measure, *counts) for measure in get_args(Measure) for counts in ((1, 0), (0, 1))}
    assert len(told) == 2 * len(get_args(Measure)) - 1  # a card's influence is only ever a reason


@cache
def hints_of_a_game(board, mode, every):
    decisions = states(board, mode)[:-1]
    chosen = [*decisions[:-8:every], *decisions[-8:]]
    views = [view_of(state, state.houses[state.actor].id) for state in chosen]
    return [(state, view, hint(state.board, view, 1)) for state, view in zip(chosen, views, strict=True)]


whole_games = pytest.mark.parametrize("game", [("rise_of_tokugawa", "normal", 7), ("archipelago", "two", 23)], ids=str)


@whole_games
def test_over_a_whole_game_a_plan_can_be_played_and_is_told_in_sentences(game):
    for state, view, advice in hints_of_a_game(*game):
        assert (advice.runner_up is None) == (len(state.legal) == 1)
        for plan in filter(None, (advice.plan, advice.runner_up)):
            after = state.copy()
            for move in map(parse_move, plan.moves):
                assert move in after.legal
                engine.act(after, move)
        if advice.runner_up:
            assert plan_label(state.board, view, advice.plan) != plan_label(state.board, view, advice.runner_up)
            assert advice.points or advice.reasons or not advice.drawbacks
        assert all(told.endswith(".") and "{" not in told for told in hint_sentences(state.board, view, advice))
        assert Hint.model_validate_json(advice.model_dump_json()) == advice


@whole_games
def test_over_a_whole_game_the_reasons_are_all_that_the_two_forecasts_differ_in(game):
    named = 0
    for state, view, advice in hints_of_a_game(*game):
        if not advice.runner_up:
            continue
        ours, theirs = (
            Forecaster(state.board, view).forecast([*map(parse_move, plan.moves)]).provinces
            for plan in (advice.plan, advice.runner_up)
        )
        told = {}
        for good, differences in ((True, advice.reasons), (False, advice.drawbacks)):
            told |= {
                each.place: (each, good)
                for each in differences
                if each.measure == "province" and each.when == "this_round"
            }
        for province in view.provinces:
            rise = {h: ours[province].chances.get(h, 0) - theirs[province].chances.get(h, 0) for h in view.houses}
            assert (province in told) == any(abs(change) >= 0.25 for change in rise.values())
            if province in told:
                (difference, good), named = told[province], named + 1
                assert difference.plan - difference.other == pytest.approx(rise[difference.house])
                assert good == ((rise[difference.house] > 0) == (difference.house == view.to_act))
    assert named >= 5


@pytest.mark.parametrize("seats", ["oda,mori", "oda,mori,takeda"])
def test_on_the_games_last_order_the_reasons_are_what_the_engine_does(seats):
    scene = Scene(seats).put("kyoto", "oda", 3).put("owari", "mori", 1).put("kaga", "mori", 1).put("ise", "mori", 2)
    scene = last_order(scene, "move")
    advice, ends = hint(scene.board, view_of(scene.state, "oda"), 1), []
    for plan in (advice.plan, advice.runner_up):
        state = scene.state.copy()
        for move in plan.moves:
            engine.apply(state, parse_move(move))
        ends.append(state)
    differing = {p.id for p, *both in zip(scene.board.provinces, *map(rulers, ends), strict=True) if len({*both}) > 1}
    assert {each.place for each in (*advice.reasons, *advice.drawbacks) if each.measure == "province"} == differing
    if seats == "oda,mori":
        ours, theirs = (end.houses[0].points - end.houses[1].points for end in ends)
        assert advice.points == ours - theirs


def test_a_hint_knows_a_ranks_handicaps():
    """Only with the rank does Takeda's Recruit, with empty Barracks, bring an Archer to the castle in Ise."""
    told = []
    for handicap in ("covers", "archers"):
        scene = ranked(handicap).put("ise", "oda", castle=True).put("ise", "takeda", 1).give("takeda", barracks=0)
        scene.lay("kinai-1", "takeda", "recruit", card=KINAI).plan(round_=2, turn=2)
        told.append(compared(scene, ["place harvest kinai-1 pay food"], ["place harvest saikoku-1"], 1)[1])
    assert ["lets you keep Ise" in why for why in told] == [False, True]


def test_a_gain_that_the_round_evens_out_is_told_as_what_it_is_for_now():
    """Oda's Attack will take Ise in any case, and the slot's strike takes it at once."""
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).lay("kinai-1", "oda", "attack").plan(round_=2)
    scene.play("place harvest kinai-3")
    assert compared(scene, ["strike mori samurai ise"], ["done"], 1)[1].endswith("Ise and the lead in Kinai for now.")
