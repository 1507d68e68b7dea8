"""What a move, or the end of the era, would bring. Worked out from a view, so it can give no secret away."""

from dataclasses import dataclass

from samurai_tui.game import engine
from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance
from samurai_tui.game.convert import numbered
from samurai_tui.game.determinize import determinize
from samurai_tui.game.events import EraScore, Event
from samurai_tui.game.frames import Recorder
from samurai_tui.game.moves import Move
from samurai_tui.game.scoring import era_scores
from samurai_tui.game.state import State
from samurai_tui.game.view import View, view_of


@dataclass(frozen=True, slots=True)
class Preview:
    """`points` and `influence` are the changes in what the mover would have if the era ended now."""

    events: tuple[Event, ...]
    after: View
    points: int
    influence: int
    ends_turn: bool


@dataclass(frozen=True, slots=True)
class Forecast:
    """If the era ended now: its score, and the final score with the Destiny cards that the viewer knows are laid."""

    era: EraScore
    destiny: int
    final: int


def preview(board: Board, view: View, move: Move) -> Preview:
    """`move` must be legal for the house to act in `view`."""
    state = determinize(board, view, Chance(0))
    points_before, influence_before = _at_era_end(state)
    with Recorder(state) as frames:
        goes_on = engine.act(state, move)
    points, influence = _at_era_end(state)
    events = tuple(event for frame in frames for event in frame.events)
    return Preview(
        events, view_of(state, view.viewer), points - points_before, influence - influence_before, not goes_on
    )


def _at_era_end(state: State) -> tuple[int, int]:
    house, score = state.houses[state.actor], era_scores(state)[state.actor]
    return house.points + score.points, sum(house.influence) + sum(score.influence.values())


def forecast(board: Board, view: View) -> dict[str, Forecast]:
    """For a game that is not over."""
    forecasts = {}
    for name, score in zip(board.houses, era_scores(numbered(board, view)), strict=True):
        house = view.houses[name]
        destiny = sum((house.influence[id_] + score.influence[id_]) * cards for id_, cards in view.destiny.items())
        forecasts[name] = Forecast(score, destiny, house.points + score.points + destiny)
    return forecasts
