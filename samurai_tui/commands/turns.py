"""What `new`, `show` and `do` share: playing up to a human's decision, and the answer in JSON."""

from collections.abc import Iterable

from samurai_tui.commands.streams import as_json
from samurai_tui.game.events import event_json
from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move
from samurai_tui.game.refusals import IllegalMove
from samurai_tui.text.refusals import refusal_sentence


def run_on(game: Game) -> list[Frame]:
    """Hands over a held turn and lets the computers play, until a human is to act or the game is over."""
    frames = game.end_turn()
    if game.over or game.to_act in game.setup.humans:
        return frames
    from samurai_tui.players.daimyo import play_computers  # here, since a table of humans never needs it

    return frames + play_computers(game)


def play(game: Game, move: Move | str) -> list[Frame]:
    """A human's move and all that follows it. Raises IllegalMove."""
    return game.play(move) + run_on(game)


def why_refused(game: Game, illegal: IllegalMove, secrets: bool) -> str:
    """Without `secrets`, the reason draws on nothing that only the house to act may know."""
    view = game.view(game.to_act)
    return refusal_sentence(game.board, game.view(None) if view.asks_a_secret and not secrets else view, illegal)


def json_answer(game: Game, frames: Iterable[Frame]) -> str:
    events = [event_json(event) for frame in frames for event in frame.events]
    return as_json({"events": events, "view": game.view(game.to_act).model_dump()})
