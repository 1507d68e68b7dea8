"""`samurai show`: prints a saved game's position."""

from pathlib import Path

from samurai_tui.commands.process.streams import json_line, say
from samurai_tui.commands.shared.game_file import report, tell_if_history_lost, view_of
from samurai_tui.commands.shared.setups import house_named
from samurai_tui.session.opening import read_session


def run_show(file: Path, house: str | None, *, as_json: bool) -> int:
    session = read_session(file)
    tell_if_history_lost(session)
    viewer = None if house is None else house_named(session.board.rules, house, session.board.houses)
    session.run_on()  # as `do` will, which plays the same
    view = view_of(session, viewer)
    say(*([json_line(view.model_dump())] if as_json else report(session, view, [], file)))
    return 0
