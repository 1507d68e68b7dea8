"""The words for a half-made move: the question, the buttons, and what the selected option would bring."""

from collections.abc import Mapping
from typing import Final, get_args

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.terms import ORDERS, Trainee
from samurai_tui.game.queries.threats import threats_to
from samurai_tui.game.queries.view import View
from samurai_tui.table.display import Choice, Price
from samurai_tui.table.inputs import Target
from samurai_tui.table.moves.builder import MoveBuilder
from samurai_tui.table.moves.party import ARCHERS, Party
from samurai_tui.table.moves.plans import END, REPEAT, Plan, price_of, route_of
from samurai_tui.text import names, symbols
from samurai_tui.text.choices.labels import done_label
from samurai_tui.text.choices.previews import preview_sentences
from samurai_tui.text.choices.prompts import prompt, uses_left
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.reference.provinces import province_line, threat_line

_TRAINEES: Final[tuple[Trainee, ...]] = get_args(Trainee)
_MOST_NAMED: Final = 6


def buttons(board: Board, view: View, builder: MoveBuilder, repeatable: Plan | None) -> tuple[Choice, ...]:
    if builder.party:
        row = _party_choices(builder.party)
    else:
        offered = {*builder.options, *builder.draggable}
        row = [
            Choice(target, label, str(number), price, target in offered, target in builder.chosen)
            for number, (target, label, price) in enumerate(_labels(board, view, builder), 1)
        ]
    row = [_with_plays(builder, button) for button in row]
    if builder.can_stop:
        row.append(Choice(END, done_label(view), "d", plays=True))
    if repeatable:
        province = next(target.id for target in reversed(route_of(repeatable)) if target.kind == "province")
        label = f"{_('Again')}: {names.province_name(board, province)}"
        row.append(Choice(REPEAT, label, ".", price_of(board, view, repeatable), plays=True))
    return tuple(row)


def places(board: Board, view: View, builder: MoveBuilder, keys: Mapping[Target, str]) -> list[Choice]:
    """The provinces and slots on offer."""
    name = {"province": names.province_name, "slot": names.slot_name}
    offered = (
        Choice(place, name[place.kind](board, place.id), keys[place], price_through(board, view, builder, place))
        for place in builder.options
        if place in keys
    )
    return [_with_plays(builder, place) for place in offered]


def _with_plays(builder: MoveBuilder, choice: Choice) -> Choice:
    return choice._replace(plays=choice.target in builder.options and builder.plan_for(choice.target) is not None)


def price_through(board: Board, view: View, builder: MoveBuilder, option: Target) -> Price:
    """What an option costs, if that is the same whatever is chosen after it."""
    if builder.marching and not builder.chosen:
        return Price()  # it depends on how far the army goes
    prices = {price_of(board, view, plan) for plan in builder.plans_through(option)}
    return prices.pop() if len(prices) == 1 else Price()


def _party_choices(party: Party) -> list[Choice]:
    return [
        Choice(option, _("Archers: {count}").format(count=party.archers), "0")
        if option == ARCHERS
        else Choice(option, _size_label(party, int(option.id)), option.id, marked=int(option.id) == party.size)
        for option in party.options
    ]


def _size_label(party: Party, size: int) -> str:
    """It follows the digit. With many sizes, only the one in force has its word."""
    return ngettext("army", "armies", size) if party.largest <= 4 or size == party.size else ""


def _labels(board: Board, view: View, builder: MoveBuilder) -> list[tuple[Target, str, Price]]:
    kind = builder.options[0].kind
    if kind in ("order", "slot") and view.to_act:
        tokens = view.houses[view.to_act].tokens or ()
        return [
            (Target("order", o), f"{names.order_name(o)} {symbols.TIMES}{tokens.count(o)}", Price()) for o in ORDERS
        ]
    if kind == "room":
        return [(Target(kind, p), names.piece_name(p), price_of(board, view, (Train(p),))) for p in _TRAINEES]
    plans = {each: builder.plans_through(each)[0] for each in builder.options if each.kind not in ("province", "done")}
    return [(option, _label(board, option, plan[0]), price_of(board, view, plan)) for option, plan in plans.items()]


def _label(board: Board, option: Target, move: Move) -> str:
    match move:
        case Place():
            return _("Pay")
        case Train():
            return names.room_name(option.id)
        case Strike(piece="archer"):
            return _("{house} {piece}").format(
                house=names.house_name(board, move.house), piece=names.piece_name(move.piece)
            )
        case Strike():
            return names.house_name(board, move.house)
        case Recruit():
            return names.piece_name(move.piece)
    return names.region_name(board, option.id)


def question(board: Board, view: View, builder: MoveBuilder) -> str:
    assert view.to_act
    house = names.house_name(board, view.to_act)
    if not view.asked:
        return _("{house}: end your turn, or undo it.").format(house=house)
    if not builder.chosen:
        return prompt(board, view)
    first = builder.options[0]
    match move := builder.plans_through(first)[0][0]:
        case Place():
            ask = {
                "slot": _("{house}: choose a slot for {order}. It acts in that slot's region."),
                "order": _("{house}: choose an order for {slot}."),
                "pay": _("{house}: choose how to pay for covering {slot}."),
            }[first.kind]
            return ask.format(house=house, order=names.order_name(move.order), slot=names.slot_name(board, move.slot))
        case Train():
            return _("{house}: choose which room the General comes from.").format(house=house)
        case Step():
            ask = _("{house}: from {province} to where?")
        case Strike():
            ask = _("{house}: strike whom in {province}?")
        case _:
            ask = _("{house}: recruit what in {province}?")
    province = names.province_name(board, builder.chosen[0].id)
    return f"{ask.format(house=house, province=province)} {uses_left(view.asked, view.houses[view.to_act])}"


def outcome(board: Board, view: View, builder: MoveBuilder) -> list[str]:
    """What the selected option costs and changes, the weightiest first; if it completes no move, where it leads."""
    selected = builder.selected
    if selected == ARCHERS:
        return [_("Change how many of the marching armies are Archers.")]
    if selected.kind == "size":
        return [_("Choose how many armies march together. Each of them takes every step.")]
    plans = builder.plans_through(selected)
    move = plans[0][0]
    if move == DONE and not view.pending:
        return [_("Once it is ended, the turn cannot be undone. The settings can turn this confirmation off.")]
    if isinstance(move, Step) and builder.plan_for(selected):
        return preview_sentences(board, view, *plans[0])
    if isinstance(move, Place) and not builder.chosen:
        return _before_placing(board, view, move, selected)
    next_step = _next_step(board, [plan[-1] for plan in plans], move)
    return [next_step] if next_step else preview_sentences(board, view, move)


def _next_step(board: Board, moves: list[Move], move: Move) -> str | None:
    """Where a province leads. `moves` are the last of each plan through it, and `move` is the very first."""
    if isinstance(move, Step):
        targets, origin = (
            [step.province for step in moves if isinstance(step, Step)],
            names.province_name(board, move.origin),
        )
        if len(targets) > _MOST_NAMED:
            return _("First choose {province}, and then one of {count} provinces in reach.").format(
                province=origin, count=len(targets)
            )
        return _("First choose {province}. From there an army can reach {provinces}.").format(
            province=origin, provinces=names.province_listing(board, targets)
        )
    if len(moves) > 1 and isinstance(move, Strike):
        victims = dict.fromkeys(strike.house for strike in moves if isinstance(strike, Strike))
        return _("Strike in {province}. Next, choose a target: {houses}.").format(
            province=names.province_name(board, move.province),
            houses=", ".join(names.house_name(board, victim) for victim in victims),
        )
    if len(moves) > 1 and isinstance(move, Recruit):
        pieces = [names.piece_name(recruit.piece) for recruit in moves if isinstance(recruit, Recruit)]
        return _("Recruit in {province}. Next, choose a piece: {pieces}.").format(
            province=names.province_name(board, move.province), pieces=", ".join(pieces)
        )
    return None


def _before_placing(board: Board, view: View, move: Place, selected: Target) -> list[str]:
    if selected.kind == "order":
        first, *rest = names.order_sentences(board, move.order)
        return [_("{order}: {summary}").format(order=names.order_name(move.order), summary=first), *filter(None, rest)]
    lines = [
        _("{slot}: whoever lays a token here may {action} at once.").format(
            slot=names.slot_name(board, move.slot), action=names.neutral_summary(board.slot(move.slot).neutral)
        )
    ]
    if (under := view.slots[move.slot]) and (price := move.food + move.bushido):
        cover = _("Covering {house}'s token costs {price}.")
        lines.append(cover.format(house=names.house_name(board, under.house), price=names.resources(price)))
    return [*lines, _("Next, choose its order.")]


def threats(board: Board, view: View, province: str) -> tuple[str, ...]:
    """Who holds a province and what can reach it, in ever shorter wordings."""
    holders, count = province_line(board, view, province), len(threats_to(board, view, province, view.to_act))
    if not count:
        return holders, province_line(board, view, province, room=0)
    whole = threat_line(board, view, province, view.to_act)
    brief = ngettext("{count} token can reach it.", "{count} tokens can reach it.", count)
    return f"{holders} {whole}", whole, brief.format(count=count)


def out_of_reach(board: Board, province: str, armies: int, region: str) -> str:
    return ngettext(
        "{province} is out of reach for {count} army. Each step must start or end in {region}.",
        "{province} is out of reach for {count} armies. Each step must start or end in {region}.",
        armies,
    ).format(province=names.province_name(board, province), count=armies, region=names.region_name(board, region))
