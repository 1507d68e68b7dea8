"""Browser tabs. Each has a process of its own, which runs the screens as an ordinary client of the host."""

import asyncio
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, Final, Literal

from aiohttp import WSMsgType, web
from pydantic import Field, TypeAdapter, ValidationError
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from samurai_tui.game.model.schema import Model
from samurai_tui.net import limits
from samurai_tui.net.limits import Allowance
from samurai_tui.net.outbox import Outbox
from samurai_tui.net.protocol import GoodbyeReason
from samurai_tui.storage.links import WATCHERS

_PROGRAM: Final = (sys.executable, "-P", "-m", "samurai_tui.commands.join_tab")
_LARGEST: Final = (320, 100)  # columns and rows
_STOPPING_SECONDS: Final = 10.0
_EXITING_SECONDS: Final = 1.0


class TabStart(Model):
    """The first line of a tab process's input, which unlike its arguments no other user can read."""

    link: str
    language: Annotated[str, Field(pattern="^[A-Za-z-]{2,8}$")] = "en"
    settings: str = ""  # as the tab last reported them, for the browser to keep


class _Size(Model):
    width: int
    height: int

    @property
    def bounded(self) -> tuple[int, int]:
        return max(1, min(self.width, _LARGEST[0])), max(1, min(self.height, _LARGEST[1]))


# What textual-serve's script sends.
_PageMessage = tuple[Literal["stdin", "ping"], str] | tuple[Literal["resize"], _Size] | tuple[Literal["focus", "blur"]]
_PAGE_MESSAGE: Final = TypeAdapter[_PageMessage](_PageMessage)


def ended(reason: GoodbyeReason | Literal["left"]) -> str:
    """What tells the page why its tab is over."""
    return f'["ended", "{reason}"]'


class _TabProcess(AppService):
    """Only the screen's bytes reach the browser: no download, and no address to open."""

    def __init__(self, browser: Outbox) -> None:
        self._browser = browser
        quoted = subprocess.list2cmdline(_PROGRAM) if sys.platform == "win32" else f"exec {shlex.join(_PROGRAM)}"
        super().__init__(
            f"{quoted} 2>{os.devnull}",
            write_bytes=self._draw,
            write_str=self._ignore,
            close=self._quit,
            download_manager=DownloadManager(),
        )

    async def run(self) -> None:
        await super().run()
        self._browser.close()

    async def stop(self) -> None:
        """One that does not quit in time is killed, or it would keep its place at the seat."""
        with suppress(TimeoutError):
            await asyncio.wait_for(super().stop(), _STOPPING_SECONDS)
        if process := self._process:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _EXITING_SECONDS)
            with suppress(ProcessLookupError):
                process.kill()

    async def _draw(self, data: bytes) -> None:
        self._browser.put(data)

    async def _ignore(self, _text: Any) -> None:
        pass

    async def _quit(self) -> None:
        self._browser.close(ended("left"))


class Tabs:
    def __init__(self) -> None:
        self._open: defaultdict[str, list[Outbox]] = defaultdict(list)
        self._new = defaultdict[str, Allowance](lambda: Allowance(limits.NEW_TABS))

    def dismiss(self, reason: GoodbyeReason, holders: Iterable[str] | None = None) -> None:
        for holder in self._open if holders is None else holders:
            for browser in self._open[holder]:
                browser.close(ended(reason))

    async def serve(
        self, holder: str, link: str, request: web.Request, socket: web.WebSocketResponse, browser: Outbox
    ) -> None:
        """One tab, from the start of its process to the end."""
        try:
            size = _Size.model_validate({key: request.query.get(key) for key in _Size.model_fields})
            start = TabStart.model_validate(
                {key: request.query[key] for key in ("language", "settings") if key in request.query} | {"link": link}
            )
        except ValidationError:
            return browser.close(ended("malformed"))
        most = limits.WATCHERS_TABS if holder == WATCHERS else limits.TABS_PER_SEAT
        if sum(not tab.closing for tab in self._open[holder]) >= most:
            return browser.close(ended("full"))
        if not self._new[holder].take():
            return browser.close(ended("too_fast"))
        process = _TabProcess(browser)
        self._open[holder].append(browser)
        try:
            await process.start(*size.bounded)
            process.stdin.write(start.model_dump_json().encode() + b"\n")
            if reason := await _pass_input(socket, process):
                browser.close(ended(reason))
        finally:
            self._open[holder].remove(browser)
            browser.close()
            await process.stop()


async def _pass_input(socket: web.WebSocketResponse, process: AppService) -> GoodbyeReason | None:
    allowance = Allowance(limits.TAB_BYTES)
    async for frame in socket:
        try:
            message = _PAGE_MESSAGE.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
        except ValidationError:
            return "malformed"
        if not allowance.take(len(frame.data)):
            return "too_fast"
        match message:
            case ("stdin", str(typed)):
                await process.send_bytes(typed.encode())
            case ("resize", _Size() as size):
                await process.set_terminal_size(*size.bounded)
    return None
