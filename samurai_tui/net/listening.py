"""The host's sockets: opening the port, and keeping strangers' connections few and short."""

import asyncio
import errno
import ssl
from pathlib import Path
from typing import Final

from aiohttp import web

from samurai_tui.faults import Fault
from samurai_tui.net import limits
from samurai_tui.storage.files import disk

DEFAULT_PORT: Final = 7268  # SAMU on a telephone


class PortInUse(Fault):
    pass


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


class Listener:
    """aiohttp would keep any number of silent connections for ever, and the save could then not even be opened."""

    def __init__(self, handlers: web.Server) -> None:
        self._handlers = handlers
        self._servers: list[asyncio.Server] = []
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}

    async def listen(self, address: str, port: int, tls: ssl.SSLContext | None = None) -> int:
        """Returns the port, which the system chooses if it is 0."""
        try:
            server = await asyncio.get_running_loop().create_server(self._accept, address, port, ssl=tls)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise PortInUse(
                    "Another program is using port {port}. Close it, or run `samurai host` with another --port.",
                    port=port,
                ) from None
            raise Fault(
                "This computer cannot listen on {address}, port {port}. The system says: {reason}.",
                address=address,
                port=port,
                reason=getattr(error, "strerror", None) or error,
            ) from None
        self._servers.append(server)
        return int(server.sockets[0].getsockname()[1])

    def admit(self, request: web.Request) -> None:
        """The connection has shown a link, so it may stay."""
        if timer := self._strangers.pop(request.protocol, None):
            timer.cancel()

    def close(self) -> None:
        for server in self._servers:
            server.close()
        for handler in list(self._strangers):
            self._drop(handler)

    def _accept(self) -> web.RequestHandler:
        if len(self._strangers) >= limits.OTHER_SOCKETS:
            self._drop(next(iter(self._strangers)))
        handler = self._handlers()
        timer = asyncio.get_running_loop().call_later(limits.OTHER_SOCKET_SECONDS, self._drop, handler)
        self._strangers[handler] = timer
        return handler

    def _drop(self, handler: web.RequestHandler) -> None:
        self._strangers.pop(handler).cancel()
        if handler.transport:
            handler.transport.abort()
