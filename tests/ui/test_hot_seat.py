"""Secrets at a shared screen."""

from itertools import pairwise

from samurai_tui.game.game import Game
from samurai_tui.game.setup import Seat
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.table import TableScreen
from tests.support import given_rules, make_setup, new_game, play_randomly
from tests.ui.driving import playing


def planning(seats="oda,mori"):
    return play_randomly(new_game(seats), lambda game: game.view(None).phase == "planning")


async def test_a_held_key_does_not_lift_the_curtain_and_a_fresh_one_does(clock):
    clock.step = 0.29
    async with playing(new_game()) as player:
        await player.press(*["enter"] * 10)
        assert "Oda, it is your turn" in player.text
        assert player.table.scene.view.viewer is None
        clock.step = 0.31
        await player.press("enter")
        assert player.table.scene.view.viewer == "oda"


async def test_no_scene_holds_a_secret_but_while_a_card_or_a_token_is_picked(clock, monkeypatch):
    scenes: list[Scene] = []
    show = TableScreen.show
    monkeypatch.setattr(TableScreen, "show", lambda page, scene: (scenes.append(scene), show(page, scene)))
    async with playing(game := new_game(), pace="fast") as player:
        while game.view(None).round == 1:
            await player.press("enter")
    seen = [scene for scene in scenes if scene.view.viewer]
    assert {(scene.view.viewer, scene.view.asked.action) for scene in seen} == {
        (house, action) for house in ("oda", "mori") for action in ("destiny", "place")
    }
    assert all(scene.view.viewer == scene.view.to_act and not scene.curtain for scene in seen)
    for before, scene in pairwise(scenes):
        assert scene.view.viewer in (None, before.view.viewer) or before.curtain


async def test_a_key_lets_the_house_to_act_look_at_its_own_secrets(clock):
    async with playing(planning()) as player:
        await player.press("enter")
        await player.play("place attack saikoku-1")
        assert "attack" not in player.text
        await player.press("v")
        assert "O attack" in player.text
        assert "Destiny hand" in player.text
        await player.press("enter")
        assert "Mori, it is your turn" in player.text
        assert "attack" not in player.text


async def test_undoing_a_placing_brings_the_curtain_back(clock):
    async with playing(game := planning()) as player:
        await player.press("enter")
        await player.play("place attack saikoku-1")
        await player.press("u")
        assert "Oda, it is your turn" in player.text
        assert not any(game.view(None).slots.values())


async def test_one_human_has_no_curtain():
    async with playing(new_game("oda,mori:novice")) as player:
        assert "pick a Destiny card" in player.text
        assert not player.table.scene.curtain


async def test_a_name_is_text_and_wide_letters_shift_nothing():
    seats = (Seat(house="oda", name="[/ 織田\x1b[31m [b]"), Seat(house="mori"))
    async with playing(Game(given_rules(), make_setup().model_copy(update={"seats": seats}))) as player:
        assert "[/ 織田[31m [b] (Oda)" in player.text
        assert {strip.cell_length for strip in player.strips} == {80}
        named = next(line for line in player.lines if "織田" in line)
        assert len(named) == 78
