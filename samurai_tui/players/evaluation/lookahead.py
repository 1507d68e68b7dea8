"""Plays out the coming Resolution with the tokens that one house knows: its own, and those face up."""

from typing import Final, NamedTuple

from samurai_tui.game.model.state import State, Token
from samurai_tui.game.model.terms import Order
from samurai_tui.game.rules import engine, orders, rivals
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.tactics import finish_uses
from samurai_tui.players.evaluation.threat import FIRST_RESOLUTION, MORE_ORDERS, NEARBY, ONE_ORDER, SECOND_PLANNING
from samurai_tui.players.evaluation.weights import Features

# On a very large board only so many tokens are played out.
MOST_TOKENS: Final = 20


class MapAfter(NamedTuple):
    """The map after so many tokens have been `played`."""

    played: int
    state: State
    codes: list[int]


class Trial(NamedTuple):
    """What an order gains, what it adds to the house's later orders nearby, and the state that it finds."""

    gain: float
    follow_up: float
    found: State


class Lookahead:
    """`gains` holds what each known token does for the house to act: an enemy's is usually a loss.

    Without `use_tokens` no token is known, and every order finds the map as it is.
    """

    def __init__(self, state: State, context: Context, use_tokens: bool = True) -> None:
        self._state, self._context, self._use_tokens = state, context, use_tokens
        self.gains: dict[int, float] = {}
        self.own: list[tuple[int, Token]] = []
        self._before: dict[int, MapAfter] = {}
        self._trials: dict[tuple[Order, int, int, int, tuple[int, ...]], Trial] = {}
        self._follow_ups: dict[tuple[int, tuple[int, ...], int], float] = {}
        so_far = MapAfter(0, state, context.codes)
        for slot in state.board.resolution_order(state.round):
            self._before[slot], token = so_far, state.slots[slot]
            known = token and (token.house == state.actor or token.round < state.round)
            if token and known and use_tokens and so_far.played < MOST_TOKENS:
                so_far = self._play(so_far, slot, token)
        self.end = so_far.state

    def _play(self, so_far: MapAfter, slot: int, token: Token) -> MapAfter:
        house, region = self._state.actor, self._state.board.slots[slot].region
        after = self._valuer(so_far, token.house, self._threat(slot, token.house))
        if token.house == house:
            self.own.append((slot, token))
            self.gains[slot] = carry_out(after, token.order, region)
            return MapAfter(so_far.played + 1, after.state, after.codes)
        if after.state.houses[token.house].rival:
            after.state.slot = slot
            rivals.resolve(after.state, token)
            after.codes = encode_provinces(after.state)
        else:
            carry_out(after, token.order, region)
        mine, gain = self._valuer(so_far, house, self._threat(slot, house)), 0.0
        for province, code in enumerate(after.codes):
            if code != mine.codes[province]:
                gain += mine.shift(province, code - mine.codes[province], True)
        self.gains[slot] = gain
        return MapAfter(so_far.played + 1, after.state, after.codes)

    def _valuer(self, so_far: MapAfter, house: int, threat: int) -> MoveValuer:
        return in_resolution(so_far.state, house, self._context, so_far.codes, threat)

    def later(self, slot: int) -> list[int]:
        """The slots of its region that resolve after a slot."""
        board, forward = self._state.board, self._state.round == 1
        slots = board.regions[board.slots[slot].region].slots
        return [other for other in slots if other != slot and (other > slot) == forward]

    def _threat(self, slot: int, house: int) -> int:
        if self._state.round == 1:
            return FIRST_RESOLUTION
        if not self._use_tokens:
            return ONE_ORDER
        tokens = [self._state.slots[other] for other in self.later(slot)]
        return min(MORE_ORDERS, NEARBY + sum([token is not None and token.house != house for token in tokens]))

    def trial(self, order: Order, slot: int) -> Trial:
        """One more token of the house's, in place of any that is on the slot."""
        state, slots = self._state, self._state.board.slots
        so_far, region, threat = self._before[slot], slots[slot].region, self._threat(slot, state.actor)
        # Only a Move reaches into the next region.
        follow_up = tuple(
            [
                other
                for other, _ in self.own
                if other != slot
                and (other > slot) == (state.round == 1)
                and abs(slots[other].region - region) <= (order == "move")
            ]
        )
        key = order, region, so_far.played, threat, follow_up
        if key not in self._trials:
            valuer, added = self._valuer(so_far, state.actor, threat), 0.0
            gain = carry_out(valuer, order, region)
            if follow_up and gain:
                if (so_far.played, follow_up, threat) not in self._follow_ups:
                    plain = self._valuer(so_far, state.actor, threat)
                    self._follow_ups[so_far.played, follow_up, threat] = self._carry_on(plain, follow_up)
                added = self._carry_on(valuer, follow_up) - self._follow_ups[so_far.played, follow_up, threat]
            self._trials[key] = Trial(gain, added, so_far.state)
        return self._trials[key]

    def _carry_on(self, valuer: MoveValuer, slots: tuple[int, ...]) -> float:
        gain = 0.0
        for slot, token in self.own:
            if slot in slots:
                gain += carry_out(valuer, token.order, self._state.board.slots[slot].region)
        return gain


def in_resolution(
    state: State, house: int, context: Context, codes: list[int], threat: int | None = None
) -> MoveValuer:
    """A copy of the map as one house would find it in Resolution, if nothing changed before."""
    state = state.copy()
    state.actor, state.pending = house, []
    if threat is None:
        threat = FIRST_RESOLUTION if state.round == 1 else ONE_ORDER
    return MoveValuer(state, context, codes[:], threat)


def carry_out(valuer: MoveValuer, order: Order, region: int) -> float:
    """Plays an order out of turn, and returns its gain."""
    house = valuer.state.houses[valuer.house]
    food, bushido = house.food, house.bushido
    orders.begin_order(valuer.state, order, region)
    if order == "harvest":
        return valuer.goods("food", food, house.food) + valuer.goods("bushido", bushido, house.bushido)
    return use_up(valuer)


def use_up(valuer: MoveValuer) -> float:
    """Plays what has just been made pending, and returns its gain."""
    valuer.state.legal = []
    engine.settle(valuer.state)
    return finish_uses(valuer)


def act_again(state: State, context: Context, codes: list[int]) -> tuple[State, list[int], list[Features]]:
    """Looks from the end of round 1 to the era's scoring, by letting every token on the board act once more.

    Returns the map and its codes then, and by house the features of what its own tokens gained.
    """
    state, codes = state.copy(), codes[:]
    state.phase, state.pending = "resolution", []
    gains: list[list[float]] = [[0.0] for _ in state.houses]
    features: list[Features] = [[] for _ in state.houses]
    standing = [(slot, token) for slot in state.board.resolution_order(2) if (token := state.slots[slot])]
    for slot, token in standing[:MOST_TOKENS]:
        state.actor, state.slot, state.turn = token.house, slot, len(state.slots) - slot
        if state.houses[token.house].rival:
            rivals.resolve(state, token)
            codes = encode_provinces(state)
            continue
        valuer = MoveValuer(state, context, codes, SECOND_PLANNING)
        gain = carry_out(valuer, token.order, state.board.slots[slot].region) / context.unit
        gains[token.house].append(gain)
        features[token.house].append((f"{token.order} again: gain", gain))
    for own, found in zip(gains, features, strict=True):
        # An enemy is likely to cover the best token, and its house the worst.
        found += [("again: best gain", max(own)), ("again: least gain", min(own[1:] or own))]
    state.phase = "planning"
    return state, codes, features
