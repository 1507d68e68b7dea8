"""A guest's side of a hosted game. It connects again by itself, and then tells only what was missed."""

import asyncio
import itertools
from collections.abc import Callable
from time import monotonic
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.model.log import Entry
from samurai_tui.net import limits
from samurai_tui.net.checks import check_houses, check_update, checked_info
from samurai_tui.net.connection import Connection, HostAway, LinkBusy, checking
from samurai_tui.net.protocol import Answer, Ask, Changed, ChatLine, ChatRefused, HostMessage, Presence, Say, Welcome
from samurai_tui.net.room import Disconnected, Reconnected, Room
from samurai_tui.session.client import Listener
from samurai_tui.session.messages import Refusal, Request, Update
from samurai_tui.text.language import printable

_PAUSES: Final = (0.1, 0.2, 0.5, 1.0, 1.0, 2.0)  # seconds between tries; the last repeats
_LONGEST_MOVE: Final = 200  # characters: more cannot be a move, and might not fit in a message


async def join(link: str, patience: float = 0, on_wait: Callable[[Fault], object] | None = None) -> "NetworkClient":
    """Takes the link's seat, waiting so many seconds for a host that is away. Raises a Fault."""
    connection, welcome = await _connect(link, patience, on_wait)
    try:
        return NetworkClient(link, connection, welcome)
    except Fault:
        await connection.close()
        raise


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
        with checking():
            self.info, self.board = checked_info(welcome.info, welcome.update.view)
        self.room = Room(welcome.update)
        self.log: list[Entry] = []
        self._sent_info = welcome.info
        self._connection = connection
        self._listener: Listener | None = None
        self._numbers = itertools.count()
        self._answers: dict[int, asyncio.Future[Refusal | None]] = {}
        self._take_welcome(welcome)
        self.task = asyncio.create_task(self._run())

    def open(self, listener: Listener) -> None:
        self._listener = listener
        listener(self.room.update.model_copy(update={"kept": 0, "entries": tuple(self.log)}))

    async def send(self, request: Request) -> Refusal | None:
        """After the refusal `disconnected`, the request may or may not have been played: the next update tells."""
        if self.room.disconnected or self.task.done():
            return Refusal(reason="disconnected")
        number = next(self._numbers)
        self._answers[number] = asyncio.get_running_loop().create_future()
        moves = tuple(printable(move)[:_LONGEST_MOVE] for move in request.moves)
        self._connection.send(Ask(number=number, request=request.model_copy(update={"moves": moves})))
        try:
            return await self._answers[number]
        finally:
            del self._answers[number]

    def say(self, text: str) -> None:
        if self.room.disconnected:
            self.room.publish(ChatRefused())
        else:
            self._connection.send(Say(text=printable(text)[: limits.CHAT_CHARACTERS]))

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
                    answer.set_result(refusal and refusal.model_copy(update={"typed": printable(refusal.typed)}))
            case Presence() | ChatLine():
                with checking():
                    check_houses(self.board, message.houses)
                self.room.publish(message)
            case ChatRefused():
                self.room.publish(message)

    def _take_welcome(self, welcome: Welcome) -> None:
        if (welcome.info.rules, welcome.info.setup) != (self._sent_info.rules, self._sent_info.setup):
            raise Fault("The host now serves another game at this link. Join it again.")
        update = welcome.update
        pairs = enumerate(zip(self.log, update.entries, strict=False))
        kept = next(
            (number for number, (ours, theirs) in pairs if ours != theirs), min(len(self.log), len(update.entries))
        )
        entries = update.entries[kept:]
        views = update.views[max(0, len(update.views) - len(entries)) :]
        self._take_update(update.model_copy(update={"kept": kept, "entries": entries, "views": views}))
        self._take(welcome.presence)
        heard = self.room.chat[-1].number if self.room.chat else -1
        for line in welcome.chat:
            if line.number > heard:
                self._take(line)

    def _take_update(self, update: Update) -> None:
        with checking():
            check_update(self.board, update, len(self.log))
        self.log[update.kept :] = update.entries
        if self._listener:
            self._listener(update)
        self.room.publish(update)
