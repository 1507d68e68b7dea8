"""The forecast in words. They name no best move, and no chance of winning."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.forecast import LIKELY, NOBODY, Deed, Forecast, ForecastStep, Outlook, Shift
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext

_MOST_SENTENCES: Final = 3
# A sentence names so many of a move's effects, and so many places in doubt.
_MOST_SHIFTS: Final = 3
_MOST_DOUBTS: Final = 4


def percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def forecast_sentences(board: Board, view: View, forecast: Forecast) -> list[str]:
    """At most three. For the forecast of a move, the first says what that move changes."""
    if not forecast.steps and not forecast.moves:
        return [_("No token is waiting to act, so the map stays as it is.")]
    changes, doubts = _changes(board, forecast.provinces), _doubts(board, forecast.provinces)
    leads = _leads(board, forecast.leads)
    if forecast.moves:
        plan = _("It counts on {deeds}.").format(deeds=deeds_phrase(board, forecast.deeds)) if forecast.deeds else ""
        told = [*_effects(board, view, forecast), plan, changes, doubts, leads]
    else:
        told = [changes, doubts, leads]
    return [sentence for sentence in told if sentence][:_MOST_SENTENCES]


def step_sentence(board: Board, view: View, step: ForecastStep) -> str:
    """What one token is likely to do."""
    house, slot = names.house_name(board, step.house), names.slot_name(board, step.slot)
    if step.order:
        token = _("{house}'s {order} on {slot}").format(house=house, order=names.order_name(step.order), slot=slot)
    else:
        token = _("{house}'s hidden token on {slot}").format(house=house, slot=slot)
    if not step.deeds:
        return _("{token}: no piece is likely to come, go or fall.").format(token=token)
    is_likely = step.order and all(deed.chance >= LIKELY for deed in step.deeds)
    told = _("{token} is likely to bring {deeds}.") if is_likely else _("{token} may bring {deeds}.")
    return told.format(token=token, deeds=deeds_phrase(board, step.deeds))


def outlook_sentence(board: Board, place: str, outlook: Outlook) -> str:
    """All the chances of one province or region, whose name is `place`."""
    chances = ", ".join(f"{_holder(board, house)} {percent(chance)}" for house, chance in outlook.chances.items())
    return _("{place} after this round: {chances}.").format(place=place, chances=chances)


def odds_sentence(odds: Mapping[Order, float]) -> str:
    chances = ", ".join(f"{names.order_name(order)} {percent(chance)}" for order, chance in odds.items())
    return _("Its odds: {chances}.").format(chances=chances)


def deeds_phrase(board: Board, deeds: Iterable[Deed]) -> str:
    """As in "2 Samurai recruited in Kyoto and 1 Archer from Ise to Owari"."""
    return names.listing(_deed(board, deed) for deed in deeds)


def _deed(board: Board, deed: Deed) -> str:
    province = names.province_name(board, deed.province)
    if deed.piece is None:
        return _("a castle in {province}").format(province=province)
    pieces = {
        "samurai": names.samurai(deed.count),
        "archer": names.archers(deed.count),
        "elite": ngettext("{count} Elite", "{count} Elites", deed.count).format(count=deed.count),
        "general": names.one_piece("general"),
    }[deed.piece]
    if deed.origin:
        origin = names.province_name(board, deed.origin)
        return _("{pieces} from {origin} to {province}").format(pieces=pieces, origin=origin, province=province)
    if deed.victim:
        strikes = ngettext(
            "{count} strike at {house} in {province}", "{count} strikes at {house} in {province}", deed.count
        )
        if deed.piece == "archer":
            strikes = ngettext(
                "{count} strike at {house}'s Archer in {province}",
                "{count} strikes at {house}'s Archers in {province}",
                deed.count,
            )
        return strikes.format(count=deed.count, house=names.house_name(board, deed.victim), province=province)
    return _("{pieces} into {province}").format(pieces=pieces, province=province)


def _holder(board: Board, house: str) -> str:
    return _("nobody") if house == NOBODY else names.house_name(board, house)


def _effects(board: Board, view: View, forecast: Forecast) -> list[str]:
    """What the move does itself, and then what it does through another token. A lead goes with its provinces."""
    by_token: dict[str | None, list[tuple[Shift, bool]]] = {None: []}
    for shift in forecast.shifts:
        by_token.setdefault(shift.by, []).append((shift, False))
    for shift in forecast.lead_shifts:
        region = board.region_index[shift.place]
        causes = {each.by for each in forecast.shifts if board.province(each.place).region == region}
        by_token[causes.pop() if len(causes) == 1 else None].append((shift, True))
    told = []
    for slot, shifts in by_token.items():
        effects = _shifts_phrase(board, view, shifts[:_MOST_SHIFTS])
        if slot and (token := view.slots[slot]) and token.order:
            order, place = names.order_name(token.order), names.slot_name(board, slot)
            through = _("Through your {order} on {slot}, this choice {effects}.")
            told.append(through.format(order=order, slot=place, effects=effects))
        elif shifts:
            told.append(_("This choice {effects}.").format(effects=effects))
    return told[:2] or [_("The round's likely rulers are the same with or without this choice.")]


def _shifts_phrase(board: Board, view: View, shifts: Iterable[tuple[Shift, bool]]) -> str:
    """Each comes with whether it is of a region's lead."""
    places: dict[tuple[str, str], list[str]] = {}
    for shift, is_lead in shifts:
        place, after, before = place_name(board, shift.place, is_lead), percent(shift.after), percent(shift.before)
        if shift.size < 1:
            place = _("{place} ({after}, from {before})").format(place=place, after=after, before=before)
        places.setdefault((shift_verb(view.to_act, shift), shift.house), []).append(place)
    return names.listing(
        verb.format(house=names.house_name(board, house), places=names.listing(named))
        for (verb, house), named in places.items()
    )


def shift_verb(mover: str | None, shift: Shift) -> str:
    """What a choice does to a chance, as a template with a `house` and its `places`."""
    rises = shift.after > shift.before
    if shift.house != mover and shift.held:
        return _("leaves {places} to {house}") if rises else _("loosens {house}'s hold on {places}")
    if shift.house != mover:
        return _("helps {house} to {places}") if rises else _("keeps {house} from {places}")
    if rises and shift.held:
        return _("lets you keep {places}") if shift.after >= LIKELY else _("may let you keep {places}")
    if rises:
        return _("gets you {places}") if shift.after >= LIKELY else _("may get you {places}")
    if shift.held:
        return _("costs you {places}") if shift.after <= 1 - LIKELY else _("may cost you {places}")
    return _("does not get you {places}") if shift.after <= 1 - LIKELY else _("may not get you {places}")


def place_name(board: Board, place: str, is_lead: bool) -> str:
    if is_lead:
        return _("the lead in {region}").format(region=names.region_name(board, place))
    return names.province_name(board, place)


def _changes(board: Board, provinces: Mapping[str, Outlook]) -> str:
    if changes := _by_new_holder(board, provinces, names.province_name):
        return _("Likely to change hands: {changes}.").format(changes=changes)
    return _("No province is likely to change hands.")


def _doubts(board: Board, provinces: Mapping[str, Outlook]) -> str:
    doubts = [names.province_name(board, id_) for id_, outlook in provinces.items() if outlook.trend == "doubt"]
    if (more := len(doubts) - _MOST_DOUBTS) > 1:
        doubts[_MOST_DOUBTS:] = [_("{count} more").format(count=more)]
    return _("In doubt: {places}.").format(places=names.listing(doubts)) if doubts else ""


def _leads(board: Board, leads: Mapping[str, Outlook]) -> str:
    changes = _by_new_holder(board, leads, names.region_name)
    doubts = names.listing(names.region_name(board, id_) for id_, outlook in leads.items() if outlook.trend == "doubt")
    if told := "; ".join(filter(None, (changes, doubts and _("{regions} in doubt").format(regions=doubts)))):
        return _("Regions' leads: {changes}.").format(changes=told)
    return _("No region's lead is likely to change.")


def _by_new_holder(board: Board, outlooks: Mapping[str, Outlook], name: Callable[[Board, str], str]) -> str:
    """As in "Ise and Aki to Oda; Edo to nobody"."""
    places: dict[str, list[str]] = {house: [] for house in (*board.houses, NOBODY)}
    for place, outlook in outlooks.items():
        if outlook.trend == "changes":
            places[outlook.likeliest].append(name(board, place))
    return "; ".join(
        _("{places} to {house}").format(places=names.listing(won), house=_holder(board, house))
        for house, won in places.items()
        if won
    )
