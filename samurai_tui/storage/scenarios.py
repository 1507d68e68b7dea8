"""The scenarios in `assets/campaign`, in the order of their file names."""

import tomllib
from functools import cache

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.queries.view import View
from samurai_tui.resources import asset
from samurai_tui.storage.rules_files import shared_numbers


@cache
def load_scenarios() -> tuple[Scenario, ...]:
    """A scenario's `rules` add to the campaign's and the shared numbers, with only the houses that take part."""
    shared, own = shared_numbers(), tomllib.loads(asset("campaign", "rules.toml").read_text(encoding="utf-8"))
    common = shared | own | {"houses": shared["houses"] | own["houses"]}
    scenarios = []
    for path in sorted(asset("campaign").glob("[0-9]*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        houses = {house: common["houses"][house] for house in data["sides"]}
        rules = common | {"name": data["title"], "houses": houses} | data["rules"]
        scenarios.append(Scenario.model_validate(data | {"rules": rules}))
    return tuple(scenarios)


def scenario_of(challenge: Challenge | None, view: View) -> Scenario | None:
    """With the goal that judges this try. None for any other game, and for a scenario that this version lacks."""
    if challenge is None or challenge.kind != "scenario":
        return None
    same = (each for each in load_scenarios() if each.id == challenge.id and each.sides.keys() == view.houses.keys())
    return next((each.in_edition(challenge.edition) for each in same), None)
