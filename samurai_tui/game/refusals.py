"""Why a move is not legal. `state.legal` alone decides; this asks the same rules which of them stood in the way."""

from dataclasses import dataclass
from typing import Final, Literal

from samurai_tui.game import orders
from samurai_tui.game.board import Board
from samurai_tui.game.dojo import TrainingBar, training_bar
from samurai_tui.game.moves import Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.planning import CoverBar, cover_bar, cover_price
from samurai_tui.game.state import NONE, Pending, State
from samurai_tui.game.terms import Action

Reason = (
    Literal[
        "unreadable",  # not the notation, or it names something that is not in this game
        "game_over",
        "turn_over",  # the turn only waits to be handed over
        "not_asked",  # another kind of decision is pending
        "not_in_hand",
        "no_such_token",
        "nothing_to_pay",
        "wrong_price",
        "outside_region",
        "plain_samurai_only",
        "not_trained",
        "castle_besieged",
        "not_capital_or_castle",
        "no_such_army",  # the house to act has none to move, or the enemy has none to strike
        "not_adjacent",
        "sail_origin",
        "sail_too_far",
        "own_army",
        "not_present",
        "walls",
        "no_castles_left",
        "capital",
        "has_castle",
        "not_controlled",
    ]
    | CoverBar
    | TrainingBar
)

_ANSWERS: Final[dict[type, tuple[Action, ...]]] = {
    Pick: ("destiny",),
    Place: ("place",),
    Train: ("train",),
    Recruit: ("recruit", "levy"),
    Step: ("move", "sail"),
    Strike: ("strike", "storm"),
    Build: ("build",),
}


@dataclass
class IllegalMove(Exception):
    """`move` is None when `typed` is not the notation."""

    reason: Reason
    typed: str
    move: Move | None


def why_not(state: State, move: Move | None) -> Reason | None:
    if move in state.legal:
        return None
    if state.phase == "over":
        return "game_over"
    if move is None or not _names_known(state.board, move):
        return "unreadable"
    if not state.pending:
        return "turn_over"
    pending = state.pending[-1]
    if isinstance(move, Done) or pending.action not in _ANSWERS[type(move)]:
        return "not_asked"
    match move:
        case Pick():
            return "not_in_hand"
        case Place():
            return _why_not_place(state, move)
        case Train():
            return training_bar(state, move)
        case Step():
            return _why_not_step(state, pending, move)
        case _ if state.board.province(move.province).region != pending.region:
            return "outside_region"
        case Recruit():
            return _why_not_recruit(state, pending, move)
        case Strike():
            return _why_not_strike(state, move)
        case Build():
            return _why_not_build(state, move)


def _names_known(board: Board, move: Move) -> bool:
    indexes = {
        "region": board.region_index,
        "slot": board.slot_index,
        "house": board.house_index,
        "origin": board.province_index,
        "province": board.province_index,
    }
    return all(getattr(move, field) in index for field, index in indexes.items() if hasattr(move, field))


def _why_not_place(state: State, move: Place) -> Reason:
    house, token = state.houses[state.actor], state.slots[state.board.slot_index[move.slot]]
    if move.order not in house.tokens:
        return "no_such_token"
    if token and (bar := cover_bar(state, token)):
        return bar
    if token is None or token.house == state.actor:
        return "nothing_to_pay"
    price = cover_price(house)
    return "wrong_price" if move.food + move.bushido != price <= house.food + house.bushido else "cannot_pay"


def _why_not_recruit(state: State, pending: Pending, move: Recruit) -> Reason:
    province = state.board.province_index[move.province]
    if province not in orders.recruiting_grounds(state, pending.region):
        return "castle_besieged" if state.castles[province] == state.actor else "not_capital_or_castle"
    if move.piece == "samurai":
        return "barracks_empty"
    return "not_trained" if pending.action == "recruit" else "plain_samurai_only"


def _why_not_step(state: State, pending: Pending, move: Step) -> Reason:
    origin, target = state.board.province_index[move.origin], state.board.province_index[move.province]
    if pending.action == "sail" and origin != pending.province:
        return "sail_origin"
    if not state.houses[state.actor].armies(move.piece)[origin]:
        return "no_such_army"
    if pending.action == "sail":
        return "sail_too_far"
    return "outside_region" if target in state.board.provinces[origin].neighbours else "not_adjacent"


def _why_not_strike(state: State, move: Strike) -> Reason:
    province, house = state.board.province_index[move.province], state.houses[state.actor]
    victim = state.houses[state.board.house_index[move.house]]
    if victim is house:
        return "own_army"
    if not (house.samurai[province] or house.archers[province]):
        return "not_present"
    return "walls" if victim.armies(move.piece)[province] else "no_such_army"


def _why_not_build(state: State, move: Build) -> Reason:
    if state.board.province(move.province).kind == "capital":
        return "capital"
    if state.castles[state.board.province_index[move.province]] != NONE:
        return "has_castle"
    return "not_controlled" if orders.castles_left(state, state.actor) else "no_castles_left"
