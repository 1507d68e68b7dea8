"""What a move, or the end of the era, would bring. Worked out from a view, so it can give no secret away."""

from dataclasses import dataclass

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.model.events import EraScore, Event
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.state import State
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.frames import Recorder
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.scoring import era_scores, influence_points


@dataclass(frozen=True, slots=True)
class Preview:
    """`final` is the change in each house's projected final score, and `influence` that in the mover's influence."""

    events: tuple[Event, ...]
    after: View
    final: dict[str, int]
    influence: int


@dataclass(frozen=True, slots=True)
class ProjectedScore:
    """If the era ended now: its score, and the final score with the Destiny cards that are face up."""

    era: EraScore
    destiny: int
    final: int


def preview(board: Board, view: View, *moves: Move) -> Preview:
    """The moves must be legal, one after another, for the house to act in `view`."""
    state = determinize(board, view, Chance(0))
    before, influence_before = _projections(state), _influence(state)
    with Recorder(state) as frames:
        for move in moves:
            engine.act(state, move)
    final = {house: after.final - before[house].final for house, after in _projections(state).items()}
    events = tuple(event for frame in frames for event in frame.events)
    return Preview(events, view_of(state, view.viewer), final, _influence(state) - influence_before)


def _influence(state: State) -> int:
    return sum(state.houses[state.actor].influence) + sum(era_scores(state)[state.actor].influence.values())


def projected_scores(board: Board, view: View) -> dict[str, ProjectedScore]:
    """For a game that is not over."""
    return _projections(state_from_position(board, view))


def _projections(state: State) -> dict[str, ProjectedScore]:
    projections = {}
    for house, score in zip(state.houses, era_scores(state), strict=True):
        influence = [had + gain for had, gain in zip(house.influence, score.influence.values(), strict=True)]
        destiny = sum(map(influence_points, influence, state.destiny))
        projections[house.id] = ProjectedScore(score, destiny, house.points + score.points + destiny)
    return projections
