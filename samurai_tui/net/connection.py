"""One WebSocket from a guest to its host. Every way in which it can fail is a Fault, and none holds the link."""

import asyncio
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

import aiohttp
import truststore
from pydantic import ValidationError

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.schema import complaints
from samurai_tui.game.queries.view import board_for
from samurai_tui.net import limits
from samurai_tui.net.addresses import host_of
from samurai_tui.net.protocol import (
    HOST_MESSAGE,
    VERSION,
    VERSION_HEADER,
    Goodbye,
    GuestMessage,
    HostMessage,
    Welcome,
    wrong_link,
)

_OPENING_SECONDS: Final = 20.0
_CLOSING_SECONDS: Final = 1.0


class HostAway(Fault):
    """Trying again may help."""


class LinkBusy(Fault):
    """A limit was reached."""


@contextmanager
def checking() -> Iterator[None]:
    """Says of a Fault inside that it was the host's message that was wrong."""
    try:
        yield
    except (Fault, ValidationError) as error:
        cause = error if isinstance(error, Fault) else complaints(error.errors(include_url=False))[0]
        raise Fault("The host sent something that this game cannot accept. {cause}", cause=cause) from None


class Connection:
    def __init__(self, http: aiohttp.ClientSession, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._http, self._socket = http, socket
        self.board: Board | None = None  # known from the welcome
        self._sending: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, link: str) -> tuple["Connection", Welcome]:
        http = aiohttp.ClientSession()
        try:
            with _as_faults(link):
                async with asyncio.timeout(_OPENING_SECONDS):
                    socket = await http.ws_connect(
                        f"{link}/seat?version={VERSION}",
                        heartbeat=limits.HEARTBEAT_SECONDS,
                        max_msg_size=limits.HOST_MESSAGE_BYTES,
                        ssl=_trusted_roots() if link.lower().startswith("https") else True,
                    )
                    connection = cls(http, socket)
                    welcome = await connection.receive()
            with checking():
                if not isinstance(welcome, Welcome):
                    raise Fault("It did not start with the game.")
        except BaseException:
            await http.close()
            raise
        return connection, welcome

    async def receive(self) -> HostMessage:
        frame = await self._socket.receive()
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise HostAway("The connection to the host is lost.")
        with checking():
            message = HOST_MESSAGE.validate_json(frame.data, context=self.board)
            if isinstance(message, Welcome) and not self.board:
                self.board = board_for(message.info.rules, message.info.setup, message.update.view)
                message = HOST_MESSAGE.validate_json(frame.data, context=self.board)
        if isinstance(message, Goodbye):
            kind = {"stopped": HostAway, "full": LinkBusy, "too_fast": LinkBusy}.get(message.reason)
            raise kind(message.fault.template) if kind else message.fault
        return message

    def send(self, message: GuestMessage) -> None:
        """Does not wait. If the connection is lost, `receive` says so."""
        task = asyncio.create_task(self._send(message.model_dump_json()))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def _send(self, text: str) -> None:
        with suppress(ConnectionError, aiohttp.ClientError):
            await self._socket.send_str(text)

    async def close(self) -> None:
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._socket.close(), _CLOSING_SECONDS)
        finally:
            await self._http.close()


def _trusted_roots() -> ssl.SSLContext:
    """The certificates that the user names, or else the system's: python.org's Python for macOS has none of its own."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@contextmanager
def _as_faults(link: str) -> Iterator[None]:
    host = host_of(link)
    try:
        yield
    except aiohttp.WSServerHandshakeError as error:
        if error.headers and VERSION_HEADER in error.headers:
            raise wrong_link() from None
        raise HostAway("Something other than a game answers at {host}.", host=host) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Fault(
            "The certificate of {host} is not trusted: {reason}. If it is the host's own, name it in SSL_CERT_FILE.",
            host=host,
            reason=getattr(error.certificate_error, "verify_message", "").rstrip("."),
        ) from None
    except (aiohttp.ClientError, OSError, UnicodeError):
        raise HostAway(
            "No game answers at {host}. Check that it is being hosted, and that you are on the host's network.",
            host=host,
        ) from None
