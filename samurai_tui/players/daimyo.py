"""The computer daimyo: a view in, a move out. The same rules, view and seed always give the same move."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance, mix, nth
from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.game.masked_state import MaskedState, mask_view
from samurai_tui.game.match import Chooser
from samurai_tui.game.moves import Move
from samurai_tui.game.terms import Who
from samurai_tui.game.view import View
from samurai_tui.players.minds import master, novice, veteran
from samurai_tui.players.outlook import outlook_of

_MINDS: Final = {"novice": novice, "veteran": veteran, "master": master}


def decide(who: Who, board: Board, view: View, seed: int, checkpoint: Callable[[], None] = lambda: None) -> Move:
    """The move of the house to act, whose view this is. `checkpoint` may raise, to cancel the thinking."""
    checkpoint()
    masked = mask_view(board, view)
    return _choose(who, masked.state.legal, lambda: masked, seed)


def decision_seed(game_seed: int, house: str, decision_number: int) -> int:
    """A player's chance is its own: it never draws on the generator that shuffles the game's decks."""
    return nth(_house_seed(game_seed, house), decision_number)


def play_computers(game: Game) -> list[Frame]:
    """Plays until a human is to act or the game is over."""
    frames: list[Frame] = []
    while (seat := game.setup.seat(game.to_act)) and seat.who != "human":
        if game.held:
            frames += game.end_turn()
            continue
        seed = decision_seed(game.setup.seed, seat.house, game.decision_number)
        frames += game.play(decide(seat.who, game.board, game.view(seat.house), seed))
    return frames


def chooser(who: Who, game_seed: int, house: str) -> Chooser:
    """A seat of a match, which plays just as it would in a Game."""
    house_seed = _house_seed(game_seed, house)
    if who == "random":
        return lambda legal, number, look: legal[nth(house_seed, number) % len(legal)]
    return lambda legal, number, look: _choose(who, legal, look, nth(house_seed, number))


@lru_cache(maxsize=8)
def _house_seed(game_seed: int, house: str) -> int:
    return mix(game_seed, int.from_bytes(house.encode(), "little") % 0xFFFFFFFFFFFFFFC5)


def _choose(who: Who, legal: Sequence[Move], look: Callable[[], MaskedState], seed: int) -> Move:
    if who == "random" or len(legal) == 1:
        return legal[seed % len(legal)]
    masked = look()
    return _MINDS[who](masked, outlook_of(masked), Chance(seed))
