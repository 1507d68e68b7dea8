"""Runs the app, and sees that however it ends, the game is saved and the terminal restored."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

from samurai_tui.faults import CRASHED, REFUSED, Fault
from samurai_tui.text.language import _, explain
from samurai_tui.ui.app import SamuraiApp

if TYPE_CHECKING:
    from samurai_tui.game.game import Game
    from samurai_tui.storage.saves import SaveFile


def run(
    game: "Game | None" = None,
    save: "SaveFile | None" = None,
    *,
    replay: bool = False,
    ascii_only: bool = False,
    language: str | None = None,
) -> int:
    """No game opens the main menu. A game with no save is a new one."""

    def start(app: SamuraiApp) -> None:
        assert game
        if replay:
            app.open_replay(game)
        elif save:
            app.open_game(game, save)
        else:
            app.new_game(game)

    app = SamuraiApp(start if game else None, ascii_only=ascii_only, language=language)

    with _ended_by_signals(app):
        app.run()
        unsaved = app.sitting.secure() if app.sitting else None
        _say(*_last_words(app, unsaved))
    return CRASHED if app.crash else REFUSED if unsaved else 0


@contextmanager
def _ended_by_signals(app: SamuraiApp) -> Iterator[None]:
    def stop(number: int, frame: FrameType | None) -> None:
        app.from_thread(app.exit)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, name)]
    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)


def _last_words(app: SamuraiApp, unsaved: Fault | None) -> Iterator[str]:
    saved = app.sitting is not None and not unsaved
    if unsaved:
        yield explain(unsaved)
    if app.crash:
        from samurai_tui.storage.crash_log import log_crash

        if saved:
            yield _("Sorry, the game has crashed. It is saved: `samurai load` goes on with it.")
        else:
            yield _("Sorry, the game has crashed.")
        if log := log_crash(app.crash):
            yield _("The details are in {file}").format(file=log)
    elif app.sitting and saved and not app.sitting.game.over:
        yield _("The game is saved. To go on, choose Continue, or run `samurai load`.")


def _say(*lines: str) -> None:
    """The terminal may be gone, and then Python must not try it again at exit."""
    try:
        sys.stdout.flush()
        for line in lines:
            print(line, file=sys.stderr, flush=True)
    except OSError:
        with Path(os.devnull).open("wb") as nowhere:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(nowhere.fileno(), stream.fileno())
