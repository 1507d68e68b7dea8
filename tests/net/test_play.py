"""Playing through a host: requests, presence, chat, stand-ins and coming back."""

import asyncio
import threading

import pytest

from samurai_tui.faults import Fault
from samurai_tui.net.client import join
from samurai_tui.session.messages import Update
from samurai_tui.session.room import ChatRefused
from samurai_tui.storage.links import WATCHERS
from samurai_tui.storage.saves import SaveFile
from samurai_tui.table.room import RoomNews, changes_at_table
from tests.net.support import hosting, joined, play_one, port_of, saved_moves, until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def announcements(client):
    said, room_news, updates = [], RoomNews(client.board, client), [client.room.update]

    def hear(news):
        said.extend(room_news.hear(news))
        if isinstance(news, Update):
            said.extend(changes_at_table(client.board, updates[-1], news, client.info.houses))
            updates.append(news)

    client.room.subscribe(hear)
    return said


def seat_state(client, house):
    players = RoomNews(client.board, client).display(client.room.update).players
    return next(player.state for player in players if player.house == house)


def first_to_act(host):
    """The house that starts, and the other."""
    first = host.session.referee.game.to_act
    return first, next(house for house in host.session.setup.humans if house != first)


async def test_a_move_sent_twice_or_from_two_devices_is_played_once(path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as phone, joined(host.link("oda")) as laptop:
        before, update = saved_moves(path), phone.room.update
        request = update.request("move", update.legal[0])
        answers = await asyncio.gather(phone.send(request), phone.send(request), laptop.send(request))
        assert sorted(str(answer and answer.reason) for answer in answers) == ["None", "stale", "stale"]
        assert saved_moves(path) == [*before, update.legal[0]]
        assert phone.room.update == laptop.room.update != update


async def test_a_move_sent_late_is_refused_even_in_the_same_position_or_after_a_restart(path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        update = guest.room.update
        late = update.request("move", update.legal[0], hold=True)
        assert await guest.send(late) is None
        assert await guest.send(guest.room.update.request("undo")) is None
        assert guest.room.update.view == update.view
        assert (await guest.send(late)).reason == "stale"
    async with hosting(path) as host, joined(host.link("oda")) as guest:
        assert (await guest.send(late)).reason == "stale"


async def test_a_guest_acts_only_for_its_own_house_and_undoes_only_in_its_own_turn(path):
    async with hosting(path) as host:
        first, second = first_to_act(host)
        async with (
            joined(host.link(first)) as one,
            joined(host.link(second)) as two,
            joined(host.link(WATCHERS)) as watcher,
        ):
            request = one.room.update.request("move", one.room.update.legal[0])
            assert [(await each.send(request)).reason for each in (two, watcher)] == ["not_your_seat"] * 2
            assert not one.room.update.curtain
            assert await one.send(request) is None
            assert (await one.send(one.room.update.request("undo"))).reason == "not_your_turn"
            await until(lambda: two.room.update.legal)
            assert (await two.send(two.room.update.request("undo"))).reason == "turn_handed_over"


async def test_a_move_is_acknowledged_and_shown_only_once_it_is_saved(path, monkeypatch):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        writing, may_write, write = threading.Event(), threading.Event(), SaveFile.write
        monkeypatch.setattr(SaveFile, "write", lambda *args: (writing.set(), may_write.wait(60), write(*args)))
        update = guest.room.update
        sending = asyncio.create_task(guest.send(update.request("move", update.legal[0])))
        await until(writing.is_set)
        arriving = asyncio.create_task(join(host.link(WATCHERS)))
        await until(lambda: host.runner._changing._waiters)  # the watcher has come, and waits
        assert (sending.done(), arriving.done(), guest.room.update) == (False, False, update)
        may_write.set()
        assert await sending is None
        await (await arriving).leave()


async def test_a_guest_connects_again_by_itself_and_is_told_only_what_it_missed(path):
    async with hosting(path) as host:
        first, second = first_to_act(host)
        guest, port, updates = await join(host.link(second)), port_of(host), []
        guest.open(updates.append)
        said = announcements(guest)
    await until(lambda: guest.room.disconnected)
    assert (await guest.send(updates[0].request("move", "done"))).reason == "disconnected"
    async with hosting(path) as elsewhere, joined(elsewhere.link(first)) as other:
        await play_one(other)
    async with hosting(path, port=port):
        await until(lambda: not guest.room.disconnected)
        assert updates[1].kept == len(updates[0].entries)
        assert [(entry.event.kind, entry.event.house) for entry, _view in updates[1].moments] == [("pick", first)]
        assert said == [
            "The host has stopped. The same link works when it is back. Trying to connect again.",
            "The connection is back.",
        ]
        await play_one(guest)
        await guest.leave()


async def test_presence_and_chat_reach_every_seat_and_a_late_comer(path):
    async with hosting(path, "oda,mori,takeda") as host, joined(host.link("oda")) as oda:
        said, at_host = announcements(oda), host.client(["takeda"])
        async with joined(host.link("mori")) as mori:
            mori.say("[b]hi\x1b]2;title\x07 <i>")
            await until(lambda: at_host.room.chat)
            at_host.say("welcome")
            await until(lambda: len(mori.room.chat) == 2)
        await until(lambda: len(said) == 5)
        assert said == [
            "Takeda has arrived.",
            "Mori has arrived.",
            "Mori: [b]hi]2;title <i>",
            "Takeda: welcome",
            "Mori has gone.",
        ]
        assert seat_state(oda, "mori").startswith("away")
        async with joined(host.link(WATCHERS)) as watcher:
            assert list(watcher.room.chat) == list(oda.room.chat)
            await until(lambda: oda.room.presence.watchers == 1)


async def test_too_much_chat_is_refused_and_the_guest_stays(path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        news = []
        guest.room.subscribe(news.append)
        for _ in range(30):
            guest.say("x" * 1000)
        await play_one(guest)
        assert ChatRefused(text="x" * 200) in news
        assert len(guest.room.chat) >= 5
        assert guest.room.chat[0].text == "x" * 200


async def test_a_computer_stands_in_and_the_seat_is_given_back(path):
    async with hosting(path) as host:
        absent, present = first_to_act(host)
        async with joined(host.link(present)) as guest:
            said = announcements(guest)
            assert seat_state(guest, absent) == "away, and awaited"
            await host.runner.stand_in(absent, "novice")
            await until(lambda: guest.room.update.legal)
            await host.runner.stand_in(absent, None)
            async with joined(host.link(absent)) as back:
                while await play_one(guest, back) is not back:
                    pass
            name = absent.title()
            assert said[:2] == [f"A computer now plays for {name}.", f"{name} has the seat back."]


@pytest.mark.parametrize("allowed", [False, True])
async def test_hints_are_off_unless_allowed_and_then_everyone_knows_of_one(path, allowed):
    async with hosting(path, hints=allowed) as host:
        first, second = first_to_act(host)
        async with joined(host.link(first)) as asker, joined(host.link(second)) as other:
            refusal = await asker.send(asker.room.update.request("hint"))
            if allowed:
                await until(lambda: asker.room.update.hint and other.room.update.hints_given)
                assert (other.room.update.hints_given, other.room.update.hint) == ({first: 1}, None)
            else:
                assert refusal.reason == "no_hints"


async def test_replacing_a_link_sends_its_guests_away_for_good(path):
    async with hosting(path) as host, joined(host.link("oda")) as guest, joined(host.link("mori")) as other:
        host.replace_link("oda")
        assert "replaced this link" in str(await guest.task)
        with pytest.raises(Fault, match="does not know this link"):
            await join(guest.link)
        async with joined(host.link("oda")) as new:
            await play_one(new, other)
