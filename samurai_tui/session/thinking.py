"""A question for a computer player. It holds only a view, so another thread may answer it."""

from collections.abc import Callable
from dataclasses import dataclass

from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.view import View
from samurai_tui.storage.scenarios import scenario_of

# Called often while a computer thinks. It raises to cancel.
Checkpoint = Callable[[], None]
ChooseMove = Callable[[Who, Board, View, int, Checkpoint], Move]

# The players are imported where they are first needed: a solo game starts without them.


@dataclass(frozen=True)
class Question:
    """One decision as the house to act sees it. `seed` is the player's own, and does not reveal the game's."""

    revision: int
    who: Who
    board: Board
    view: View
    seed: int
    choose: ChooseMove | None = None
    challenge: Challenge | None = None

    def think(self, checkpoint: Checkpoint = lambda: None) -> Move | Hint:
        """A computer's move, or a hint for a human."""
        from samurai_tui.players.advice.goals import goal_for
        from samurai_tui.players.advice.hints import hint
        from samurai_tui.players.computer import decide

        board, view, scenario = self.board, self.view, scenario_of(self.challenge, self.view)
        if self.who == "human":
            return hint(board, view, self.seed, checkpoint, scenario)
        if self.choose:
            return self.choose(self.who, board, view, self.seed, checkpoint)
        return decide(self.who, board, view, self.seed, checkpoint, goal_for(scenario, board, view.viewer))


def player_seed(game_seed: int, house: str, moves_played: int) -> int:
    from samurai_tui.players.computer import decision_seed

    return decision_seed(game_seed, house, moves_played)
