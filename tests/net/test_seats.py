"""What a seat of a hosted game may do out of turn: pick its Destiny card, give its name and ask to play again."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from samurai_tui.session import durable
from samurai_tui.session.opening import open_session
from samurai_tui.session.room import NextGame
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Question
from samurai_tui.storage.copies import Superseded
from samurai_tui.storage.files import disk
from samurai_tui.storage.links import WATCHERS
from samurai_tui.storage.saves import SaveFile
from tests.net.support import PATIENCE, SEED, hosting, joined, play_one, port_of, saved_moves, until
from tests.support import new_game, play_randomly

THREE = "oda,mori,takeda"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friday.json"


@pytest.fixture
async def seated():
    """Joins every seat of a host, in turn order."""
    async with AsyncExitStack() as stack:

        async def seated(host):
            order = host.client().room.update.view.turn_order
            return [await stack.enter_async_context(joined(host.link(house))) for house in order]

        yield seated


async def ask(guest, action, *moves, **options):
    refusal = await guest.send(guest.room.update.request(action, *moves, house=guest.info.houses[0], **options))
    return refusal and refusal.reason


async def test_early_picks_are_saved_hidden_and_played_in_turn_order(path, seated):
    async with hosting(path, THREE) as host, joined(host.link(WATCHERS)) as watcher:
        first, second, third = await seated(host)
        hand = third.room.update.view.houses[third.info.houses[0]].hand
        assert third.room.update.early_picks == tuple(f"destiny {region}" for region in dict.fromkeys(hand))
        assert first.room.update.early_picks == watcher.room.update.early_picks == ()
        picks = [first.room.update.legal[0], second.room.update.early_picks[-1], third.room.update.early_picks[-1]]
        request, heard = first.room.update.request("move", picks[0]), []
        first.open(heard.append)
        watcher.open(heard.append)

        assert await ask(third, "pick_early", third.room.update.early_picks[0]) is None
        assert await ask(third, "pick_early", picks[2]) is None
        assert await ask(second, "pick_early", picks[1]) is None
        assert await ask(second, "pick_early", "destiny atlantis") == "no_early_pick"
        assert (third.room.update.early_pick, saved_moves(path)) == (picks[2], [])
        assert len(json.loads(path.read_bytes())["early_picks"]) == 2
        async with joined(host.link(WATCHERS)) as late:
            assert late.room.update == watcher.room.update
        await until(lambda: first.room.presence.watchers == 1)
        assert len(heard) == 2

        assert await first.send(request) is None
    usual = new_game(THREE, SEED)
    for pick in picks:
        usual.play(pick)
    record = open_session(path).record()
    assert record == usual.record().model_copy(update={"id": record.id})


async def test_an_early_pick_outlasts_a_restart_and_crosses_anothers_move(path, seated):
    async with hosting(path, THREE) as host:
        _first, _second, third = await seated(host)
        await ask(third, "pick_early", last := third.room.update.early_picks[0])
    async with hosting(path) as host:
        first, second, third = await seated(host)
        assert third.room.update.early_pick == last
        on_its_way = second.room.update.request("pick_early", middle := second.room.update.early_picks[0])
        await play_one(first)
        assert await second.send(on_its_way) is None
        assert saved_moves(path)[1:] == [middle, last]
        assert (await second.send(on_its_way)).reason == "stale"
        assert (second.room.update.early_picks, second.room.update.early_pick) == ((), None)


async def test_a_hint_that_takes_every_thread_holds_up_no_move(path, seated, monkeypatch):
    thinking, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(Question, "think", lambda *_: (thinking.set(), may_end.wait(PATIENCE)))
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
    async with hosting(path, THREE, hints=True) as host:
        first, second, _third = await seated(host)
        assert await ask(first, "hint") is None
        await until(thinking.is_set)
        async with asyncio.timeout(PATIENCE / 2):
            assert await ask(second, "pick_early", second.room.update.early_picks[0]) is None
            await play_one(first)
        may_end.set()
    assert len(saved_moves(path)) == 2


def test_at_one_keyboard_nothing_is_asked_out_of_turn():
    seat = Session(new_game(THREE)).seat(["oda"])
    update = seat.update()
    assert not {"pick_early", "name", "play_again"} & {*update.allowed}
    assert seat.send(update.request("name", text="Ana")).reason == "not_hosted"


async def test_a_name_reaches_everyone_is_saved_and_makes_no_request_stale(path, seated):
    async with hosting(path) as host:
        first, second = await seated(host)
        request = first.room.update.request("move", first.room.update.legal[0])
        [house], port = second.info.houses, port_of(host)
        assert await ask(second, "name", text=" Ana\x1b\n[b]\u202e " + "x" * 300) is None
        assert await first.send(request) is None
        assert first.room.update.names == {house: "Ana [b] " + "x" * 16}
        assert (
            await first.send(request.model_copy(update={"action": "name", "house": house}))
        ).reason == "not_your_seat"
    await until(lambda: first.room.disconnected)
    async with hosting(path, port=port) as host:
        await until(lambda: not first.room.disconnected)
        assert host.session.setup.seat(house).name == first.room.update.names[house]


@pytest.mark.parametrize("forecast", [True, False])
async def test_the_hosts_choice_of_the_forecast_is_told_to_every_seat(path, seated, forecast):
    async with hosting(path, forecast=forecast) as host, joined(host.link(WATCHERS)) as watcher:
        assert {each.info.forecast for each in (*await seated(host), watcher, host.client(["oda"]))} == {forecast}


@pytest.fixture
def finished(path):
    SaveFile.at(path).write(play_randomly(new_game("oda,mori", SEED)).record())
    return path.read_bytes()


async def test_all_seats_together_start_another_game_by_the_same_links(path, finished, seated):
    async with hosting(path) as host, joined(host.link(WATCHERS)) as watcher:
        one, other = await seated(host)
        links, old = [one.link, other.link], host.session.record()
        assert await ask(one, "play_again") is None
        await until(lambda: watcher.room.update.play_again == one.info.houses)
        assert host.session.over
        await ask(other, "play_again")
        assert all(isinstance(end, NextGame) for end in await asyncio.gather(one.task, other.task, watcher.task))

        again = [await one.rejoin(), await other.rejoin()]
        assert await ask(again[0], "play_again") == "game_not_over"
        await play_one(*again)
        await asyncio.gather(*(each.leave() for each in again))
        open_session(path)  # the finished game is no longer held
    following = path.with_stem("friday-2")
    new = open_session(following).record()
    assert (path.read_bytes(), len(new.moves), new.setup.seats, new.rules) == (finished, 1, old.setup.seats, old.rules)
    assert new.id != old.id and new.setup.seed != old.setup.seed

    renamed = following.rename(path.with_stem("saturday"))
    with pytest.raises(Superseded, match=r"passed to the next one. Host .*saturday\.json"):
        async with hosting(path):
            pass
    async with hosting(renamed) as host:
        assert {host.link(house)[-32:] for house in ("oda", "mori")} == {link[-32:] for link in links}


async def test_a_seat_that_a_computer_plays_is_not_waited_for_and_stays_the_computers(path, finished):
    async with hosting(path) as host, joined(host.link("oda")) as guest:
        await host.runner.stand_in("mori", "novice")
        await ask(guest, "play_again")
        assert isinstance(await guest.task, NextGame)
        async with joined(guest.link) as again:
            assert again.room.update.stand_ins == {"mori": "novice"}


async def test_the_host_alone_starts_another_game_once_it_can_be_written(path, finished, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(durable, "RETRY_SECONDS", 0.005)
    async with hosting(path) as host, joined(host.link("oda")) as guest:
        at_host = host.client()
        with monkeypatch.context() as patch:
            patch.setattr(disk, "replace", full)
            assert await at_host.send(at_host.room.update.request("play_again")) is None
            await until(lambda: guest.room.update.paused == "disk_full")
        await until(lambda: at_host.room.disconnected)
        assert isinstance(at_host.room.disconnected.cause, NextGame) and isinstance(await guest.task, NextGame)
        assert (await at_host.rejoin()).room.update.view.phase == "destiny"
    assert sorted(each.name for each in path.parent.glob("*.json")) == ["friday-2.json", "friday.json"]
