"""Finding a game again: Continue, and the list of saves."""

import shutil

import pytest
from textual import events

from samurai_tui.storage import recent
from samurai_tui.storage.files.folders import saves_folder
from samurai_tui.storage.library import list_saves, summarise
from samurai_tui.storage.links import joined_games
from samurai_tui.storage.saves import SaveFile
from tests.net.support import hosting
from tests.support import new_game, play_randomly
from tests.ui.driving import at_page, playing


def saved(name, seats="oda"):
    file = SaveFile.fresh(name)
    file.write(new_game(seats).record())
    return file.path


def played_elsewhere(folder):
    path = shutil.move(saved("far", "toyotomi"), folder / "far.json")
    saved("newer")
    recent.note_played(path)
    return path


async def test_continue_opens_the_game_last_played_wherever_it_is(tmp_path):
    path = played_elsewhere(tmp_path)
    async with playing() as player:
        await player.until(lambda: "era 1: Toyotomi 0" in player.text)
        await player.press("enter")
        assert player.app.session.saving.path == path


async def test_continue_says_that_the_game_has_gone_and_then_offers_the_one_before(tmp_path):
    played_elsewhere(tmp_path).unlink()
    async with playing() as player:
        await player.press("enter")
        assert "has gone" in player.text
        await player.press("enter", "enter")
        assert player.app.session.saving.name == "newer"


async def test_a_finished_game_is_not_continued():
    SaveFile.fresh().write(play_randomly(new_game("oda")).record())
    async with playing() as player:
        await player.until(lambda: "Continue" not in player.text)
        assert player.app.screen.menu.row.id == "solo"


async def test_a_game_is_renamed_and_deleted_and_an_empty_list_says_so():
    saved("first")
    async with playing() as player:
        await player.choose("saves", "load")
        await player.press("n", *"[b]x", "enter")
        assert "[b]x" in player.text
        assert [summarise(path).name for path in list_saves()] == ["[b]x"]
        await player.press("x", "enter")
        assert len(list_saves()) == 1
        await player.press("x", "down", "enter")
        assert "There is no saved game yet" in player.text
        assert "rename" not in player.lines[-1]
    assert list_saves() == []


async def test_an_unreadable_save_says_why():
    saves_folder().mkdir(parents=True)
    (saves_folder() / "broken.json").write_text("{")
    async with playing(start=at_page("load")) as player:
        assert "Unreadable" in player.text
        await player.press("enter")
        assert "That did not work" in player.text
        assert player.app.session is None


async def test_a_long_list_scrolls_and_a_second_click_opens_a_game():
    first = saved("game")
    for number in range(30):
        shutil.copy(first, saves_folder() / f"copy-{number}.json")
    async with playing(start=at_page("load")) as player:
        menu = player.app.screen.menu
        await player.mouse([events.MouseScrollDown] * 3, 20, 10)
        assert menu.scroll_y > 0
        await player.click_text("Oda 0")
        assert (player.page, menu.highlighted) == ("Load", 2)
        await player.click_text("Oda 0")
        assert player.app.session.saving.path == list_saves()[2]


@pytest.mark.parametrize("keys", ["enter", "load enter", "load n", "load x"])
async def test_a_hosted_game_is_not_opened_or_changed_and_its_seats_are_offered(keys):
    path = saves_folder() / "friday.json"
    path.parent.mkdir(parents=True)
    async with hosting(path) as host, playing(start=at_page("load") if "load" in keys else None) as player:
        before = path.read_bytes()
        await player.press(keys.split()[-1])
        assert "The game is being hosted" in player.text
        await player.choose("Join as Mori")
        await player.until(lambda: player.page == "OnlineTable" and joined_games())
        assert (player.app.session, [game.link for game in joined_games()]) == (None, [host.link("mori")])
        assert path.read_bytes() == before
