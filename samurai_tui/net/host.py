"""Serves one session: each link opens a page, a browser tab's screen, or a seat's WebSocket."""

import logging
import ssl
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from aiohttp import hdrs, web

from samurai_tui.game.model.terms import Who
from samurai_tui.net import limits, page
from samurai_tui.net.addresses import LOOPBACK, base_url, reachable_at
from samurai_tui.net.listening import DEFAULT_PORT, Listener, PortInUse
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import VERSION, VERSION_HEADER
from samurai_tui.net.seats import HostClient, Seats, goodbye
from samurai_tui.net.tabs import Tabs, ended
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.crash_log import log_crash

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


class Host:
    def __init__(self, session: Session, options: HostOptions) -> None:
        assert session.saving
        self.session, self.options = session, options
        session.referee.hints_allowed = options.hints
        # So that no request made before a restart can answer a decision after it.
        session.referee.revision = time.time_ns() // 1000
        self.runner = Runner(session, durable=True)
        self.runner.on_saving = self._saving_changed
        self.on_saving: Callable[[], object] = lambda: None  # as the runner's
        self.base_urls: list[str] = []  # the first is in the links; the machine may have other addresses
        self._saving = session.saving
        self._seats = Seats(self.runner)
        self._tabs = Tabs()
        self._started = AsyncExitStack()

    async def start(self, new_links: Iterable[str] = ()) -> None:
        """Raises a Fault, with nothing left open, if the game cannot be served."""
        async with AsyncExitStack() as stack:
            self._links = self._saving.file.hold(self.session.record())
            stack.callback(self._saving.release)
            self._links.replace(new_links)
            server = web.AppRunner(self._application(), access_log=None, logger=_NO_LOG, shutdown_timeout=3)
            await server.setup()
            stack.push_async_callback(server.cleanup)
            assert server.server
            self._listener = Listener(server.server)
            stack.callback(self._listener.close)
            await self._listen()
            stack.callback(self.runner.close)
            self._seats.open()
            self._started = stack.pop_all()

    async def stop(self) -> None:
        """`Session.save_before_exit` then sees to the last save."""
        self._tabs.dismiss("stopped")
        self._seats.dismiss("stopped")
        await self._started.aclose()

    def link(self, holder: str, base: str | None = None) -> str:
        """`holder` is a human house, or `WATCHERS`."""
        return f"{base or self.base_urls[0]}/{self._links.kept.secrets[holder]}"

    def replace_link(self, holder: str) -> None:
        """Whoever came by the old one is sent away. Raises a Fault if the new one cannot be kept."""
        self._links.replace([holder])
        self._tabs.dismiss("link_replaced", [holder])
        self._seats.dismiss("link_replaced", [holder])

    def client(self, houses: Iterable[str] = ()) -> HostClient:
        return HostClient(self.runner, self._seats, tuple(houses))

    def _saving_changed(self) -> None:
        self._seats.update_presence()
        self.on_saving()

    async def _listen(self) -> None:
        options = self.options
        chosen = self._links.kept.port if options.port is None else options.port
        try:
            port = await self._listener.listen(options.listen, DEFAULT_PORT if chosen is None else chosen, options.tls)
        except PortInUse:
            if chosen is not None:  # another port would break the links that friends have
                raise
            port = await self._listener.listen(options.listen, 0, options.tls)
        own = [base_url(address, port, options.tls is not None) for address in reachable_at(options.listen)]
        self.base_urls = [options.public_url] if options.public_url else own
        self._links.keep(port=port, base_url=self.base_urls[0])
        # The tabs' processes come in by a port of their own, which needs no certificate.
        self._inner_url = base_url(LOOPBACK, await self._listener.listen(LOOPBACK, 0), tls=False)

    # Requests

    def _application(self) -> web.Application:
        application = web.Application(client_max_size=limits.GUEST_MESSAGE_BYTES)
        application.on_response_prepare.append(_add_headers)
        application.router.add_get("/static/{name}", page.static_file)
        application.router.add_get("/{secret}", self._page)
        application.router.add_get("/{secret}/seat", self._seat)
        application.router.add_get("/{secret}/screen", self._screen)
        return application

    def _holder(self, request: web.Request) -> str:
        if (holder := self._links.holder(request.match_info["secret"])) is None:
            raise page.not_found(request)
        return holder

    async def _page(self, request: web.Request) -> web.Response:
        self._holder(request)
        return page.game_page(request)

    async def _seat(self, request: web.Request) -> web.WebSocketResponse:
        socket = _new_socket()
        async with self._connected(request, socket) as guest:
            await self.runner.written()
            if request.query.get("version") != str(VERSION):
                guest.close(goodbye("version"))
            elif holder := self._links.holder(request.match_info["secret"]):  # it may just have been replaced
                await self._seats.serve(holder, socket, guest)
        return socket

    async def _screen(self, request: web.Request) -> web.WebSocketResponse:
        socket = _new_socket(compress=True)
        async with self._connected(request, socket) as browser:
            holder = self._links.holder(request.match_info["secret"])
            if holder and self._seats.is_full(holder):  # its process would find no seat
                browser.close(ended("full"))
            elif holder:
                await self._tabs.serve(holder, self.link(holder, self._inner_url), request, socket, browser)
        return socket

    @asynccontextmanager
    async def _connected(self, request: web.Request, socket: web.WebSocketResponse) -> AsyncIterator[Outbox]:
        self._holder(request)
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
