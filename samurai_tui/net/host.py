"""Serves one session: each link opens a seat's WebSocket, and whatever pages the site adds."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from samurai_tui.faults import Fault
from samurai_tui.game.model.terms import Who
from samurai_tui.net import limits
from samurai_tui.net.addresses import LOOPBACK, base_url, reachable_at
from samurai_tui.net.listening import DEFAULT_PORT, Listener, PortInUse
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import VERSION, VERSION_HEADER, wrong_link
from samurai_tui.net.seats import SeatClient, Seats, goodbye
from samurai_tui.session.durable import DurableRunner
from samurai_tui.session.messages import Update
from samurai_tui.session.opening import fresh_seed, new_session
from samurai_tui.session.session import Session
from samurai_tui.storage.crash_log import log_crash
from samurai_tui.storage.links import HostedLinks

Site = Callable[["Host"], Iterable[web.RouteDef]]  # the browser's pages
ServeTab = Callable[[SeatClient, web.WebSocketResponse, Outbox], Awaitable[None]]

STAND_INS: Final[tuple[Who, ...]] = ("novice", "veteran", "master")  # who may play for a human who has gone
_HEADERS: Final = {
    VERSION_HEADER: str(VERSION),
    "Server": "samurai",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# aiohttp logs the first line of a bad request, which may hold a link.
_NO_LOG: Final = logging.Logger(__name__, logging.CRITICAL + 1)


@dataclass(frozen=True)
class HostOptions:
    """With no `port`, the game's last one is used, or else the default, or else any that is free."""

    listen: str = LOOPBACK
    port: int | None = None
    public_url: str | None = None
    tls: ssl.SSLContext | None = None
    hints: bool = False
    forecast: bool = True
    anyway: bool = False  # host this copy of the game, even if there is a newer


class Host:
    """`session` and `runner` are those of the game that is served now: playing again replaces them."""

    def __init__(self, session: Session, options: HostOptions, site: Site) -> None:
        self.options, self._site = options, site
        self.on_saving: Callable[[], object] = lambda: None  # as the runner's
        self.on_next_game: Callable[[], object] = lambda: None
        self.base_urls: list[str] = []  # the first is in the links; the machine may have other addresses
        self._seats = Seats()
        self._started = AsyncExitStack()
        self._starting_again: asyncio.Task[None] | None = None
        self._take(session)

    def _take(self, session: Session) -> None:
        self.session, self.runner = session, DurableRunner(session)
        self.runner.on_saving = self._tell_of_saving
        session.referee.host(hints=self.options.hints, forecast=self.options.forecast)

    def _tell_of_saving(self) -> None:
        self.on_saving()

    async def start(self, new_links: Iterable[str] = ()) -> None:
        """Raises a Fault, with nothing left open, if the game cannot be served."""
        async with AsyncExitStack() as stack:
            self._links: HostedLinks = self.session.hold(self.options.anyway)
            stack.callback(self._release)
            self._links.replace(new_links)
            server = web.AppRunner(self._application(), access_log=None, logger=_NO_LOG, shutdown_timeout=3)
            await server.setup()
            stack.push_async_callback(server.cleanup)
            assert server.server
            self._listener = Listener(server.server)
            stack.push_async_callback(self._listener.close)
            self._listen()
            self._open_seats()
            self._started = stack.pop_all()

    async def stop(self) -> None:
        """A move that is being written is seen through. `Session.save_before_exit` then has the last word."""
        if self._starting_again:
            await asyncio.wait([self._starting_again])
        await self.runner.written()
        self.runner.close()
        self._seats.dismiss("stopped")
        await self._started.aclose()

    @property
    def has_new_links(self) -> bool:
        return self._links.are_new

    def holder(self, secret: str) -> str | None:
        """Whose link this is: a human house's, or `WATCHERS`."""
        return self._links.holder(secret)

    def link(self, holder: str, base: str | None = None) -> str:
        return f"{base or self.base_urls[0]}/{self._links.kept.secrets[holder]}"

    def replace_link(self, holder: str) -> None:
        """Whoever came by the old one is sent away. Raises a Fault if the new one cannot be kept."""
        self._links.replace([holder])
        self._seats.dismiss("link_replaced", [holder])

    def client(self, houses: Iterable[str] = ()) -> SeatClient:
        """For the houses that are played at the host's own keyboard. With none, it watches."""
        return self._seats.at_host(tuple(houses))

    def _release(self) -> None:
        self.session.release()

    def _listen(self) -> None:
        options = self.options
        chosen = self._links.kept.port if options.port is None else options.port
        try:
            port = self._listener.listen(options.listen, DEFAULT_PORT if chosen is None else chosen, options.tls)
        except PortInUse:
            if chosen is not None:  # another port would break the links that friends have
                raise
            port = self._listener.listen(options.listen, 0, options.tls)
        own = [base_url(address, port, options.tls is not None) for address in reachable_at(options.listen)]
        self.base_urls = [options.public_url] if options.public_url else own
        self._links.keep(port=port, base_url=self.base_urls[0])

    # Playing again

    def _open_seats(self) -> None:
        self._seats.open(self.runner)
        self.runner.client(()).open(self._play_again_if_asked)

    def _play_again_if_asked(self, update: Update) -> None:
        if self.session.referee.all_play_again and not (update.paused or self._starting_again):
            self._starting_again = asyncio.create_task(self._play_again())

    async def _play_again(self) -> None:
        """The links pass on only once the next game is on disk. Until it can be written, this one is paused."""
        finished, runner = self.session, self.runner
        try:
            session, self._links = await asyncio.to_thread(self._next_game)
        except Fault as fault:
            finished.notices.append(fault)
            runner.pause(fault)
            return
        finally:
            self._starting_again = None
        runner.close()
        finished.release()
        self._take(session)
        self.runner.on_crash = runner.on_crash
        self._seats.dismiss("new_game")
        self._open_seats()
        self.on_next_game()

    def _next_game(self) -> tuple[Session, HostedLinks]:
        finished = self.session
        assert finished.saving
        setup, file = finished.setup.model_copy(update={"seed": fresh_seed()}), finished.saving.file.beside()
        session = new_session(finished.board.rules, setup, file, records=finished.records)
        for house, who in finished.referee.stand_ins.items():  # their players are still away
            session.stand_in(house, who)
        try:
            self._links.pass_to(links := session.hold())
        except Fault:
            session.release()
            with suppress(OSError):
                file.path.unlink()  # nobody has seen it, and the next try makes another
            raise
        return session, links

    # Requests

    def _application(self) -> web.Application:
        application = web.Application(client_max_size=limits.GUEST_MESSAGE_BYTES)
        application.on_response_prepare.append(_add_headers)
        application.router.add_get("/{secret}/seat", self._seat)
        application.add_routes(self._site(self))
        return application

    async def _seat(self, request: web.Request) -> web.WebSocketResponse:
        socket = _new_socket()
        async with self._connected(request, socket) as guest:
            if request.query.get("version") != str(VERSION):
                guest.close(goodbye("version"))
            elif holder := await self._arrival(request, guest):
                await self._seats.serve(holder, socket, guest)
        return socket

    async def serve_tab(self, request: web.Request, serve: ServeTab) -> web.WebSocketResponse:
        """Answers a route that has a `{secret}`: `serve` has that link's seat, under its limits, until it returns."""
        socket = _new_socket(compress=True)
        async with self._connected(request, socket) as guest:
            if holder := await self._arrival(request, guest):
                with closing(self._seats.for_tab(holder, guest)) as client:
                    await serve(client, socket, guest)
        return socket

    async def _arrival(self, request: web.Request, guest: Outbox) -> str | None:
        """The holder of the link, once the guest may be shown the game. None if they have been sent away."""
        await self.runner.written()
        holder = self.holder(request.match_info["secret"])  # it may just have been replaced
        if reason := self._seats.objection(holder) if holder else "link_replaced":
            guest.close(goodbye(reason))
            return None
        return holder

    @asynccontextmanager
    async def _connected(self, request: web.Request, socket: web.WebSocketResponse) -> AsyncIterator[Outbox]:
        if self.holder(request.match_info["secret"]) is None:
            raise web.HTTPNotFound(text=str(wrong_link()))
        if not self._is_own_origin(request):
            raise web.HTTPForbidden(text="This WebSocket is only for the game's own page.")
        await socket.prepare(request)
        self._listener.admit(request)
        outbox = Outbox(request, socket)
        try:
            yield outbox
        except ConnectionError:
            pass
        except Exception as error:  # it ends this connection alone
            log_crash(error)
        finally:
            await outbox.finish()

    def _is_own_origin(self, request: web.Request) -> bool:
        """A browser always names the page that opens a WebSocket. A terminal's client names none."""
        if (origin := request.headers.get(hdrs.ORIGIN)) is None:
            return True
        with suppress(ValueError):
            own = (request.host.lower(), urlsplit(self.base_urls[0]).netloc.lower())
            return urlsplit(origin).netloc.lower() in own
        return False


def _new_socket(compress: bool = False) -> web.WebSocketResponse:
    return web.WebSocketResponse(
        heartbeat=limits.HEARTBEAT_SECONDS, max_msg_size=limits.GUEST_MESSAGE_BYTES, compress=compress
    )


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
