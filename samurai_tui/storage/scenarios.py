"""The scenarios in `assets/campaign`, in the order of their file names."""

import tomllib
from functools import cache

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.queries.view import View
from samurai_tui.resources import asset


@cache
def load_scenarios() -> tuple[Scenario, ...]:
    """A scenario's `rules` add to the campaign's own, of whose houses it keeps those that take part."""
    common = tomllib.loads(asset("campaign", "rules.toml").read_text(encoding="utf-8"))
    scenarios = []
    for path in sorted(asset("campaign").glob("[0-9]*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        houses = {house: common["houses"][house] for house in data["sides"]}
        rules = common | {"name": data["title"], "houses": houses} | data["rules"]
        scenarios.append(Scenario.model_validate(data | {"rules": rules}))
    return tuple(scenarios)


def scenario_of(challenge: Challenge | None, view: View) -> Scenario | None:
    """None for any other game, and for a scenario that this version does not have, or has with other houses."""
    if challenge is None or challenge.kind != "scenario":
        return None
    same = (each for each in load_scenarios() if each.id == challenge.id and each.sides.keys() == view.houses.keys())
    return next(same, None)
