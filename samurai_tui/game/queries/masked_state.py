"""A view by number rather than by name: all that one house may know, much cheaper than a View."""

from collections import Counter
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board, Card
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.model.state import NONE, State, Token
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.engine import settle

# What stands in for a hidden order and for a hidden Destiny card.
_FACE_DOWN: Final[Order] = "harvest"
_CARD_BACK: Final = 0


class MaskedState(NamedTuple):
    """`state` has blanks in place of every secret but those of the `known` houses. Copy it before playing on."""

    state: State
    known: tuple[int, ...]


def mask_state(state: State, viewer: int) -> MaskedState:
    """The same as `mask_view` makes of the viewer's View."""
    board, seen = state.board, state.copy()
    seen.chance, seen.destiny_deck, seen.set_aside = 0, (), ()
    if viewer != state.actor:
        seen.legal = []
    for number, house in enumerate(seen.houses):
        if number != viewer:
            house.tokens, house.hand = [], (_CARD_BACK,) * len(house.hand)
            house.pick = NONE if house.pick == NONE else _CARD_BACK
        if house.deck:
            top, *others = map(board.card_region, house.deck)
            house.deck = _backs(board, top, others)
    for slot, token in enumerate(seen.slots):
        if token and token.house != viewer and not state.is_face_up(slot):
            seen.slots[slot] = Token(token.house, _FACE_DOWN, token.round, token.card, token.covers)
    return MaskedState(seen, (viewer,))


def mask_view(board: Board, view: View) -> MaskedState:
    state, known = state_from_position(board, view), []
    for number, house in enumerate(state.houses):
        seen = view.houses[house.id]
        if seen.tokens is not None:
            known.append(number)
        else:
            house.hand = (_CARD_BACK,) * seen.cards_in_hand
            house.pick = _CARD_BACK if seen.has_picked else NONE
        if seen.next_region:
            others = (Counter(seen.deck) - Counter([seen.next_region])).elements()
            house.deck = _backs(board, board.region_index[seen.next_region], [board.region_index[r] for r in others])
    if state.actor in known:
        settle(state)
    return MaskedState(state, tuple(known))


def _backs(board: Board, top: int, others: list[int]) -> tuple[Card, ...]:
    """A deck of location cards that tell only their regions, and of their order only which is on top."""
    return tuple((board.regions[region].capital,) for region in (top, *sorted(others)))
