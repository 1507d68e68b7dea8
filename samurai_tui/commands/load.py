"""`samurai load`: goes straight into a saved game."""

import os
from pathlib import Path

from samurai_tui.commands.play import play_session
from samurai_tui.commands.process import screens
from samurai_tui.commands.process.screens import ScreenOptions, needing_a_terminal
from samurai_tui.faults import Fault
from samurai_tui.session.opening import open_session
from samurai_tui.storage import recent
from samurai_tui.storage.files.folders import saves_folder
from samurai_tui.storage.library import LostSave, latest_save


def run_load(screen_options: ScreenOptions, file: Path | None, *, plain: bool) -> int:
    with needing_a_terminal(not plain):
        session = open_session(save_named(file) if file else _latest(), records=plain or not screens.terminal_fault())
    return play_session(screen_options, session, plain)


def _latest() -> Path:
    try:
        if path := latest_save():
            return path
    except LostSave as lost:
        recent.forget(lost.path)  # it is told once, and next time the game before it opens
        raise
    raise Fault("There is no saved game of yours in {folder}. Start one with `samurai play`.", folder=saves_folder())


def save_named(path: Path) -> Path:
    """A bare name that is not in the working folder may be one in the saves folder."""
    places = [path, saves_folder() / path, saves_folder() / f"{path}.json"] if len(path.parts) == 1 else []
    return next(filter(os.path.lexists, places), path)
