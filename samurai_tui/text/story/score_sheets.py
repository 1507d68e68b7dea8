"""The tables that trace every point: an era's, and the count of Destiny."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from samurai_tui.game.model.board import Board, Region
from samurai_tui.game.model.events import EraScore, EraScored
from samurai_tui.game.model.terms import Difficulty
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.scoring import final_destiny_cards
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.story.ledger import earned, era_projection, source_names


class SheetRow(NamedTuple):
    label: str
    cell: Callable[[str], object]  # for each house
    strong: bool = False
    ruled: bool = False  # a line above it


class ScoreSheet(NamedTuple):
    title: str
    rows: list[SheetRow]
    note: str


def mode_name(difficulty: Difficulty | None, houses: int) -> str:
    """The kind of game, as the lists of saves and records name it."""
    if difficulty:
        return _("Solo, {difficulty}").format(difficulty=names.difficulty_name(difficulty))
    return ngettext("{count} house", "{count} houses", houses).format(count=houses)


def era_sheet(board: Board, view: View, scored: EraScored) -> ScoreSheet:
    total = SheetRow(_("Total points"), lambda house: view.houses[house].points, strong=True, ruled=True)
    title = _("Era {era} of {eras} ends").format(era=scored.era, eras=board.eras)
    return ScoreSheet(title, [*_era_rows(board, scored.houses), total], _era_note())


def projected_sheets(board: Board, view: View) -> list[ScoreSheet]:
    """Once the era has been scored, only Destiny is left to count."""
    if not (coming := era_projection(board, view)):
        return [destiny_sheet(board, view)]
    rows = [
        *_era_rows(board, {house: projected.era for house, projected in coming.items()}),
        SheetRow(_("Points so far"), lambda house: view.houses[house].points, ruled=True),
        SheetRow(_("Influence × Destiny cards"), lambda house: f"+{coming[house].destiny}"),
        SheetRow(_("Final score, as it stands"), lambda house: coming[house].final, strong=True),
    ]
    return [
        ScoreSheet(_("If the era ended now"), rows, names.sentences(_era_note(), _cards_to_come(board, view))),
        destiny_sheet(board, view),
    ]


def _era_rows(board: Board, scores: Mapping[str, EraScore]) -> list[SheetRow]:
    def region_row(region: Region) -> SheetRow:
        label = _("{region}, worth {points}").format(region=region.name, points=region.points)
        return SheetRow(
            label, lambda house: _cell(scores[house].regions[region.id], scores[house].influence[region.id])
        )

    points = board.rules.points
    return [
        *map(region_row, reversed(board.regions)),
        SheetRow(_("Shrines, {points} each").format(points=points.shrine), lambda house: _gain(scores[house].shrines)),
        SheetRow(
            _("Sieges, {points} per Archer").format(points=points.siege), lambda house: _gain(scores[house].sieges)
        ),
        SheetRow(_("Points this era"), lambda house: f"+{scores[house].points}", strong=True, ruled=True),
        SheetRow(_("Influence gained"), lambda house: _gain(sum(scores[house].influence.values()))),
        SheetRow(_("Full harvest"), lambda house: symbols.price_tag(scores[house].food, scores[house].bushido)),
    ]


def _era_note() -> str:
    return _(
        "In brackets: provinces controlled, which give 1 influence each. Most provinces wins a region; "
        "a tie wins half, rounded down."
    )


def destiny_sheet(board: Board, view: View) -> ScoreSheet:
    """In the middle of an era, it counts what that era would add if it ended now."""
    coming = era_projection(board, view)

    def influence(house: str, region: str) -> int:
        return view.houses[house].influence[region] + (coming[house].era.influence[region] if coming else 0)

    def points(house: str) -> Mapping[str, int]:
        return view.destiny_points(house, coming[house].era.influence if coming else None)

    def region_row(region: Region) -> SheetRow:
        label = f"{region.name} {symbols.DESTINY}{symbols.TIMES}{view.destiny[region.id]}"
        return SheetRow(label, lambda house: _cell(points(house)[region.id], influence(house, region.id)))

    def destiny(house: str) -> int:
        return sum(points(house).values())

    def other_points(house: str) -> int:
        return view.houses[house].points - earned(view, house).destiny + (coming[house].era.points if coming else 0)

    total = _("Final score") if view.phase == "over" else _("Final score, as it stands")
    rows = [
        *map(region_row, reversed(board.regions)),
        SheetRow(_("Influence × Destiny cards"), lambda house: f"+{destiny(house)}", strong=True, ruled=True),
        SheetRow(_("Points from the eras"), other_points),
        SheetRow(total, lambda house: other_points(house) + destiny(house), strong=True, ruled=True),
    ]
    note = _("In brackets: influence. It scores once for each Destiny card beside its region.")
    return ScoreSheet(_("Destiny"), rows, names.sentences(note, _cards_to_come(board, view)))


def source_rows(view: View) -> list[SheetRow]:
    """Each house's points by where they came from."""

    def source_row(number: int, name: str) -> SheetRow:
        return SheetRow(name.capitalize(), lambda house: earned(view, house)[number] or "")

    total = SheetRow(_("Total"), lambda house: view.houses[house].points, strong=True)
    return [*(source_row(number, name) for number, name in enumerate(source_names())), total]


def _cards_to_come(board: Board, view: View) -> str | None:
    count = final_destiny_cards(board) - sum(view.destiny.values())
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
