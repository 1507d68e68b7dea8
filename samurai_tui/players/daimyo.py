"""The old name of `computer`."""

from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.players.computer import chooser, decide, decision_seed

__all__ = ["chooser", "decide", "decision_seed", "play_computers"]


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
