"""Saving, loading and the replay viewer, as the player meets them."""

import errno
import json
import os

from samurai_tui.storage import library
from samurai_tui.storage.library import latest_save, list_saves
from samurai_tui.storage.saves import SaveFile
from samurai_tui.ui.pages import load
from tests.support import new_game, play_randomly
from tests.ui.table.seated import at_table


def saved(seats="oda", decisions=12, name="Mine"):
    game = play_randomly(new_game(seats), lambda game: len(game.plies) >= decisions)
    (save := SaveFile.fresh(name)).write(game.record())
    return save, game


async def test_continue_goes_on_with_the_latest_game():
    _save, game = saved()
    async with at_table() as player:
        await player.press("enter")
        assert player.table.update.view == game.view("oda")


async def test_a_game_is_saved_under_any_name(home):
    async with at_table(new_game("oda")) as player:
        await player.press("s", *"[/../a:b", "enter")
        await player.play("place recruit saikoku-1")
    save, game = SaveFile.open(latest_save())
    assert (save.name, save.path.parent, len(game.plies)) == ("[/../a:b", home, 1)


async def test_the_load_screen_describes_renames_and_deletes_and_lists_what_is_unreadable(home):
    save, _game = saved()
    (home / "empty.json").touch()
    os.utime(home / "empty.json", (1, 1))
    async with at_table() as player:
        await player.choose("saves", "load")
        assert "Mine Solo, Normal, era 1" in player.text
        assert "Oda 0, Mori 0, Takeda 0" in player.text
        await player.press("down", "enter")
        assert "empty.json cannot be opened. It is empty" in player.text
        await player.press("enter", "up", "n", *"New", "enter")
        assert [path.name for path in list_saves()] == ["new.json", "empty.json"]
        await player.press("x", "enter")
        assert len(list_saves()) == 2
        await player.press("x", "down", "enter")
        assert list_saves() == [home / "empty.json"]
    assert not save.path.exists()


async def test_of_a_thousand_saves_only_those_in_sight_are_read(home, monkeypatch):
    content, read = saved()[0].path.read_bytes(), []
    for number in range(999):
        (home / f"{number}.json").write_bytes(content)
    monkeypatch.setattr(load, "summarise", lambda path: read.append(path) or library.summarise(path))
    async with at_table() as player:
        await player.choose("saves", "load")
        assert "1/1000" in player.text
        assert len(set(read)) == 7
        await player.press("end")
        assert "1000/1000" in player.text
        assert player.text.count("Solo, Normal, era 1") >= 7
    assert len(set(read)) <= 15


async def test_a_full_disk_is_told_and_the_game_goes_on_and_is_saved_elsewhere(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save, game = saved(decisions=0)
    before = save.path.read_bytes()
    async with at_table(game, save=save) as player:
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await player.play("place recruit saikoku-1")
            await player.until(lambda: "The game could not be saved" in player.text)
            await player.press("enter")
            assert "NOT SAVED" in player.text
        await player.press("s", *str(tmp_path / "rescued.json"), "enter")
        assert "NOT SAVED" not in player.text
    assert save.path.read_bytes() == before
    assert len(SaveFile.open(tmp_path / "rescued.json")[1].plies) == 1


async def test_another_programs_moves_are_not_overwritten_and_ours_are_kept_beside_them():
    save, game = saved(decisions=0)
    theirs, their_game = SaveFile.open(save.path)
    their_game.play("place move saikoku-1")
    theirs.write(their_game.record())
    async with at_table(game, save=save) as player:
        await player.play("place recruit saikoku-1")
        await player.until(lambda: "Another program has changed" in player.text)
        await player.press("enter", "m", "up", "up", "enter")
        assert player.page == "Title"
    firsts = {str(SaveFile.open(path)[1].plies[0].move) for path in list_saves()}
    assert firsts == {"place move saikoku-1", "place recruit saikoku-1"}


async def test_a_history_that_no_longer_replays_is_told():
    path = saved()[0].path
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"moves": ["build aki"]}))
    async with at_table() as player:
        await player.press("enter")
        assert "no longer replay" in player.text


async def watch(player):
    await player.choose("saves", "replay")
    await player.press("enter")
    return player.table


async def test_the_replay_steps_jumps_and_plays():
    saved(decisions=10**6)
    async with at_table() as player:
        replay = await watch(player)
        await player.press("right", "right", "left")
        assert "step 2 of" in player.text
        await player.press("down", "down", "down", "up")
        assert (player.scene.view.era, player.scene.view.round) == (2, 1)
        stop = replay.stop
        await player.press("enter")
        await player.until(lambda: replay.stop > stop + 1)
        await player.press("enter")
        assert "playing" not in player.text
        await player.press("end")
        assert player.scene.view.phase == "over"


async def test_playing_on_from_a_replay_starts_an_assisted_game_and_leaves_the_original():
    save, _game = saved(decisions=10**6)
    before = save.path.read_bytes()
    async with at_table() as player:
        await watch(player)
        await player.press("down", "down", "p")
        assert player.table.update.view.era == 2
    assert save.path.read_bytes() == before
    [other] = set(list_saves()) - {save.path}
    assert SaveFile.open(other)[1].assisted
