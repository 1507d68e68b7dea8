"""A decision as numbered choices. A long list is asked in two steps, since a screen reader reads every line."""

from typing import Final

from samurai_tui.game.board import Board
from samurai_tui.game.moves import Move, Place, Step
from samurai_tui.game.view import View
from samurai_tui.text import plain

_LONGEST_LIST: Final = 10


class Choices:
    """The first step is the order to lay, or the province to move from; the second is the move."""

    def __init__(self, legal: list[Move]) -> None:
        self._first: dict[str | Move, list[Move]] = {}
        for move in legal:
            group = move.order if isinstance(move, Place) else move.origin if isinstance(move, Step) else move
            self._first.setdefault(group, []).append(move)
        groups = sum(isinstance(group, str) for group in self._first)
        if len(legal) <= _LONGEST_LIST or groups < 2:
            self._first = {move: [move] for move in legal}
        self._opened: str | None = None

    @property
    def offered(self) -> list[str | Move]:
        """What the numbers stand for now, from 1: moves, and groups by their ids."""
        return [*self._first[self._opened]] if self._opened else [*self._first]

    def find(self, typed: str) -> str | Move | None:
        """The choice with this number, or the group with this id."""
        number = typed.rstrip(".")
        if number.isdecimal() and len(number) < 9:
            return self.offered[int(number) - 1] if 1 <= int(number) <= len(self.offered) else None
        return typed if typed in self._first else None

    def open(self, group: str | None) -> None:
        """None goes back to the first step."""
        self._opened = group

    def lines(self, board: Board, view: View) -> list[str]:
        labels = (
            plain.group_label(board, view, self._first[choice][0])
            if isinstance(choice, str)
            else plain.choice_label(board, view, choice)
            for choice in self.offered
        )
        numbered = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
        return [*numbered, plain.second_step()] if self._opened else numbered
