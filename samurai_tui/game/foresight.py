"""What a move, or the end of the era, would bring. Worked out from a view, so it can give no secret away."""

from dataclasses import dataclass

from samurai_tui.game import engine
from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance
from samurai_tui.game.events import EraScore, Event
from samurai_tui.game.frames import Recorder
from samurai_tui.game.imagine import imagine
from samurai_tui.game.moves import Move
from samurai_tui.game.naming import numbered
from samurai_tui.game.scoring import era_scores
from samurai_tui.game.view import View, view_of


@dataclass(frozen=True, slots=True)
class Preview:
    """`points` is the change in what the mover would score if the era ended now, with any that it gains at once."""

    events: tuple[Event, ...]
    after: View
    points: int
    ends_turn: bool


@dataclass(frozen=True, slots=True)
class Forecast:
    """If the era ended now: its score, and the final score with the Destiny cards that the viewer knows are laid."""

    era: EraScore
    destiny: int
    final: int


def preview(board: Board, view: View, move: Move) -> Preview:
    """`move` must be legal for the house to act in `view`."""
    state = imagine(board, view, Chance(0))
    house = state.houses[state.actor]
    before = house.points + era_scores(state)[state.actor].points
    with Recorder(state) as frames:
        goes_on = engine.act(state, move)
    points = house.points + era_scores(state)[state.actor].points - before
    events = tuple(event for frame in frames for event in frame.events)
    return Preview(events, view_of(state, view.viewer), points, not goes_on)


def forecast(board: Board, view: View) -> dict[str, Forecast]:
    """For a game that is not over."""
    forecasts = {}
    for name, score in zip(board.houses, era_scores(numbered(board, view)), strict=True):
        house = view.houses[name]
        destiny = sum((house.influence[id_] + score.influence[id_]) * cards for id_, cards in view.destiny.items())
        forecasts[name] = Forecast(score, destiny, house.points + score.points + destiny)
    return forecasts
