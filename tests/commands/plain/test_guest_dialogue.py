"""The dialogue as the client of one seat, while others play elsewhere."""

import asyncio
from contextlib import asynccontextmanager

from samurai_tui.commands.plain.dialogue import Dialogue
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.table.game import GameTable
from tests.support import new_game
from tests.table.seated import settings


class Guest:
    """Stands in for the keyboard too."""

    def __init__(self, runner, houses, capsys):
        self.lines, self.heard, self._capsys = asyncio.Queue(), "", capsys
        self.read = self.lines.get
        self.dialogue = Dialogue(GameTable(runner.client(houses), settings(), spoken=True), self)

    async def hears(self, words):
        async with asyncio.timeout(60):
            while words not in self.heard:
                await asyncio.sleep(0)
                self.heard += "".join(self._capsys.readouterr())


@asynccontextmanager
async def seated(capsys, watching=False):
    """Yields the guest, whose house acts second; and a way to send requests for the first."""
    game = new_game()
    first, second = game.view(None).turn_order
    runner, updates = Runner(Session(game, records=False)), []
    other, guest = runner.client([first]), Guest(runner, [] if watching else [second], capsys)
    other.open(updates.append)

    async def other_sends(action):
        assert await other.send(updates[-1].request(action, *updates[-1].legal[: action == "move"])) is None

    playing = asyncio.create_task(guest.dialogue.run())
    await guest.hears(f"Waiting for {first.title()}.")
    yield guest, other_sends, game
    guest.dialogue.stop()
    await playing
    runner.close()


async def test_news_and_the_question_come_while_it_waits_for_a_line(capsys):
    async with seated(capsys) as (guest, other_sends, _):
        guest.lines.put_nowait("secrets")
        await guest.hears("Destiny hand")
        await other_sends("hint")
        await guest.hears("has asked for a hint.")
        assert "Hint:" not in guest.heard
        await other_sends("move")
        await guest.hears("1. Pick")
        assert ("picks a Destiny card" in guest.heard, "ready" in guest.heard) == (True, False)


async def test_a_move_from_a_pipe_waits_for_its_turn(capsys):
    async with seated(capsys) as (guest, other_sends, game):
        guest.lines.put_nowait("1")
        while not guest.lines.empty():
            await asyncio.sleep(0)
        await other_sends("move")
        await guest.hears("Planning")
        assert [ply.house for ply in game.plies] == list(game.view(None).turn_order)


async def test_a_move_from_a_terminal_out_of_turn_is_refused(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    async with seated(capsys) as (guest, _, game):
        guest.lines.put_nowait("1")
        await guest.hears("another house's turn")
        assert game.plies == []


async def test_a_watcher_hears_the_game_and_no_secret(capsys):
    async with seated(capsys, watching=True) as (guest, other_sends, game):
        await other_sends("move")
        await guest.hears(f"Waiting for {game.to_act.title()}.")
        for line in ("ready", "hint", "board", "secrets"):
            guest.lines.put_nowait(line)
        await guest.hears("No secrets can be shown")
        assert not any(secret in guest.heard for secret in ("Destiny hand", "Pick ", "Hint"))
