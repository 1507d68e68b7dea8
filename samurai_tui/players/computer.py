"""Asks a computer player for a move. The same rules, view and seed always give the same move."""

from functools import lru_cache
from hashlib import blake2b

from samurai_tui.game.match import Chooser
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import nth
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.masked_state import mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.players.evaluation.context import Checkpoint, Goal, never_cancel
from samurai_tui.players.levels import LEVELS


def decide(
    who: Who, board: Board, view: View, seed: int, checkpoint: Checkpoint = never_cancel, goal: Goal | None = None
) -> Move:
    """The move of the house to act, whose view this is."""
    checkpoint()
    masked = mask_view(board, view)
    return LEVELS[who].player(masked.state.legal, lambda: masked, seed, checkpoint, goal)


def decision_seed(game_seed: int, house: str, decision_number: int) -> int:
    """The seed for one decision. The game's seed, which deals the secrets, cannot be worked back from it."""
    return nth(_house_seed(game_seed, house), decision_number)


def chooser(who: Who, game_seed: int, house: str) -> Chooser:
    """A seat of a match. It plays the moves that `decide` and `decision_seed` would give."""
    player, house_seed = LEVELS[who].player, _house_seed(game_seed, house)
    return lambda legal, number, look: player(legal, look, nth(house_seed, number), never_cancel, None)


@lru_cache(maxsize=8)
def _house_seed(game_seed: int, house: str) -> int:
    """A one-way hash, taken once a house, so that a decision costs no more than a step of the generator."""
    return int.from_bytes(blake2b(f"{game_seed} {house}".encode(), digest_size=8).digest(), "little")
