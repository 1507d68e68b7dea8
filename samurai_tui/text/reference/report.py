"""The whole position, the score and the result, as lines of plain text."""

from collections.abc import Iterator
from itertools import pairwise

from samurai_tui.game.model.board import Board, Region
from samurai_tui.game.queries.preview import ProjectedScore
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.names import house_name, listing, sentences
from samurai_tui.text.reference.inspection import dojo_line, holdings, token_phrase
from samurai_tui.text.reference.provinces import province_line
from samurai_tui.text.story.ledger import Sources, by_source, destiny_worth, earned, era_projection, source_names

_INDENT = "  "


def board_lines(board: Board, view: View) -> list[str]:
    """The regions from south to north, then the houses in turn order. What is asked is left to `prompt`."""
    order = ", ".join(house_name(board, house) for house in view.turn_order)
    lines = [sentences(phase_line(view), _("Turn order: {houses}.").format(houses=order))]
    for region in board.regions:
        lines += ["", *_region_lines(board, view, region)]
    lines.append("")
    for house in view.turn_order:
        lines += _house_lines(board, view, house)
    return lines


def _region_lines(board: Board, view: View, region: Region) -> Iterator[str]:
    yield _("{region}: {points} for the most provinces, {cards}.").format(
        region=region.name, points=names.points(region.points), cards=names.destiny_cards(view.destiny[region.id])
    )
    for province in region.provinces:
        yield _INDENT + province_line(board, view, board.provinces[province].id)
    if view.phase == "over":
        return
    for slot in (board.slots[number] for number in region.slots):
        token = view.slots[slot.id]
        line = _("Slot {slot} ({neutral}): {token}.") if token else _("Slot {slot} ({neutral}): empty.")
        yield _INDENT + line.format(
            slot=slot.id, neutral=names.neutral_summary(slot.neutral), token=token and token_phrase(board, token)
        )


def _house_lines(board: Board, view: View, house: str) -> Iterator[str]:
    held = view.houses[house]
    totals = [
        names.points(held.points),
        names.provinces(held.provinces),
        names.amount_of("food", held.food),
        names.amount_of("bushido", held.bushido),
    ]
    yield f"{house_name(board, house)}: {', '.join(totals)}."
    details = [dojo_line(board, held)]
    if influence := _by_region(board, dict(held.influence)):
        details.append(_("Influence: {regions}.").format(regions=influence))
    if view.phase != "over":
        details += holdings(board, held)
        if not view.open_to_cover(house):
            details.append(_("It has been covered this era, and cannot be again."))
    yield from (_INDENT + detail for detail in details)


def _by_region(board: Board, amounts: dict[str, int]) -> str:
    return ", ".join(f"{names.region_name(board, region)} {amount}" for region, amount in amounts.items() if amount)


def score_lines(board: Board, view: View) -> list[str]:
    """If the era ended now, by source, with the final score that would follow. Once it is scored, the score."""
    coming = era_projection(board, view)
    if coming is None:
        lines = [_("Final score:") if view.phase == "over" else _("The score after era {era}:").format(era=view.era)]
        return lines + [_total(board, view, each.house) for each in view.ranking]
    lines = [_("If era {era} of {eras} ended now:").format(era=view.era, eras=board.eras)]
    for house in sorted(coming, key=lambda house: -coming[house].final):
        lines += _projection_lines(board, view, house, coming[house])
    return [*lines, _("Later eras are not counted. Destiny is influence times the cards shown so far.")]


def _projection_lines(board: Board, view: View, house: str, coming: ProjectedScore) -> Iterator[str]:
    era = coming.era
    yield _("{house} would finish on {final}: {held} so far, {era} this era and {destiny} from Destiny.").format(
        house=house_name(board, house),
        final=coming.final,
        held=view.houses[house].points,
        era=era.points,
        destiny=coming.destiny,
    )
    sources = (_by_region(board, era.regions), by_source(Sources(shrines=era.shrines, sieges=era.sieges)))
    if era.points:
        yield _INDENT + _("Points this era: {sources}.").format(sources=", ".join(filter(None, sources)))
    if influence := _by_region(board, era.influence):
        yield _INDENT + _("Influence gained: {regions}.").format(regions=influence)
    if era.food or era.bushido:
        yield _INDENT + _("Full harvest: {goods}.").format(goods=names.goods(era.food, era.bushido))


def _total(board: Board, view: View, house: str) -> str:
    total = f"{house_name(board, house)}: {names.points(view.houses[house].points)}"
    sources = by_source(earned(view, house))
    return f"{total} ({sources})." if sources else f"{total}."


def verdict(board: Board, view: View, house: str | None) -> list[str]:
    """Why a house won or lost: the result, then the sources that made the gap. For None, why the winner won."""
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
    lines += [_gains(board, view, winner, loser), _gains(board, view, loser, winner)]
    lines.append(_destiny_gap(board, view, winner, loser))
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
    """Destiny is the least plain of the sources, so the region that mattered most is worked out in full."""
    if destiny_worth(view, winner) <= destiny_worth(view, loser):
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
