"""Events as sentences. Houses are named in the third person, since every reader is told the same."""

from collections.abc import Mapping
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.rules_file import HousePower
from samurai_tui.game.model.terms import Resource
from samurai_tui.text import names
from samurai_tui.text.language import N_, _, ngettext
from samurai_tui.text.names import goods, house_name, one_piece, province_name, region_name, sentences, slot_name

_RECRUITS: Final[dict[events.RecruitMotive | None, str]] = {
    None: N_("{house} recruits {piece} in {province}."),
    "card": N_("The card gives {house} {piece} in {province}."),
    "contest": N_("{house} reinforces {province}, where it is nearest to taking control."),
    "hold": N_("{house} reinforces {province}, where its lead is thinnest."),
}
_STRIKES: Final[dict[events.StrikeMotive | None, str]] = {
    None: N_("{house} strikes {victim}'s {piece} in {province}."),
    "take": N_("{house} strikes {victim}'s {piece} in {province} to take control."),
    "break": N_("{house} strikes {victim}'s {piece} in {province} to break {victim}'s control."),
    "player": N_("{house} strikes {victim}'s {piece} in {province}: rivals go for the player first."),
    "shrine": N_("{house} strikes {victim}'s {piece} in {province}: rivals go for shrines first."),
    "first": N_("{house} strikes {victim}'s {piece} in {province}, its first target on the map."),
}
_TIE_BREAKS: Final[dict[events.TieBreak | None, str]] = {
    None: N_("{houses} wins and becomes Emperor."),
    "provinces": N_("{houses} wins the tie with more provinces, and becomes Emperor."),
    "resources": N_("{houses} wins the tie with more resources, and becomes Emperor."),
    "shared": N_("{houses} share the victory."),
}


def narrate(board: Board, entry: Entry) -> str:
    """An event and what it caused, without saying twice where. Empty if it is not worth a line."""
    event = entry.event
    if entry.eras_scored == board.eras and isinstance(event, events.TurnOrderSet | events.CardAdded):
        return ""  # no era is left for it to matter in
    alone = len(entry.effects) == 1
    return sentences(tell(board, event), *(_effect(board, event, effect, alone) for effect in entry.effects))


def _effect(board: Board, cause: events.Event, effect: events.Event, alone: bool) -> str | None:
    """The province goes unnamed only when the effect is `alone`, so that no other can be meant."""
    if (
        isinstance(effect, events.ControlChanged)
        and isinstance(cause, events.Recruited | events.Moved | events.Struck)
        and effect.province == cause.province
    ):
        if isinstance(cause, events.Struck) and (cause.motive, effect.ruler) in (
            ("take", cause.house),
            ("break", None),
        ):
            return None  # the motive has said it
        if effect.ruler == cause.house:
            return (
                _("{house} takes control.").format(house=house_name(board, cause.house))
                if alone
                else tell(board, effect)
            )
    return tell(board, effect)


def tell(board: Board, event: events.Event) -> str | None:
    """None for an event that is not worth a line."""
    match event:
        case events.PhaseBegan():
            return _phase(event)
        case events.DestinyShown(house, region):
            if house is None:
                return _("A Destiny card is drawn for {region}.").format(region=region_name(board, region))
            return _("{house} reveals a Destiny card for {region}.").format(
                house=names.player_name(board, house), region=region_name(board, region)
            )
        case events.ControlChanged():
            return _control(board, event)
        case events.SiegeChanged(province, castle, besieged):
            siege = (
                _("{house}'s castle in {province} is besieged: its walls no longer protect.")
                if besieged
                else _("The siege of {house}'s castle in {province} ends.")
            )
            return siege.format(house=house_name(board, castle), province=province_name(board, province))
        case events.EraScored(era, houses):
            scores = _by_house(board, {house: score.points for house, score in houses.items()})
            return _("Era {era} ends. Points gained: {scores}.").format(era=era, scores=scores)
        case events.TurnOrderSet(houses):
            order = ", ".join(house_name(board, house) for house in houses)
            return _("Turn order, fewest points first: {houses}.").format(houses=order)
        case events.GameEnded(winners, destiny_points, tie_break):
            return sentences(
                _("Points for influence and Destiny: {scores}.").format(scores=_by_house(board, destiny_points)),
                _(_TIE_BREAKS[tie_break]).format(houses=names.player_listing(board, winners)),
            )
        case _:
            return _action(board, event, names.player_name(board, event.house))


def _action(board: Board, event: events.Event, house: str) -> str | None:
    """What one house did."""
    match event:
        case events.Picked():
            return _("{house} picks a Destiny card in secret.").format(house=house)
        case events.DestinyDrawn():
            return _("{house} draws {cards}.").format(house=house, cards=names.destiny_cards(event.cards))
        case events.CardSkipped():
            return _("{house} draws a card for {region}, finds no slot there and draws again.").format(
                house=house, region=region_name(board, event.region)
            )
        case events.Placed():
            return sentences(_placing(board, event, house), _offer(board, event))
        case events.Revealed():
            reveal = (
                _("{slot}: {house}'s {order} acts again.") if event.again else _("{slot}: {house} reveals {order}.")
            )
            return reveal.format(slot=slot_name(board, event.slot), house=house, order=names.order_name(event.order))
        case events.Gained():
            gain = _("{house} harvests {goods}.") if event.source == "order" else _("The slot gives {house} {goods}.")
            return gain.format(house=house, goods=goods(event.food, event.bushido))
        case events.Trained():
            return _("{house} trains {piece} for {price}.").format(
                house=house, piece=one_piece(event.piece), price=goods(event.food, event.bushido)
            )
        case events.Recruited(piece="archer" | "general") if event.house in board.rivals:
            arrival = (
                _("{house} sends an Archer against the castle in {province}.")
                if event.piece == "archer"
                else _("{house} fields its General in {province}, and wins ties in that region.")
            )
            return arrival.format(house=house, province=province_name(board, event.province))
        case events.Recruited():
            recruit = _(_RECRUITS[event.motive]).format(
                house=house, piece=one_piece(event.piece), province=province_name(board, event.province)
            )
            return sentences(recruit, _payment(board, event.house, event.paid))
        case events.Moved():
            return sentences(_step(board, event, house), _payment(board, event.house, event.paid))
        case events.Struck():
            strike = _(_STRIKES[event.motive]).format(
                house=house,
                victim=house_name(board, event.victim),
                piece=names.piece_name(event.piece),
                province=province_name(board, event.province),
            )
            return sentences(strike, _payment(board, event.house, event.paid))
        case events.Built():
            built = _("{house} builds a castle in {province}.")
            if event.food or event.bushido:
                built = _("{house} builds a castle in {province} for {price}.")
            province, price = province_name(board, event.province), goods(event.food, event.bushido)
            return built.format(house=house, province=province, price=price)
        case events.PowerUsed() if event.amount:
            return _("{house}'s {piece} uses its power in {region}: {power}.").format(
                house=house,
                piece=names.piece_name(event.piece),
                region=region_name(board, event.region),
                power=names.power_summary(HousePower(power=event.power, amount=event.amount)),
            )
        case events.Passed() if not event.used and event.source != "turn":
            return _passing(event).format(house=house)
        case events.Idled():
            idle = _idling(board, event)
            return idle and idle.format(house=house, region=region_name(board, event.region))
        case events.Withdrew() if "garrisons" in board.handicaps:
            back = ngettext("{house} takes {count} army back.", "{house} takes {count} armies back.", event.armies)
            return back.format(house=house, count=event.armies)
        case events.Withdrew():
            return ngettext(
                "{house} keeps one army in each province and takes {count} back.",
                "{house} keeps one army in each province and takes {count} back.",
                event.armies,
            ).format(house=house, count=event.armies)
        case events.CardAdded():
            return _("{house} adds a location card for {region} to its deck.").format(
                house=house, region=region_name(board, event.region)
            )
    return None


def _phase(event: events.PhaseBegan) -> str | None:
    if event.phase == "over":
        return None
    if event.phase == "destiny":
        phase = _("Era {era}: Destiny.")
    elif event.phase == "planning":
        phase = _("Era {era}, round {round}: Planning.")
    elif event.round == 1:
        phase = _("Era {era}, round {round}: Resolution, from south to north.")
    else:
        phase = _("Era {era}, round {round}: Resolution, from north to south.")
    return phase.format(era=event.era, round=event.round)


def _placing(board: Board, event: events.Placed, house: str) -> str:
    if event.covered is None:
        placing = _("{house} lays a token on {slot}.")
    elif event.covered == event.house:
        placing = _("{house} covers its own token on {slot}.")
    elif event.food or event.bushido:
        placing = _("{house} pays {price} to cover {enemy}'s token on {slot}.")
    else:
        placing = _("{house} covers {enemy}'s token on {slot}.")
    return placing.format(
        house=house,
        slot=slot_name(board, event.slot),
        enemy=house_name(board, event.covered or event.house),
        price=goods(event.food, event.bushido),
    )


def _offer(board: Board, event: events.Placed) -> str | None:
    """Says why a recruit, step or strike follows a placing. A resource has its own event, and a rival its card."""
    if event.card:
        return None
    return {
        "recruit": _("The slot offers a recruit."),
        "move": _("The slot offers a step."),
        "strike": _("The slot offers a strike."),
    }.get(board.slot(event.slot).neutral)


def _step(board: Board, event: events.Moved, house: str) -> str:
    step = (
        _("{house} sails {piece} from {origin} to {province}.")
        if event.sailed
        else _("{house} moves {piece} from {origin} to {province}.")
    )
    return step.format(
        house=house,
        piece=one_piece(event.piece),
        origin=province_name(board, event.origin),
        province=province_name(board, event.province),
    )


def _payment(board: Board, house: str, paid: Resource | None) -> str | None:
    return paid and _("{house} pays {price}.").format(house=house_name(board, house), price=names.amount_of(paid, 1))


def _passing(event: events.Passed) -> str:
    if event.source == "neutral":
        return _("{house} passes up the neutral action.")
    return _("{house} passes up the order.") if event.source == "order" else _("{house} passes up the power.")


def _idling(board: Board, event: events.Idled) -> str | None:
    house, orders = board.house(event.house), board.rules.orders
    if event.source in ("elite", "general") and not (house.elite if event.source == "elite" else house.general).amount:
        return None
    uses = {"recruit": orders.recruit, "move": orders.move, "strike": orders.attack}.get(event.action)
    if event.source == "order" and uses and not uses.free and event.house not in board.rivals:
        # With no free use, the house may only have lacked the price.
        return _("{house} has nothing that it can do or pay for in {region}.")
    match event.action:
        case "recruit" | "levy":
            return _("{house} cannot recruit: its Barracks are empty.")
        case "strike" | "storm":
            return _("{house} has no enemy that it can strike in {region}.")
        case "build" if event.cannot_pay:
            return _("{house} cannot pay for a castle in {region}.")
        case "build":
            return _("{house} cannot build in {region}: it has no province to build in, or no castle left.")
        case _:
            return _("{house} has no army that it can move in {region}.")


def _control(board: Board, event: events.ControlChanged) -> str:
    if event.ruler is None:
        change = _("{former} loses control of {province}.")
    elif event.former is None:
        change = _("{ruler} takes control of {province}.")
    else:
        change = _("{ruler} takes control of {province} from {former}.")
    return change.format(
        ruler=event.ruler and house_name(board, event.ruler),
        former=event.former and house_name(board, event.former),
        province=province_name(board, event.province),
    )


def _by_house(board: Board, scores: Mapping[str, int]) -> str:
    ranked = sorted(scores, key=lambda house: -scores[house])
    return ", ".join(f"{house_name(board, house)} {scores[house]}" for house in ranked)
