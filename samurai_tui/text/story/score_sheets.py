"""The tables that trace every point: an era's, and the count of Destiny."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from samurai_tui.game.model.board import Board, Region
from samurai_tui.game.model.events import EraScore, EraScored
from samurai_tui.game.model.terms import Difficulty
from samurai_tui.game.queries.destiny import CardOdds, card_odds
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.scoring import influence_points
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.story import destiny
from samurai_tui.text.story.ledger import earned, era_projection, source_names


class SheetRow(NamedTuple):
    label: str
    cells: dict[str, str]  # by house; none in a row that heads others
    strong: bool = False
    ruled: bool = False  # a line above it


class CardTurn(NamedTuple):
    """The last Destiny card, to be turned over on its sheet. It is `decisive` if another had another winner."""

    region: str  # its name
    decisive: bool
    rows_before: list[SheetRow]
    words_before: str
    words_after: str


class ScoreSheet(NamedTuple):
    title: str
    rows: list[SheetRow]
    note: str
    card: CardTurn | None = None


def _row(
    board: Board, label: str, cell: Callable[[str], object], strong: bool = False, ruled: bool = False
) -> SheetRow:
    return SheetRow(label, {house: str(cell(house)) for house in board.houses}, strong, ruled)


def level_name(difficulty: Difficulty, rank: int) -> str:
    return _("Rank {rank}").format(rank=rank) if rank else names.difficulty_name(difficulty)


def mode_name(difficulty: Difficulty | None, houses: int, rank: int = 0) -> str:
    """The kind of game, as the lists of saves and records name it."""
    if difficulty:
        return _("Solo, {difficulty}").format(difficulty=level_name(difficulty, rank))
    return ngettext("{count} house", "{count} houses", houses).format(count=houses)


def era_sheet(board: Board, view: View, scored: EraScored) -> ScoreSheet:
    """In solo it ends with the odds of the Destiny cards that are turned next."""
    total = _row(board, _("Total points"), lambda house: view.houses[house].points, strong=True, ruled=True)
    title = _("Era {era} of {eras} ends").format(era=scored.era, eras=board.eras)
    rows, (count, odds) = [*_era_rows(board, scored.houses), total], destiny.next_cards(board, view)
    if not count:
        return ScoreSheet(title, rows, _era_note())
    rows[-1] = total._replace(ruled=False)  # the smallest window has no line to spare
    if not destiny.is_last(board, view):
        heading = SheetRow(_("If a Destiny card is"), {}, strong=True, ruled=True)
        gains = (_odds_row(board, card, lambda card, house: _gain(card.gains[house])) for card in odds[::-1])
        return ScoreSheet(
            title, [*rows, heading, *gains], names.sentences(destiny.turning_sentence(count), _brackets())
        )
    so_far = _row(
        board, _("With Destiny so far"), lambda house: odds[0].scores[house] - odds[0].gains[house], strong=True
    )
    heading = SheetRow(_("If the last card is"), {}, strong=True, ruled=True)
    finals = (_odds_row(board, card, _final_cell) for card in odds[::-1])
    return ScoreSheet(title, [*rows, so_far, heading, *finals], destiny.stakes_sentence(board, odds))


def _odds_row(board: Board, card: CardOdds, cell: Callable[[CardOdds, str], str]) -> SheetRow:
    label = f"{symbols.DESTINY} {names.region_name(board, card.region)}, {destiny.percent([card])}"
    return _row(board, label, lambda house: cell(card, house))


def _final_cell(card: CardOdds, house: str) -> str:
    return (
        f"{symbols.CAPITAL} {card.scores[house]} {symbols.CAPITAL}"
        if house in card.winners
        else str(card.scores[house])
    )


def _brackets() -> str:
    return _("In brackets: provinces controlled.")


def projected_sheets(board: Board, view: View) -> list[ScoreSheet]:
    """Once the era has been scored, only Destiny is left to count."""
    if not (coming := era_projection(board, view)):
        return [destiny_sheet(board, view)]
    rows = [
        *_era_rows(board, {house: projected.era for house, projected in coming.items()}),
        _row(board, _("Points so far"), lambda house: view.houses[house].points, ruled=True),
        _row(board, _("Influence × Destiny cards"), lambda house: f"+{coming[house].destiny}"),
        _row(board, _("Final score, as it stands"), lambda house: coming[house].final, strong=True),
    ]
    return [
        ScoreSheet(_("If the era ended now"), rows, names.sentences(_era_note(), _cards_to_come(board, view))),
        destiny_sheet(board, view),
    ]


def _era_rows(board: Board, scores: Mapping[str, EraScore]) -> list[SheetRow]:
    def region_row(region: Region) -> SheetRow:
        label = _("{region}, worth {points}").format(region=region.name, points=region.points)
        return _row(
            board, label, lambda house: _cell(scores[house].regions[region.id], scores[house].influence[region.id])
        )

    points = board.rules.points
    castles = _("Castles, {points} each").format(points=points.castle)
    return [
        *map(region_row, reversed(board.regions)),
        _row(
            board, _("Shrines, {points} each").format(points=points.shrine), lambda house: _gain(scores[house].shrines)
        ),
        *([_row(board, castles, lambda house: _gain(scores[house].castles))] if points.castle else []),
        _row(
            board,
            _("Sieges, {points} per Archer").format(points=points.siege),
            lambda house: _gain(scores[house].sieges),
        ),
        _row(board, _("Points this era"), lambda house: f"+{scores[house].points}", strong=True, ruled=True),
        _row(board, _("Influence gained"), lambda house: _gain(sum(scores[house].influence.values()))),
        _row(board, _("Full harvest"), lambda house: symbols.price_tag(scores[house].food, scores[house].bushido)),
    ]


def _era_note() -> str:
    return _(
        "In brackets: provinces controlled, which give 1 influence each. Most provinces wins a region; "
        "a tie wins half, rounded down."
    )


def destiny_sheet(board: Board, view: View, turned: str | None = None) -> ScoreSheet:
    """In the middle of an era, it counts what that era would add if it ended now. `turned` is a game's `last_card`."""
    note = _("In brackets: influence. It scores once for each Destiny card beside its region.")
    card = None
    if turned and (last := destiny.look_back(board, view, turned)):
        card = CardTurn(
            names.region_name(board, turned),
            last.could_decide,
            _destiny_rows(board, view, turned),
            destiny.stakes_sentence(board, last.odds),
            destiny.turned_sentence(board, last),
        )
    note = names.sentences(note, _cards_to_come(board, view))
    return ScoreSheet(_("Destiny"), _destiny_rows(board, view), note, card)


def _destiny_rows(board: Board, view: View, face_down: str | None = None) -> list[SheetRow]:
    """With a card of one region still `face_down`, as they were before it."""
    coming = era_projection(board, view)
    cards = {region: count - (region == face_down) for region, count in view.destiny.items()}
    odds = card_odds(board, view) if board.solo and destiny.cards_to_come(board, view) else []

    def influence(house: str, region: str) -> int:
        return view.houses[house].influence[region] + (coming[house].era.influence[region] if coming else 0)

    def points(house: str) -> Mapping[str, int]:
        return {region: influence_points(influence(house, region), count) for region, count in cards.items()}

    def region_row(region: Region) -> SheetRow:
        label = f"{region.name} {symbols.DESTINY}{symbols.TIMES}{cards[region.id]}"
        if chance := [card for card in odds if card.region == region.id]:
            label = _("{cards}, next card {chance}").format(cards=label, chance=destiny.percent(chance))
        return _row(board, label, lambda house: _cell(points(house)[region.id], influence(house, region.id)))

    def from_destiny(house: str) -> int:
        return sum(points(house).values())

    def other_points(house: str) -> int:
        return view.houses[house].points - earned(view, house).destiny + (coming[house].era.points if coming else 0)

    total = _("Final score") if view.phase == "over" and not face_down else _("Final score, as it stands")
    return [
        *map(region_row, reversed(board.regions)),
        _row(board, _("Influence × Destiny cards"), lambda house: f"+{from_destiny(house)}", strong=True, ruled=True),
        _row(board, _("Points from the eras"), other_points),
        _row(board, total, lambda house: other_points(house) + from_destiny(house), strong=True, ruled=True),
    ]


def source_rows(board: Board, view: View) -> list[SheetRow]:
    """Each house's points by where they came from, leaving out a source that gave nobody any."""

    def source_row(number: int, name: str) -> SheetRow:
        return _row(board, name.capitalize(), lambda house: earned(view, house)[number] or "")

    total = _row(board, _("Total"), lambda house: view.houses[house].points, strong=True)
    rows = (source_row(number, name) for number, name in enumerate(source_names()))
    return [*(row for row in rows if any(row.cells.values())), total]


def _cards_to_come(board: Board, view: View) -> str | None:
    count = destiny.cards_to_come(board, view)
    to_come = ngettext(
        "{count} more Destiny card will be revealed before the final count.",
        "{count} more Destiny cards will be revealed before the final count.",
        count,
    )
    return to_come.format(count=count) if count else None


def _gain(amount: int) -> str:
    return f"+{amount}" if amount else ""


def _cell(points: int, count: int) -> str:
    return f"{_gain(points)} ({count})".strip() if count else ""
