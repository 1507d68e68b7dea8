"""`play`, `load` and `replay`: straight into a game on the screens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from samurai_tui.commands import screens
from samurai_tui.commands.screens import Display
from samurai_tui.commands.setups import SetupOptions, chosen_setup
from samurai_tui.commands.streams import complain
from samurai_tui.faults import Fault
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage import recent
from samurai_tui.storage.folders import saves_folder
from samurai_tui.storage.library import LostSave, latest_save
from samurai_tui.text.language import explain


def run_play(display: Display, options: SetupOptions) -> int:
    with _needing_a_terminal():
        rules, setup = chosen_setup(options)
    return _launch(display, new_session(rules, setup))


def run_load(display: Display, file: Path | None, replay: bool = False) -> int:
    with _needing_a_terminal():
        played = not (replay or screens.terminal_fault())
        session = open_session(_found(file) if file else _latest(), records=played)
    return _launch(display, session, replay)


@contextmanager
def _needing_a_terminal() -> Iterator[None]:
    """With no terminal, a fault in what was asked for is told as well."""
    try:
        yield
    except Fault as fault:
        if not screens.terminal_fault():
            raise
        complain(explain(fault))
    screens.require_terminal()


def _launch(display: Display, session: Session, replay: bool = False) -> int:
    from samurai_tui.ui.launch import run

    return run(session, replay=replay, ascii_only=display.ascii_only, language=display.language)


def _latest() -> Path:
    try:
        if path := latest_save():
            return path
    except LostSave as lost:
        recent.forget(lost.path)  # it is told once, and next time the game before it opens
        raise
    raise Fault("There is no saved game of yours in {folder}. Start one with `samurai play`.", folder=saves_folder())


def _found(path: Path) -> Path:
    """A bare name that is not in the working folder may be one in the saves folder."""
    places = [path, saves_folder() / path, saves_folder() / f"{path}.json"] if len(path.parts) == 1 else []
    return next(filter(os.path.lexists, places), path)
