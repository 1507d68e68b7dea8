"""Runs the app, and sees that however it ends, the game is saved and the terminal restored."""

import signal
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import FrameType
from typing import TYPE_CHECKING

from samurai_tui import __version__
from samurai_tui.storage.folders import log_path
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

    def stop(number: int, frame: FrameType | None) -> None:
        app.from_thread(app.exit)

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    app.run()
    unsaved = app.sitting.secure() if app.sitting else None
    if unsaved:
        print(explain(unsaved), file=sys.stderr)
    if app.crash:
        _report(app.crash, saved=app.sitting is not None and not unsaved)
    return 1 if app.crash or unsaved else 0


def _report(crash: Exception, saved: bool) -> None:
    log = log_path()
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} samurai-tui {__version__}", file=file)
            traceback.print_exception(crash, file=file)
    if saved:
        print(_("Sorry, the game has crashed. It is saved: `samurai load` goes on with it."), file=sys.stderr)
    else:
        print(_("Sorry, the game has crashed."), file=sys.stderr)
    print(_("The details are in {file}").format(file=log), file=sys.stderr)
