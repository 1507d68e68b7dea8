"""The seats of a hosted game: who is connected to each, and what each is told."""

import time
from collections import deque
from collections.abc import Iterable

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from samurai_tui.net import limits
from samurai_tui.net.limits import Allowance
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import (
    GUEST_MESSAGE,
    Answer,
    Ask,
    Changed,
    ChatLine,
    ChatRefused,
    Goodbye,
    GoodbyeReason,
    Presence,
    Say,
    Welcome,
)
from samurai_tui.net.room import Room
from samurai_tui.session.client import Listener
from samurai_tui.session.messages import Refusal, Request, Update
from samurai_tui.session.runner import Runner
from samurai_tui.storage.links import WATCHERS
from samurai_tui.text.language import printable


def goodbye(reason: GoodbyeReason) -> str:
    return Goodbye(reason=reason).model_dump_json()


class _LinkSeat:
    """All the connections by one link share a seat, so an update is made once however many there are."""

    def __init__(self, runner: Runner, holder: str) -> None:
        self.houses = () if holder == WATCHERS else (holder,)
        self.client = runner.client(self.houses)
        self.guests: list[Outbox] = []
        self.chat = Allowance(limits.CHAT)
        self.arrivals = Allowance(limits.ARRIVALS)

    @property
    def is_full(self) -> bool:
        return len(self.guests) >= (limits.CONNECTIONS_PER_SEAT if self.houses else limits.WATCHERS)

    def send_update(self, update: Update) -> None:
        if self.guests:
            self.send(Changed.model_construct(update=update).model_dump_json())

    def send(self, text: str) -> None:
        for guest in self.guests:
            guest.put(text)


class Seats:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._by_holder = {holder: _LinkSeat(runner, holder) for holder in (*runner.session.setup.humans, WATCHERS)}
        self._rooms: dict[Room, tuple[str, ...]] = {}  # of the seats at the host, with their houses
        self._chat: deque[ChatLine] = deque(maxlen=limits.CHAT_LINES_KEPT)
        self._chat_number = time.time_ns() // 1000
        self.presence = Presence()

    def open(self) -> None:
        for seat in self._by_holder.values():
            seat.client.open(seat.send_update)

    def is_full(self, holder: str) -> bool:
        return self._by_holder[holder].is_full

    def dismiss(self, reason: GoodbyeReason, holders: Iterable[str] | None = None) -> None:
        """Closes the connections by these links, or by all."""
        for holder in self._by_holder if holders is None else holders:
            for guest in self._by_holder[holder].guests:
                guest.close(goodbye(reason))

    async def serve(self, holder: str, socket: web.WebSocketResponse, guest: Outbox) -> None:
        """One guest's connection, from its welcome to its end."""
        seat = self._by_holder[holder]
        if seat.is_full or not seat.arrivals.take():
            guest.close(goodbye("full" if seat.is_full else "too_fast"))
            return
        update = self._runner.session.seat(seat.houses).update()
        welcome = Welcome(info=seat.client.info, update=update, presence=self.presence, chat=tuple(self._chat))
        guest.put(welcome.model_dump_json())
        seat.guests.append(guest)
        try:
            self.update_presence()
            if reason := await self._read(seat, socket, guest):
                guest.close(goodbye(reason))
        finally:
            seat.guests.remove(guest)
            self.update_presence()

    async def _read(self, seat: _LinkSeat, socket: web.WebSocketResponse, guest: Outbox) -> GoodbyeReason | None:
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
                case Ask(number=number, request=request):
                    refusal = await seat.client.send(request)
                    guest.put(Answer(number=number, refusal=refusal).model_dump_json())
                    if not refusal and request.action in ("move", "end_turn"):
                        allowance.give_back()
                case Say(text=text) if seat.chat.take():
                    self.say(seat.houses, text)
                case Say():
                    guest.put(ChatRefused().model_dump_json())
        return None

    def say(self, houses: tuple[str, ...], text: str, by_host: bool = False) -> None:
        if text := printable(text).strip()[: limits.CHAT_CHARACTERS]:
            self._chat_number += 1
            self._chat.append(line := ChatLine(number=self._chat_number, houses=houses, by_host=by_host, text=text))
            self._tell_everyone(line)

    def update_presence(self) -> None:
        here = {house for houses in self._rooms.values() for house in houses}
        here |= {holder for holder, seat in self._by_holder.items() if seat.guests}
        saving = self._runner.session.saving
        presence = Presence(
            houses=tuple(house for house in self._runner.session.setup.humans if house in here),
            watchers=len(self._by_holder[WATCHERS].guests),
            saved=not (saving and saving.fault),
        )
        if presence != self.presence:
            self.presence = presence
            self._tell_everyone(presence)

    def _tell_everyone(self, news: Presence | ChatLine) -> None:
        text = news.model_dump_json()
        for seat in self._by_holder.values():
            seat.send(text)
        for room in self._rooms:
            room.publish(news)

    def enter(self, room: Room, houses: tuple[str, ...]) -> None:
        """For a seat at the host."""
        self._rooms[room] = houses
        room.presence = self.presence
        self.update_presence()

    def leave(self, room: Room) -> None:
        self._rooms.pop(room, None)
        self.update_presence()


class HostClient:
    """The `OnlineClient` of the houses that are played at the host's own keyboard. With none, it watches."""

    def __init__(self, runner: Runner, seats: Seats, houses: tuple[str, ...]) -> None:
        self._local, self._seats = runner.client(houses), seats
        self.info = self._local.info
        self.room = Room(runner.session.seat(houses).update(views=False))
        seats.enter(self.room, houses)

    def open(self, listener: Listener) -> None:
        def tell(update: Update) -> None:
            listener(update)
            self.room.publish(update)

        self._local.open(tell)

    async def send(self, request: Request) -> Refusal | None:
        return await self._local.send(request)

    def say(self, text: str) -> None:
        self._seats.say(self.info.houses, text, by_host=True)

    def close(self) -> None:
        self._local.close()
        self._seats.leave(self.room)
