"""Sends on a WebSocket without making the sender wait, so that a slow guest holds up nobody."""

import asyncio
from contextlib import suppress
from typing import Final

from aiohttp import WSCloseCode, web

from samurai_tui.net import limits

_CLOSING_SECONDS: Final = 2.0


class Outbox:
    """A guest that lets too much pile up, or does not take its leave in time, is cut off."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._transport, self._socket = request.transport, socket
        self._waiting: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._unsent = 0
        self.closing = False
        self._writer = asyncio.create_task(self._write())

    def put(self, data: str | bytes) -> None:
        if self.closing:
            return
        self._unsent += len(data)
        if self._unsent > limits.UNSENT_BYTES:
            self._cut_off()
        else:
            self._waiting.put_nowait(data)

    def close(self, last: str | None = None) -> None:
        """Closes the socket once what is waiting, and then `last`, has gone."""
        if not self.closing:
            if last:
                self.put(last)
            self.closing = True
            self._waiting.put_nowait(None)
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._cut_off)

    async def finish(self) -> None:
        self.close()
        await asyncio.wait([self._writer])

    def _cut_off(self) -> None:
        self.closing = True
        self._writer.cancel()
        if self._transport:
            self._transport.abort()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._waiting.get()) is not None:
                await (self._socket.send_str(data) if isinstance(data, str) else self._socket.send_bytes(data))
                self._unsent -= len(data)
            await self._socket.close(code=WSCloseCode.OK)
