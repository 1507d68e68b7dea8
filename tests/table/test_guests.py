"""A table on another machine's session: a private seat, slow answers, a watcher, and the room's news."""

import asyncio

import pytest

from samurai_tui.faults import Fault
from samurai_tui.session.messages import Refusal
from samurai_tui.session.room import ChatLine, ChatRefused, Disconnected, Presence, Reconnected, Room
from samurai_tui.table.feed import Feed
from samurai_tui.table.inputs import Act, Chat, Key, Name
from samurai_tui.text.language import language_scope
from tests.support import new_game, play_randomly
from tests.table.seated import Distant, moves, planning, running, sit, slot


class Guest(Distant):
    """With a room, as a seat at a hosted game has. `changes` are made to every update."""

    def __init__(self, runner, houses, **changes):
        super().__init__(local := runner.client(houses))
        self.room, self.said, self.changes = Room(runner.session.seat(houses).update()), [], changes
        self.room.presence = Presence(houses=("oda", "mori"))
        self.say, self.open = self.said.append, lambda listener: local.open(lambda update: self._tell(update, listener))

    async def rejoin(self):
        raise NotImplementedError

    def _tell(self, update, listener):
        self._last, self._listener = update, listener
        listener(update.model_copy(update=self.changes))

    def change(self, **changes):
        self.changes, last = changes, self._last
        nothing_new = {"kept": last.kept + len(last.entries), "entries": (), "views": ()}
        self._tell(last.model_copy(update=nothing_new), self._listener)


async def hosted(*houses, pace="instant", spoken=False, **changes):
    """Oda is to lay the first token."""
    runner = running(game := planning())
    client = Guest(runner, houses, **changes)
    return game, await sit(runner, client=client, pace=pace, spoken=spoken), client


async def elsewhere(player, house, action, *moves, hold=False):
    seat = player.runner.session.seat([house])
    assert await player.runner.send(seat, seat.update().request(action, *moves, hold=hold)) is None


async def test_while_the_host_is_silent_only_moves_wait():
    game, player, client = await hosted("oda")
    await player.press("3", *player.scene.options[slot("saikoku-1")].key[:-1])
    client.line.clear()
    player.table.handle(Key(player.scene.options[slot("saikoku-1")].key[-1]))
    assert (player.table.busy, player.mode) == (True, "choosing")
    player.clock.advance(0.5)
    assert (player.table.busy, player.mode) == (False, "sending")
    await player.press("1", "enter", "f")
    await player.send(Chat("hello?"))
    assert (player.display.page.kind, client.said) == ("score", ["hello?"])
    await player.close_page()
    client.line.set()
    await asyncio.wait_for(player.table.settled(patient=True), 10)
    assert (moves(game)[-1], "train one Samurai" in player.text) == ("place attack saikoku-1", True)


async def test_a_request_that_fails_says_why_and_keeps_the_choice():
    game, player, client = await hosted("oda")
    client.refusal = Refusal(reason="stale")
    await player.play("place attack saikoku-1")
    assert "The game has moved on" in player.text
    client.refusal = None
    await player.press("enter")
    assert moves(game)[-1] == "place attack saikoku-1"


async def test_a_guest_goes_on_inspecting_while_another_acts():
    _game, player, _client = await hosted("mori")
    await player.press("i")
    await elsewhere(player, "oda", "move", "place attack saikoku-1")
    await elsewhere(player, "oda", "move", "done")
    view = player.scene.view
    assert (player.mode, view.to_act, view.slots["saikoku-1"].order) == ("inspecting", "mori", None)
    assert [display.bell for display in player.displays].count(True) == 1
    await player.press("escape")
    assert "Mori: lay an order token" in player.text


async def test_a_watcher_sees_each_move_and_can_make_none():
    game, player, _client = await hosted()
    played = len(game.plies)
    await player.press("enter", "1", "d", "h", "v", "u")
    await elsewhere(player, "oda", "move", "place attack saikoku-1")
    assert "Oda lays a token on Saikoku 1 and gains 1 Food." in player.text
    assert (len(game.plies), player.scene.view.viewer) == (played + 1, None)


@pytest.mark.parametrize("pace", ["instant", "slow"])
async def test_news_that_is_undone_goes_and_is_said_to_be_undone(pace):
    _game, player, _client = await hosted("mori", pace=pace)
    player.clock.advance(60)
    await elsewhere(player, "oda", "move", "place attack saikoku-1", hold=True)
    assert "Saikoku 1" in player.text
    await elsewhere(player, "oda", "undo")
    assert ("Saikoku 1" in player.text, player.scene.view.slots["saikoku-1"]) == (False, None)
    assert player.narration[-1] == "The last move is undone."
    await elsewhere(player, "oda", "move", "place attack kinai-1", hold=True)
    assert ("Saikoku 1" in player.text, "Kinai 1" in player.text) == (False, True)


PAUSED = {"paused": "disk_full", "legal": (), "allowed": ()}


@pytest.mark.parametrize("houses", [("oda",), ("mori",), ()])
@pytest.mark.parametrize("late", [False, True])
async def test_a_pause_is_told_to_every_seat_and_play_goes_on_after_it(houses, late):
    _game, player, client = await hosted(*houses, **PAUSED if late else {})
    if not late:
        client.change(**PAUSED)
    told = [player.display.prompt, player.display.room.banner]
    assert (["disk is full" in each for each in told], player.scene.options) == ([True] * 2, {})
    client.change()
    assert ("play goes on" in player.notices[-1], player.display.room.banner) == (True, "")
    assert player.mode == ("choosing" if houses == ("oda",) else "waiting")


async def test_chat_is_unread_until_it_is_opened_and_ones_own_never_is():
    _game, player, client = await hosted("mori")
    client.room.publish(ChatLine(number=1, houses=("oda",), text="[b]hi"))
    client.room.publish(ChatLine(number=2, houses=("mori",), text="from my other tab"))
    client.room.publish(ChatLine(number=3, houses=(), text="hello"))
    room = player.display.room
    assert (room.unread, room.title, room.chat[0]) == (2, "(2) Waiting for Oda", "Oda: [b]hi")
    await player.send(Chat())
    assert (player.display.room.unread, player.display.room.title, client.said) == (0, "Waiting for Oda", [])


async def test_a_line_that_cannot_be_sent_stays_as_the_draft():
    _game, player, client = await hosted("mori")
    client.room.publish(Disconnected(Fault("The host has stopped.")))
    await player.send(Chat("are you there?"))
    client.room.publish(ChatRefused(text="are you there?"))
    assert (player.display.room.draft, player.display.status) == ("are you there?", "Connecting again…")
    client.room.publish(Reconnected())
    await player.send(Chat(player.display.room.draft))
    assert (player.display.room.draft, player.display.room.banner) == ("", "")


async def test_arrivals_are_told_in_the_tables_own_language_whoever_brings_the_news():
    with language_scope("pt-BR"):
        _game, player, client = await hosted("mori")
    client.room.publish(Presence(houses=("mori",), watchers=2))
    await elsewhere(player, "oda", "move", "place attack saikoku-1")
    assert (player.notices, player.display.room.watchers, "põe uma peça" in player.text) == (["Oda saiu."], 2, True)


def test_a_log_that_comes_again_is_no_news():
    session = running(game := planning()).session
    feed = Feed(session.seat(["mori"]).update(), told=0)
    known = feed.take_news()
    game.play("place attack saikoku-1")
    feed.add(feed.missed(session.seat(["mori"]).update()))
    assert ([entry.event.kind for entry in feed.take_news()], feed.log[: len(known)]) == (["place", "gain"], known)


async def at_a_hosts(game, *houses, **options):
    runner = running(game)
    runner.session.referee.hosted = True
    return [await sit(runner, [house], **options) for house in houses]


async def test_a_destiny_card_is_picked_ahead_can_be_changed_and_is_played_in_turn():
    first, _second, third = (game := new_game("oda,mori,takeda")).view(None).turn_order
    opener, early = await at_a_hosts(game, first, third, pace="slow")
    early.clock.advance(60)
    opener.clock.advance(60)
    await early.press("right")
    card = early.scene.selected
    await opener.press("enter", "enter")
    assert (early.mode, early.scene.selected, len(game.plies)) == ("choosing", card, 1)
    await early.press("left", "enter")
    assert (early.mode, "played in your turn" in early.text, len(game.plies)) == ("waiting", True, 1)
    await early.press("u")
    await early.jump(card)
    await elsewhere(early, game.to_act, "move", str(game.legal[0]))
    assert moves(game)[2] == f"destiny {card.id}"


async def test_a_name_reaches_the_other_seats_sentences():
    oda, mori = await at_a_hosts(planning(), "oda", "mori")
    await oda.send(Name("Ana"))
    await asyncio.wait_for(oda.until(lambda: "Ana" in mori.text), 10)
    assert (mori.display.prompt, mori.scene.setup.seat("oda").name) == ("Waiting for Oda (Ana).", "Ana")


async def test_asking_to_play_again_is_told_to_the_others_even_from_the_results():
    oda, mori = await at_a_hosts(play_randomly(new_game()), "oda", "mori")
    assert oda.display.page.kind == "results"
    await oda.send(Act("play_again"))
    await asyncio.wait_for(oda.until(lambda: mori.notices[1:]), 10)
    assert "known deal" in mori.notices[0]
    assert (mori.notices[1:], "agree: Mori." in oda.text) == (["Oda would like to play again."], True)
    assert mori.display.detail == ("Choose Play again to join Oda in another game.",)
