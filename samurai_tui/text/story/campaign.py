"""A scenario's objectives and stars, in words."""

from samurai_tui.game.content.scenario import MOST_STARS, Objective, Scenario
from samurai_tui.game.queries.view import View
from samurai_tui.text import symbols
from samurai_tui.text.language import _


def star_marks(stars: int) -> str:
    return symbols.CAPITAL * stars + symbols.EMPTY * (MOST_STARS - stars)


def objective_line(objective: Objective, view: View, player: str) -> str:
    """With whether it is met, and the count so far where one helps. A lead is known only at the end."""
    met, over = not objective.shortfall(view, player), view.phase == "over"
    if objective.count == "lead" and not over:
        return _(objective.text)
    if met:
        return f"{_(objective.text)} {symbols.TICK}"
    count = objective.measure(view, player)
    if objective.at_most is not None:
        progress = " " + _("({count} left)").format(count=count)
    else:
        progress = f" ({count}/{objective.at_least})" * (objective.at_least > 1)
    return _(objective.text) + progress + f" {symbols.FALLEN}" * over


def objective_lines(scenario: Scenario, view: View) -> list[str]:
    goal, *bonuses = (objective_line(each, view, scenario.player) for each in (scenario.goal, *scenario.bonuses))
    return [
        _("Goal: {objective}").format(objective=goal),
        *(_("Bonus: {objective}").format(objective=bonus) for bonus in bonuses),
    ]
