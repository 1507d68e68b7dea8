"""The review of a finished game, in words."""

from collections.abc import Sequence

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.advice import Hint, Regret, Stage
from samurai_tui.text import names
from samurai_tui.text.choices.advice import difference_phrase, plan_label, points_of, whole_points
from samurai_tui.text.language import _


def flawless() -> str:
    return _("The master found no move to improve on.")


def ranking(board: Board, house: str, regrets: Sequence[Regret]) -> list[str]:
    """The whole review, to be read aloud."""
    if not regrets:
        return [flawless()]
    return [
        _("The costliest decisions of {house}, judged on what it knew:").format(house=names.house_name(board, house)),
        *(
            names.sentences(f"{number}.", heading(regret), *verdict(board, regret, advised=False))
            for number, regret in enumerate(regrets, 1)
        ),
    ]


def loss_tag(advice: Hint) -> str:
    """In a few cells."""
    return _("goal") if advice.for_goal else _("-{points}pt").format(points=whole_points(advice))


def heading(regret: Regret) -> str:
    view, advice = regret.view, regret.better
    if advice.for_goal:
        return _("Era {era}, round {round}: it set back your goal.").format(era=view.era, round=view.round)
    lost = _("Era {era}, round {round}: about {points} lost.")
    return lost.format(era=view.era, round=view.round, points=points_of(advice))


def about_points(regret: Regret) -> str:
    if regret.better.for_goal:
        return _("It is ranked by what it did to your goal.")
    return _(
        "The points are an estimate of your final lead: a province scores in every era, and for its Destiny cards."
    )


def caption(board: Board, advised: bool, stage: Stage | None, is_end: bool) -> str:
    """What the map is showing. Without a `stage` it is the position as it was, with the plan drawn on it."""
    if is_end:
        return _("Round's likely end if played better.") if advised else _("Round's likely end after your move.")
    if stage and stage.slot:
        acts = _("{slot} acts, after the better move.") if advised else _("{slot} acts, after your move.")
        return acts.format(slot=names.slot_name(board, stage.slot))
    return _("The map shows the better move.") if advised else _("The map shows your move.")


def verdict(board: Board, regret: Regret, advised: bool) -> tuple[str, ...]:
    """What was played, unless the `advised` plan is shown; then what was better, and why."""
    played = _('You chose "{plan}".').format(plan=plan_label(board, regret.view, regret.played))
    better = _('Better was "{plan}": {difference}.').format(
        plan=plan_label(board, regret.view, regret.better.plan),
        difference=difference_phrase(board, regret.view, regret.better),
    )
    return (better,) if advised else (played, better)


def reminder(board: Board, regret: Regret) -> str:
    """For one who tries again."""
    return _('Better was "{plan}".').format(plan=plan_label(board, regret.view, regret.better.plan))
