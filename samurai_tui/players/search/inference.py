"""Deals the enemies' face-down tokens by how likely each order is on its slot, judged from public facts alone."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final

from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import Place
from samurai_tui.game.model.state import Pending, State
from samurai_tui.game.model.terms import ORDERS, Order
from samurai_tui.game.queries.masked_state import MaskedState
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.search.placing import score_placings

# An order that looks one average province worse than the best on its slot is about e ** -_SHARPNESS times as likely.
_SHARPNESS: Final = 3.0
# Any order may be a bluff or a mistake.
_LEAST_LIKELIHOOD: Final = 0.03

# By house, then by the slot of each face-down token: how likely each order is there, beside the others.
Likelihoods = dict[int, dict[int, dict[Order, float]]]


def order_likelihoods(masked: MaskedState, context: Context) -> Likelihoods:
    """Solo rivals are left out: they lay their tokens unseen."""
    state, likelihoods = masked.state, Likelihoods()
    for slot, token in enumerate(state.slots):
        if token and not (token.house in masked.known or state.houses[token.house].rival or state.is_face_up(slot)):
            likelihoods.setdefault(token.house, {})[slot] = dict.fromkeys(ORDERS, 1.0)
    for house, by_slot in likelihoods.items():
        scored = score_placings(_before_laying(state, house, list(by_slot)), context)
        for slot, by_order in by_slot.items():
            name = state.board.slots[slot].id
            gains = {move.order: gain for gain, move in scored if isinstance(move, Place) and move.slot == name}
            for order, gain in gains.items():
                by_order[order] = _LEAST_LIKELIHOOD + _decay(_SHARPNESS * (max(gains.values()) - gain) / context.unit)
    return likelihoods


def _before_laying(state: State, house: int, slots: list[int]) -> State:
    """The map as it is, with a house about to lay any order on one of `slots`. Tokens that have acted are left out."""
    board, before = state.board, state.copy()
    acted = board.resolution_order(state.round)[: state.turn] if state.phase == "resolution" else ()
    for slot in (*slots, *acted):
        before.slots[slot] = None
    before.phase, before.turn = "planning", len(state.houses) * (board.placements[state.round - 1] - 1)
    before.actor, before.pending = house, [Pending("place", "turn")]
    before.legal = [board.moves.place[order][slot] for order in dict.fromkeys(board.tokens) for slot in slots]
    return before


def _decay(x: float) -> float:
    """Near `math.exp(-x)`, whose last digit differs between machines."""
    value = 1 / (1 + x / 16)
    for _ in range(4):
        value *= value
    return value


def redeal_tokens(world: State, likelihoods: Likelihoods, chance: Chance) -> None:
    """Exchanges the face-down tokens of a dealt world with those that their houses have left."""
    for number, by_slot in likelihoods.items():
        house = world.houses[number]
        laid = [(slot, token) for slot in by_slot if (token := world.slots[slot])]
        unseen = sorted(house.tokens + [token.order for _, token in laid], key=ORDERS.index)
        for slot, token in chance.shuffled(laid):
            order = unseen.pop(_weighted_index([by_slot[slot][order] for order in unseen], chance))
            world.slots[slot] = token._replace(order=order)
        house.tokens = unseen


def _weighted_index(weights: list[float], chance: Chance) -> int:
    totals = list(accumulate(round(1000 * weight) for weight in weights))
    return bisect_right(totals, chance.below(totals[-1]))
