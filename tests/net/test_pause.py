"""A hosted game that cannot be written pauses, says why, and goes on by itself."""

import asyncio
import errno
import json
import shutil
import sys

import pytest

from samurai_tui.net.client import join
from samurai_tui.session import durable
from samurai_tui.session.opening import open_session
from samurai_tui.storage.copies import Superseded
from samurai_tui.storage.links import WATCHERS
from tests.net.support import PATIENCE, command, failing, host_command, hosting, joined, play_one, saved_moves, until


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "friday.json"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(durable, "RETRY_SECONDS", 0.005)


async def held_move(guest):
    """Sends a move, and waits for the pause that it meets."""
    update = guest.room.update
    sending = asyncio.create_task(guest.send(update.request("move", update.legal[0])))
    await until(lambda: guest.room.update.paused)
    return sending


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (errno.ENOSPC, "disk_full"),
        (errno.EROFS, "read_only"),
        (errno.ENOENT, "missing"),
        (errno.EBUSY, "in_use"),
        (errno.EIO, "other"),
    ],
)
async def test_a_move_that_cannot_be_written_is_shown_to_nobody_and_is_played_once_it_can(path, code, cause):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        before = guest.room.update
        with failing(path, code):
            sending = await held_move(guest)
            async with joined(host.link(WATCHERS)) as late:
                for update in (guest.room.update, late.room.update, host.client().room.update):
                    assert (update.paused, update.moves_played, update.legal, update.allowed) == (cause, 0, (), ())
                guest.say("what now?")
                await until(lambda: late.room.chat)
            assert (await guest.send(before.request("move", before.legal[1]))).reason == "paused"
            assert not sending.done() and saved_moves(path) == []
        assert await sending is None
        assert (guest.room.update.paused, saved_moves(path)) == (None, [before.legal[0]])


async def test_room_for_the_old_save_alone_does_not_end_the_pause(path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        updates = []
        with failing(path, above=path.stat().st_size) as failures:
            sending = await held_move(guest)
            guest.open(updates.append)
            await until(lambda: len(failures) > 5)
            assert [update.paused for update in updates] == ["disk_full"]
        assert await sending is None


async def test_a_computers_move_waits_too(path):
    async with hosting(path) as host, joined(host.link(WATCHERS)) as watcher:
        await host.runner.stand_in(watcher.room.update.view.to_act, "novice")
        with failing(path):
            await until(lambda: watcher.room.update.paused)
            assert watcher.room.update.moves_played == len(saved_moves(path)) == 0
        await until(lambda: watcher.room.update.moves_played)
        assert len(saved_moves(path)) == 1


async def test_stopping_while_paused_leaves_one_file_with_all_that_was_acknowledged(path, home):
    async with hosting(path, "oda") as host:
        guest = await join(link := host.link("oda"))
        await play_one(guest)
        played = saved_moves(path)
        with failing(path):
            sending = await held_move(guest)
            await host.stop()
            assert host.session.save_before_exit() is None
    assert (await sending).reason == "disconnected"
    await guest.leave()
    assert not list(home.glob("*.json"))
    async with hosting(path) as host:
        assert (host.link("oda")[-32:], saved_moves(path)) == (link[-32:], played)


async def test_a_game_whose_folder_is_deleted_is_kept_in_the_saves_folder_when_the_host_stops(path):
    async with hosting(path, "oda") as host, joined(link := host.link("oda")) as guest:
        await play_one(guest)
        played = saved_moves(path)
        shutil.rmtree(path.parent)
        await held_move(guest)
        assert guest.room.update.paused == "missing"
    async with hosting(host.session.saving.path) as again:
        assert (again.link("oda")[-32:], list(again.session.record().moves)) == (link[-32:], played)


async def test_another_place_ends_the_pause_and_the_old_file_names_it(path, tmp_path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        with failing(path):
            sending = await held_move(guest)
            host.session.save_as(str(tmp_path / "elsewhere.json"))
            assert await sending is None
    assert len(open_session(tmp_path / "elsewhere.json").record().moves) == 1
    with pytest.raises(Superseded, match=r"elsewhere\.json"):
        async with hosting(path):
            pass


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_script_the_host_and_a_late_plain_guest_are_told_and_the_script_stays_in_step(path):
    import resource

    with (
        host_command(path, "--seats", "oda", "--port", 0) as host,
        command("join", host.links["oda"], "--json") as script,
    ):
        first = json.loads(script.stdout.readline())
        resource.prlimit(host.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
        print(move := first["view"]["legal"][0], file=script.stdin, flush=True)
        paused = json.loads(script.stdout.readline())
        assert "disk is full" in paused.pop("paused")
        assert paused == {"events": [], "view": first["view"] | {"legal": []}}
        assert f"{path} cannot be written. The disk is full." in host.stderr.readline()
        with command("join", host.links["watch"], "--plain") as late:
            assert "the host's disk is full" in late.communicate("quit\n", PATIENCE)[0]

        resource.prlimit(host.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        while not (line := json.loads(script.stdout.readline()))["view"]["legal"]:
            assert set(line) == {"events", "view"}
        assert line["events"][0]["kind"] == "place" and saved_moves(path) == [move]
