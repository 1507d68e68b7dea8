"""Why a move was refused: the rule that forbids it, or what was probably meant."""

from difflib import get_close_matches
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Build, Done, Move, Pick, Place, Step, Strike, Train
from samurai_tui.game.model.terms import Action
from samurai_tui.game.queries.refusals import IllegalMove, Reason, public_moves
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.language import N_, _
from samurai_tui.text.names import house_name, province_name, sentences
from samurai_tui.user_text import printable

_LONGEST_ECHO: Final = 40
_LONGEST_MOVE: Final = 200

# The notation is the same in every language; only the words in capitals are translated.
NOTATION: Final[dict[Action, str]] = {
    "destiny": N_("destiny REGION"),
    "place": N_("place ORDER SLOT"),
    "train": N_("train archer, train elite, train general from archer, train general from elite"),
    "recruit": N_("recruit PIECE PROVINCE"),
    "levy": N_("recruit samurai PROVINCE"),
    "move": N_("move ARMY FROM TO"),
    "sail": N_("move ARMY FROM TO"),
    "strike": N_("strike HOUSE ARMY PROVINCE"),
    "storm": N_("strike HOUSE ARMY PROVINCE"),
    "build": N_("build PROVINCE"),
}

_RULES: Final[dict[Reason, str]] = {
    "game_over": N_("The game is over: there are no more moves."),
    "turn_over": N_("This turn has nothing left to decide. End it, or undo."),
    "not_in_hand": N_("{house} holds no Destiny card for {region}."),
    "no_such_token": N_("{house} has no {order} token left. Tokens come back when the era ends."),
    "nothing_to_pay": N_("{slot} is free to {house}: only covering an enemy has a price."),
    "wrong_price": N_("Covering {owner} on {slot} costs exactly {cover_price}, as in: {paying}"),
    "cannot_pay": N_("That costs {price}, and {house} has {stock}."),
    "slot_taken": N_("{slot} is taken, and no token may be covered in round 1."),
    "round_two_token": N_("The token on {slot} was laid in round 2, so it cannot be covered."),
    "covered_already": N_("{owner} has been covered once this era, and no house may be covered twice."),
    "outside_region": N_("{province} is outside {region}, where this action takes place."),
    "plain_samurai_only": N_("Only a Recruit order brings a trained piece. This action brings a plain Samurai."),
    "not_trained": N_("{house}'s {room} is empty: train {a_piece} in the Dojo first."),
    "castle_besieged": N_("{house}'s castle in {province} is besieged, so it cannot recruit."),
    "capital_lost": N_("At this rank, {house} needs an army in {province} to recruit while a rival controls it."),
    "not_capital_or_castle": N_("{house} recruits only in a capital or at its own castle, and {province} has neither."),
    "no_such_army": N_("{enemy} has no {piece} in {province}."),
    "not_adjacent": N_("{origin} and {province} are not adjacent: a step crosses one border or sea route."),
    "sail_origin": N_("Armies sail only from {harbour}, where the piece was just recruited."),
    "sail_too_far": N_("An army sails to another province of {region}, or of the next region north or south."),
    "own_army": N_("A house cannot strike its own armies."),
    "not_present": N_("{house} has no army in {province}, and strikes only where it has one."),
    "walls": N_("{enemy}'s armies in {province} stand behind their castle. Besiege it with an Archer first."),
    "no_castles_left": N_("{house} has no castle left to build."),
    "capital": N_("{province} is a capital, and no castle may be built in one."),
    "has_castle": N_("{province} already has a castle."),
    "not_controlled": N_("{house} does not control {province}, and builds only where it does."),
    "barracks_empty": N_("{house}'s Barracks are empty. A Samurai returns there when it is struck."),
    "archer_limit": N_("{house} has no untrained Archer left: the limit is {archers}, on the map or the Range."),
    "general_trained": N_("{house} has one General, and he is already trained."),
    "nobody_to_promote": N_("{house}'s {room} is empty: the General is trained from {a_piece} waiting there."),
}
# Where a reason has a second wording for one kind of move.
_RULES_BY_MOVE: Final[dict[tuple[Reason, type], str]] = {
    ("outside_region", Step): N_("A step must start or end in {region}, where this action takes place."),
    ("no_such_army", Step): N_("{house} has no {piece} in {origin}."),
}


def refusal_sentence(board: Board, view: View, illegal: IllegalMove) -> str:
    reason, move = illegal.reason, illegal.move
    if reason in ("game_over", "turn_over"):
        return _(_RULES[reason])
    if reason == "unreadable" or move is None:
        return sentences(_not_understood(board, illegal), _suggestion(board, view, illegal.typed))
    if not board.dojo and (reason == "not_trained" or isinstance(move, Train)):
        return _("This game is played without the Dojo, so there are no trained pieces.")
    if reason == "not_asked":
        problem = _("This decision cannot be passed.") if isinstance(move, Done) else _("That is not asked now.")
        return sentences(problem, prompt(board, view))
    rule = _RULES_BY_MOVE.get((reason, type(move)), _RULES[reason])
    return _(rule).format(**_about_turn(board, view), **_about_move(board, view, move))


def _about_turn(board: Board, view: View) -> dict[str, object]:
    assert view.to_act and view.asked
    house, harbour = view.houses[view.to_act], view.asked.province
    return {
        "house": house_name(board, view.to_act),
        "stock": names.goods(house.food, house.bushido),
        "archers": board.rules.pieces.archers,
        "harbour": harbour and province_name(board, harbour),
    }


def _about_move(board: Board, view: View, move: Move) -> dict[str, object]:
    """The names that a sentence about this kind of move may use."""
    match move:
        case Done():
            return {}
        case Pick(region):
            return {"region": names.region_name(board, region)}
        case Place():
            return _about_placing(board, view, move)
        case Train(trainee, promoted):
            cost = board.rules.training.of(trainee)
            return {
                "price": names.goods(cost.food, cost.bushido),
                "room": names.room_name(promoted or trainee),
                "a_piece": names.one_piece(promoted or trainee),
            }
    assert view.asked and view.asked.region
    piece = None if isinstance(move, Build) else move.piece
    return {
        "province": province_name(board, move.province),
        "region": names.region_name(board, view.asked.region),
        "origin": isinstance(move, Step) and province_name(board, move.origin),
        "enemy": isinstance(move, Strike) and house_name(board, move.house),
        "piece": piece and names.piece_name(piece),
        "a_piece": piece and names.one_piece(piece),
        "room": piece and names.room_name("barracks" if piece == "samurai" else piece),
    }


def _about_placing(board: Board, view: View, move: Place) -> dict[str, object]:
    assert view.to_act
    house, token = view.houses[view.to_act], view.slots[move.slot]
    price, food = house.cover_price, min(house.cover_price, house.food)
    offered_enough = move.food + move.bushido == price
    return {
        "order": names.order_name(move.order),
        "slot": names.slot_name(board, move.slot),
        "owner": token and house_name(board, token.house),
        "cover_price": names.resources(price),
        "price": names.goods(move.food, move.bushido) if offered_enough else names.resources(price),
        "paying": Place(move.order, move.slot, food, price - food),
    }


def _echo(typed: str) -> str:
    text = " ".join(printable(typed[:_LONGEST_MOVE]).split())
    return text if len(text) <= _LONGEST_ECHO else text[: _LONGEST_ECHO - 3] + "..."


def _not_understood(board: Board, illegal: IllegalMove) -> str:
    unknowns = (
        ("house", board.house_index, N_('There is no house "{name}" in this game.')),
        ("region", board.region_index, N_('There is no region "{name}" in this game.')),
        ("slot", board.slot_index, N_('There is no slot "{name}" in this game.')),
        ("origin", board.province_index, N_('There is no province "{name}" in this game.')),
        ("province", board.province_index, N_('There is no province "{name}" in this game.')),
    )
    for field, known, sentence in unknowns:
        if (name := getattr(illegal.move, field, None)) and name not in known:
            return _(sentence).format(name=_echo(name))
    typed = _echo(illegal.typed)
    return _('"{typed}" is not a move.').format(typed=typed) if typed else _("No move was given.")


def _suggestion(board: Board, view: View, typed: str) -> str | None:
    if view.asked is None:
        return None
    action, legal = view.asked.action, public_moves(board, view)
    notation, secret = _(NOTATION[action]), view.asks_a_secret
    if nearest := get_close_matches(" ".join(typed[:_LONGEST_MOVE].lower().split()), legal, n=1):
        return _('Did you mean "{move}"?').format(move=nearest[0])
    if legal and action != "train":
        form = (
            _('Write {notation}, as in "{example}".') if secret else _('Write {notation}, as in "{example}", or done.')
        )
        return form.format(notation=notation, example=legal[0])
    return (_("Write {notation}.") if secret else _("Write {notation}, or done.")).format(notation=notation)
