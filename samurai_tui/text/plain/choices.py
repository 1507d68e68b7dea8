"""The numbered choices of the plain-text game, each with what a sighted player would read off the board."""

from collections.abc import Sequence

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Done, Move, Place, Step, Train
from samurai_tui.game.queries.marches import armies_of, marches_from, path_of
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.labels import armies_label, done_label, march_words, move_label
from samurai_tui.text.language import _, language, ngettext
from samurai_tui.text.names import province_name, sentences
from samurai_tui.text.reference import inspection


def first_step(board: Board, view: View, move: Move) -> str:
    """The way to this move and those like it."""
    if isinstance(move, Step):
        return _("Move from {province}").format(province=province_name(board, move.origin)) + "."
    assert isinstance(move, Place) and view.to_act
    left = (view.houses[view.to_act].tokens or ()).count(move.order)
    form = ngettext("{order}, {count} token left", "{order}, {count} tokens left", left)
    return form.format(order=names.order_name(move.order), count=left) + "."


def heading(board: Board, choices: Sequence[Move]) -> str | None:
    """What several choices share, so that it is read out once."""
    first = choices[0]
    if len(choices) < 2:
        return None
    if isinstance(first, Place) and all(isinstance(c, Place) and c.order == first.order for c in choices):
        question = _("Lay {order} on which slot? The slot's action comes at once.")
        return question.format(order=names.order_name(first.order))
    if isinstance(first, Step) and all(isinstance(c, Step) and c.origin == first.origin for c in choices):
        return _("From {province} to where?").format(province=province_name(board, first.origin))
    return None


def label(board: Board, view: View, choice: Move, under_heading: bool = False) -> str:
    match choice:
        case Done():
            return f"{done_label(view)}."
        case Place():
            return _placing(board, view, choice, under_heading)
        case Train(piece):
            cost = board.rules.training.of(piece)
            price = names.goods(cost.food, cost.bushido)
            return _("{move} for {price}.").format(move=move_label(board, choice), price=price)
        case Step():
            return f"{_step(board, choice, under_heading)} ({_holder(board, view, choice.province)})."
    return f"{move_label(board, choice)}."


def _step(board: Board, step: Step, under_heading: bool) -> str:
    """An army is a Samurai unless it is said to be an Archer."""
    if step.piece == "archer":
        form = _("An Archer to {province}") if under_heading else _("An Archer from {origin} to {province}")
    else:
        form = "{province}" if under_heading else _("From {origin} to {province}")
    return form.format(origin=province_name(board, step.origin), province=province_name(board, step.province))


def _placing(board: Board, view: View, move: Place, under_heading: bool) -> str:
    what = move_label(board, move)
    if under_heading:
        what = names.slot_name(board, move.slot)
        if move.food or move.bushido:
            what = _("{slot} for {price}").format(slot=what, price=names.goods(move.food, move.bushido))
    if under := view.slots[move.slot]:
        what = _("{move}, covering {token}").format(move=what, token=inspection.token_phrase(board, under))
    neutral = board.slot(move.slot).neutral
    if neutral == "none":
        return _("{move}: no neutral action.").format(move=what)
    form = "{move}: {neutral}." if under_heading else _("{move}, and at once {neutral}.")
    return form.format(move=what, neutral=names.neutral_summary(neutral))


def _holder(board: Board, view: View, province: str) -> str:
    held = view.provinces[province]
    if not held.power:
        return _("empty")
    if held.ruler is None:
        return _("tied at power {power}").format(power=max(held.power.values()))
    form = _("held by {house} with power {power}")
    return form.format(house=names.house_name(board, held.ruler), power=held.power[held.ruler])


def march_label(board: Board, view: View, march: Sequence[Move], price: tuple[int, int]) -> str:
    origin, *between, target = path_of(march)
    way = _("March {armies} from {origin} to {province} ({holder}).").format(
        armies=armies_label(armies_of(march)),
        origin=province_name(board, origin),
        province=province_name(board, target),
        holder=_holder(board, view, target),
    )
    steps = ngettext("{count} step", "{count} steps", len(march)).format(count=len(march))
    if between:
        steps = _("{steps}, through {provinces}").format(steps=steps, provinces=names.province_listing(board, between))
    cost = _("{steps}, for {price}.") if any(price) else _("{steps}, free.")
    return sentences(way, cost.format(steps=steps, price=names.goods(*price)))


def how_to_march(board: Board, view: View) -> str:
    """With a march of two armies over two borders that can be made now. Empty if there is none."""
    asks_a_step = view.to_act and view.asked and view.asked.action == "move"
    origins = (id_ for id_, held in view.provinces.items() if asks_a_step and view.to_act in held.armies)
    marches = (march for origin in origins for march in marches_from(board, view, origin, ["samurai"] * 2).values())
    if not (march := next((march for march in marches if len(march.path) > 2), None)):
        return ""
    advice = _("To go farther, or with more armies, type for instance: {move}")
    return advice.format(move=march_words(board, march.armies, march.path[0], march.path[-1]))


def how_to_type(board: Board, view: View, moves: Sequence[Move]) -> str:
    """One move, or the steps of a march. The notation is English, so another language gets the move's own words."""
    if len(moves) > 1:
        typed = march_words(board, armies_of(moves), path_of(moves)[0], path_of(moves)[-1])
    elif language() == "en":
        typed = str(moves[0])
    else:
        typed = done_label(view) if moves[0] == DONE else move_label(board, moves[0])
    return _("To play it, type: {move}").format(move=typed)
