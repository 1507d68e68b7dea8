"""The table's end of a session: the latest update, the log so far, and the request that is on its way."""

from collections.abc import Awaitable, Callable

from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.view import board_for
from samurai_tui.session.client import Client
from samurai_tui.session.messages import Refusal, Request, Update
from samurai_tui.ui.page import Page
from samurai_tui.ui.table.playback import Playback
from samurai_tui.ui.terminal.input_queue import HOLDS_INPUT


class SeatConnection:
    """`on_news` is called after every update, except that those within one `run` share a call at its end."""

    def __init__(self, page: Page[None], client: Client, on_news: Callable[[], None]) -> None:
        self._page, self._client, self._on_news = page, client, on_news
        self.info = client.info
        self.log: tuple[Entry, ...] = ()
        self.busy = False
        self.refusal: Refusal | None = None
        self._opened = False
        client.open(self._receive)

    def _receive(self, update: Update) -> None:
        self.update, self.log = update, self.log[: update.kept] + update.entries
        if not self._opened:
            self._opened, self.board = True, board_for(self.info.rules, self.info.setup, update.view)
            self.playback = Playback(self.board, self.info, update)
            return
        self.playback.add(update)
        if not self.busy:
            self._page.call_later(self._on_news)

    def run(self, requests: Callable[[], Awaitable[object]]) -> None:
        """Keys typed ahead wait until `requests` has had its answers."""

        async def exchange() -> None:
            await requests()
            self.busy = False
            self._on_news()

        self.busy = True
        self._page.run_worker(exchange(), group=HOLDS_INPUT)

    async def send(self, request: Request) -> bool:
        """True if it was accepted. Otherwise `refusal` says why not."""
        self.refusal = await self._client.send(request)
        return self.refusal is None

    def close(self) -> None:
        self._client.close()
