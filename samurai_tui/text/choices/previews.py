"""What a choice costs and what it changes, told to the house that would make it."""

from collections.abc import Sequence
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.model.moves import Build, Done, Move, Pick, Place, Recruit, Train
from samurai_tui.game.model.position import PendingFacts
from samurai_tui.game.model.rules_file import NO_GOODS
from samurai_tui.game.model.terms import Neutral, Order
from samurai_tui.game.queries.marches import armies_of, path_of
from samurai_tui.game.queries.preview import preview, projected_scores
from samurai_tui.game.queries.view import HouseView, View
from samurai_tui.game.rules import engine, orders
from samurai_tui.text import names
from samurai_tui.text.choices.labels import armies_label, move_label
from samurai_tui.text.choices.previews_on_map import map_preview, projection
from samurai_tui.text.language import N_, _, ngettext
from samurai_tui.text.names import goods, house_name, province_name

_NEUTRALS: Final[dict[Neutral, str]] = {
    "food": N_("Gain 1 Food now."),
    "bushido": N_("Gain 1 Bushido now."),
    "recruit": N_("Recruit 1 Samurai now."),
    "move": N_("Move 1 step now."),
    "strike": N_("Strike 1 army now."),
    "none": N_("The slot gives nothing."),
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


def preview_sentences(board: Board, view: View, move: Move, *more_steps: Move) -> list[str]:
    """The move, or the march, with its price; then what it changes, the weightiest first.

    `move` must be legal for the house to act. A view with no decision at hand gets the move's label alone.
    """
    actor, asked = view.to_act, view.asked
    if actor is None or asked is None:
        return [f"{move_label(board, move)}."]
    match move:
        case Pick():
            return _pick(board, view, actor, move)
        case Train():
            return _training(board, actor, move)
        case Done():
            return [_giving_up(board, asked)]
        case Place():
            return _placing(board, view, actor, move)
        case _:
            moves = move, *more_steps
            changes = map_preview(
                board, view, _march_label(board, moves) if more_steps else move_label(board, move), moves
            )
            return [*changes, worth] if isinstance(move, Build) and (worth := names.castle_points(board)) else changes


def _march_label(board: Board, steps: Sequence[Move]) -> str:
    _origin, *between, end = path_of(steps)
    label = _("Move {armies} to {province} by {path}, {steps} steps")
    return (label if between else _("Move {armies} to {province} in {steps} steps")).format(
        armies=armies_label(armies_of(steps)),
        province=province_name(board, end),
        path=names.province_listing(board, between),
        steps=len(steps),
    )


def _pick(board: Board, view: View, actor: str, move: Pick) -> list[str]:
    cards, influence = view.destiny[move.region], view.houses[actor].influence[move.region]
    laid = view.model_copy(update={"destiny": {**view.destiny, move.region: cards + 1}})
    before, after = projected_scores(board, view), projected_scores(board, laid)
    head = _("Pick {region}: each influence there will score {after}, not {before}, for every house.").format(
        region=names.region_name(board, move.region), after=names.points(cards + 1), before=cards
    )
    held = ngettext("You have {count} there.", "You have {count} there.", influence).format(count=influence)
    score = projection(board, actor, {house: after[house].final - before[house].final for house in before})
    return list(filter(None, [head, held, score]))


def _training(board: Board, actor: str, move: Train) -> list[str]:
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
    return [price, purpose]


def _giving_up(board: Board, asked: PendingFacts) -> str:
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
        case "build" if board.castle_price(asked.source) != NO_GOODS:
            return _("Build no castle, and keep your resources.")
        case "build":
            loss = ngettext("Stop and give up {count} free castle.", "Stop and give up {count} free castles.", count)
        case "sail":
            loss = ngettext("Stop and give up {count} free sail.", "Stop and give up {count} free sails.", count)
        case _:
            loss = ngettext("Stop and give up {count} free step.", "Stop and give up {count} free steps.", count)
    return loss.format(count=count)


def _placing(board: Board, view: View, actor: str, move: Place) -> list[str]:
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
    ).format(place=names.token_ordinal(place_in_line(board, view, move.slot)))
    idle = move.order != "harvest" and not _could_act(board, seen.after, move.order, slot.region)
    warning = _idle_warning(board, seen.after.houses[actor], move.order) if idle else None
    return list(filter(None, [head, warning, neutral, timing]))


def _idle_warning(board: Board, house: HouseView, order: Order) -> str:
    if order == "build" and not house.castles_left:
        return _("Beware: no castles left.")
    price = board.rules.orders.build
    if order == "build" and (house.food < price.food or house.bushido < price.bushido):
        return _("Beware: a castle costs {price}.").format(price=goods(price.food, price.bushido))
    return _(_IDLE_ORDERS[order])


def place_in_line(board: Board, view: View, slot: str) -> int:
    """Where a token on the slot would come in this round's Resolution, among those now on the board."""
    line = board.resolution_order(view.round)
    return 1 + sum(
        view.slots[board.slots[ahead].id] is not None for ahead in line[: line.index(board.slot_index[slot])]
    )


def _could_act(board: Board, view: View, order: Order, region: int) -> bool:
    """Whether the order would give the house to act any choice, were it resolved now or after the slot's recruit."""
    now = state_from_position(board, view)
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
