"""Secrets at a shared screen."""

from itertools import pairwise

from samurai_tui.game.game import Game
from samurai_tui.game.model.setup import Seat
from samurai_tui.ui.board.view import BoardView
from tests.support import given_rules, make_setup, new_game, play_randomly
from tests.ui.table.seated import at_table


def planning(seats="oda,mori"):
    return play_randomly(new_game(seats), lambda game: game.view(None).phase == "planning")


async def test_a_held_key_does_not_lift_the_curtain_and_a_fresh_one_does(clock):
    clock.step = 0.29
    async with at_table(new_game()) as player:
        await player.press(*["enter"] * 10)
        assert "Oda, it is your turn" in player.text
        assert "Let go of the key" in player.text
        assert player.scene.view.viewer is None
        clock.step = 0.31
        await player.press("enter")
        assert player.scene.view.viewer == "oda"


async def test_no_scene_holds_a_secret_but_while_a_card_or_a_token_is_picked(clock, monkeypatch):
    scenes, watch = [], BoardView.watch_scene
    monkeypatch.setattr(BoardView, "watch_scene", lambda view, old, new: (scenes.append(new), watch(view, old, new)))
    async with at_table(game := new_game(), pace="fast") as player:
        while game.view(None).round == 1:
            await player.press("enter")
    seen = [scene for scene in scenes if scene.view.viewer]
    assert {(scene.view.viewer, scene.view.asked.action) for scene in seen} == {
        (house, action) for house in ("oda", "mori") for action in ("destiny", "place")
    }
    assert all(scene.view.viewer == scene.view.to_act and not scene.curtain for scene in seen)
    for before, scene in pairwise(scenes):
        assert scene.view.viewer in (None, before.view.viewer) or before.curtain


async def test_a_key_lets_the_house_to_act_look_at_its_own_secrets_after_a_curtain_that_names_it(clock):
    async with at_table(planning()) as player:
        await player.press("enter")
        await player.play("place attack saikoku-1")
        assert "Attack" not in player.text
        await player.press("v")
        assert "These are the secrets of Oda" in player.text
        assert "Attack" not in player.text
        await player.press("escape")
        assert "train one Samurai" in player.text
        await player.press("v", "enter")
        assert player.scene.view.slots["saikoku-1"].order == "attack"
        assert "Attack" in player.text
        assert "Destiny hand" in player.text
        await player.press("v")
        assert "Attack" not in player.text
        await player.press("v", "enter", "enter")
        assert "Mori, it is your turn" in player.text
        assert "Attack" not in player.text


async def test_undoing_a_placing_brings_the_curtain_back(clock):
    async with at_table(game := planning()) as player:
        await player.press("enter")
        await player.play("place attack saikoku-1")
        await player.press("u")
        assert "Oda, it is your turn" in player.text
        assert not any(game.view(None).slots.values())


async def test_one_human_has_no_curtain():
    async with at_table(new_game("oda,mori:novice")) as player:
        assert "pick a Destiny card" in player.text
        assert not player.scene.curtain


async def test_a_name_is_text_and_wide_letters_shift_nothing():
    seats = (Seat(house="oda", name="[/ 織田\x1b[31m [b]"), Seat(house="mori"))
    async with at_table(Game(given_rules(), make_setup().model_copy(update={"seats": seats}))) as player:
        assert "[/ 織田[31m [b] (Oda)" in player.text
        assert {strip.cell_length for strip in player.strips} == {80}
        named = next(line for line in player.lines if "織田" in line)
        assert len(named) == 78


async def test_the_last_destiny_cards_need_no_curtain_and_are_not_shown(clock):
    game = play_randomly(new_game(), lambda game: game.view(None).era == 3)
    async with at_table(game) as player:
        await player.press("enter")
        await player.until(lambda: player.scene.curtain)
        assert (player.scene.view.phase, player.scene.view.viewer) == ("planning", None)
