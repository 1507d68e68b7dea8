"""The end of a game as plain data, which the screens, plain text and the browser's page all show."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import sub
from typing import Literal, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import house_name, listing
from samurai_tui.text.story import destiny
from samurai_tui.text.story.ledger import Sources, destiny_worth, earned, era_projection, source_names
from samurai_tui.text.story.score_sheets import SheetRow, source_rows

NextGameKind = Literal["next_battle", "try_again", "next_rank", "rematch", "same_deal"]


class OfferedGame(NamedTuple):
    kind: NextGameKind
    label: str


@dataclass(frozen=True)
class Ending:
    headline: str
    emperor: str  # whose banner is raised
    ranking: tuple[str, ...]  # the houses, best first
    paragraphs: tuple[str, ...]  # the result, and what decided it
    points: tuple[SheetRow, ...]  # by source
    share: str = ""  # a line to paste to friends
    next_games: tuple[OfferedGame, ...] = ()  # the likeliest first


class Projection(NamedTuple):
    """The final scores that one turn's position pointed to. At the end they are in the order of the ranking."""

    era: int
    scores: dict[str, int]


def ending(board: Board, view: View, house: str | None, turned: str | None, assisted: bool) -> Ending:
    """For a game's last view. It says why `house` won or lost; for None, why the winner won."""
    headline = ngettext("{houses} is Emperor of Japan", "{houses} share the throne of Japan", len(view.winners))
    paragraphs = [names.sentences(*verdict(board, view, house, turned))]
    if assisted:
        paragraphs.append(_("The game was assisted: by a hint, a take-back or a deal seen before."))
    return Ending(
        headline.format(houses=names.listing(names.player_name(board, winner) for winner in view.winners)),
        view.winners[0],
        tuple(each.house for each in view.ranking),
        tuple(paragraphs),
        tuple(source_rows(board, view)),
    )


def verdict(board: Board, view: View, house: str | None, turned: str | None = None) -> list[str]:
    """Why a house won or lost: the result, and what decided it. For None, why the winner won.

    `turned` is a solo game's `last_card`.
    """
    if view.phase != "over":
        return [_("The game is not over yet.")]
    ranking = [each.house for each in view.ranking]
    house = house if house is not None and house in view.houses else ranking[0]
    other = ranking[1] if house == ranking[0] else ranking[0]
    if len(view.winners) > 1 and house in view.winners:
        shared = _("{houses} share the victory, level on {points}, on provinces and on resources.")
        houses, points = names.house_listing(board, view.winners), names.points(view.houses[house].points)
        return [shared.format(houses=houses, points=points), *_tie_breaks(board, view)]
    winner, loser = (house, other) if house in view.winners else (other, house)
    lines: list[str | None] = [_result(board, view, house, other), *_tie_breaks(board, view)]
    last = destiny.look_back(board, view, turned)
    if last and last.decided:
        lines += [destiny.decided_sentence(board, last), *destiny.missed_sentences(board, last)]
    if not (last and last.decided and any(house in card.winners for card in last.odds)):
        lines += [_gains(board, view, winner, loser), _gains(board, view, loser, winner)]
    if not (last and last.decided):
        lines += [_destiny_gap(board, view, winner, loser), *(destiny.missed_sentences(board, last) if last else ())]
    return list(filter(None, lines))


def _result(board: Board, view: View, house: str, other: str) -> str:
    mine, theirs = view.houses[house].points, view.houses[other].points
    if house in view.winners:
        result = (
            _("{house} wins with {points}, {gap} ahead of {other}.")
            if mine != theirs
            else _("{house} wins with {points}, level with {other}.")
        )
    elif mine != theirs:
        result = _("{house} comes {place} with {points}, {gap} behind {other}.")
    else:
        result = _("{house} comes {place} with {points}, level with {other}.")
    return result.format(
        house=house_name(board, house),
        other=house_name(board, other),
        points=names.points(mine),
        gap=abs(mine - theirs),
        place=names.ordinal(next(each.place for each in view.ranking if each.house == house)),
    )


def _tie_breaks(board: Board, view: View) -> Iterator[str]:
    """What placed each house that is level on points with the next. A shared victory has a sentence of its own."""
    for first, second in pairwise(view.ranking):
        if first.tie_break == "provinces":
            line = _("{house} is placed above {other}, on the same points, by provinces: {most} to {fewer}.")
            most, fewer = first.standing.provinces, second.standing.provinces
        elif first.tie_break == "resources":
            line = _(
                "{house} is placed above {other}, on the same points and provinces, by resources: {most} to {fewer}."
            )
            most, fewer = first.standing.resources, second.standing.resources
        elif first.tie_break == "shared" and first.place > 1:
            line, most, fewer = _("{house} and {other} share a place, level on points, provinces and resources."), 0, 0
        else:
            continue
        yield line.format(
            house=house_name(board, first.house), other=house_name(board, second.house), most=most, fewer=fewer
        )


def _gains(board: Board, view: View, house: str, other: str) -> str | None:
    """The sources where one house outscored another, the widest gap first."""
    pairs = zip(source_names(), earned(view, house), earned(view, other), strict=True)
    gaps = [
        _("{source} ({most} to {fewer})").format(source=source, most=mine, fewer=theirs)
        for source, mine, theirs in sorted(pairs, key=lambda pair: pair[2] - pair[1])
        if mine > theirs
    ]
    if not gaps:
        return None
    return _("{house} scored more from {sources}.").format(house=house_name(board, house), sources=listing(gaps))


def _destiny_gap(board: Board, view: View, winner: str, loser: str) -> str | None:
    """Destiny is the least plain of the sources, so where it made the widest gap, its chief region is worked out."""
    by_sources = Sources(*map(sub, earned(view, winner), earned(view, loser)))
    if by_sources.destiny < max(1, *by_sources):
        return None
    more, less = view.houses[winner].influence, view.houses[loser].influence
    gaps = {
        region: points - view.destiny_points(loser)[region] for region, points in view.destiny_points(winner).items()
    }
    region = max(gaps, key=gaps.__getitem__)
    return _("In {region}, {house} had influence {most} to {fewer}, times {cards}: a gap of {points}.").format(
        region=names.region_name(board, region),
        house=house_name(board, winner),
        most=more[region],
        fewer=less[region],
        cards=names.destiny_cards(view.destiny[region]),
        points=names.points(gaps[region]),
    )


def projections(board: Board, views: Iterable[View]) -> list[Projection]:
    return [Projection(view.era, _projected(board, view)) for view in views]


def _projected(board: Board, view: View) -> dict[str, int]:
    if view.phase == "over":
        return {each.house: each.standing.points for each in view.ranking}
    if coming := era_projection(board, view):
        return {house: projected.final for house, projected in coming.items()}
    return {id_: house.points + destiny_worth(view, id_) for id_, house in view.houses.items()}


def in_words(line: str) -> str:
    """A line about a scenario with its stars and ticks spelt out, for a screen reader."""

    def count_stars(marks: re.Match[str]) -> str:
        return ". " + _("Stars: {stars} of {most}.").format(stars=marks[1].count(symbols.CAPITAL), most=len(marks[1]))

    line = re.sub(rf" +({symbols.CAPITAL}+{symbols.EMPTY}*)$", count_stars, line)
    return line.replace(symbols.TICK, _("(met)")).replace(symbols.FALLEN, _("(not met)"))
