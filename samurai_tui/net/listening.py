"""The host's sockets: opening the port, and keeping strangers' connections few and short."""

import asyncio
import errno
import socket
import ssl
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from aiohttp import web

from samurai_tui.faults import Fault
from samurai_tui.net import limits
from samurai_tui.storage.files import disk

DEFAULT_PORT: Final = 7268  # SAMU on a telephone
_ACCEPT_PAUSE: Final = 0.01  # seconds after a failed accept, which may fail again at once


class PortInUse(Fault):
    """The port is taken, or is one that the system keeps for itself. `free` could be had in its place."""

    def __init__(self, template: str, /, *, port: int, free: int) -> None:
        super().__init__(template, port=port, free=free)
        self.port, self.free = port, free


def tls_context(cert: Path, key: Path) -> ssl.SSLContext:
    for path in (cert, key):
        with disk.reading(path):
            disk.read_bytes(path, disk.MIB)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        raise Fault(
            "{cert} and {key} are not a certificate and its key, in PEM form and without a passphrase.",
            cert=cert,
            key=key,
        ) from None
    return context


class _Stranger(NamedTuple):
    """A connection that has not shown a link."""

    opening: asyncio.Task[None]  # with TLS, the handshake
    deadline: asyncio.TimerHandle


class Listener:
    """Accepts connections for aiohttp, in place of asyncio's server.

    That would keep any number of silent connections, and the save could then not even be opened. It tells of one with
    TLS only after its handshake. And on Windows it stops for good when one is reset early (CPython issue 93821).
    """

    def __init__(self, handlers: web.Server) -> None:
        self._handlers = handlers
        self._accepting: list[asyncio.Task[None]] = []
        self._strangers: dict[web.RequestHandler, _Stranger] = {}
        self._sockets = ExitStack()
        self._loop = asyncio.get_running_loop()
        self._usual_handler = self._loop.get_exception_handler()
        self._loop.set_exception_handler(self._unless_reset)

    def listen(self, address: str, port: int, tls: ssl.SSLContext | None = None) -> int:
        """Returns the port, which the system chooses if it is 0."""
        try:
            sockets = _bound(address, port)
        except (OSError, UnicodeError) as error:
            raise _refusal(address, port, error) from None
        for each in sockets:
            self._sockets.enter_context(each).setblocking(False)
            self._accepting.append(asyncio.create_task(self._accept(each, tls)))
        return int(sockets[0].getsockname()[1])

    def admit(self, request: web.Request) -> None:
        """The connection has shown a link, so it may stay."""
        if stranger := self._strangers.pop(request.protocol, None):
            stranger.deadline.cancel()

    async def close(self) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        self._sockets.close()
        for handler in list(self._strangers):
            self._drop(handler)
        self._loop.set_exception_handler(self._usual_handler)

    async def _accept(self, listening: socket.socket, tls: ssl.SSLContext | None) -> None:
        while True:
            try:
                connection, _address = await self._loop.sock_accept(listening)
            except OSError:
                await asyncio.sleep(_ACCEPT_PAUSE)
                continue
            if len(self._strangers) >= limits.OTHER_SOCKETS:
                self._drop(next(iter(self._strangers)))
            handler = self._handlers()
            self._strangers[handler] = _Stranger(
                asyncio.create_task(self._open(handler, connection, tls)),
                self._loop.call_later(limits.OTHER_SOCKET_SECONDS, self._drop, handler),
            )
            await asyncio.sleep(0)  # a waiting connection is accepted at once, so a flood would keep out all else

    async def _open(self, handler: web.RequestHandler, connection: socket.socket, tls: ssl.SSLContext | None) -> None:
        with suppress(OSError):  # it was reset, or did not speak TLS
            await self._loop.connect_accepted_socket(lambda: handler, connection, ssl=tls)

    def _drop(self, handler: web.RequestHandler) -> None:
        for pending in self._strangers.pop(handler):
            pending.cancel()
        if handler.transport:
            handler.transport.abort()

    def _unless_reset(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """On Windows, asyncio would print a traceback for a reset, and a second report of each failed accept."""
        error = context.get("exception")
        failed_accept = isinstance(error, OSError) and "IocpProactor.accept" in repr(context.get("future"))
        if failed_accept or isinstance(error, ConnectionError):
            return
        if self._usual_handler:
            self._usual_handler(loop, context)
        else:
            loop.default_exception_handler(context)


def _bound(address: str, port: int) -> list[socket.socket]:
    """A socket for each address that the name has, all on one port."""
    found = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    for family, place in dict.fromkeys((family, place) for family, *_, place in found):
        both = address == "::" and socket.has_dualstack_ipv6()  # the links have IPv4 addresses
        try:
            sockets.append(socket.create_server((place[0], port, *place[2:]), family=family, dualstack_ipv6=both))
        except OSError as error:
            if len(found) > 1 and family == socket.AF_INET6 and error.errno != errno.EADDRINUSE:
                continue  # `localhost`, on a computer with IPv6 turned off
            for each in sockets:
                each.close()
            raise
        port = sockets[0].getsockname()[1]
    return sockets or [socket.create_server((address, port))]


def _refusal(address: str, port: int, error: OSError | UnicodeError) -> Fault:
    """Windows denies access to a port that Hyper-V has reserved, with error 10013."""
    if port and (getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES, 10013)):
        with suppress(OSError), ExitStack() as trial:
            [free] = {trial.enter_context(each).getsockname()[1] for each in _bound(address, 0)}
            return PortInUse(
                "Another program is using port {port}, or the system has reserved it. Free it, or host with "
                "--port {free}; the links then have that port.",
                port=port,
                free=free,
            )
    return Fault(
        "This computer cannot listen on {address}, port {port}. The system says: {reason}.",
        address=address,
        port=port,
        reason=getattr(error, "strerror", None) or error,
    )
