"""The tables that trace every point: an era's, and the count of Destiny."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from samurai_tui.game.board import Board, Region
from samurai_tui.game.events import EraScore, EraScored
from samurai_tui.game.terms import ERAS
from samurai_tui.game.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.ledger import destiny_worth, earned, outlook


class Row(NamedTuple):
    label: str
    cell: Callable[[str], object]  # for each house
    strong: bool = False
    ruled: bool = False  # a line above it


class ScoreSheet(NamedTuple):
    title: str
    rows: list[Row]
    note: str


def era_sheet(board: Board, view: View, scored: EraScored) -> ScoreSheet:
    total = Row(_("Total points"), lambda house: view.houses[house].points, strong=True, ruled=True)
    title = _("Era {era} of {eras} ends").format(era=scored.era, eras=ERAS)
    return ScoreSheet(title, [*_era_rows(board, scored.houses), total], _era_note())


def forecast_sheets(board: Board, view: View) -> list[ScoreSheet]:
    """Once the era has been scored, only Destiny is left to count."""
    if not (coming := outlook(board, view)):
        return [destiny_sheet(board, view)]
    rows = [
        *_era_rows(board, {house: forecast.era for house, forecast in coming.items()}),
        Row(_("Points so far"), lambda house: view.houses[house].points, ruled=True),
        Row(_("Influence × Destiny cards"), lambda house: f"+{coming[house].destiny}"),
        Row(_("Final score, as it stands"), lambda house: coming[house].final, strong=True),
    ]
    return [
        ScoreSheet(_("If the era ended now"), rows, names.sentences(_era_note(), _cards_to_come(board, view))),
        destiny_sheet(board, view),
    ]


def _era_rows(board: Board, scores: Mapping[str, EraScore]) -> list[Row]:
    def region_row(region: Region) -> Row:
        label = _("{region}, worth {points}").format(region=region.name, points=region.points)
        return Row(label, lambda house: _cell(scores[house].regions[region.id], scores[house].influence[region.id]))

    points = board.rules.points
    return [
        *map(region_row, reversed(board.regions)),
        Row(_("Shrines, {points} each").format(points=points.shrine), lambda house: _gain(scores[house].shrines)),
        Row(_("Sieges, {points} per Archer").format(points=points.siege), lambda house: _gain(scores[house].sieges)),
        Row(_("Points this era"), lambda house: f"+{scores[house].points}", strong=True, ruled=True),
        Row(_("Influence gained"), lambda house: _gain(sum(scores[house].influence.values()))),
        Row(_("Full harvest"), lambda house: symbols.price_tag(scores[house].food, scores[house].bushido)),
    ]


def _era_note() -> str:
    return _(
        "In brackets: provinces controlled, which give 1 influence each. Most provinces wins a region; "
        "a tie wins half, rounded down."
    )


def destiny_sheet(board: Board, view: View) -> ScoreSheet:
    """In the middle of an era, it counts what that era would add if it ended now."""
    coming = outlook(board, view)

    def influence(house: str, region: str) -> int:
        return view.houses[house].influence[region] + (coming[house].era.influence[region] if coming else 0)

    def region_row(region: Region) -> Row:
        cards = view.destiny[region.id]
        label = f"{region.name} {symbols.DESTINY}{symbols.TIMES}{cards}"
        return Row(label, lambda house: _cell(influence(house, region.id) * cards, influence(house, region.id)))

    def destiny(house: str) -> int:
        return coming[house].destiny if coming else destiny_worth(view, house)

    def other_points(house: str) -> int:
        return view.houses[house].points - earned(view, house).destiny + (coming[house].era.points if coming else 0)

    total = _("Final score") if view.phase == "over" else _("Final score, as it stands")
    rows = [
        *map(region_row, reversed(board.regions)),
        Row(_("Influence × Destiny cards"), lambda house: f"+{destiny(house)}", strong=True, ruled=True),
        Row(_("Points from the eras"), other_points),
        Row(total, lambda house: other_points(house) + destiny(house), strong=True, ruled=True),
    ]
    note = _("In brackets: influence. It scores once for each Destiny card beside its region.")
    return ScoreSheet(_("Destiny"), rows, names.sentences(note, _cards_to_come(board, view)))


def _cards_to_come(board: Board, view: View) -> str | None:
    regions = len(board.regions)
    if board.solo:
        in_the_end = min(regions + sum(board.rules.solo.destiny_draws), regions * board.destiny_per_region)
    else:
        in_the_end = ERAS * len(board.houses)
    count = in_the_end - sum(view.destiny.values())
    to_come = ngettext(
        "{count} more Destiny card will be revealed before the final count.",
        "{count} more Destiny cards will be revealed before the final count.",
        count,
    )
    return to_come.format(count=count) if count > 0 else None


def _gain(amount: int) -> str:
    return f"+{amount}" if amount else ""


def _cell(points: int, count: int) -> str:
    return f"{_gain(points)} ({count})".strip() if count else ""
