"""What a choice costs and what it changes, told to the house that would make it."""

from collections.abc import Iterator
from typing import Final

from samurai_tui.game import engine, events, orders
from samurai_tui.game.board import Board
from samurai_tui.game.convert import numbered
from samurai_tui.game.moves import Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.position import PendingFacts
from samurai_tui.game.preview import Preview, preview
from samurai_tui.game.rules import HousePower
from samurai_tui.game.terms import Neutral, Order
from samurai_tui.game.view import ProvinceView, View
from samurai_tui.text import names
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import N_, _, ngettext
from samurai_tui.text.names import goods, house_name, province_name, sentences

# Two lines of an 80-column screen, with room for the wrap.
LONGEST_PREVIEW: Final = 146

_NEUTRALS: Final[dict[Neutral, str]] = {
    "food": N_("Gain 1 Food now."),
    "bushido": N_("Gain 1 Bushido now."),
    "recruit": N_("Recruit 1 Samurai now."),
    "move": N_("Move 1 step now."),
    "strike": N_("Strike 1 army now."),
}
_IDLE_NEUTRALS: Final[dict[Neutral, str]] = {
    "recruit": N_("Nobody to recruit now."),
    "move": N_("No army to move now."),
    "strike": N_("No army to strike now."),
}
_IDLE_ORDERS: Final[dict[Order, str]] = {
    "recruit": N_("Beware: nobody to recruit yet."),
    "move": N_("Beware: no army in reach yet."),
    "attack": N_("Beware: no target to attack yet."),
    "build": N_("Beware: nowhere to build yet."),
}


def preview_sentence(board: Board, view: View, move: Move) -> str:
    """`move` must be legal for the house to act. A view with no decision at hand gets the move's label alone."""
    actor, asked = view.to_act, view.asked
    if actor is None or asked is None:
        return f"{move_label(board, move)}."
    match move:
        case Pick():
            return _pick(board, view, actor, move)
        case Train():
            return _training(board, actor, move)
        case Done():
            return _giving_up(asked)
        case Place():
            return _placing(board, view, actor, move)
        case _:
            return _on_the_map(board, view, actor, asked, move)


def _pick(board: Board, view: View, actor: str, move: Pick) -> str:
    cards, influence = view.destiny[move.region], view.houses[actor].influence[move.region]
    return sentences(
        _(
            "Pick {region}: at the game's end, each influence there scores {after}, not {before}, for every house."
        ).format(region=names.region_name(board, move.region), after=names.points(cards + 1), before=cards),
        ngettext("You have {count} there.", "You have {count} there.", influence).format(count=influence),
    )


def _training(board: Board, actor: str, move: Train) -> str:
    rules, house, cost = board.rules, board.house(actor), board.rules.training.of(move.piece)
    if move.piece == "archer":
        purpose = _(
            "Once recruited, at an enemy castle it has power {power}, cancels the walls and scores {points} an era."
        ).format(power=rules.power.besieging_archer, points=names.points(rules.points.siege))
    elif move.piece == "elite":
        purpose = _("When a Recruit order brings it to the map: {power}.").format(
            power=names.power_summary(house.elite)
        )
    else:
        purpose = _("When recruited: {power}. He wins ties in his region.").format(
            power=names.power_summary(house.general)
        )
    price = _("{move} for {price}.").format(move=move_label(board, move), price=goods(cost.food, cost.bushido))
    return sentences(price, purpose)


def _giving_up(asked: PendingFacts) -> str:
    count = asked.free
    if asked.action == "train":
        return _("Train nobody this turn, and keep your resources.")
    if not count and asked.pay:
        return _("Stop here and keep your {resource}. The free uses are spent.").format(
            resource=names.resource_name(asked.pay)
        )
    match asked.action:
        case "recruit" | "levy":
            loss = ngettext("Stop and give up {count} free recruit.", "Stop and give up {count} free recruits.", count)
        case "strike" | "storm":
            loss = ngettext("Stop and give up {count} free strike.", "Stop and give up {count} free strikes.", count)
        case "build":
            loss = ngettext("Stop and give up {count} free castle.", "Stop and give up {count} free castles.", count)
        case "sail":
            loss = ngettext("Stop and give up {count} free sail.", "Stop and give up {count} free sails.", count)
        case _:
            loss = ngettext("Stop and give up {count} free step.", "Stop and give up {count} free steps.", count)
    return loss.format(count=count)


def _placing(board: Board, view: View, actor: str, move: Place) -> str:
    if view.houses[actor].tokens is None:
        # The view hides the house's tokens, and the move shows that it has this one.
        holder = view.houses[actor].model_copy(update={"tokens": (move.order,)})
        view = view.model_copy(update={"houses": {**view.houses, actor: holder}})
    seen, slot = preview(board, view, move), board.slot(move.slot)
    under = view.slots[move.slot]
    if under is None:
        laying = _("Lay {order} on {slot}, free.")
    elif under.house == actor:
        laying = _("Cover your own {covered} with {order}, free.")
    else:
        laying = _("Cover {house}'s {covered} with {order} for {price}.")
    head = laying.format(
        order=names.order_name(move.order),
        slot=names.slot_name(board, move.slot),
        house=under and house_name(board, under.house),
        covered=under and under.order and names.order_name(under.order),
        price=goods(move.food, move.bushido),
    )
    lost = any(isinstance(event, events.Idled) for event in seen.events)
    neutral = _((_IDLE_NEUTRALS if lost else _NEUTRALS)[slot.neutral])
    timing = (
        _("Resolves {place} so far, and again in round 2.") if view.round == 1 else _("Resolves once, {place} so far.")
    ).format(place=names.ordinal(place_in_line(board, view, move.slot)))
    idle = move.order != "harvest" and not _could_act(board, seen.after, move.order, slot.region)
    warning = _(_IDLE_ORDERS[move.order]) if idle else None
    return _fitting(sentences(head, neutral, timing, warning), sentences(head, neutral, warning or timing))


def place_in_line(board: Board, view: View, slot: str) -> int:
    """Where a token on the slot would come in this round's Resolution, among those now on the board."""
    line = board.resolution_order(view.round)
    return 1 + sum(
        view.slots[board.slots[ahead].id] is not None for ahead in line[: line.index(board.slot_index[slot])]
    )


def _could_act(board: Board, view: View, order: Order, region: int) -> bool:
    """Whether the order would give the house to act any choice, were it resolved now or after the slot's recruit."""
    now = numbered(board, view)
    engine.settle(now)
    positions = [now]
    for move in now.legal:
        if isinstance(move, Recruit):
            positions.append(now.copy())
            engine.act(positions[-1], move)
    for position in positions:
        position.pending.clear()
        orders.begin_order(position, order, region)
    return any(map(engine.settle, positions))


def _on_the_map(
    board: Board, view: View, actor: str, asked: PendingFacts, move: Recruit | Step | Strike | Build
) -> str:
    seen = preview(board, view, move)
    outcome = _outcome(board, actor, view.provinces[move.province], seen.after.provinces[move.province])
    head = sentences(
        f"{move_label(board, move)}: {outcome}.",
        _("Costs {price}.").format(price=names.amount_of(asked.pay, 1)) if asked.pay and not asked.free else None,
    )
    amounts = (
        (seen.points, ngettext("{count} point", "{count} points", abs(seen.points))),
        (seen.influence, _("{count} influence")),
    )
    gains = ", ".join(words.format(count=f"{count:+}") for count, words in amounts if count)
    score = gains and _("{gains} if the era ended now.").format(gains=gains)
    effects = list(_side_effects(board, actor, move.province, seen))
    return _fitting(*(sentences(head, *effects[:kept], score or None) for kept in range(len(effects), -1, -1)))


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


def _side_effects(board: Board, actor: str, target: str, seen: Preview) -> Iterator[str]:
    """The weightiest first, since the last are dropped when the line is full."""
    idle = any(isinstance(event, events.Idled) and event.source in ("elite", "general") for event in seen.events)
    for event in seen.events:
        if isinstance(event, events.PowerUsed) and event.amount:
            power = names.power_summary(HousePower(power=event.power, amount=event.amount))
            yield _("The power has no use there.") if idle else _("Then {power}.").format(power=power)
    elsewhere = [e for e in seen.events if isinstance(e, events.ControlChanged) and e.province != target]
    if lost := [change.province for change in elsewhere if change.former == actor]:
        yield _("You lose {provinces}.").format(provinces=names.province_listing(board, lost))
    if won := [change.province for change in elsewhere if change.ruler == actor]:
        yield _("You take {provinces}.").format(provinces=names.province_listing(board, won))
    for event in seen.events:
        if isinstance(event, events.SiegeChanged):
            siege = _("A siege begins in {province}.") if event.besieged else _("The siege in {province} ends.")
            yield siege.format(province=province_name(board, event.province))
    for change in elsewhere:
        if actor not in (change.ruler, change.former):
            other = _("{house} takes {province}.") if change.ruler else _("{house} loses {province}.")
            yield other.format(
                house=house_name(board, change.ruler or change.former or actor),
                province=province_name(board, change.province),
            )


def _fitting(*wordings: str) -> str:
    """The first that fits, or else the last."""
    return next((wording for wording in wordings if len(wording) <= LONGEST_PREVIEW), wordings[-1])
