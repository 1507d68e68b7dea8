"""The words for a half-made move: the question, the buttons, and what the selected option would bring."""

from typing import Final, get_args

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.terms import ORDERS, Trainee
from samurai_tui.game.queries.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.choices.labels import done_label
from samurai_tui.text.choices.previews import march_sentence, preview_sentence
from samurai_tui.text.choices.prompts import prompt, uses_left
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.display import Choice
from samurai_tui.ui.table.move_builder import MoveBuilder
from samurai_tui.ui.table.party import ARCHERS, Party
from samurai_tui.ui.table.plans import END, price_of, steps_of

_TRAINEES: Final[tuple[Trainee, ...]] = get_args(Trainee)
_MOST_NAMED: Final = 6


def done_ends_turn(view: View) -> bool:
    return len(view.pending) <= 1


def choices(board: Board, view: View, builder: MoveBuilder) -> tuple[Choice, ...]:
    if builder.party:
        buttons = _party_choices(builder.party)
    else:
        offered = {*builder.options, *builder.draggable}
        buttons = [
            Choice(target, label, str(number), target in offered, target in builder.chosen)
            for number, (target, label) in enumerate(_labels(board, view, builder).items(), 1)
        ]
    return (*buttons, Choice(END, done_label(view), "d")) if builder.can_stop else tuple(buttons)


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


def _labels(board: Board, view: View, builder: MoveBuilder) -> dict[Target, str]:
    kind = builder.options[0].kind
    if kind in ("order", "slot") and view.to_act:
        tokens = view.houses[view.to_act].tokens or ()
        return {Target("order", o): f"{names.order_name(o)} {symbols.TIMES}{tokens.count(o)}" for o in ORDERS}
    if kind == "room":
        costs = {piece: board.rules.training.of(piece) for piece in _TRAINEES}
        return {
            Target(kind, piece): f"{names.piece_name(piece)} {price_tag(cost.food, cost.bushido)}".strip()
            for piece, cost in costs.items()
        }
    buttons = (option for option in builder.options if option.kind not in ("province", "done"))
    plans = {option: builder.plans_through(option)[0] for option in buttons}
    return {
        option: f"{_label(board, option, plan[0])} {price_tag(*price_of(board, view, plan))}".strip()
        for option, plan in plans.items()
    }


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


def outcome(board: Board, view: View, builder: MoveBuilder) -> str:
    """What the selected option costs and changes; if it does not complete a move, where it leads."""
    selected = builder.selected
    if selected == ARCHERS:
        return _("Change how many of the marching armies are Archers.")
    if selected.kind == "size":
        return _("Choose how many armies march together. Each of them takes every step.")
    plans = builder.plans_through(selected)
    move, moves = plans[0][0], [plan[-1] for plan in plans]
    if move == DONE and not view.pending:
        return _("Once it is ended, the turn cannot be undone. The settings can turn this confirmation off.")
    if isinstance(move, Step) and builder.plan_for(selected):
        return march_sentence(board, view, steps_of(plans[0]))
    if isinstance(move, Place) and not builder.chosen:
        return _before_placing(board, view, move, selected)
    if isinstance(move, Step):
        targets, origin = [step.province for step in steps_of(tuple(moves))], names.province_name(board, move.origin)
        if len(targets) > _MOST_NAMED:
            return _("Move from {province}. {count} provinces are in reach.").format(
                province=origin, count=len(targets)
            )
        return _("Move from {province}. It can reach {provinces}.").format(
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
    return preview_sentence(board, view, move)


def _before_placing(board: Board, view: View, move: Place, selected: Target) -> str:
    if selected.kind == "order":
        summary = _("{order}: {summary}")
        return summary.format(order=names.order_name(move.order), summary=names.order_summary(board, move.order))
    under, price = view.slots[move.slot], move.food + move.bushido
    cover = _("Covering {house}'s token costs {price}.")
    return names.sentences(
        _("{slot}: whoever lays a token here may {action} at once.").format(
            slot=names.slot_name(board, move.slot), action=names.neutral_summary(board.slot(move.slot).neutral)
        ),
        cover.format(house=names.house_name(board, under.house), price=names.resources(price))
        if under and price
        else None,
        _("Next, choose its order."),
    )
