import json
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from samurai_tui.faults import Fault
from samurai_tui.storage import recent
from samurai_tui.storage.files import folders
from samurai_tui.storage.library import LostSave, delete_save, latest_save, list_saves, rename_save, summarise
from samurai_tui.storage.rules_files import list_rules_files
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import change_settings
from tests.storage.samples import after, sample_bytes, saved, without_id
from tests.support import FIXTURES

EXAMPLE = Path(__file__).parents[2] / "saves" / "example.json"
FINISHED = FIXTURES / "format_1" / "saves" / "solo-hard-over.json"


def put(folder, name, content, age, dated=True):
    folder.mkdir(exist_ok=True)
    date = datetime.fromtimestamp(2e9 - age, UTC).isoformat().encode()
    (folder / name).write_bytes(re.sub(rb'(?<="saved_at": ")[^"]*', date, content) if dated else content)
    os.utime(folder / name, (2e9 - age, 2e9 - age))
    return folder / name


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.delenv("SAMURAI_HOME")
    monkeypatch.setattr(folders, "checkout", tmp_path.resolve)
    return put(tmp_path.resolve() / "saves", "example.json", EXAMPLE.read_bytes(), age=0, dated=False)


def test_an_installed_game_uses_the_users_folders(monkeypatch):
    monkeypatch.delenv("SAMURAI_HOME")
    monkeypatch.setattr(folders, "checkout", lambda: None)
    places = [folders.saves_folder(), folders.rules_folder(), folders.settings_folder(), folders.log_path()]
    assert all("samurai-tui" in place.parts and place.is_absolute() for place in places)
    assert len(set(places)) == 4


def test_samurai_home_holds_everything(home):
    places = [folders.saves_folder(), folders.rules_folder(), folders.settings_folder(), folders.log_path()]
    assert all(place.is_relative_to(home) for place in places)


def test_the_list_is_newest_first_under_any_file_name_and_holds_only_games(home):
    assert (list_saves(), latest_save()) == ([], None)
    paths = [put(home, name, sample_bytes(), age) for age, name in enumerate(["b.txt", "no suffix", "a.JSON"])]
    put(home, ".DS_Store", b"", 0)
    change_settings(language="en")
    assert list_saves() == paths


def test_listing_parses_no_game(home, monkeypatch):
    put(home, "game", sample_bytes(), 0)
    monkeypatch.delattr(json, "loads")
    assert len(list_saves()) == 1


def test_the_list_is_sorted_by_the_date_that_it_shows_whatever_has_touched_or_rewritten_a_file(home):
    paths = [put(home, name, sample_bytes(), age * 3600) for age, name in enumerate("cab")]
    paths[1].write_text(json.dumps(json.loads(paths[1].read_bytes()), sort_keys=True), encoding="utf-16")
    os.utime(paths[2], (3e9, 3e9))
    assert (list_saves(), latest_save()) == (paths, paths[0])
    assert [summarise(path).saved_at.timestamp() for path in paths] == [2e9, 2e9 - 3600, 2e9 - 7200]


def played(path, moves=1):
    SaveFile.at(path).write(after(moves).record())
    recent.note_played(path)
    return path


def test_continue_opens_the_game_last_played_wherever_it_is_and_whatever_is_dated_later(home, tmp_path):
    assert not recent.any_saves()
    elsewhere = played(tmp_path / "elsewhere.json")
    assert recent.any_saves()
    future = put(home, "future.json", sample_bytes(), age=0)
    assert (latest_save(unfinished=True), list_saves()) == (elsewhere, [future, elsewhere])


@pytest.mark.parametrize(("spoil", "cause"), [(Path.unlink, "has gone"), (lambda p: p.write_text("{"), "cut off")])
def test_continue_says_that_the_last_game_is_lost_and_then_takes_the_one_before(spoil, cause, home, tmp_path):
    before, last = played(home / "before.json"), played(tmp_path / "last.json")
    spoil(last)
    with pytest.raises(LostSave, match=cause) as lost:
        latest_save(unfinished=True)
    assert str(last) in str(lost.value)
    recent.forget(lost.value.path)
    assert latest_save(unfinished=True) == before


def test_continue_follows_renaming_deleting_and_a_moved_saves_folder(home, tmp_path, monkeypatch):
    first, second = played(home / "first.json"), played(home / "second.json")
    recent.note_played(first)
    assert rename_save(first, "Renamed") == latest_save() == home / "renamed.json"
    delete_save(home / "renamed.json")
    assert latest_save() == second
    monkeypatch.setenv("SAMURAI_HOME", str(home.rename(tmp_path / "moved")))
    assert latest_save() == tmp_path / "moved" / "second.json"


def test_a_game_whose_last_turn_is_held_is_not_finished(home):
    end = SaveFile.open(FINISHED)[1]
    game = end.fork(len(end.plies) - 1)
    game.play(end.plies[-1].move, hold=True)
    path, view = saved(game).path, game.view(None)
    assert game.record().snapshot.phase == "over"
    assert (latest_save(unfinished=True), summarise(path).over) == (path, False)
    assert summarise(path).points == tuple(view.houses[house].points for house in ("tokugawa", "mori", "takeda"))


def test_a_summary():
    summary = summarise(FINISHED)
    houses = SaveFile.open(FINISHED)[1].view(None).houses
    assert (summary.name, summary.solo, summary.era, summary.round) == ("Solo hard over", "hard", 3, 2)
    assert (summary.over, summary.assisted, summary.problem) == (True, False, None)
    assert summary.houses == ("Tokugawa", "Mori", "Takeda")
    assert summary.points == tuple(houses[house].points for house in ("tokugawa", "mori", "takeda"))


def test_unreadable_files_are_listed_as_such_and_the_rest_load(home):
    impossible = sample_bytes().replace(b'"samurai": 16', b'"samurai": 15')
    contents = [b"", b"foreign", impossible, FINISHED.read_bytes(), sample_bytes()]
    paths = [put(home, f"{age}.json", content, age) for age, content in enumerate(contents)]
    assert [bool(summarise(path).problem) for path in list_saves()] == [True, True, True, False, False]
    assert (latest_save(), latest_save(unfinished=True)) == (paths[3], paths[4])
    assert summarise(home / "gone").problem


def test_renaming_keeps_the_game_and_its_date_and_overwrites_nothing(home):
    taken, path = saved(after(1), "A/b").path, put(home, "old", FINISHED.read_bytes(), age=10**9, dated=False)
    renamed = rename_save(path, "a:B")
    assert list_saves() == [taken, renamed] == [home / "a-b.json", home / "a-b-2.json"]
    assert (summarise(renamed).name, summarise(renamed).saved_at) == ("a:B", summarise(FINISHED).saved_at)
    assert without_id(SaveFile.open(renamed)[1]) == without_id(SaveFile.open(FINISHED)[1])
    assert rename_save(taken, "A B") == taken


def test_an_unreadable_file_is_not_renamed_but_can_be_deleted(home):
    path = put(home, "broken", b"{", 0)
    with pytest.raises(Fault, match="cut off"):
        rename_save(path, "new")
    assert path.read_bytes() == b"{"
    delete_save(path)
    assert list_saves() == []


def test_the_example_is_listed_last_and_is_nobodys_latest_game(checkout):
    summary = summarise(checkout)
    assert (summary.solo, summary.era, latest_save()) == ("normal", 2, None)
    mine = put(checkout.parent, "mine.json", sample_bytes(), age=9)
    assert (list_saves(), latest_save()) == ([mine, checkout], mine)


def test_the_example_is_played_and_renamed_in_a_copy(checkout):
    save, game = SaveFile.open(checkout)
    assert not game.history_lost
    game.play(game.legal[0])
    save.write(game.record())
    assert latest_save() == save.path != checkout
    assert summarise(rename_save(checkout, "Mine")).name == "Mine"
    assert checkout.read_bytes() == EXAMPLE.read_bytes()


def test_the_rules_folder_is_listed_by_name():
    assert list_rules_files() == []
    folders.rules_folder().mkdir(parents=True)
    for name in ("b.toml", "A.toml.txt", "b.toml~", ".b.toml.swp"):
        shutil.copy(FIXTURES / "rise_of_tokugawa.toml", folders.rules_folder() / name)
    assert [path.name for path in list_rules_files()] == ["A.toml.txt", "b.toml"]
