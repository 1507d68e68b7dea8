"""The odds of each order on the face-down tokens, and deals of them that follow those odds."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import ORDERS, Order
from samurai_tui.game.queries.masked_state import MaskedState
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.search.inference import order_likelihoods

# How many of each order a house has that nobody has seen, in the order of `ORDERS`.
Unseen = tuple[int, ...]


class HiddenHand:
    """One house's face-down tokens. `weights` say, by slot, how well each order would suit it.

    Every way to lay the unseen tokens is counted, in whole numbers, so the odds are exact and alike on every machine.
    """

    def __init__(self, house: int, unseen: Unseen, weights: dict[int, list[int]]) -> None:
        self._house, self._unseen, self._weights = house, unseen, weights
        self._slots = list(weights)
        self._ways: dict[Unseen, list[int]] = {}

    def _ways_by_order(self, left: Unseen) -> list[int]:
        """For each order on the next slot, the weight of all the ways to fill it and the rest from those `left`."""
        if left not in self._ways:
            filled = sum(self._unseen) - sum(left)
            last = filled == len(self._slots) - 1
            self._ways[left] = [
                count and count * weight * (1 if last else sum(self._ways_by_order(_without(left, order))))
                for order, (count, weight) in enumerate(zip(left, self._weights[self._slots[filled]], strict=True))
            ]
        return self._ways[left]

    def odds(self) -> dict[int, dict[Order, float]]:
        """By slot, the chance of each order that it can be."""
        odds, reached, total = {}, {self._unseen: 1}, sum(self._ways_by_order(self._unseen))
        for slot in self._slots:
            ways, onward = [0] * len(ORDERS), dict[Unseen, int]()
            for left, before in reached.items():
                for order, after in enumerate(self._ways_by_order(left)):
                    if after:
                        ways[order] += before * after
                        rest = _without(left, order)
                        onward[rest] = onward.get(rest, 0) + before * left[order] * self._weights[slot][order]
            odds[slot] = {order: count / total for order, count in zip(ORDERS, ways, strict=True) if count}
            reached = onward
        return odds

    def deal(self, world: State, number: int, worlds: int) -> None:
        """Lays the tokens of one of so many worlds. Over all of them, each order comes about as often as its odds."""
        left = self._unseen
        for slot in self._slots:
            share = _shares(slot, worlds)[number]
            totals = list(accumulate(self._ways_by_order(left)))
            order = bisect_right(totals, totals[-1] * (2 * share + 1) // (2 * worlds))
            token = world.slots[slot]
            assert token
            world.slots[slot], left = token._replace(order=ORDERS[order]), _without(left, order)
        kept = [order for order, count in zip(ORDERS, left, strict=True) for _ in range(count)]
        world.houses[self._house].tokens = kept


@cache
def _shares(slot: int, worlds: int) -> list[int]:
    """Each slot goes through the range of its odds once, in an order of its own."""
    return Chance(mix(slot)).shuffled(list(range(worlds)))


def _without(unseen: Unseen, order: int) -> Unseen:
    return (*unseen[:order], unseen[order] - 1, *unseen[order + 1 :])


def hidden_hands(masked: MaskedState, world: State, context: Context) -> list[HiddenHand]:
    """Of each house with a token that the viewer cannot see. `world` is any deal of the secrets."""
    likelihoods, hands = order_likelihoods(masked, context), []
    for number, house in enumerate(world.houses):
        laid = {
            slot: token.order
            for slot, token in enumerate(world.slots)
            if token and token.house == number and not world.is_face_up(slot)
        }
        if laid and number not in masked.known:
            unseen = [*house.tokens, *laid.values()]
            # A solo rival lays its tokens unseen, so any order suits any slot.
            suits = likelihoods.get(number) or dict.fromkeys(laid, dict.fromkeys(ORDERS, 1.0))
            weights = {slot: [max(1, round(1000 * suits[slot][order])) for order in ORDERS] for slot in laid}
            hands.append(HiddenHand(number, tuple(map(unseen.count, ORDERS)), weights))
    return hands
