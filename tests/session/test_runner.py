"""A session on an event loop: computers in a thread, and saving."""

import asyncio
import threading

import pytest

from samurai_tui.faults import Fault
from samurai_tui.session.durable import DurableRunner
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.runner import Cancelled, Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.saves import SaveFile
from tests.support import given_rules, make_setup, new_game


def seated(session, kind=Runner):
    runner, updates = kind(session), []
    client = runner.client()
    client.open(updates.append)
    return runner, client, updates


async def test_computers_play_by_themselves_and_every_change_is_saved():
    session = new_session(given_rules(), make_setup("oda,mori:novice"))
    runner, client, updates = seated(session)
    while True:
        await runner.idle()
        assert open_session(session.saving.path).record().moves == session.record().moves
        if updates[-1].view.round == 2:
            break
        assert await client.send(updates[-1].request("move", updates[-1].legal[0])) is None
    assert sum(token is not None and token.house == "mori" for token in updates[-1].view.slots.values()) >= 4


async def test_a_computer_is_stopped_when_its_answer_is_no_longer_wanted():
    thinking, stopped = threading.Event(), threading.Event()

    def for_ever(who, board, view, seed, checkpoint):
        thinking.set()
        with pytest.raises(Cancelled):
            while True:
                checkpoint()
        stopped.set()

    session = Session(new_game("oda,mori"), choose=for_ever)
    runner, client, updates = seated(session)
    house = updates[-1].house
    await runner.stand_in(house, "master")
    assert await asyncio.to_thread(thinking.wait, 30)
    await runner.stand_in(house, None)
    assert await asyncio.to_thread(stopped.wait, 30)
    assert await client.send(updates[-1].request("reveal")) is None
    assert updates[-1].legal and session.record().moves == ()


async def test_a_computers_crash_is_reported():
    def broken(*question):
        raise ZeroDivisionError

    runner, crashes = Runner(Session(new_game("oda:novice"), choose=broken)), []
    runner.on_crash = crashes.append
    runner.start()
    await runner.idle()
    assert [type(crash) for crash in crashes] == [ZeroDivisionError]


async def test_a_hint_comes_in_a_later_update_and_is_saved():
    session = new_session(given_rules(), make_setup("oda,mori:novice"))
    runner, client, updates = seated(session)
    await runner.idle()
    assert await client.send(updates[-1].request("hint")) is None
    assert updates[-1].hint is None
    await runner.idle()
    assert updates[-1].hint.move in updates[-1].legal
    assert open_session(session.saving.path).record().assisted


async def test_a_slow_disk_does_not_hold_up_a_move_unless_the_runner_is_durable(tmp_path, monkeypatch):
    write, disk_ready, writes = SaveFile.write, threading.Event(), threading.Semaphore(0)
    sessions = [new_session(given_rules(), make_setup("oda"), SaveFile.at(tmp_path / name)) for name in "ab"]
    quick, client, updates = seated(sessions[0])
    _durable, durable_client, durable_updates = seated(sessions[1], DurableRunner)
    monkeypatch.setattr(SaveFile, "write", lambda *args: (writes.release(), disk_ready.wait(30), write(*args)))

    assert await client.send(updates[-1].request("move", "place attack kinai-1")) is None
    assert updates[-1].moves_played == 1

    client, updates = durable_client, durable_updates
    sending = asyncio.create_task(client.send(updates[-1].request("move", "place attack kinai-1")))
    assert await asyncio.to_thread(lambda: writes.acquire(timeout=30) and writes.acquire(timeout=30))
    assert updates[-1].moves_played == 0
    disk_ready.set()
    assert await sending is None and updates[-1].moves_played == 1
    await quick.idle()
    assert [open_session(tmp_path / name).record().moves for name in "ab"] == [("place attack kinai-1",)] * 2


async def test_a_failed_save_is_told_once_and_the_game_is_secured_elsewhere(tmp_path, home):
    path = tmp_path / "game.json"
    session = new_session(given_rules(), make_setup("oda"), SaveFile.at(path))
    runner, client, updates = seated(session)
    told = []
    runner.on_saving = lambda: told.append(session.saving.fault)
    path.write_text("another program's")
    for move in ("place attack kinai-1", "done"):
        assert await client.send(updates[-1].request("move", move)) is None
        await runner.idle()
    assert len(told) == 1 and "Another program has changed" in str(told[0])

    runner.close()
    assert session.save_before_exit() is None and session.saving.path.parent == home
    assert open_session(session.saving.path).record().moves == ("place attack kinai-1", "done")
    assert path.read_text() == "another program's"


def test_a_save_under_a_new_path_that_fails_leaves_the_game_in_the_old_file(tmp_path):
    session = new_session(given_rules(), make_setup("oda"), SaveFile.at(tmp_path / "game.json"))
    (tmp_path / "taken.json").write_text("somebody's")
    with pytest.raises(Fault, match="already exists"):
        session.save_as(str(tmp_path / "taken.json"))
    assert session.saving.path == tmp_path / "game.json" and not session.unsaved


def test_an_older_record_never_replaces_a_newer_one(tmp_path):
    session = new_session(given_rules(), make_setup("oda"), SaveFile.at(tmp_path / "game.json"))
    late, seat = session.save_job(), session.seat()
    assert seat.send(seat.update().request("move", "place attack kinai-1")) is None
    session.save()
    assert late() is None
    assert open_session(tmp_path / "game.json").record().moves == ("place attack kinai-1",)


def test_a_deal_that_was_seen_before_counts_as_assisted():
    first, second = (new_session(given_rules(), make_setup("oda", seed=7)) for _ in range(2))
    assert (first.record().assisted, second.record().assisted) == (False, True)
