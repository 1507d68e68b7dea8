"""The whole position and the score, as lines of plain text."""

from collections.abc import Iterator

from samurai_tui.game.model.board import Board, Region
from samurai_tui.game.queries.preview import ProjectedScore
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.names import house_name, sentences
from samurai_tui.text.reference.inspection import dojo_line, holdings, token_phrase
from samurai_tui.text.reference.provinces import province_line
from samurai_tui.text.reference.ranks import rank_lines
from samurai_tui.text.story.ledger import Sources, by_source, earned, era_projection

_INDENT = "  "


def board_lines(board: Board, view: View) -> list[str]:
    """The regions from south to north, then the houses in turn order. What is asked is left to `prompt`."""
    order = ", ".join(house_name(board, house) for house in view.turn_order)
    lines = [sentences(phase_line(view), _("Turn order: {houses}.").format(houses=order))]
    lines += rank_lines(board.rules, len(board.handicaps))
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
    sources = (
        _by_region(board, era.regions),
        by_source(Sources(shrines=era.shrines, castles=era.castles, sieges=era.sieges)),
    )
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
