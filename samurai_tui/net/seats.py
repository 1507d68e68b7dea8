"""The seats of a hosted game: who is connected to each, and what each is told."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from samurai_tui.net import limits
from samurai_tui.net.limits import Allowance
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import GUEST_MESSAGE, Answer, Ask, Changed, Goodbye, GoodbyeReason, Say, Welcome
from samurai_tui.session.messages import Listener, Refusal, Request, Update
from samurai_tui.session.room import (
    CHAT_CHARACTERS,
    CHAT_LINES_KEPT,
    ChatLine,
    ChatRefused,
    Disconnected,
    Presence,
    Room,
    next_game,
)
from samurai_tui.session.runner import Runner
from samurai_tui.storage.crash_log import log_crash
from samurai_tui.storage.links import WATCHERS
from samurai_tui.table.feed import Feed
from samurai_tui.user_text import printable


def goodbye(reason: GoodbyeReason) -> str:
    return Goodbye(reason=reason).model_dump_json()


class _Seat:
    """All who come by one link share a seat, so an update is made once however many there are."""

    def __init__(self, runner: Runner, houses: tuple[str, ...], at_host: bool = False) -> None:
        self.runner, self.houses, self.at_host = runner, houses, at_host
        self.sockets: list[Outbox] = []  # of guests who are sent the protocol's messages
        self.clients: list[SeatClient] = []  # of those whose table is in this process
        self.chat = Allowance(limits.CHAT)
        self.arrivals = Allowance(limits.ARRIVALS)
        self.local = runner.client(houses)
        self.local.open(self._tell)

    @property
    def connections(self) -> int:
        return len(self.sockets) + len(self.clients)

    def first_update(self) -> Update:
        """For a newcomer: the whole log, with what has happened since the seat's last move to play out."""
        return self.runner.session.seat(self.houses).update()

    def _tell(self, update: Update) -> None:
        if self.sockets:
            self.put(Changed.model_construct(update=update).model_dump_json())
        for client in self.clients[:]:
            client.take(update)

    def put(self, text: str) -> None:
        for guest in self.sockets:
            guest.put(text)


class Seats:
    """The chat outlasts a game: `open` is called again for the next one."""

    def __init__(self) -> None:
        self._by_holder: dict[str, _Seat] = {}
        self._at_host: list[_Seat] = []
        self._chat: deque[ChatLine] = deque(maxlen=CHAT_LINES_KEPT)
        self._chat_number = time.time_ns() // 1000
        self._answering: set[asyncio.Task[None]] = set()
        self._presence = Presence()

    def open(self, runner: Runner) -> None:
        self._runner, self._at_host = runner, []
        self._by_holder = {house: _Seat(runner, (house,)) for house in runner.session.setup.humans}
        self._by_holder[WATCHERS] = _Seat(runner, ())
        self._update_presence()

    def objection(self, holder: str) -> GoodbyeReason | None:
        """Why one more connection by this link may not be had."""
        seat = self._by_holder[holder]
        if seat.connections >= (limits.CONNECTIONS_PER_SEAT if seat.houses else limits.WATCHERS):
            return "full"
        return None if seat.arrivals.take() else "too_fast"

    def dismiss(self, reason: GoodbyeReason, holders: Iterable[str] | None = None) -> None:
        """Closes the connections by these links, or by all."""
        for holder in self._by_holder if holders is None else holders:
            seat = self._by_holder[holder]
            for guest in (*seat.sockets, *(client.tab for client in seat.clients if client.tab)):
                guest.close(goodbye(reason))
        if reason == "new_game":  # these may ask for their seat again at once, and must find the next game
            for client in (client for seat in self._at_host for client in seat.clients):
                asyncio.get_running_loop().call_soon(client.room.publish, Disconnected(next_game(), final=True))

    # In this process

    def at_host(self, houses: tuple[str, ...]) -> "SeatClient":
        self._at_host.append(seat := _Seat(self._runner, houses, at_host=True))
        return self._enter(SeatClient(self, seat))

    def for_tab(self, holder: str, tab: Outbox) -> "SeatClient":
        return self._enter(SeatClient(self, self._by_holder[holder], tab))

    def _enter(self, client: "SeatClient") -> "SeatClient":
        client.room.presence = self._presence
        client.room.chat.extend(self._chat)
        client.seat.clients.append(client)
        self._update_presence()
        return client

    def leave(self, client: "SeatClient") -> None:
        if client in client.seat.clients:
            client.seat.clients.remove(client)
        if client.seat in self._at_host:
            self._at_host.remove(client.seat)
            client.seat.local.close()
        self._update_presence()

    # By the protocol

    async def serve(self, holder: str, socket: web.WebSocketResponse, guest: Outbox) -> None:
        """One guest's connection, from its welcome to its end."""
        seat = self._by_holder[holder]
        welcome = Welcome.model_construct(
            game=seat.runner.session.game_id,
            info=seat.local.info,
            update=seat.first_update(),
            presence=self._presence,
            chat=tuple(self._chat),
        )
        guest.put(welcome.model_dump_json())
        seat.sockets.append(guest)
        try:
            self._update_presence()
            if reason := await self._read(seat, socket, guest):
                guest.close(goodbye(reason))
        finally:
            seat.sockets.remove(guest)
            self._update_presence()

    async def _read(self, seat: _Seat, socket: web.WebSocketResponse, guest: Outbox) -> GoodbyeReason | None:
        allowance = Allowance(limits.MESSAGES)
        async for frame in socket:
            if guest.closing:
                break
            if not allowance.take():
                return "too_fast"
            try:
                message = GUEST_MESSAGE.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
            except ValidationError:
                return "malformed"
            match message:
                case Ask():  # a move may wait for as long as the game is paused, and chat and pings must not
                    self._answering.add(task := asyncio.create_task(_answer(seat, message, guest, allowance)))
                    task.add_done_callback(self._answering.discard)
                case Say(text=text):
                    if refused := self.say(seat, text):
                        guest.put(refused.model_dump_json())
        return None

    # For everyone

    def say(self, seat: _Seat, text: str) -> ChatRefused | None:
        text = printable(text).strip()[:CHAT_CHARACTERS]
        if not (seat.at_host or seat.chat.take()):
            return ChatRefused(text=text)
        if text:
            self._chat_number += 1
            self._chat.append(ChatLine(number=self._chat_number, houses=seat.houses, by_host=seat.at_host, text=text))
            self._tell_everyone(self._chat[-1])
        return None

    def _update_presence(self) -> None:
        seats = (*self._by_holder.values(), *self._at_host)
        here = {house for seat in seats if seat.connections for house in seat.houses}
        presence = Presence(
            houses=tuple(house for house in self._runner.session.setup.humans if house in here),
            watchers=self._by_holder[WATCHERS].connections,
        )
        if presence != self._presence:
            self._presence = presence
            self._tell_everyone(presence)

    def _tell_everyone(self, news: Presence | ChatLine) -> None:
        text = news.model_dump_json()
        for seat in (*self._by_holder.values(), *self._at_host):
            seat.put(text)
            for client in seat.clients[:]:
                client.room.publish(news)


async def _answer(seat: _Seat, ask: Ask, guest: Outbox, allowance: Allowance) -> None:
    try:
        refusal = await seat.local.send(ask.request)
    except Exception as error:  # it ends this connection alone
        log_crash(error)
        guest.close()
        return
    guest.put(Answer(number=ask.number, refusal=refusal).model_dump_json())
    if not refusal and ask.request.action in ("move", "end_turn"):
        allowance.give_back()


class SeatClient:
    """The `OnlineClient` of a table in the host's process: the one at its keyboard, or a browser `tab`'s."""

    def __init__(self, seats: Seats, seat: _Seat, tab: Outbox | None = None) -> None:
        self._seats, self.seat, self.tab = seats, seat, tab
        self.info = seat.local.info
        self._feed = Feed(self._with_hosts_right(seat.first_update()))
        self.room = Room(self._feed.update)
        self._listener: Listener | None = None

    def open(self, listener: Listener) -> None:
        self._listener = listener
        listener(self._feed.whole())

    def take(self, update: Update) -> None:
        self._feed.add(update := self._with_hosts_right(update))
        if self._listener:
            self._listener(update)
        self.room.publish(update)

    def _with_hosts_right(self, update: Update) -> Update:
        """The host may start another game, whichever houses they play."""
        may_start = self.seat.at_host and self.info.setup.humans and update.record and not update.paused
        if may_start and "play_again" not in update.allowed:
            return update.model_copy(update={"allowed": (*update.allowed, "play_again")})
        return update

    async def send(self, request: Request) -> Refusal | None:
        if self.seat.at_host and request.action == "play_again" and "play_again" in self.room.update.allowed:
            await self.seat.runner.ask_to_play_again()
            return None
        return await self.seat.local.send(request)

    def say(self, text: str) -> None:
        if refused := self._seats.say(self.seat, text):
            self.room.publish(refused)

    async def rejoin(self) -> "SeatClient":
        """For the host's keyboard. A tab comes back by a new connection."""
        assert self.seat.at_host
        self.close()
        return self._seats.at_host(self.seat.houses)

    def close(self) -> None:
        self._listener = None
        self._seats.leave(self)
