"""The coming Resolution as far as one house can foresee it: its own tokens, and the enemies' that are face up."""

from typing import Final, NamedTuple

from samurai_tui.game import engine, orders, rivals
from samurai_tui.game.state import State, Token
from samurai_tui.game.terms import Order
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.ground import survey
from samurai_tui.players.heat import FIRST_RESOLUTION, MORE_ORDERS, NEARBY, ONE_ORDER
from samurai_tui.players.outlook import Outlook
from samurai_tui.players.tactics import finish_uses

# On a very large board only so many tokens are played out.
_MOST_TOKENS: Final = 20


class Moment(NamedTuple):
    """The map after so many tokens have been `played`."""

    played: int
    state: State
    codes: list[int]


class Trial(NamedTuple):
    """What an order gains, what it adds to the house's later orders nearby, and the state that it finds."""

    gain: float
    sequel: float
    found: State


class Rehearsal:
    """`gains` holds what each known token does for the house to act: an enemy's is usually a loss.

    Without foresight no token is known, and every order finds the map as it is.
    """

    def __init__(self, state: State, outlook: Outlook, foresight: bool = True) -> None:
        self._state, self._outlook, self._foresight = state, outlook, foresight
        self.gains: dict[int, float] = {}
        self.own: list[tuple[int, Token]] = []
        self._before: dict[int, Moment] = {}
        self._trials: dict[tuple[Order, int, int, int, tuple[int, ...]], Trial] = {}
        self._sequels: dict[tuple[int, tuple[int, ...], int], float] = {}
        moment = Moment(0, state, outlook.codes)
        for slot in state.board.resolution_order(state.round):
            self._before[slot], token = moment, state.slots[slot]
            known = token and (token.house == state.actor or token.round < state.round)
            if token and known and foresight and moment.played < _MOST_TOKENS:
                moment = self._play(moment, slot, token)
        self.end = moment.state

    def _play(self, moment: Moment, slot: int, token: Token) -> Moment:
        house, region = self._state.actor, self._state.board.slots[slot].region
        after = self._seat(moment, token.house, self._heat(slot, token.house))
        if token.house == house:
            self.own.append((slot, token))
            self.gains[slot] = carry_out(after, token.order, region)
            return Moment(moment.played + 1, after.state, after.codes)
        if after.state.houses[token.house].rival:
            after.state.slot = slot
            rivals.resolve(after.state, token)
            after.codes = survey(after.state)
        else:
            carry_out(after, token.order, region)
        mine, gain = self._seat(moment, house, self._heat(slot, house)), 0.0
        for province, code in enumerate(after.codes):
            if code != mine.codes[province]:
                gain += mine.shift(province, code - mine.codes[province], True)
        self.gains[slot] = gain
        return Moment(moment.played + 1, after.state, after.codes)

    def _seat(self, moment: Moment, house: int, heat: int) -> Appraisal:
        return in_resolution(moment.state, house, self._outlook, moment.codes, heat)

    def later(self, slot: int) -> list[int]:
        """The slots of its region that resolve after a slot."""
        board, forward = self._state.board, self._state.round == 1
        slots = board.regions[board.slots[slot].region].slots
        return [other for other in slots if other != slot and (other > slot) == forward]

    def _heat(self, slot: int, house: int) -> int:
        if self._state.round == 1:
            return FIRST_RESOLUTION
        if not self._foresight:
            return ONE_ORDER
        tokens = [self._state.slots[other] for other in self.later(slot)]
        return min(MORE_ORDERS, NEARBY + sum([token is not None and token.house != house for token in tokens]))

    def trial(self, order: Order, slot: int) -> Trial:
        """One more token of the house's, in place of any that is on the slot."""
        state, slots = self._state, self._state.board.slots
        moment, region, heat = self._before[slot], slots[slot].region, self._heat(slot, state.actor)
        # Only a Move reaches into the next region.
        sequel = tuple(
            [
                other
                for other, _ in self.own
                if other != slot
                and (other > slot) == (state.round == 1)
                and abs(slots[other].region - region) <= (order == "move")
            ]
        )
        key = order, region, moment.played, heat, sequel
        if key not in self._trials:
            appraisal, added = self._seat(moment, state.actor, heat), 0.0
            gain = carry_out(appraisal, order, region)
            if sequel and gain:
                if (moment.played, sequel, heat) not in self._sequels:
                    plain = self._seat(moment, state.actor, heat)
                    self._sequels[moment.played, sequel, heat] = self._carry_on(plain, sequel)
                added = self._carry_on(appraisal, sequel) - self._sequels[moment.played, sequel, heat]
            self._trials[key] = Trial(gain, added, moment.state)
        return self._trials[key]

    def _carry_on(self, appraisal: Appraisal, slots: tuple[int, ...]) -> float:
        gain = 0.0
        for slot, token in self.own:
            if slot in slots:
                gain += carry_out(appraisal, token.order, self._state.board.slots[slot].region)
        return gain


def in_resolution(state: State, house: int, outlook: Outlook, codes: list[int], heat: int | None = None) -> Appraisal:
    """A copy of the map as one house would find it in Resolution, if nothing changed before."""
    state = state.copy()
    state.actor, state.pending = house, []
    if heat is None:
        heat = FIRST_RESOLUTION if state.round == 1 else ONE_ORDER
    return Appraisal(state, outlook, codes[:], heat)


def carry_out(appraisal: Appraisal, order: Order, region: int) -> float:
    """Plays an order out of turn, and returns its gain."""
    house = appraisal.state.houses[appraisal.house]
    food, bushido = house.food, house.bushido
    orders.begin_order(appraisal.state, order, region)
    if order == "harvest":
        return appraisal.goods("food", food, house.food) + appraisal.goods("bushido", bushido, house.bushido)
    return use_up(appraisal)


def use_up(appraisal: Appraisal) -> float:
    """Plays what has just been made pending, and returns its gain."""
    appraisal.state.legal = []
    engine.settle(appraisal.state)
    return finish_uses(appraisal)
