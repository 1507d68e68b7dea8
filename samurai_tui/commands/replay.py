"""`samurai replay`: opens a saved game in the replay viewer."""

from pathlib import Path

from samurai_tui.commands.load import save_named
from samurai_tui.commands.process.screens import ScreenOptions, needing_a_terminal
from samurai_tui.session.opening import read_session
from samurai_tui.session.scorekeeper import note_watched


def run_replay(screen_options: ScreenOptions, file: Path) -> int:
    with needing_a_terminal():
        session = read_session(save_named(file))
    note_watched(session.referee.game)
    from samurai_tui.ui.launch import run

    return run(session, replay=True, ascii_only=screen_options.ascii_only, language=screen_options.language)
