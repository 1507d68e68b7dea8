"""One tab's WebSocket: it checks each message that comes, and sends what has changed on the page."""

import asyncio
from collections.abc import AsyncIterator
from typing import Final

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from samurai_tui.net import limits
from samurai_tui.net.limits import Allowance
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import Goodbye, GoodbyeReason
from samurai_tui.session.room import OnlineClient
from samurai_tui.text.language import language_scope
from samurai_tui.web.frame import Frames
from samurai_tui.web.messages import MESSAGE, Hello, Message, Open, Ping, Set, Visit
from samurai_tui.web.tab import Tab

_COSTLY: Final = 5  # the messages that one counts as, if it draws a whole sheet or sets up a table


async def serve(browser_language: str, client: OnlineClient, socket: web.WebSocketResponse, outbox: Outbox) -> None:
    """One tab, from its hello to its end."""
    messages = _messages(socket, outbox)
    hello = await anext(messages, None)
    if not isinstance(hello, Hello):
        return _refuse(outbox, "malformed")
    with language_scope(browser_language):
        async with asyncio.TaskGroup() as tasks:
            tab = Tab(client, hello, browser_language, tasks)
            try:
                tab.start(_draw(tab, outbox))
                async for message in messages:
                    if isinstance(message, Hello):
                        return _refuse(outbox, "malformed")
                    await tab.take(message)
            finally:
                tab.close()


async def _messages(socket: web.WebSocketResponse, outbox: Outbox) -> AsyncIterator[Message | Hello]:
    allowance = Allowance(limits.TAB_MESSAGES)
    async for frame in socket:
        if outbox.closing:
            return
        try:
            message = MESSAGE.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
        except ValidationError:
            _refuse(outbox, "malformed")
            return
        if not allowance.take(_COSTLY if isinstance(message, Open | Set | Visit) else 1):
            _refuse(outbox, "too_fast")
            return
        if isinstance(message, Ping):
            outbox.put('{"type":"pong"}')
        else:
            yield message
        await asyncio.sleep(0)  # messages that came together must not keep the other tabs waiting


def _refuse(outbox: Outbox, reason: GoodbyeReason) -> None:
    outbox.close(Goodbye(reason=reason).model_dump_json())


async def _draw(tab: Tab, outbox: Outbox) -> None:
    """Displays that follow one another at once are drawn as one."""
    frames = Frames(tab)
    while True:
        await tab.changed.wait()
        tab.follow_page()
        tab.changed.clear()
        if frame := frames.next():
            outbox.put(frame)
