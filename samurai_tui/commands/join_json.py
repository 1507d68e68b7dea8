"""`samurai join --json`: a line of JSON whenever the game moves, and one move read for each `legal` that is printed."""

import asyncio
from collections.abc import Sequence

from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import say
from samurai_tui.commands.shared.answers import json_answer, json_refusal
from samurai_tui.game.model.log import Entry
from samurai_tui.net.client import NetworkClient
from samurai_tui.session.messages import Refusal, Update


class Script:
    """While a move is being read or sent, views are printed without `legal`, so a script never owes two moves."""

    def __init__(self, client: NetworkClient) -> None:
        self._client = client
        self._lines = LineReader()
        self._changed = asyncio.Event()
        self._offer: Update | None = None  # whose `legal` was printed, until its move is played or too late
        self._unprinted: list[Update] = []
        self._sending = False
        self._printed_revision = -1

    async def run(self) -> int:
        """Ends with the game, or with the input. Raises a Fault if the host is gone for good."""
        playing = asyncio.create_task(self._play())
        tasks = [playing, self._client.task]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                playing.result()
            elif not self._latest.record:
                self._client.raise_failure()
            return 0
        finally:
            playing.cancel()

    @property
    def _latest(self) -> Update:
        return self._client.room.update

    async def _play(self) -> None:
        client = self._client
        if self._latest.house and self._latest.held:  # left so on the screens; a script is never asked to end a turn
            await client.send(self._latest.request("end_turn"))
        client.open(self._receive)
        while not self._latest.record:
            if self._offer is None:
                await self._next_change()
                continue
            reading = asyncio.create_task(self._read_move())
            while not (reading.done() or self._latest.record):
                change = asyncio.create_task(self._next_change())
                await asyncio.wait([reading, change], return_when=asyncio.FIRST_COMPLETED)
                change.cancel()
            if reading.cancel() or (move := reading.result()) is None:
                return
            await self._answer(move)

    async def _read_move(self) -> str | None:
        while (line := await self._lines.read()) == "":
            pass
        return line

    async def _next_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    async def _answer(self, move: str) -> None:
        offer, self._sending = self._offer, True
        assert offer
        refusal = await self._send(offer, move)
        self._sending = False
        if refusal:
            say(json_refusal(self._client.board, self._latest.view, refusal))
        if not refusal or refusal.reason == "stale":
            self._offer = None
        while self._unprinted:
            update = self._unprinted.pop(0)
            self._print(update.entries, update)
        if not self._offer and self._latest.legal:
            self._print((), self._latest)

    async def _send(self, offer: Update, move: str) -> Refusal | None:
        """A move whose answer was lost with the connection is sent again if the game shows no sign of it."""
        unanswered = False
        while _same_position(offer, self._latest):
            refusal = await self._client.send(self._latest.request("move", move))
            if not refusal or refusal.reason not in ("disconnected", "stale"):
                return refusal
            unanswered |= refusal.reason == "disconnected"
            if self._client.room.disconnected:
                await self._next_change()
        return None if unanswered else Refusal(reason="stale")

    def _receive(self, update: Update) -> None:
        if self._sending:
            self._unprinted.append(update)
        elif update.revision != self._printed_revision or self._client.room.disconnected:
            self._print(update.entries, update)
        self._changed.set()

    def _print(self, entries: Sequence[Entry], update: Update) -> None:
        legal = () if self._offer or self._unprinted else update.legal
        if legal:
            self._offer = update
        self._printed_revision = update.revision
        say(json_answer(entries, update.view.model_copy(update={"legal": legal})))


def _same_position(first: Update, second: Update) -> bool:
    return (first.moves_played, first.legal, first.view) == (second.moves_played, second.legal, second.view)
