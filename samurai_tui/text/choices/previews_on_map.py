"""What a change on the map would do to control, to sieges and to the projected final score."""

from collections.abc import Iterator, Mapping, Sequence

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Build, Move, Recruit, Step, Strike
from samurai_tui.game.model.rules_file import HousePower
from samurai_tui.game.queries.preview import Preview, preview
from samurai_tui.game.queries.view import ProvinceView, View
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.text.names import house_name, province_name, sentences
from samurai_tui.text.story.summaries import control_changes


def map_preview(board: Board, view: View, label: str, moves: Sequence[Move]) -> list[str]:
    """`label` names the moves, which all lead to the last one's province."""
    actor, last = view.to_act, moves[-1]
    assert actor and isinstance(last, Recruit | Step | Strike | Build)
    target = last.province
    seen = preview(board, view, *moves)
    before, after = view.houses[actor], seen.after.houses[actor]
    price = before.food - after.food, before.bushido - after.bushido
    head = sentences(
        f"{label}: {_outcome(board, actor, view.provinces[target], seen.after.provinces[target])}.",
        _("Costs {price}.").format(price=names.goods(*price)) if any(price) else None,
    )
    score, effects = projection(board, actor, seen.final), list(_side_effects(board, view, actor, target, seen))
    influence = _("Influence {change:+}.").format(change=seen.influence) if seen.influence else None
    return list(filter(None, [head, *effects[:1], score, *effects[1:], influence]))


def projection(board: Board, actor: str, changes: Mapping[str, int]) -> str | None:
    """The change in final points for the house to act, and for the other house that it touches most."""
    other = max((house for house in changes if house != actor), key=lambda house: abs(changes[house]))
    whose = {actor: _("you"), other: house_name(board, other)}
    parts = ", ".join(f"{name} {changes[house]:+}" for house, name in whose.items() if changes[house])
    return _("Final score: {changes}.").format(changes=parts) if parts else None


def _outcome(board: Board, actor: str, before: ProvinceView, after: ProvinceView) -> str:
    """Who would control the province, and by what powers."""
    mine = after.power.get(actor, 0)
    theirs = max((power for house, power in after.power.items() if house != actor), default=0)
    kept = after.ruler == before.ruler
    if after.ruler == actor:
        if not theirs:
            outcome = _("you keep control") if kept else _("you take control")
        elif mine == theirs:
            outcome = _("your General wins the tie at {mine}")
        else:
            outcome = _("you keep control, {mine} to {theirs}") if kept else _("you take control, {mine} to {theirs}")
    elif after.ruler:
        if mine == theirs:
            outcome = _("{ruler}'s General wins the tie at {mine}")
        elif kept:
            outcome = _("{ruler} keeps control, {theirs} to your {mine}")
        else:
            outcome = _("{ruler} takes control, {theirs} to your {mine}")
    elif not (mine or theirs):
        outcome = _("nobody controls it")
    elif mine < theirs:
        outcome = _("others tie at {theirs} to your {mine}")
    elif before.ruler and before.ruler != actor:
        outcome = _("you tie at {mine}, so {former} loses control")
    else:
        outcome = _("you tie at {mine}, so nobody controls it")
    return outcome.format(
        mine=mine,
        theirs=theirs,
        ruler=after.ruler and house_name(board, after.ruler),
        former=before.ruler and house_name(board, before.ruler),
    )


def _side_effects(board: Board, view: View, actor: str, target: str, seen: Preview) -> Iterator[str]:
    """The weightiest first."""
    idle = any(isinstance(event, events.Idled) and event.source in ("elite", "general") for event in seen.events)
    for event in seen.events:
        if isinstance(event, events.PowerUsed) and event.amount:
            power = names.power_summary(HousePower(power=event.power, amount=event.amount))
            yield _("The power has no use there.") if idle else _("Then {power}.").format(power=power)
    elsewhere = [change for change in control_changes(seen.events) if change.province != target]
    if lost := [change.province for change in elsewhere if change.former == actor]:
        yield _("You would lose {provinces}.").format(provinces=names.province_listing(board, lost))
    if won := [change.province for change in elsewhere if change.ruler == actor]:
        yield _("You would take {provinces}.").format(provinces=names.province_listing(board, won))
    for province, now in seen.after.provinces.items():
        if now.besieged != view.provinces[province].besieged:
            siege = _("A siege would begin in {province}.") if now.besieged else _("The siege in {province} would end.")
            yield siege.format(province=province_name(board, province))
    for change in elsewhere:
        if actor not in (change.ruler, change.former):
            other = _("{house} would take {province}.") if change.ruler else _("{house} would lose {province}.")
            yield other.format(
                house=house_name(board, change.ruler or change.former or actor),
                province=province_name(board, change.province),
            )
