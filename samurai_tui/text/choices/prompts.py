"""What the game asks of the house to act."""

from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.position import PendingFacts
from samurai_tui.game.model.rules_file import NO_GOODS
from samurai_tui.game.model.terms import Action
from samurai_tui.game.queries.view import HouseView, View
from samurai_tui.text import names
from samurai_tui.text.language import N_, _, ngettext

_ASKS: Final[dict[Action, str]] = {
    "recruit": N_("{house}: recruit in {region}."),
    "levy": N_("{house}: recruit a Samurai in {region}."),
    "move": N_("{house}: move an army in {region}."),
    "sail": N_("{house}: sail an army from {province}."),
    "strike": N_("{house}: strike an enemy in {region}."),
    "storm": N_("{house}: strike in {region}, ignoring walls."),
    "build": N_("{house}: build a castle in {region}."),
}


def prompt(board: Board, view: View) -> str:
    """Whose turn it is, what is asked and at what price. Between decisions, what is going on."""
    if view.phase == "over":
        won = ngettext(
            "The game is over: {houses} is Emperor.", "The game is over: {houses} share the victory.", len(view.winners)
        )
        return won.format(houses=names.house_listing(board, view.winners))
    if view.to_act is None:
        return phase_line(view)
    asked, house = view.asked, names.house_name(board, view.to_act)
    if asked is None or not (asked.free or asked.extra):
        return _between_decisions(board, view, house)
    match asked.action:
        case "destiny":
            return _("{house}: pick a Destiny card in secret.").format(house=house)
        case "place":
            return _placing(view, view.to_act, house)
        case "train":
            return _("{house}: you may train one Samurai in the Dojo.").format(house=house)
    ask = _(_ASKS[asked.action]).format(
        house=house,
        region=asked.region and names.region_name(board, asked.region),
        province=asked.province and names.province_name(board, asked.province),
    )
    if asked.action == "build" and (price := board.castle_price(asked.source)) != NO_GOODS:
        return names.sentences(ask, _("It costs {price}.").format(price=names.goods(price.food, price.bushido)))
    return names.sentences(ask, uses_left(asked, view.houses[view.to_act]))


def phase_line(view: View) -> str:
    """As in "Era 2, round 1: Planning."."""
    if view.phase == "over":
        return _("The game is over.")
    return _("Era {era}, round {round}: {phase}.").format(
        era=view.era, round=view.round, phase=names.phase_name(view.phase)
    )


def _between_decisions(board: Board, view: View, house: str) -> str:
    token = view.slots[view.slot] if view.slot else None
    if view.phase == "destiny":
        return _("{house} has picked a Destiny card.").format(house=house)
    if not (view.slot and token):
        return _("It is {house}'s turn.").format(house=house)
    slot = names.slot_name(board, view.slot)
    if view.phase == "resolution" and token.order:
        return _("{house} resolves {order} on {slot}.").format(
            house=house, order=names.order_name(token.order), slot=slot
        )
    return _("{house} has laid a token on {slot}.").format(house=house, slot=slot)


def _placing(view: View, actor: str, house: str) -> str:
    left, price = view.houses[actor].to_lay, view.houses[actor].cover_price
    if any(token and token.house != actor for token in map(view.slots.get, view.coverable_slots(actor))):
        ask = ngettext(
            "{house}: lay a token ({count} left). Covering an enemy costs {price}.",
            "{house}: lay a token ({count} left). Covering an enemy costs {price}.",
            left,
        )
    else:
        ask = ngettext(
            "{house}: lay an order token on a slot ({count} left this round).",
            "{house}: lay an order token on a slot ({count} left this round).",
            left,
        )
    return ask.format(house=house, count=left, price=names.resources(price))


def uses_left(asked: PendingFacts, house: HouseView) -> str:
    """How many uses are free, and what more would cost."""
    free = ngettext("{count} free", "{count} free", asked.free).format(count=asked.free)
    if asked.source == "neutral":
        return _("Neutral action, free.")
    if asked.source == "elite":
        return _("Elite's power: {free}.").format(free=free)
    if asked.source == "general":
        return _("General's power: {free}.").format(free=free)
    if not (asked.extra and asked.pay):
        return f"{free}."
    extra = house.extras_affordable(asked)
    if not extra:
        return _("{free}; no {resource} to buy more.").format(free=free, resource=names.resource_name(asked.pay))
    if asked.free:
        uses = ngettext("{free}, then {count} for {price}.", "{free}, then {count} at {price} each.", extra)
    else:
        uses = ngettext("{count} more for {price}.", "{count} more at {price} each.", extra)
    return uses.format(free=free, count=extra, price=names.amount_of(asked.pay, 1))
