"""Why a move is not legal. Each rule's module has a function that names the ban that a move breaks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Literal

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.state import Pending, State
from samurai_tui.game.model.terms import COMPULSORY, Action
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.building import BuildBan, build_ban
from samurai_tui.game.rules.combat import StrikeBan, strike_ban
from samurai_tui.game.rules.dojo import TrainingBan, training_ban
from samurai_tui.game.rules.movement import MoveBan, move_ban
from samurai_tui.game.rules.planning import PlaceBan, pick_ban, place_ban
from samurai_tui.game.rules.recruiting import RecruitBan, recruit_ban

Reason = (
    Literal[
        "unreadable",  # not the notation, or it names something that is not in this game
        "game_over",
        "turn_over",  # the turn only waits to be handed over
        "not_asked",  # another kind of decision is pending
        "not_in_hand",
    ]
    | PlaceBan
    | TrainingBan
    | RecruitBan
    | MoveBan
    | StrikeBan
    | BuildBan
)

# For each pending action: the kind of move that answers it, and the rule that judges that move.
_RULES: Final[dict[Action, tuple[type, Callable[[State, Pending, Any], Reason | None]]]] = {
    "destiny": (Pick, pick_ban),
    "place": (Place, place_ban),
    "train": (Train, training_ban),
    "recruit": (Recruit, recruit_ban),
    "levy": (Recruit, recruit_ban),
    "move": (Step, move_ban),
    "sail": (Step, move_ban),
    "strike": (Strike, strike_ban),
    "storm": (Strike, strike_ban),
    "build": (Build, build_ban),
}


@dataclass
class IllegalMove(Exception):
    """`move` is None when `typed` is not the notation."""

    reason: Reason
    typed: str
    move: Move | None


def why_not(state: State, move: Move | None) -> Reason | None:
    """None for exactly the moves of `state.legal`."""
    if state.phase == "over":
        return "game_over"
    if move is None or not _names_known(state.board, move):
        return "unreadable"
    if not state.pending:
        return "turn_over"
    pending = state.pending[-1]
    if isinstance(move, Done):
        return "not_asked" if pending.action in COMPULSORY else None
    kind, ban = _RULES[pending.action]
    return ban(state, pending, move) if isinstance(move, kind) else "not_asked"


def public_moves(board: Board, view: View) -> tuple[str, ...]:
    """The legal moves as far as the viewer may know them: none at another house's secret decision."""
    if view.legal or view.asks_a_secret:
        return view.legal
    return tuple(map(str, determinize(board, view, Chance(0)).legal))


def _names_known(board: Board, move: Move) -> bool:
    indexes = {
        "region": board.region_index,
        "slot": board.slot_index,
        "house": board.house_index,
        "origin": board.province_index,
        "province": board.province_index,
    }
    return all(getattr(move, field) in index for field, index in indexes.items() if hasattr(move, field))
