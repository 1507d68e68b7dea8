"""A province spelled out: who controls it, how the power adds up and what it is worth."""

from collections.abc import Iterator
from functools import partial

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.position import Armies
from samurai_tui.game.queries.standings import houses_in
from samurai_tui.game.queries.threats import threats_to
from samurai_tui.game.queries.view import View, power_parts
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import house_name, listing, province_name


def province_line(board: Board, view: View, province: str, room: int | None = None) -> str:
    """As in "Ise (shrine) is Oda's. Power: Oda 4 (castle), Mori 3.". Past `room`, the pieces are left out."""
    held = view.provinces[province]
    if held.ruler:
        line = _("{province} ({kind}) is {ruler}'s. Power: {powers}.")
    elif held.power:
        line = _("{province} ({kind}), tied: {powers}.")
    elif houses_in(view, province):
        line = _("{province} ({kind}) is nobody's. Power: {powers}.")
    else:
        line = _("{province} ({kind}) is empty.")
    with_powers = partial(
        line.format,
        province=province_name(board, province),
        kind=_kind(board, view, province),
        ruler=held.ruler and house_name(board, held.ruler),
    )
    powers = {house: f"{house_name(board, house)} {held.power.get(house, 0)}" for house in houses_in(view, province)}
    full = with_powers(powers=", ".join(power + _notes(view, province, house) for house, power in powers.items()))
    return full if room is None or len(full) <= room else with_powers(powers=", ".join(powers.values()))


def _kind(board: Board, view: View, province: str) -> str:
    return names.kind_name(board.province(province).kind, view.provinces[province].resource)


def _notes(view: View, province: str, house: str) -> str:
    held, notes = view.provinces[province], []
    if archers := held.armies.get(house, Armies()).archer:
        notes.append(names.archers(archers))
    if held.castle == house:
        notes.append(_("besieged castle") if held.besieged else _("castle"))
    if view.houses[house].general == province:
        notes.append(names.piece_name("general"))
    return f" ({', '.join(notes)})" if notes else ""


def inspect_province(board: Board, view: View, province: str) -> list[str]:
    land, held = board.province(province), view.provinces[province]
    region = board.regions[land.region]
    lines = [
        _title(board, view, province),
        _control(board, view, province),
        *(_power_in_full(board, view, province, house) for house in houses_in(view, province)),
    ]
    if threats := threat_line(board, view, province, view.viewer):
        lines.append(threats)
    if held.castle:
        walls = (
            _("{house}'s castle is besieged: its armies can be struck, and it cannot recruit here.")
            if held.besieged
            else _("{house}'s castle protects its armies from strikes, and it may recruit here.")
        )
        lines.append(names.sentences(walls.format(house=house_name(board, held.castle)), names.castle_points(board)))
    if held.resource:
        lines.append(
            _("Control gives {goods} at each era's end and with each Harvest here.").format(
                goods=names.amount_of(held.resource, 1)
            )
        )
    elif land.kind == "shrine":
        lines.append(
            _("Control scores {points} at each era's end.").format(points=names.points(board.rules.points.shrine))
        )
    elif land.kind == "capital":
        lines.append(_("Any house may recruit here, and none may build."))
    lines.append(
        _("Each era it gives 1 influence and counts toward {region}'s {points}.").format(
            region=region.name, points=names.points(region.points)
        )
    )
    return lines + list(_neighbours(board, province))


def _title(board: Board, view: View, province: str) -> str:
    land = board.province(province)
    title = (
        _("{province} ({region}) yields {kind}")
        if view.provinces[province].resource
        else _("{province}, {kind} in {region}")
    )
    return title.format(province=land.name, kind=_kind(board, view, province), region=board.regions[land.region].name)


def _control(board: Board, view: View, province: str) -> str:
    held = view.provinces[province]
    first, second, *_rest = [*sorted(held.power.values(), reverse=True), 0, 0]
    if held.ruler is None:
        control = _("Nobody controls it: a tie at {first}.") if first else _("Nobody has power here.")
    elif first == second:
        control = _("{house} controls it: its General wins the tie at {first}.")
    else:
        control = _("{house} controls it, {first} to {second}.") if second else _("{house} controls it, unopposed.")
    return control.format(house=held.ruler and house_name(board, held.ruler), first=first, second=second)


def _power_in_full(board: Board, view: View, province: str, house: str) -> str:
    held, (of_samurai, of_archers, of_castle) = view.provinces[province], power_parts(board, view, province, house)
    armies = held.armies.get(house, Armies())
    pieces = []
    if armies.samurai:
        pieces.append((names.samurai(armies.samurai), of_samurai))
    if armies.archer and held.castle not in (None, house):
        besiegers = ngettext("{count} besieging Archer", "{count} besieging Archers", armies.archer)
        pieces.append((besiegers.format(count=armies.archer), of_archers))
    elif armies.archer:
        pieces.append((names.archers(armies.archer), of_archers))
    if held.castle == house:
        pieces.append((_("the castle"), of_castle))
    if view.houses[house].general == province:
        pieces.append((names.one_piece("general"), 0))
    parts = [
        piece if len(pieces) == 1 else _("{power} for {piece}").format(power=power, piece=piece)
        for piece, power in pieces
    ]
    return _("{house} has power {power}: {parts}.").format(
        house=house_name(board, house), power=held.power.get(house, 0), parts=listing(parts)
    )


def _neighbours(board: Board, province: str) -> Iterator[str]:
    number = board.province_index[province]
    adjacent = board.provinces[number].neighbours
    by_sea = [other for other in adjacent if {(number, other), (other, number)} & {*board.sea_routes}]
    if by_land := [other for other in adjacent if other not in by_sea]:
        yield _("Borders {provinces}.").format(provinces=names.province_listing(board, board.card_ids(tuple(by_land))))
    if by_sea:
        yield _("By sea: {provinces}.").format(provinces=names.province_listing(board, board.card_ids(tuple(by_sea))))
    if not adjacent:
        yield _("No province is adjacent.")


def threat_line(board: Board, view: View, province: str, house: str | None) -> str:
    """As in "Within reach of Oda's Attack (Kinai 2) and 2 face-down tokens (Mori, Takeda)." Empty for no threats."""
    threats = threats_to(board, view, province, house)
    parts = [
        _("{house}'s {order} ({slot})").format(
            house=names.house_name(board, house), order=names.order_name(order), slot=names.slot_name(board, slot)
        )
        for slot, house, order in threats
        if order
    ]
    if hidden := [names.house_name(board, threat.house) for threat in threats if not threat.order]:
        tokens = ngettext("{count} face-down token ({houses})", "{count} face-down tokens ({houses})", len(hidden))
        parts.append(tokens.format(count=len(hidden), houses=", ".join(dict.fromkeys(hidden))))
    return _("Within reach of {orders}.").format(orders=names.listing(parts)) if parts else ""
