"""The process behind one browser tab: the screens, held to one seat. The host starts it, through textual-serve."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from functools import partial
from typing import Final

from pydantic import ValidationError

from samurai_tui.net.client import NetworkClient, join
from samurai_tui.net.room import Disconnected, News
from samurai_tui.net.tabs import TabStart
from samurai_tui.storage.crash_log import log_crash
from samurai_tui.storage.settings import Settings
from samurai_tui.text.language import language_scope
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.navigation import OpenTable
from samurai_tui.ui.online.table import OnlineTableScreen
from samurai_tui.ui.terminal.private import write_to_terminal

_KEPT_SETTINGS: Final = {"language", "theme", "pace", "reduced_motion", "ascii", "confirm_turns"}
_SETTINGS_REPORT: Final = "\x1b]7268;{settings}\x07"  # assets/web/page.js keeps it, and sends it with the next tab


class TabApp(SamuraiApp):
    """Its settings are kept in the guest's browser."""

    def __init__(self, client: NetworkClient, settings: str) -> None:
        super().__init__(OpenTable(partial(OnlineTableScreen.for_guest, client)), restricted=True)
        with suppress(ValidationError):
            self.change_settings(**Settings.model_validate_json(settings).model_dump(include=_KEPT_SETTINGS))

    def on_mount(self) -> None:
        self.settings_changed.subscribe(self, self._report_settings)

    def _report_settings(self, settings: Settings) -> None:
        kept = json.dumps(settings.model_dump(include=_KEPT_SETTINGS))
        write_to_terminal(self, _SETTINGS_REPORT.format(settings=kept))


def _end_with_the_host(news: News) -> None:
    """There is nothing to save, and nobody left to read the screen. The page connects again by itself."""
    if isinstance(news, Disconnected):
        os._exit(0)


async def _run(start: TabStart) -> None:
    client = await join(start.link)
    client.room.subscribe(_end_with_the_host)
    app = TabApp(client, start.settings)
    await app.run_async()
    await client.leave()
    if app.crash and not isinstance(app.crash, BrokenPipeError):
        log_crash(app.crash)


def main() -> None:
    if sys.platform != "win32":
        os.setsid()  # or Ctrl+C at the host would reach this process too, and the page would take it for quitting
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as unbuffered:  # the rest is for Textual's driver
        start = TabStart.model_validate_json(unbuffered.readline())
    for name in ("NO_COLOR", "COLORFGBG"):  # they describe the host's terminal
        os.environ.pop(name, None)
    os.environ["LANGUAGE"] = start.language
    with language_scope():
        asyncio.run(_run(start))


if __name__ == "__main__":
    main()
