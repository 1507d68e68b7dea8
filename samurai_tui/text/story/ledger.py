"""A house's points by source, read from a view."""

from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.preview import ProjectedScore, projected_scores
from samurai_tui.game.queries.view import View
from samurai_tui.text.language import pgettext


class Sources(NamedTuple):
    regions: int = 0
    shrines: int = 0
    castles: int = 0
    sieges: int = 0
    powers: int = 0
    destiny: int = 0


def source_names() -> tuple[str, ...]:
    """In the order of `Sources`."""
    return (
        pgettext("source of points", "regions"),
        pgettext("source of points", "shrines"),
        pgettext("source of points", "castles"),
        pgettext("source of points", "sieges"),
        pgettext("source of points", "powers"),
        pgettext("source of points", "Destiny"),
    )


def by_source(sources: Sources) -> str:
    """As in "regions 9, shrines 2", leaving out what gave nothing."""
    return ", ".join(f"{name} {points}" for name, points in zip(source_names(), sources, strict=True) if points)


def destiny_worth(view: View, house: str) -> int:
    """The influence that a house has now, times the Destiny cards shown."""
    return sum(view.destiny_points(house).values())


def earned(view: View, house: str) -> Sources:
    """Adds up to the house's points. Powers score at once, so they are whatever the rest leave."""
    held = view.houses[house]
    sources = Sources(
        regions=sum(era.regions for era in held.eras),
        shrines=sum(era.shrines for era in held.eras),
        castles=sum(era.castles for era in held.eras),
        sieges=sum(era.sieges for era in held.eras),
        destiny=destiny_worth(view, house) if view.phase == "over" else 0,
    )
    return sources._replace(powers=held.points - sum(sources))


def era_projection(board: Board, view: View) -> dict[str, ProjectedScore] | None:
    """If the era ended now; None once it has been scored."""
    scored = view.phase == "over" or any(len(house.eras) >= view.era for house in view.houses.values())
    return None if scored else projected_scores(board, view)
