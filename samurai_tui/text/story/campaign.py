"""A scenario's objectives and stars, in words."""

from samurai_tui.game.content.scenario import MOST_STARS, Condition, Nearness, Objective, Scenario
from samurai_tui.game.queries.view import View
from samurai_tui.text import symbols
from samurai_tui.text.language import _, ngettext


def star_marks(stars: int) -> str:
    return symbols.CAPITAL * stars + symbols.EMPTY * (MOST_STARS - stars)


def goal_marks(scenario: Scenario, view: View) -> dict[str, tuple[str, bool]]:
    """For each province of the goal: a few cells that say how near it is, and whether it is met."""
    return {province: (_tag(near), near.met) for province, near in scenario.nearness(view).items()}


def _tag(near: Nearness) -> str:
    if near.met:
        return ""
    return f"{near.counted}/{near.wanted}" if near.counted < near.wanted else f"-{near.counted - near.wanted}"


def objective_line(objective: Objective, view: View, player: str) -> str:
    """With whether it is met, and the counts so far where they help. A lead is known only at the end."""
    over = view.phase == "over"
    known = [each for each in objective.conditions if over or each.count != "lead"]
    unmet = [each for each in known if each.missing(view, player)]
    if not unmet and len(known) == len(objective.conditions):
        return f"{_(objective.text)} {symbols.TICK}"
    progress = ", ".join(filter(None, (_progress(each, view, player) for each in unmet)))
    return _(objective.text) + f" ({progress})" * bool(progress) + f" {symbols.FALLEN}" * over


def _progress(condition: Condition, view: View, player: str) -> str:
    count = condition.measure(view, player)
    if condition.at_most is not None:
        excess = count - condition.at_most
        return ngettext("{count} army too many", "{count} armies too many", excess).format(count=excess)
    if condition.count == "provinces" and len(condition.provinces) == 1:
        near = condition.nearness(view, player, condition.provinces[0])
        return _("power {count} of {wanted}").format(count=near.counted, wanted=near.wanted)
    return f"{count}/{condition.at_least}" * (condition.at_least > 1)


def objective_lines(scenario: Scenario, view: View) -> list[str]:
    goal, *bonuses = (objective_line(each, view, scenario.player) for each in (scenario.goal, *scenario.bonuses))
    return [
        _("Goal: {objective}").format(objective=goal),
        *(_("Bonus: {objective}").format(objective=bonus) for bonus in bonuses),
    ]
