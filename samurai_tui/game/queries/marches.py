"""Marches: several steps, of one army or more, chosen by where they end. The engine sees only the steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.events import Moved
from samurai_tui.game.model.moves import Move, Step
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules import engine


@dataclass(frozen=True, slots=True)
class March:
    """`path` runs from the origin to the destination. `price` is in the resource that extra uses cost."""

    armies: tuple[Army, ...]
    path: tuple[str, ...]
    price: int

    @property
    def moves(self) -> tuple[Step, ...]:
        """The armies cross each border together."""
        return tuple(Step(army, one, other) for one, other in pairwise(self.path) for army in self.armies)

    @property
    def steps(self) -> int:
        return len(self.armies) * (len(self.path) - 1)


def path_of(moves: Iterable[Move]) -> tuple[str, ...]:
    """The provinces of a march, from its origin. Empty for any other move."""
    steps = (move for move in moves if isinstance(move, Step))
    return tuple(dict.fromkeys(province for step in steps for province in (step.origin, step.province)))


def armies_of(moves: Iterable[Move]) -> tuple[Army, ...]:
    return tuple(army for army, _way in walks(move for move in moves if isinstance(move, Step)))


def walks(steps: Iterable[Moved | Step]) -> list[tuple[Army, list[str]]]:
    """Joins steps into the walks of single armies: each is a kind of army and the provinces on its way."""
    found: list[tuple[Army, list[str]]] = []
    for step in steps:
        if way := next((way for army, way in found if army == step.piece and way[-1] == step.origin), None):
            way.append(step.province)
        else:
            found.append((step.piece, [step.origin, step.province]))
    return found


def marches_from(board: Board, view: View, origin: str, armies: Sequence[Army]) -> dict[str, March]:
    """A shortest march to each province that these armies can all reach with this decision, the nearest first.

    The engine tries every step, so a march is legal, and can be paid for, exactly when it is listed.
    """
    start = determinize(board, view, Chance(0))
    if not armies or not start.pending:
        return {}
    free, depth = start.pending[-1].free, len(start.pending)
    marches: dict[str, March] = {}
    frontier: list[tuple[tuple[str, ...], State]] = [((origin,), start)]
    for path, state in frontier:
        for target in _targets(state, path[-1], armies[0], depth):
            if target == origin or target in marches:
                continue
            if after := _walked(state, [Step(army, path[-1], target) for army in armies], depth):
                marches[target] = March(tuple(armies), (*path, target), max(len(armies) * len(path) - free, 0))
                frontier.append(((*path, target), after))
    return marches


def _targets(state: State, province: str, army: Army, depth: int) -> list[str]:
    steps = (move for move in state.legal if isinstance(move, Step) and len(state.pending) == depth)
    return [step.province for step in steps if step.origin == province and step.piece == army]


def _walked(state: State, steps: Sequence[Step], depth: int) -> State | None:
    """The state after the steps, if they all belong to the decision that was `depth` deep in the stack."""
    state = state.copy()
    for step in steps:
        if len(state.pending) != depth or step not in state.legal:
            return None
        engine.act(state, step)
    return state
