"""Set-up, settings, records and the final screen."""

import shutil

import pytest

from samurai_tui.storage.folders import rules_folder, settings_folder
from samurai_tui.storage.records import load_standings
from samurai_tui.storage.settings import load_settings
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.canvas import Target
from tests.support import FIVE_HOUSES, FIXTURES, new_game, play_randomly
from tests.ui.driving import Player, playing


def row(id_):
    return Target("row", id_)


async def test_three_keys_start_a_hot_seat_game():
    async with playing() as player:
        await player.press("down", "enter", "enter")
        assert player.table.game.setup.humans == ("oda", "toyotomi")


async def test_the_set_up_seats_people_and_computers_and_five_houses_bring_the_new_region():
    async with playing() as player:
        await player.click(row("table"))
        await player.click(row("name oda"))
        await player.press(*"Ana", "enter")
        for house, turns in (("mori", 2), ("takeda", 3), ("tokugawa", 4)):
            for _ in range(turns):
                await player.click(Target("turn_on", f"seat {house}"))
        await player.click(row("dojo"))
        await player.click(row("start"))
        setup = player.table.game.setup
    assert [seat.who for seat in setup.seats] == ["human", "human", "novice", "veteran", "master"]
    assert (setup.seats[0].name, setup.new_region, setup.dojo) == ("Ana", True, False)


async def test_the_set_up_lists_the_users_rules_files_and_explains_a_wrong_one():
    rules_folder().mkdir(parents=True)
    (rules_folder() / "a-wrong.toml").write_text("format = 1")
    shutil.copy(FIXTURES / "archipelago.toml", rules_folder())
    async with playing() as player:
        await player.press("enter", "up", "right")
        assert "name is missing" in player.app.screen.menu.row.note
        await player.press("right", "down", "enter")
        assert "coral" in player.table.board.province_index


async def test_settings_act_at_once_and_are_kept():
    async with playing() as player:
        await player.click(row("settings"))
        await player.press("down", "left", "down", "down", "down", "enter")
        assert player.app.palette.name == "light"
        assert "".join(player.lines).isascii()
        await player.click(Target("turn_on", "language"))
        assert "Idioma" in player.text
    settings = load_settings()[0]
    assert (settings.theme, settings.ascii, settings.language) == ("light", True, "pt-BR")


async def test_damaged_settings_are_told_and_kept_and_the_game_starts():
    settings_folder().mkdir(parents=True)
    (settings_folder() / "settings.json").write_text("[/")
    async with SamuraiApp().run_test(notifications=True) as pilot:
        await Player(pilot).until(lambda: any("was damaged" in note.message for note in pilot.app._notifications))
    assert (settings_folder() / "settings-damaged.json").read_text() == "[/"


async def test_the_final_screen_offers_a_rematch_and_the_same_deal_which_is_assisted():
    finished = play_randomly(new_game("oda"))
    for choice, same in (("rematch", False), ("again", True)):
        async with playing(finished) as player:
            await player.click(row(choice))
            game = player.table.game
            assert (game.plies, game.setup.seats) == ([], finished.setup.seats)
            assert (game.setup.seed == finished.setup.seed, game.assisted) == (same, same)
    assert [standing.games for standing in load_standings()[0]] == [1]


async def test_the_review_opens_a_decision_in_the_replay():
    async with playing(play_randomly(new_game("oda"))) as player:
        await player.click(row("review"))
        await player.until(lambda: "would have gained most" in player.text)
        assert len(player.app.screen.menu.rows()) == 4
        await player.press("up", "up", "enter")
        assert "Replay, step" in player.text
        assert "The master:" in player.text


async def test_a_reviewed_decision_is_shown_as_the_player_faced_it_and_can_be_played_again():
    game = play_randomly(new_game(FIVE_HOUSES))
    ply = next(n for n, ply in enumerate(game.plies) if ply.house == "oda" and str(ply.move).startswith("place"))
    async with playing(game) as player:
        player.app.open_replay(game)
        steps = player.table.scene.prompt.partition(" of ")[2]
        player.app.open_replay(game, ply, "Why?")
        await player.settle()
        scene = player.table.scene
        assert (scene.view.to_act, scene.view.asked.action, scene.selected) == ("oda", "place", None)
        assert scene.prompt.endswith(steps)
        await player.press("p")
        assert player.table.game.plies == game.plies[:ply]


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_no_word_of_a_menu_is_clipped(language, clipped):
    async with playing(play_randomly(new_game(FIVE_HOUSES)), language=language) as player:
        await player.click(row("map"))
        await player.press("tab", "right", "escape", "f", "escape", "c", "escape", "m", "escape", "s", "escape")
        await player.press("enter")
        await player.click(row("home"))
        await player.press(*["down"] * 10)
        for page in ("solo", "table", "lessons", "load", "records", "settings"):
            await player.click(row(page))
            await player.press(*["down", "right"] * 10, "escape")
        await player.press("question_mark", *["down"] * 12, "right", *["down"] * 12, *["right"] * 14)
    assert not clipped
