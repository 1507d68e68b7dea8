"""`samurai play`: goes straight into a new game, today's game or a scenario."""

from samurai_tui.commands.process import screens
from samurai_tui.commands.process.screens import ScreenOptions, needing_a_terminal
from samurai_tui.commands.process.streams import say
from samurai_tui.commands.shared.setups import SetupOptions, chosen_setup
from samurai_tui.faults import Fault
from samurai_tui.session.campaign import scenario_session, tries_in_progress
from samurai_tui.session.daily import daily_session
from samurai_tui.session.opening import new_session
from samurai_tui.session.session import Session
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text.language import _


def run_play(screen_options: ScreenOptions, options: SetupOptions, *, plain: bool) -> int:
    with needing_a_terminal(not plain):
        rules, setup = chosen_setup(options)
    return play_session(screen_options, new_session(rules, setup, known_deal=options.seed is not None), plain)


def run_daily(screen_options: ScreenOptions, *, plain: bool) -> int:
    if not plain:
        screens.require_terminal()  # first, since opening the game uses up the day's first try
    return play_session(screen_options, daily_session(), plain)


def run_scenario(screen_options: ScreenOptions, number: int, *, restart: bool, plain: bool) -> int:
    scenarios = load_scenarios()
    with needing_a_terminal(not plain):
        if number > len(scenarios):
            raise Fault("There is no scenario {number}. Choose from 1 to {last}.", number=number, last=len(scenarios))
    scenario = scenarios[number - 1]
    goes_on = not restart and scenario.id in tries_in_progress()
    session = scenario_session(scenario, restart)
    if plain:
        say(f"{scenario.title}, {scenario.year}. {_(scenario.story)}")
    if goes_on:
        session.notices.append(Fault("Your try goes on. To start again, add --restart."))
    return play_session(screen_options, session, plain)


def play_session(screen_options: ScreenOptions, session: Session, plain: bool) -> int:
    if plain:
        from samurai_tui.commands.plain.local import play_in_plain_text

        return play_in_plain_text(session)
    from samurai_tui.ui.launch import run

    return run(session, ascii_only=screen_options.ascii_only, language=screen_options.language)
