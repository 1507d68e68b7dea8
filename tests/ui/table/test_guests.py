"""The table on a client that is not this machine's: a private seat, slow answers, and a watcher."""

import asyncio
from functools import partial

from samurai_tui.session.messages import Refusal
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.navigation import OpenTable
from samurai_tui.ui.table.display import Mode
from samurai_tui.ui.table.screen import TableScreen
from tests.support import new_game, play_randomly
from tests.ui.table.seated import at_table, moves


class Distant:
    """A client whose requests wait for the `line` to be set, and can be made to fail."""

    def __init__(self, client):
        self._client, self.table, self.open, self.close = client, client.info, client.open, client.close
        self.line, self.refusal = asyncio.Event(), None
        self.line.set()

    async def send(self, request):
        await self.line.wait()
        return self.refusal or await self._client.send(request)


def hosted(*houses):
    """Oda is to lay the first token."""
    game = play_randomly(new_game("oda,mori"), lambda game: game.view(None).phase == "planning")
    runner = Runner(Session(game, records=False))
    client = Distant(runner.client(houses))
    return game, runner, client, OpenTable(partial(TableScreen.for_client, client))


async def play_elsewhere(runner, house, move):
    seat = runner.session.seat([house])
    assert await runner.send(seat, seat.update().request("move", move)) is None


async def test_keys_typed_while_an_answer_is_on_its_way_keep_their_order():
    game, _runner, client, start = hosted("oda")
    async with at_table(start=start) as player:
        assert not player.scene.curtain
        client.line.clear()
        player.type_ahead("3", player.scene.labels[Target("slot", "saikoku-1")], "2", "enter")
        while player.mode is not Mode.SENDING:
            await asyncio.sleep(0.01)
        client.line.set()
        await player.until(lambda: "Waiting for Mori." in player.text)
    assert moves(game)[-2:] == ["place attack saikoku-1", "train elite"]


async def test_a_request_that_fails_says_why_and_keeps_the_choice():
    game, _runner, client, start = hosted("oda")
    async with at_table(start=start) as player:
        client.refusal = Refusal(reason="stale")
        await player.play("place attack saikoku-1")
        assert "The game has moved on" in player.text
        client.refusal = None
        await player.press("enter")
    assert moves(game)[-1] == "place attack saikoku-1"


async def test_a_guest_looks_around_while_another_acts_and_has_nothing_to_save():
    _game, runner, _client, start = hosted("mori")
    async with at_table(start=start) as player:
        await player.press("s", "m")
        assert "Settings" in player.text and "Save" not in player.text
        await player.press("escape", "i")
        await play_elsewhere(runner, "oda", "place attack saikoku-1")
        await play_elsewhere(runner, "oda", "done")
        await player.until(lambda: player.scene.view.to_act == "mori")
        assert (player.mode, player.scene.view.slots["saikoku-1"].order) == (Mode.INSPECTING, None)
        await player.press("escape")
        assert "Mori: lay an order token" in player.text


async def test_a_watcher_sees_each_move_and_can_make_none():
    game, runner, _client, start = hosted()
    async with at_table(start=start, pace="fast") as player:
        await player.until(lambda: "Waiting for Oda." in player.text)
        played = len(game.plies)
        await player.press("enter", "1", "d", "h", "v", "u")
        await play_elsewhere(runner, "oda", "place attack saikoku-1")
        await player.until(lambda: "Oda lays a token on Saikoku 1 and gains 1 Food." in player.text)
        assert (len(game.plies), player.scene.view.viewer) == (played + 1, None)
