"""`play`, `load` and `replay`: straight into a game, on the screens or in plain text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from samurai_tui.commands import screens
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.commands.screens import ScreenOptions
from samurai_tui.commands.setups import SetupOptions, chosen_setup
from samurai_tui.faults import Fault
from samurai_tui.session.campaign import scenario_session
from samurai_tui.session.daily import daily_session
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage import recent
from samurai_tui.storage.files.folders import saves_folder
from samurai_tui.storage.library import LostSave, latest_save
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text.language import _, explain


def run_play(screen_options: ScreenOptions, options: SetupOptions, *, plain: bool) -> int:
    with _needing_a_terminal(not plain):
        rules, setup = chosen_setup(options)
    return _play(screen_options, new_session(rules, setup), plain)


def run_daily(screen_options: ScreenOptions, *, plain: bool) -> int:
    if not plain:
        screens.require_terminal()  # first, since opening the game uses up the day's first try
    return _play(screen_options, daily_session(), plain)


def run_scenario(screen_options: ScreenOptions, number: int, *, plain: bool) -> int:
    scenarios = load_scenarios()
    with _needing_a_terminal(not plain):
        if number > len(scenarios):
            raise Fault("There is no scenario {number}. Choose from 1 to {last}.", number=number, last=len(scenarios))
    scenario = scenarios[number - 1]
    if plain:
        say(f"{scenario.title}, {scenario.year}. {_(scenario.story)}")
    return _play(screen_options, scenario_session(scenario), plain)


def run_load(screen_options: ScreenOptions, file: Path | None, *, plain: bool) -> int:
    with _needing_a_terminal(not plain):
        session = open_session(_found(file) if file else _latest(), records=plain or not screens.terminal_fault())
    return _play(screen_options, session, plain)


def run_replay(screen_options: ScreenOptions, file: Path) -> int:
    with _needing_a_terminal():
        session = open_session(_found(file), records=False)
    return _launch(screen_options, session, replay=True)


@contextmanager
def _needing_a_terminal(needed: bool = True) -> Iterator[None]:
    """With no terminal, a fault in what was asked for is told as well."""
    no_terminal = screens.terminal_fault() if needed else None
    try:
        yield
    except Fault as fault:
        if not no_terminal:
            raise
        complain(explain(fault))
    if no_terminal:
        raise no_terminal


def _play(screen_options: ScreenOptions, session: Session, plain: bool) -> int:
    if not plain:
        return _launch(screen_options, session)
    from samurai_tui.commands.plain.local import play_in_plain_text

    return play_in_plain_text(session)


def _launch(screen_options: ScreenOptions, session: Session, replay: bool = False) -> int:
    from samurai_tui.ui.launch import run

    return run(session, replay=replay, ascii_only=screen_options.ascii_only, language=screen_options.language)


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
