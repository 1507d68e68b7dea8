"""The words for a half-made choice: its buttons, and what the selected one would bring."""

from samurai_tui.game.board import Board
from samurai_tui.game.moves import DONE, Move, Place, Recruit, Step, Strike, Train
from samurai_tui.game.terms import ORDERS, Trainee
from samurai_tui.game.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.previews import preview_sentence
from samurai_tui.text.prompts import prompt
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play.chooser import END, Chooser
from samurai_tui.ui.play.scene import Button

TRAINEES: tuple[Trainee, ...] = ("archer", "elite", "general")


def done_ends_turn(view: View) -> bool:
    return len(view.pending) <= 1


def done_label(view: View) -> str:
    return _("End turn") if done_ends_turn(view) else _("Done")


def buttons(board: Board, view: View, chooser: Chooser) -> tuple[Button, ...]:
    """Orders and trainings that are not on offer stay in sight, so that they can say why."""
    kind, offered = chooser.options[0].kind, chooser.options
    if kind == "order" and view.to_act:
        tokens = view.houses[view.to_act].tokens or ()
        labels = {Target(kind, o): f"{names.order_name(o)} {symbols.TIMES}{tokens.count(o)}" for o in ORDERS}
    elif kind == "room":
        costs = {piece: board.rules.training.of(piece) for piece in TRAINEES}
        labels = {
            Target(kind, piece): f"{names.piece_name(piece)} {price_tag(cost.food, cost.bushido)}".strip()
            for piece, cost in costs.items()
        }
    elif kind in ("province", "slot", "done"):
        labels = {}
    else:
        labels = {option: _label(board, option, chooser.moves_through(option)[0]) for option in offered}
    if END in offered:
        labels[END] = done_label(view)
    return tuple(Button(target, label, target in offered) for target, label in labels.items())


def _label(board: Board, option: Target, move: Move) -> str:
    match move:
        case Place():
            return _("Pay {price}").format(price=price_tag(move.food, move.bushido))
        case Train():
            return names.room_name(option.id)
        case Strike():
            return _("{house} {piece}").format(
                house=names.house_name(board, move.house), piece=names.piece_name(move.piece)
            )
        case Recruit() | Step():
            return names.piece_name(move.piece)
    return names.region_name(board, option.id)


def question(board: Board, view: View, chooser: Chooser) -> str:
    assert view.to_act
    house = names.house_name(board, view.to_act)
    if not view.pending:
        return _("{house}: end your turn, or undo it.").format(house=house)
    if not chooser.chosen:
        return prompt(board, view)
    move, kind = chooser.moves_through(chooser.selected)[0], chooser.selected.kind
    match move:
        case Place() if kind == "slot":
            ask = _("{house}: choose a slot for {order}. It acts in that slot's region.")
            return ask.format(house=house, order=names.order_name(move.order))
        case Place():
            ask = _("{house}: choose how to pay for covering {slot}.")
            return ask.format(house=house, slot=names.slot_name(board, move.slot))
        case Train():
            return _("{house}: choose which room the General comes from.").format(house=house)
        case Step() if kind == "province":
            ask = _("{house}: choose where to go from {province}.")
        case Strike():
            ask = _("{house}: choose whom to strike in {province}.")
        case _:
            ask = _("{house}: choose a piece in {province}.")
    return ask.format(house=house, province=names.province_name(board, chooser.chosen[0].id))


def outlook(board: Board, view: View, chooser: Chooser) -> str:
    """What the selected choice costs and changes; if it is not yet a whole move, where it leads."""
    selected = chooser.selected
    moves = chooser.moves_through(selected)
    move = moves[0]
    if move == DONE and not view.pending:
        return _("Once it is ended, the turn cannot be undone. The settings can turn this confirmation off.")
    if isinstance(move, Place) and selected.kind == "order":
        summary = _("{order} acts in the region of the slot you choose. {summary}")
        return summary.format(order=names.order_name(move.order), summary=names.order_summary(board, move.order))
    if isinstance(move, Step) and not (chooser.chosen and selected.kind == "province"):
        targets = dict.fromkeys(step.province for step in moves if isinstance(step, Step))
        origin = names.province_name(board, move.origin)
        if len(targets) > 6:
            return _("Move an army from {province}.").format(province=origin)
        return _("Move an army from {province}. It can reach {provinces}.").format(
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
