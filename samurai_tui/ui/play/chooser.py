"""Turns the list of legal moves into a few small choices on the map, the slots and the buttons. It knows no rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from samurai_tui.game.board import Board
from samurai_tui.game.moves import DONE, TRAININGS, Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.terms import ORDERS
from samurai_tui.game.view import View
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play.cursor import step_cursor

END: Final = Target("done")

# A stage of one of these kinds is skipped when it offers only one thing.
_SKIPPED_IF_ALONE: Final = ("piece", "victim", "promoted")


def path_of(move: Move) -> tuple[Target, ...]:
    """The choices that spell a move."""
    match move:
        case Pick():
            return (Target("card", move.region),)
        case Place():
            price = (Target("pay", f"{move.food} {move.bushido}"),) if move.food or move.bushido else ()
            return Target("order", move.order), Target("slot", move.slot), *price
        case Train():
            return Target("room", move.piece), *((Target("promoted", move.promoted),) if move.promoted else ())
        case Recruit():
            return Target("province", move.province), Target("piece", move.piece)
        case Step():
            return Target("province", move.origin), Target("piece", move.piece), Target("province", move.province)
        case Strike():
            return Target("province", move.province), Target("victim", f"{move.house} {move.piece}")
        case Build():
            return (Target("province", move.province),)
        case Done():
            return (END,)


class Chooser:
    """One decision, half made. With no legal moves the turn only waits to be ended."""

    def __init__(self, board: Board, view: View, legal: Sequence[Move], near: Target | None = None) -> None:
        self._board, self._view = board, view
        self._paths = {move: path_of(move) for move in legal or [DONE]}
        self._stages: list[tuple[Target, ...]] = [()]
        self.options = self._options(())
        self.selected = self._default(near)

    @property
    def chosen(self) -> tuple[Target, ...]:
        return self._stages[-1]

    def _moves(self, start: tuple[Target, ...]) -> list[Move]:
        return [move for move, path in self._paths.items() if path[: len(start)] == start]

    def _options(self, start: tuple[Target, ...]) -> list[Target]:
        paths = (self._paths[move] for move in self._moves(start))
        return list(dict.fromkeys(path[len(start)] for path in paths if len(path) > len(start)))

    def _extended(self, target: Target) -> tuple[Target, ...]:
        path = (*self.chosen, target)
        while len(options := self._options(path)) == 1 and options[0].kind in _SKIPPED_IF_ALONE:
            path = (*path, options[0])
        return path

    def moves_through(self, target: Target) -> list[Move]:
        return self._moves((*self.chosen, target))

    def costs(self, target: Target) -> bool:
        """Whether every move through this choice spends resources."""
        return all(map(self._spends, self.moves_through(target)))

    def _spends(self, move: Move) -> bool:
        if isinstance(move, Place):
            return bool(move.food or move.bushido)
        if isinstance(move, Train):
            cost = self._board.rules.training.of(move.piece)
            return bool(cost.food or cost.bushido)
        return move != DONE and bool(self._view.asked and not self._view.asked.free)

    def _default(self, near: Target | None) -> Target:
        """Never one that spends when a free one exists, nor a token to cover when a slot is empty."""
        return min(
            self.options,
            key=lambda option: (
                self.costs(option),
                option.kind == "slot" and self._view.slots[option.id] is not None,
                option != near or option == END,
            ),
        )

    def step(self, dx: int, dy: int) -> None:
        self.selected = step_cursor(self._board, self.options, self.selected, dx, dy)

    def choose(self) -> Move | None:
        """Takes the selected choice. Returns the move once it is whole."""
        path = self._extended(self.selected)
        if not (options := self._options(path)):
            return self._moves(path)[0]
        self._stages.append(path)
        self.options = options
        self.selected = self._default(None)
        return None

    def back(self) -> bool:
        """False at the first stage."""
        if len(self._stages) == 1:
            return False
        left = self._stages.pop()
        self.options, self.selected = self._options(self.chosen), left[len(self.chosen)]
        return True

    def lead_to(self, move: Move) -> None:
        """Leaves `move` one Enter away."""
        while self.back():
            pass
        path = self._paths[move]
        self.selected = path[0]
        while self._extended(self.selected) != path:
            self.choose()
            self.selected = path[len(self.chosen)]

    def attempt(self, target: Target) -> Move | None:
        """The move that a player probably meant by something that is not on offer, for the engine to refuse."""
        example = self.moves_through(self.options[0])[0]
        match example, target.kind:
            case Place(), "order":
                return replace(example, order=next(order for order in ORDERS if order == target.id))
            case Place(), "slot":
                return Place(example.order, target.id)
            case Train(), "room":
                return next((move for move in TRAININGS if move.piece == target.id), None)
            case Pick(), "card":
                return Pick(target.id)
            case Step(), "province" if not self.chosen:
                neighbours = self._board.province(target.id).neighbours
                beside = self._board.provinces[neighbours[0]].id if neighbours else example.province
                return Step(example.piece, target.id, beside)
            case Strike(), "province":
                armies = self._view.provinces[target.id].armies
                victim = next((house for house in armies if house != self._view.to_act), example.house)
                archers_only = victim in armies and not armies[victim].samurai
                return Strike(victim, "archer" if archers_only else "samurai", target.id)
            case ((Recruit() | Step() | Build()) as move, "province"):
                return replace(move, province=target.id)
        return None
