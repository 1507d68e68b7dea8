"""A guest's side of a hosted game. It connects again by itself, and then tells only what was missed."""

import asyncio
import itertools
from collections.abc import Callable
from time import monotonic
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.net.connection import Connection, HostAway, LinkBusy, checking
from samurai_tui.net.protocol import Answer, Ask, Changed, HostMessage, Say, Welcome
from samurai_tui.session.messages import Listener, Refusal, Request, Update
from samurai_tui.session.room import (
    CHAT_CHARACTERS,
    ChatLine,
    ChatRefused,
    Disconnected,
    Presence,
    Reconnected,
    Room,
    next_game,
)
from samurai_tui.table.feed import Feed
from samurai_tui.user_text import printable

_PAUSES: Final = (0.1, 0.2, 0.5, 1.0, 1.0, 2.0)  # seconds between tries; the last repeats
_REJOIN_SECONDS: Final = 10.0
_LONGEST_MOVE: Final = 200  # characters: more cannot be a move, and might not fit in a message


async def join(link: str, patience: float = 0, on_wait: Callable[[Fault], object] | None = None) -> "NetworkClient":
    """Takes the link's seat, waiting so many seconds for a host that is away. Raises a Fault."""
    return NetworkClient(link, *await _connect(link, patience, on_wait))


async def _connect(
    link: str, patience: float, on_wait: Callable[[Fault], object] | None = None, *, returning: bool = False
) -> tuple[Connection, Welcome]:
    """A guest that is `returning` may find the link full of its own lost connections, so it waits for that too."""
    deadline, pauses = monotonic() + patience, iter(_PAUSES)
    while True:
        try:
            return await Connection.open(link)
        except (HostAway, LinkBusy) as fault:
            if monotonic() >= deadline or (isinstance(fault, LinkBusy) and not returning):
                raise
            if on_wait:
                on_wait(fault)
                on_wait = None
        await asyncio.sleep(next(pauses, _PAUSES[-1]))


class NetworkClient:
    """An `OnlineClient`. `patience` is how many seconds it tries to connect again before it gives up."""

    def __init__(self, link: str, connection: Connection, welcome: Welcome) -> None:
        self.link = link
        self.patience = float("inf")
        assert connection.board
        self.info, self.board = welcome.info, connection.board
        self.room = Room(welcome.update)
        self._feed, self._game = Feed(welcome.update), welcome.game
        self._connection = connection
        self._listener: Listener | None = None
        self._numbers = itertools.count()
        self._answers: dict[int, asyncio.Future[Refusal | None]] = {}
        self._take_room(welcome)
        self.task = asyncio.create_task(self._run())

    def open(self, listener: Listener) -> None:
        self._listener = listener
        listener(self._feed.whole())

    async def send(self, request: Request) -> Refusal | None:
        """After the refusal `disconnected`, the request may or may not have been played: the next update tells."""
        if self.room.disconnected or self.task.done():
            return Refusal(reason="disconnected")
        number = next(self._numbers)
        self._answers[number] = asyncio.get_running_loop().create_future()
        moves = tuple(printable(move)[:_LONGEST_MOVE] for move in request.moves)
        request = request.model_copy(update={"moves": moves, "text": printable(request.text)})
        self._connection.send(Ask(number=number, request=request))
        try:
            return await self._answers[number]
        finally:
            del self._answers[number]

    def say(self, text: str) -> None:
        text = printable(text)[:CHAT_CHARACTERS]
        if self.room.disconnected:
            self.room.publish(ChatRefused(text=text))
        else:
            self._connection.send(Say(text=text))

    async def rejoin(self) -> "NetworkClient":
        await self.leave()
        return await join(self.link, _REJOIN_SECONDS)

    def close(self) -> None:
        self._listener = None
        self.task.cancel()

    def raise_failure(self) -> None:
        """If the client has given up, raises why."""
        if self.task.done() and not self.task.cancelled():
            raise self.task.result()

    async def leave(self) -> None:
        """Closes, and waits until the connection has gone."""
        self.close()
        await asyncio.wait([self.task])
        await self._connection.close()

    async def _run(self) -> Fault:
        """Until it gives up, and then returns why."""
        try:
            while True:
                cause = await self._receive()
                self.room.publish(Disconnected(cause))
                self._connection, welcome = await _connect(self.link, self.patience, returning=True)
                self._take(welcome)
                self.room.publish(Reconnected())
        except Fault as fault:
            self.room.publish(Disconnected(fault, final=True))
            return fault
        finally:
            await self._connection.close()

    async def _receive(self) -> Fault:
        """Returns why the connection was lost, or raises why it should not be tried again."""
        try:
            while True:
                self._take(await self._connection.receive())
        except (HostAway, LinkBusy) as fault:
            return fault
        finally:
            await self._connection.close()
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result(Refusal(reason="disconnected"))

    def _take(self, message: HostMessage) -> None:
        match message:
            case Welcome():
                self._take_welcome(message)
            case Changed(update=update):
                self._take_update(update)
            case Answer(number=number, refusal=refusal):
                if (answer := self._answers.get(number)) and not answer.done():
                    answer.set_result(refusal)
            case Presence() | ChatLine() | ChatRefused():
                self.room.publish(message)

    def _take_welcome(self, welcome: Welcome) -> None:
        if welcome.game != self._game:
            raise next_game()
        self._take_update(self._feed.missed(welcome.update))
        self._take_room(welcome)

    def _take_room(self, welcome: Welcome) -> None:
        self._take(welcome.presence)
        heard = self.room.chat[-1].number if self.room.chat else -1
        for line in welcome.chat:
            if line.number > heard:
                self._take(line)

    def _take_update(self, update: Update) -> None:
        with checking():
            if update.kept > len(self._feed.log):
                raise Fault("Its log does not follow from the one before.")
        self._feed.add(update)
        if self._listener:
            self._listener(update)
        self.room.publish(update)
