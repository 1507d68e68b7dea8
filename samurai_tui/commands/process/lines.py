"""Standard input for an event loop."""

import asyncio
import threading
from contextlib import suppress

from samurai_tui.commands.process import streams


class LineReader:
    """Reads a line only when one is asked for, in a thread that does not keep the program from ending."""

    def __init__(self) -> None:
        self._lines = iter(streams.typed_lines())
        self._next: asyncio.Future[str | None] | None = None

    async def read(self) -> str | None:
        """The next line, or None at the end. If the caller is cancelled, the line is kept for the next one."""
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            threading.Thread(target=self._fetch, args=[self._next], daemon=True).start()
        line = await asyncio.shield(self._next)
        self._next = None
        return line

    def _fetch(self, future: asyncio.Future[str | None]) -> None:
        line = None
        try:
            line = next(self._lines, None)
        finally:
            with suppress(RuntimeError):  # the loop has closed meanwhile
                future.get_loop().call_soon_threadsafe(future.set_result, line)
