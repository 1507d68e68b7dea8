"""What a typed name or path means."""

import ntpath
import os
from types import SimpleNamespace

import pytest

from samurai_tui.faults import Fault
from samurai_tui.storage.files import file_names
from samurai_tui.storage.saves import SaveConflict, SaveFile
from tests.storage.samples import after, saved


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """Another folder, which is also the user's home and lies in the working folder."""
    folder = tmp_path / "other disk"
    folder.mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.mark.parametrize(
    "typed",
    [
        "{disk}/x.json",
        "  {disk}/x.json ",
        '"{disk}/x.json"',
        "'{disk}/x.json'",
        "~/x.json",
        "$HOME/x.json",
        "./other disk/x.json",
        "other disk/x.json",
        pytest.param("./other\\ disk/x.json", marks=pytest.mark.skipif(os.name == "nt", reason="a shell's escape")),
    ],
)
def test_a_path_is_a_path(typed, disk):
    save = saved(after(1), "Mine").save_as(typed.format(disk=disk))
    save.write(after(2).record())
    again, game = SaveFile.open(disk / "x.json")
    assert (save.path, again.name, len(game.plies)) == (disk / "x.json", "Mine", 2)


@pytest.mark.parametrize(
    ("typed", "file"),
    [("Oda/Mori: 2", "oda-mori-2.json"), ("x.json", "x.json"), ("~Oda~", "oda.json"), ("$5 bet", "5-bet.json")],
)
def test_anything_else_is_a_name_in_the_saves_folder(typed, file, disk, home):
    save = saved(after(1)).save_as(typed)
    assert (save.path, save.name) == (home / file, typed)


def test_a_folder_takes_the_files_name_and_nothing_in_it_is_overwritten(disk):
    save = saved(after(1), "Mine")
    (disk / "mine.json").write_text("another's")
    assert save.save_as(str(disk)).path == save.save_as("~").path == disk / "mine-2.json"
    with pytest.raises(SaveConflict, match="already exists"):
        save.save_as("~/mine.json").write(after(2).record())
    assert (disk / "mine.json").read_text() == "another's"


@pytest.mark.parametrize("typed", ["{disk}/missing/x", "{disk}/missing/", "missing/x.json", "../missing/x"])
def test_a_missing_folder_is_said_to_be_missing(typed, disk):
    with pytest.raises(Fault, match="no such file or folder"):
        saved(after(1)).save_as(typed.format(disk=disk)).write(after(2).record())


def test_its_own_name_path_or_folder_or_nothing_is_the_same_file(home):
    save = saved(after(1), "Mine")
    assert all(save.save_as(typed) is save for typed in ("", " ", "Mine", str(save.path), str(home)))


def test_its_own_name_is_a_new_file_once_the_old_one_cannot_be_written(home):
    save = saved(after(1), "Mine")
    save.path.write_text("changed by another program")
    with pytest.raises(SaveConflict):
        save.write(after(2).record())
    assert save.save_as("Mine").path == home / "mine-2.json"


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r"E:\game.json", r"E:\game.json"),
        ("e:/game", "e:/game"),
        ("E:\\", "E:\\"),
        ("E:", "E:"),
        ("E:game.json", "E:game.json"),
        (r'"C:\My games\one.json"', r"C:\My games\one.json"),
        (r"\\server\share\game.json", r"\\server\share\game.json"),
        (r".\game", r".\game"),
        (r"%USERPROFILE%\game", r"C:\Users\Ana\game"),
        (r"~\game", r"C:\Users\Ana\game"),
        ("A: the rematch", None),
        (r"Oda\Mori", None),
    ],
)
def test_paths_on_windows(typed, path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", r"C:\Users\Ana")
    monkeypatch.setattr(file_names, "os", SimpleNamespace(path=ntpath))
    assert file_names.typed_path(typed) == path
