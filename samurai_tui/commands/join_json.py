"""`samurai join --json`: a line of JSON whenever the game moves, and one move read for each `legal` that is printed."""

import asyncio
import json

from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import json_line, say
from samurai_tui.commands.shared.answers import json_answer, json_refusal
from samurai_tui.net.client import NetworkClient
from samurai_tui.session.messages import Refusal, RequestKind, Update
from samurai_tui.session.refusals import pause_sentence
from samurai_tui.text.language import language_scope


class Script:
    """While a move is being read or sent, views are printed without `legal`, so a script never owes two moves."""

    def __init__(self, client: NetworkClient) -> None:
        self._client = client
        self._lines = LineReader()
        self._changed = asyncio.Event()
        self._offer: Update | None = None  # whose `legal` was printed, until its move is played or too late
        self._unprinted: list[Update] = []
        self._sending = False
        self._printed: Update | None = None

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
        # A turn may have been left at "End turn" on the screens, which a script is never asked.
        self._sending = held = bool(self._latest.house and self._latest.held)
        self._client.open(self._receive)
        if held:
            await self._send(self._latest, "end_turn")
            self._sending = False
            entries = tuple(entry for update in self._unprinted for entry in update.entries)
            self._unprinted.clear()
            self._print(self._latest.model_copy(update={"entries": entries}))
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
            await self._answer(self._offer, move)

    async def _read_move(self) -> str | None:
        while (line := await self._lines.read()) == "":
            pass
        return line

    async def _next_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    async def _answer(self, offer: Update, move: str) -> None:
        self._sending = True
        refusal = await self._send(offer, "move", move)
        self._sending = False
        if refusal:
            say(json_refusal(self._client.board, self._latest.view, refusal))
        if not refusal or refusal.reason == "stale":
            self._offer = None
        self._print_waiting()
        if not self._offer and self._latest.legal:
            self._print(self._latest.model_copy(update={"entries": ()}))

    async def _send(self, offer: Update, action: RequestKind, *moves: str) -> Refusal | None:
        """Waits out a pause. A move whose answer was lost with the connection is sent again if it was not played."""
        unanswered = False
        while _same_position(offer, self._latest):
            refusal = await self._client.send(self._latest.request(action, *moves))
            if not refusal or refusal.reason not in ("disconnected", "stale", "paused"):
                return refusal
            unanswered |= refusal.reason == "disconnected"
            if self._client.room.disconnected or self._latest.paused:
                await self._next_change()
        return None if unanswered else Refusal(reason="stale")

    def _receive(self, update: Update) -> None:
        printed = self._printed
        is_news = not printed or (update.revision, update.paused) != (printed.revision, printed.paused)
        if self._sending:
            self._unprinted.append(update)
            if update.paused:  # the answer will be long in coming
                self._print_waiting()
        elif is_news or self._client.room.disconnected:
            self._print(update)
        self._changed.set()

    def _print_waiting(self) -> None:
        while self._unprinted:
            self._print(self._unprinted.pop(0))

    def _print(self, update: Update) -> None:
        legal = () if self._offer or self._unprinted else update.legal
        if legal:
            self._offer = update
        self._printed = update
        line = json_answer(update.entries, update.view.model_copy(update={"legal": legal}))
        if update.paused:
            with language_scope("en"):
                line = json_line(json.loads(line) | {"paused": pause_sentence(update.paused)})
        say(line)


def _same_position(first: Update, second: Update) -> bool:
    return (first.moves_played, first.house, first.view) == (second.moves_played, second.house, second.view)
