"""A decision as numbered choices. A long list is asked in two steps, since a screen reader reads every line."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Place, Step
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.marches import March
from samurai_tui.game.queries.view import View
from samurai_tui.text.plain import choices as plain_choices
from samurai_tui.text.plain.typed import read_phrase

_LONGEST_LIST: Final = 10


class Shortlist(NamedTuple):
    """A first step: it leads to these choices, and plays nothing yet."""

    choices: Sequence[Move | March]

    @property
    def order(self) -> Order | None:
        """The order that all of them lay, if there is one."""
        orders = {choice.order if isinstance(choice, Place) else None for choice in self.choices}
        return orders.pop() if len(orders) == 1 else None


Choice = Move | March | Shortlist


class Choices:
    """The first step is the order to lay, or the province to move from; the second is the move."""

    def __init__(self, board: Board, view: View, legal: Sequence[Move]) -> None:
        self._board, self._view, self._legal = board, view, legal
        self._opened: Shortlist | None = None

    @property
    def offered(self) -> Sequence[Choice]:
        """What the numbers stand for now, from 1."""
        return _in_two_steps(self._opened.choices if self._opened else self._legal)

    @property
    def at_second_step(self) -> bool:
        return self._opened is not None

    def open(self, shortlist: Shortlist | None) -> None:
        """None goes back to the first step."""
        self._opened = shortlist

    def numbered(self, digits: str) -> Choice | None:
        offered = self.offered
        return offered[int(digits) - 1] if len(digits) < 9 and 1 <= int(digits) <= len(offered) else None

    def described(self, typed: str) -> Choice | None:
        """What some words ask for: one move, a march, or those that they leave open.

        A price that was not typed is never paid at once: it comes as a shortlist of one, to be heard first.
        """
        phrase = read_phrase(self._board, typed)
        if phrase is None:
            return None
        if (move := phrase.move(self._view)) in self._legal:
            return move
        opened = self._opened.choices if self._opened else ()
        fitting: Sequence[Move | March] = (
            [choice for choice in opened if not isinstance(choice, March) and phrase.fits(choice)]
            or [move for move in self._legal if phrase.fits(move)]
            or phrase.marches(self._view, _origins(opened) or _origins(self._legal))
        )
        if len(fitting) == 1 and not _has_price(fitting[0]):
            return fitting[0]
        return Shortlist(fitting) if fitting else None

    def lines(self) -> list[str]:
        board, view, offered = self._board, self._view, self.offered
        heading = plain_choices.heading(board, self._opened.choices) if self._opened else None
        labels = (
            plain_choices.first_step(board, view, choice.choices[0])
            if isinstance(choice, Shortlist)
            else plain_choices.label(board, view, choice, under_heading=bool(heading))
            for choice in offered
        )
        lines = [heading, *(f"{number}. {label}" for number, label in enumerate(labels, 1))]
        return list(filter(None, [*lines, self._opened and plain_choices.how_to_go_back()]))


def _in_two_steps(choices: Sequence[Move | March]) -> Sequence[Choice]:
    groups: dict[object, list[Move | March]] = {}
    for choice in choices:
        key = choice.order if isinstance(choice, Place) else choice.origin if isinstance(choice, Step) else choice
        groups.setdefault(key, []).append(choice)
    if len(choices) <= _LONGEST_LIST or sum(isinstance(key, str) for key in groups) < 2:
        return choices
    return [Shortlist(group) if isinstance(key, str) else group[0] for key, group in groups.items()]


def _origins(choices: Sequence[Move | March]) -> list[str]:
    return list(dict.fromkeys(choice.origin for choice in choices if isinstance(choice, Step)))


def _has_price(choice: Move | March) -> bool:
    if isinstance(choice, March):
        return choice.price > 0
    return isinstance(choice, Place) and choice.food + choice.bushido > 0
