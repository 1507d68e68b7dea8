"""Runs the app, and sees that however it ends, the game is saved and the terminal restored."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from samurai_tui.faults import CRASHED, REFUSED, Fault
from samurai_tui.storage.crash_log import log_crash
from samurai_tui.text.language import _, explain
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.terminal.running import real_size, running, say_on_leaving

if TYPE_CHECKING:  # the main menu is drawn before the game is imported
    from samurai_tui.net.client import NetworkClient
    from samurai_tui.session.session import Session


def run(
    session: Session | None = None, *, replay: bool = False, ascii_only: bool = False, language: str | None = None
) -> int:
    """No session opens the main menu. Returns the exit status."""

    def start(app: BaseApp) -> None:
        if session and replay:
            from samurai_tui.session.history import GameHistory

            app.open_replay(GameHistory(session.record()))
        elif session:
            app.open_game(session)

    with asyncio.Runner() as loop:
        return _run_from(start, loop, ascii_only=ascii_only, language=language)


def run_as_guest(client: NetworkClient, loop: asyncio.Runner, *, ascii_only: bool, language: str | None) -> int:
    """The guest's connection is already on `loop`."""
    from samurai_tui.ui.online.table import OnlineTableScreen

    table = partial(OnlineTableScreen.for_guest, client)
    return _run_from(lambda app: app.open_table(table), loop, ascii_only=ascii_only, language=language)


def _run_from(
    start: Callable[[BaseApp], object], loop: asyncio.Runner, *, ascii_only: bool, language: str | None
) -> int:
    with real_size():
        app = SamuraiApp(start, ascii_only=ascii_only, language=language)
        with running(app, loop):
            unsaved = app.session.save_before_exit() if app.session else None
            say_on_leaving(*_last_words(app, unsaved))
    return CRASHED if app.crash else REFUSED if unsaved else 0


def _last_words(app: SamuraiApp, unsaved: Fault | None) -> Iterator[str]:
    saved = app.session is not None and not unsaved
    if unsaved:
        yield explain(unsaved)
    if app.crash:
        if saved:
            yield _("Sorry, the game has crashed. It is saved: `samurai load` goes on with it.")
        else:
            yield _("Sorry, the game has crashed.")
        if log := log_crash(app.crash):
            yield _("The details are in {file}").format(file=log)
    elif app.session and saved and not app.session.over:
        yield _("The game is saved. To go on, choose Continue, or run `samurai load`.")
