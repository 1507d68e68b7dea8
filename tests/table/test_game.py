"""The modes of a game's table: playback, undo, hints, inspecting, the curtain, and whole games."""

import asyncio
import random
import sys
from itertools import pairwise
from typing import get_args

import pytest
from pydantic import TypeAdapter

from samurai_tui.players import computer
from samurai_tui.session.campaign import scenario_session
from samurai_tui.session.runner import Runner
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.display import Display
from samurai_tui.table.inputs import Act, Action, Chat, Click, Cover, Drag, Drop, Hover, Key, Restore, Target, Typed
from samurai_tui.text.reference.ranks import rank_sentences
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.table.seated import asked, moves, planning, province, sit, slot


async def test_the_key_that_skips_a_rivals_turn_chooses_nothing():
    player = await sit(game := new_game("oda"), pace="slow")
    assert player.mode == "playback"
    await player.press("enter")
    assert (player.mode, game.plies, player.scene.chosen) == ("choosing", [], ())


async def test_a_double_click_that_skips_a_turn_chooses_nothing():
    player = await sit(game := new_game("oda"), pace="slow")
    await player.send(Click(slot("saikoku-1")), Click(slot("saikoku-1"), count=2))
    assert (player.mode, game.plies, player.scene.chosen) == ("choosing", [], ())


async def test_a_rivals_turn_is_shown_with_its_card_lit():
    player = await sit(game := new_game("oda"), pace="slow")
    while "lays a token on" not in player.text:
        player.clock.ring_next()
    placed = next(frame.event for frame in game.frames if frame.event.kind == "place")
    assert (player.scene.spotlight, placed in player.scene.motion.events) == (set(placed.card), True)


async def test_a_page_that_is_asked_for_during_playback_opens_and_playback_waits_for_it():
    player = await sit(new_game("oda"), pace="slow")
    await player.press("f")
    shown = player.scene.log
    player.clock.advance(60)
    assert (player.display.page.kind, player.mode, player.scene.log) == ("score", "playback", shown)
    await player.close_page()
    player.clock.advance(60)
    assert (player.display.page, player.mode) == (None, "choosing")


async def test_an_era_is_scored_on_the_map_region_by_region_and_then_on_its_sheet():
    plies, game = play_randomly(new_game("oda"), lambda game: game.view(None).era == 2).plies, new_game("oda")
    for ply in plies[:-1]:
        game.play(ply.move)
    game.play(plies[-1].move, hold=True)
    player = await sit(game, pace="fast")
    await player.press("d")
    while not player.scene.scoring:
        await player.press("x")
    for region in game.board.regions:
        assert (player.mode, player.scene.scoring.region) == ("playback", region.id)
        assert f"{region.name}: " in player.display.story[-1]
        player.clock.ring_next()
    assert (player.display.page.kind, player.display.page.scored.era) == ("era_sheet", 1)


async def test_a_turn_is_undone_and_redone_until_it_is_ended():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    await player.play("train elite")
    assert "end your turn, or undo it" in player.text
    await player.press("u", "u", "u")
    assert (moves(game), "no move to undo" in player.text) == ([], True)
    await player.press("r", "r", "enter", "u")
    assert (moves(game), game.assisted) == (["place recruit saikoku-1", "train elite"], False)


async def test_escape_never_undoes_a_move_and_backspace_does():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    await player.press("escape")
    assert (player.display.page.kind, len(game.plies)) == ("menu", 1)
    await player.close_page()
    await player.press("backspace")
    assert not game.plies


async def test_taking_back_a_turn_is_confirmed_and_marks_the_game_as_assisted():
    player = await sit(game := new_game("oda"), confirm_turns=False)
    before = game.view("oda")
    await player.play("place recruit saikoku-1")
    await player.play("train elite")
    await player.press("t")
    assert ("will count as assisted" in player.text, game.assisted) == (True, False)
    await player.press("enter")
    assert (game.view("oda"), game.assisted, "is taken back" in player.text) == (before, True, True)


async def test_a_hint_selects_the_masters_move_and_says_why():
    game = asked(new_game("oda"), "strike")
    seed = computer.decision_seed(game.setup.seed, "oda", game.decision_number)
    best, played = computer.decide("master", game.board, game.view("oda"), seed), len(game.plies)
    player = await sit(game)
    await player.press("h", "escape")
    assert (game.assisted, player.mode) == (False, "choosing")
    await player.press("h", "enter")
    assert ("Hint:" in player.text, player.scene.suggestion) == (True, (best,))
    await player.press("h", "enter")
    assert (game.plies[played].move, game.assisted) == (best, True)


async def test_anything_is_inspected_by_cursor_or_hover():
    player = await sit(new_game("oda"))
    await player.send(Hover(province("kyoto")))
    assert "Kyoto" in player.display.detail[0]
    await player.send(Click(province("kyoto"), inspects=True))
    assert "Ise, Harima, Owari and Kaga" in " ".join(player.scene.inspection)
    for title in ("Slot Saikoku 1", "Mori, a rival", "Influence in Saikoku"):
        await player.press("tab")
        assert player.scene.inspection[0] == title
    await player.press("2", "enter")
    assert (player.mode, player.scene.selected) == ("choosing", slot("saikoku-1"))


async def test_the_last_destiny_card_is_played_unasked():
    game = play_randomly(new_game("oda,mori:novice"), lambda game: (game.view(None).era, game.to_act) == (3, "oda"))
    [card], played = game.view("oda").houses["oda"].hand, len(game.plies)
    player = await sit(game)
    await player.close_page()
    assert (moves(game)[played], "lay an order token" in player.text) == (f"destiny {card}", True)


async def test_a_held_key_does_not_lift_the_curtain_and_a_fresh_one_does():
    player = await sit(new_game())
    for _ in range(10):
        player.clock.advance(0.29)
        await player.press("enter", hurried=True)
    assert ("Oda, it is your turn" in player.text, "Let go of the key" in player.text) == (True, True)
    assert player.scene.view.viewer is None
    player.clock.advance(0.31)
    await player.press("enter", hurried=True)
    assert player.scene.view.viewer == "oda"


async def test_no_scene_holds_a_secret_but_while_a_card_or_a_token_is_picked():
    player = await sit(game := new_game(), pace="fast")
    while game.view(None).round == 1:
        await player.press("enter")
    scenes = [display.scene for display in player.displays]
    seen = [scene for scene in scenes if scene.view.viewer]
    assert {(scene.view.viewer, scene.view.asked.action) for scene in seen} == {
        (house, action) for house in ("oda", "mori") for action in ("destiny", "place")
    }
    assert all(scene.view.viewer == scene.view.to_act and not scene.curtain for scene in seen)
    assert not any(scene.motion.before.viewer for scene in scenes if scene.motion)
    for before, scene in pairwise(scenes):
        assert scene.view.viewer in (None, before.view.viewer) or before.curtain


async def test_the_house_to_act_may_look_at_its_own_secrets_after_a_curtain_that_names_it():
    def order():
        return player.scene.view.slots["saikoku-1"].order

    player = await sit(planning())
    await player.press("enter")
    await player.play("place attack saikoku-1")
    await player.press("v")
    assert ("These are the secrets of Oda" in player.text, order()) == (True, None)
    await player.press("escape")
    assert "train one Samurai" in player.text
    await player.press("v", "enter")
    assert (order(), "Destiny hand" in player.text) == ("attack", True)
    await player.press("v")
    assert order() is None
    await player.press("v", "enter", "enter")
    assert ("Mori, it is your turn" in player.text, order()) == (True, None)


async def test_undoing_a_placing_brings_the_curtain_back():
    player = await sit(game := planning())
    await player.press("enter")
    await player.play("place attack saikoku-1")
    await player.press("u")
    assert ("Oda, it is your turn" in player.text, any(game.view(None).slots.values())) == (True, False)


async def test_the_last_destiny_cards_need_no_curtain_and_are_not_shown():
    player = await sit(play_randomly(new_game(), lambda game: game.view(None).era == 3))
    await player.close_page()
    assert (player.mode, player.scene.view.phase) == ("curtain", "planning")
    assert not any(display.scene.view.viewer for display in player.displays)


async def test_enter_alone_plays_a_solo_game_through_its_sheets_to_its_results():
    player, pages = await sit(game := new_game("oda"), pace="normal"), []
    while "results" not in pages:
        if page := player.display.page:
            pages.append(page.kind)
            await player.close_page()
        else:
            await player.press("enter")
    assert pages == ["era_sheet"] * 3 + ["destiny_sheet", "results"]
    assert (game.over, game.assisted, player.mode) == (True, False, "over")


@pytest.mark.parametrize(("seats", "board"), [("oda", "classic"), (FIVE_HOUSES, "sengoku"), ("oda,mori", "kyushu")])
async def test_every_button_that_is_drawn_does_something(seats, board):
    player, chance = await sit(game := new_game(seats, rules=load_board(board))), random.Random(1)
    while game.view(None).era == 1:
        if player.display.page:
            await player.close_page()
            continue
        before, played = player.display, (len(game.plies), game.held, game.to_act)
        choice = chance.choice([*before.choices, *before.scene.options.values()])
        player.clock.now += 1
        await player.click(choice.target)
        after = player.display
        changed = (after.prompt, after.choices, after.detail, after.status)
        is_same = changed == (before.prompt, before.choices, before.detail, before.status)
        has_played = played != (len(game.plies), game.held, game.to_act)
        assert not is_same or has_played or choice.marked or (after.alarmed and not choice.enabled), choice


@pytest.mark.parametrize(("seats", "spoken"), [("oda", False), ("oda,mori", False), ("oda,mori", True)])
async def test_no_input_raises_whatever_it_holds(seats, spoken):
    player, chance = await sit(game := new_game(seats), pace="fast", spoken=spoken), random.Random(1)
    keys = [key for shortcut in SHORTCUTS.values() for key in shortcut.keys if key != "h"] + [*"123akjz", "", "²"]
    actions = [action for action in get_args(Action) if action not in ("hint", "take_back")]

    def target():
        kind = chance.choice(["province", "slot", "order", "room", "card", "house", "size", "pay", "answer", "inspect"])
        odd = Target(kind, chance.choice(["", "x", "9", "kyoto", "kinai", "kinai-1", "oda", "move", "archer"]))
        return chance.choice([odd, chance.choice([*player.scene.options, odd])])

    inputs = [
        lambda: Key(chance.choice(keys)),
        lambda: Act(chance.choice(actions)),
        lambda: Act("select"),
        lambda: Click(target(), chance.choice([1, 1, 2]), chance.random() < 0.1),
        lambda: Hover(target()),
        lambda: Drag(target()),
        lambda: Drop(target(), target()),
        lambda: Restore((target(), target()), target()),
        lambda: Typed(chance.choice(["1", "2", "0", "", "done", "kyoto", "attack", "x"]), chance.random() < 0.2),
        lambda: Chat("hello"),
        lambda: Cover(False),
    ]
    for _ in range(500):
        player.clock.advance(0.5)
        await player.send(chance.choice(inputs)())
    assert len(game.plies) > 5


async def test_the_end_of_a_turn_is_not_confirmed_if_there_was_no_choice_to_undo():
    def builds(game):
        """On the only site, or not at all."""
        return game.view(None).asked.action == "build" and not game.can_undo and len(game.legal) == 2

    game = next(game for seed in range(40) if not (game := play_randomly(new_game("oda", seed), builds)).over)
    player = await sit(game)
    await player.play(move := str(game.legal[0]))
    assert (moves(game)[-1], game.held) == (move, False)


async def test_a_scenarios_goal_is_told_and_marked_on_the_map():
    scenario = next(each for each in load_scenarios() if each.id == "mikatagahara")
    player = await sit(Runner(scenario_session(scenario)))
    assert player.display.goal[0].startswith("Goal")
    assert player.scene.goal and not any(mark.met or not mark.tag for mark in player.scene.goal.values())


async def test_every_display_of_a_game_survives_json():
    player, displays = await sit(game := new_game("oda"), pace="fast", forecast=True), TypeAdapter(Display)
    await player.press("x", "2", "right_square_bracket")
    await player.table.forecast.wait()
    while not game.over or not player.display.page or player.display.page.kind != "results":
        if player.mode == "playback" and not player.display.page:
            player.clock.ring_next()
        else:
            await (player.close_page() if player.display.page else player.press("enter"))

    def kind(shown):
        parts = shown.scene.motion, shown.scene.scoring, shown.scene.forecast
        return shown.mode, shown.page and shown.page.kind, *map(bool, parts)

    samples = {kind(display): display for display in player.displays}
    assert len(samples) >= 8
    for display in samples.values():
        assert vars(displays.validate_json(displays.dump_json(display))) == vars(display)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="tasks can start eagerly only from Python 3.12")
async def test_a_move_is_answered_when_tasks_start_eagerly():
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    player = await sit(new_game("oda"))
    await asyncio.wait_for(player.play("place recruit saikoku-1"), 10)
    assert (player.mode, "train one Samurai" in player.text) == ("choosing", True)


@pytest.mark.parametrize("spoken", [False, True])
async def test_a_ranked_game_names_its_handicaps_at_the_start_and_when_a_rival_is_inspected(spoken):
    player = await sit(game := new_game("oda", rules=load_board("classic"), solo="hard", rank=2), spoken=spoken)
    first, second = rank_sentences(game.board.rules, 2)
    if spoken:
        assert player.display.narration[:2] == (f"Rank 1: {first}", f"Rank 2: {second}")
    else:
        assert player.notices == [f"Rank 2: {second} Inspect a rival for every handicap."]
    await player.send(Click(Target("house", game.board.rivals[0]), inspects=True))
    assert {first, second} <= set(player.scene.inspection)
