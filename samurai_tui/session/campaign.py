"""Starting a scenario, and what a front end says of a scenario or a daily game, during it and after it."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.queries.view import View
from samurai_tui.session.daily import share_line
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage.files.folders import saves_folder
from samurai_tui.storage.library import Summary, saves_of
from samurai_tui.storage.records import load_records
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.scenarios import scenario_of
from samurai_tui.text.language import _
from samurai_tui.text.story.campaign import objective_lines, star_marks


class ScenarioResult(NamedTuple):
    """How a scenario ended. It is won by its goal, whoever has most points."""

    scenario: Scenario
    won: bool
    headline: str
    lines: list[str]


def challenge_of(scenario: Scenario) -> Challenge:
    return Challenge(kind="scenario", id=scenario.id, edition=scenario.edition)


def tries_in_progress() -> dict[str, Summary]:
    """By a scenario's id, the save of its last try, if that is unfinished."""
    last = {save.challenge.id: save for save in reversed([*saves_of("scenario")]) if save.challenge}
    return {id_: save for id_, save in last.items() if not save.over}


def scenario_session(scenario: Scenario, restart: bool = False) -> Session:
    """Goes on with the try in progress, or begins one. Raises a Fault.

    With `restart`, the new try takes that one's file, unless the player has renamed or moved it.
    """
    begun = tries_in_progress().get(scenario.id)
    if begun and not restart:
        return open_session(begun.path)
    if begun and begun.name == scenario.title and begun.path.parent == saves_folder():
        file = SaveFile.at(begun.path, scenario.title, overwrite=True)
    else:
        file = SaveFile.fresh(scenario.title)
    return new_session(scenario.rules, scenario.setup, file, challenge=challenge_of(scenario), origin=scenario.origin())


def goal_lines(challenge: Challenge | None, view: View) -> list[str]:
    """The goal and then the bonuses, as they stand. Empty unless the game is a scenario."""
    scenario = scenario_of(challenge, view)
    return objective_lines(scenario, view) if scenario else []


def scenario_result(challenge: Challenge | None, view: View, assisted: bool) -> ScenarioResult | None:
    """For the last view of a game. None unless it is a scenario."""
    if not (scenario := scenario_of(challenge, view)):
        return None
    lines = objective_lines(scenario, view)
    if not (stars := scenario.stars(view, assisted)):
        return ScenarioResult(
            scenario, False, _("Defeat at {place}").format(place=scenario.title), [*lines, "", _(scenario.tip)]
        )
    if stars < scenario.stars(view):
        lines.append(_("The third star needs a game with no hint or take-back."))
    headline = f"{_('Victory at {place}').format(place=scenario.title)}  {star_marks(stars)}"
    return ScenarioResult(scenario, True, headline, [*lines, "", _(scenario.victory)])


def daily_line(challenge: Challenge | None) -> str:
    """The line to paste, once a daily game is in the records. Empty for any other game."""
    with suppress(ValueError):  # an edited save's date
        if challenge and challenge.kind == "daily":
            return share_line(load_records()[0].daily, date.fromisoformat(challenge.id))
    return ""
