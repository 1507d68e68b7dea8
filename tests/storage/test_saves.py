import errno
import json
import os
import shutil
import stat
import sys
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest

from samurai_tui.faults import Fault
from samurai_tui.storage import save_format
from samurai_tui.storage.files import disk
from samurai_tui.storage.library import list_saves
from samurai_tui.storage.saves import SaveConflict, SaveFile
from tests.storage.kills import kill_at_random
from tests.storage.samples import after, saved
from tests.support import FIXTURES, play_randomly

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions, links or locks")


def moves_in(path):
    return len(SaveFile.open(path)[1].plies)


def test_a_save_is_one_utf8_json_object_with_a_format():
    document = json.loads(saved(after(3), "Ōsaka").path.read_bytes().decode("utf-8"))
    assert (document["format"], document["name"], len(document["moves"])) == (3, "Ōsaka", 3)


@pytest.mark.parametrize(("seats", "moves"), [("oda", 0), ("oda", 31), ("oda,mori", 1), ("oda,mori,takeda", 77)])
def test_a_loaded_game_goes_on_exactly_as_it_would_have(seats, moves):
    game = after(moves, seats)
    _, loaded = SaveFile.open(saved(game).path)
    assert not loaded.history_lost
    assert play_randomly(loaded).record() == play_randomly(game).record()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format_*/saves/*")), ids=lambda path: path.stem)
def test_saves_of_every_format_open_are_written_in_todays_and_play_to_the_end(path):
    _, game = SaveFile.open(path)
    again = saved(game).path
    assert json.loads(again.read_bytes())["format"] == 3
    assert SaveFile.open(again)[1].record() == game.record()
    assert game.view(None).phase == path.stem.rpartition("-")[2]
    game.end_turn()
    assert play_randomly(game).view(None).winners


def test_an_old_format_passes_through_its_migration(monkeypatch):
    path = FIXTURES / "format_1" / "saves" / "two-houses-destiny.json"
    monkeypatch.setitem(save_format.MIGRATIONS, 1, lambda document: document | {"name": "migrated"})
    assert SaveFile.open(path)[0].name == "migrated"


def test_every_old_format_has_a_migration_and_fixtures():
    assert sorted(save_format.MIGRATIONS) == list(range(1, save_format.SAVE_FORMAT))
    assert (FIXTURES / f"format_{save_format.SAVE_FORMAT}" / "saves").is_dir()


NAMES = [
    "a/b:c",
    "CON",
    "nul.txt",
    "com¹",
    "../x",
    "..",
    "/",
    "",
    " ",
    "x" * 999,
    "侍" * 300,
    "[/",
    "a\0\x1b\n",
    "\ud800",
]


@pytest.mark.parametrize("name", [*NAMES, "settings", "rules", ".hidden", "C:\\x", "end. "], ids=lambda n: ascii(n[:9]))
def test_any_name_lands_in_the_saves_folder_and_overwrites_nothing(name, home):
    first, second = saved(after(1), name), saved(after(2), name)
    assert set(list_saves()) == {first.path, second.path} == set(home.iterdir())
    assert (moves_in(first.path), moves_in(second.path)) == (1, 2)
    assert first.path.stem.upper() not in ("CON", "NUL", "COM1")
    assert first.path.stem.replace("-", "").isalnum()
    assert len(os.fsencode(first.path.name)) < 100


def test_the_name_is_kept_as_typed_without_control_characters():
    assert SaveFile.open(saved(after(0), " a/b:c\x1b\n[/ 侍").path)[0].name == "a/b:c [/ 侍"


def test_fresh_saves_make_nothing_until_written_and_then_give_way(home):
    one, other = SaveFile.fresh("same"), SaveFile.fresh("same")
    assert not home.exists()
    one.write(after(1).record())
    other.write(after(2).record())
    assert (moves_in(one.path), moves_in(other.path)) == (1, 2)


def test_a_second_program_never_overwrites_the_first():
    path = saved(after(1)).path
    (one, _), (other, _) = SaveFile.open(path), SaveFile.open(path)
    one.write(after(2).record())
    with pytest.raises(SaveConflict, match="Another program has changed"):
        other.write(after(3).record())
    assert moves_in(path) == 2


def test_of_racing_writers_exactly_one_wins():
    path, winners = saved(after(0)).path, []
    racers = [(SaveFile.open(path)[0], after(moves).record()) for moves in range(1, 7)]
    start = threading.Barrier(len(racers))

    def race(save, record):
        start.wait()
        try:
            save.write(record)
        except SaveConflict:
            return
        winners.append(len(record.moves))

    threads = [threading.Thread(target=race, args=racer) for racer in racers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert winners == [moves_in(path)]


def test_a_deleted_save_is_written_again(home):
    save = saved(after(1))
    shutil.rmtree(home)
    save.write(after(2).record())
    assert moves_in(save.path) == 2


def test_a_stuck_program_is_reported_not_waited_for(monkeypatch):
    save = saved(after(1))
    monkeypatch.setattr(disk, "LOCK_TIMEOUT", 0.02)
    with disk.locked(save.path), pytest.raises(Fault, match="busy"):
        save.write(after(2).record())


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [("os.fsync", errno.ENOSPC, "disk is full"), ("pathlib.Path.replace", errno.EACCES, "Permission is denied")],
)
def test_a_failed_write_leaves_the_old_save_whole_and_can_be_tried_again(step, code, words, monkeypatch, home):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    save = saved(after(1))
    before = save.path.read_bytes()
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: None)
    with monkeypatch.context() as broken, pytest.raises(Fault, match=words) as refusal:
        broken.setattr(step, fail)
        save.write(after(2).record())
    assert str(save.path) in str(refusal.value)
    assert (save.path.read_bytes(), list(home.iterdir())) == (before, [save.path])
    save.write(after(2).record())
    assert moves_in(save.path) == 2


@pytest.mark.parametrize(("held_for", "saved_moves"), [(3, 2), (99, 1)])
def test_a_file_that_a_virus_scanner_holds_is_tried_again_for_a_moment(held_for, saved_moves, monkeypatch):
    save, pauses, rename = saved(after(1)), [], Path.replace

    def rename_unless_held(path, target):
        if len(pauses) < held_for:
            error = PermissionError(errno.EACCES, "The process cannot access the file")
            error.winerror = 32
            raise error
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", rename_unless_held)
    monkeypatch.setattr(disk.time, "sleep", pauses.append)
    with pytest.raises(Fault, match="holds it open") if saved_moves == 1 else nullcontext():
        save.write(after(2).record())
    assert (moves_in(save.path), sum(pauses) < 2) == (saved_moves, True)


def test_a_saves_folder_that_cannot_be_made_is_a_plain_fault(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SAMURAI_HOME", str(tmp_path / "file" / "home"))
    save = SaveFile.fresh()
    with pytest.raises(Fault, match="cannot be written"):
        save.write(after(0).record())


@posix
def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    real, link = saved(after(1)).path, tmp_path / "link"
    real.chmod(0o640)
    link.symlink_to(real)
    SaveFile.open(link)[0].write(after(2).record())
    assert (link.is_symlink(), moves_in(real), stat.S_IMODE(real.stat().st_mode)) == (True, 2, 0o640)


@posix
def test_a_pipe_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Fault, match="pipe"):
        SaveFile.at(tmp_path / "pipe", overwrite=True).write(after(0).record())
    assert (tmp_path / "pipe").is_fifo()


def test_a_kill_leaves_the_last_decision_or_the_one_before_and_no_lock(home):
    assert kill_at_random(home / "game.json", seed=1).whole
    assert list_saves() == [home / "game.json"]
    SaveFile.open(home / "game.json")[0].write(after(0).record())
    assert list(home.iterdir()) == [home / "game.json"]
