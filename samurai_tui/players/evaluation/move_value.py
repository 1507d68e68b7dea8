"""What a move gains for one house, in points of its final lead. It is kept up to date as that house moves."""

from typing import Final

from samurai_tui.game.model.moves import Build, Move, Recruit, Step, Strike
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import Resource
from samurai_tui.game.rules import engine
from samurai_tui.players.evaluation.context import Context, ProvinceValues
from samurai_tui.players.evaluation.province_codes import ARMY, CASTLE, CONTROL_COUNT, GENERAL
from samurai_tui.players.evaluation.sieges import castles_to_besiege, idle_archers
from samurai_tui.players.evaluation.threat import orders_to_come, threat_levels

# All in units of an average province's worth.
_LEAST: Final = 0.02  # an army or a castle never counts for nothing
_LEAST_PRICE: Final = 0.06  # and no resource is spent for next to nothing
_RESERVED: Final = 0.3  # a resource that an order still to come could use
_GENERAL: Final = 0.4  # having him on the map, beyond the ties that he wins at once
# The first few of a resource are worth more than the next few, and a hoard adds nothing.
FEW, PLENTY = 2, 6


class MoveValuer:
    """It plays on the state that it is given, for the house to act."""

    __slots__ = ("_threat", "_values", "army", "assets", "codes", "context", "controls", "house", "stakes", "state")

    def __init__(self, state: State, context: Context, codes: list[int], threat: int | None = None) -> None:
        """`codes` encode the state, and change with it. A `threat` level holds everywhere, whatever the tokens say."""
        self.state, self.house, self.context, self.codes = state, state.actor, context, codes
        self.stakes = context.stakes(state.actor)
        self.assets = context.weights.assets[context.stage]
        self.army = self._asset("armies")
        self._threat = threat
        self.controls: dict[int, int] = {}
        self._values: dict[int, ProvinceValues] = {}

    def copy(self) -> "MoveValuer":
        """With a state of its own to play on."""
        twin = MoveValuer(self.state.copy(), self.context, self.codes[:], self._threat)
        twin.controls, twin._values = self.controls.copy(), self._values
        return twin

    def values(self, region: int) -> ProvinceValues:
        if region not in self._values:
            state = self.state
            threat = (
                threat_levels(state, region, self.house)
                if self._threat is None
                else (self._threat,) * len(state.houses)
            )
            self._values[region] = self.context.values(self.house, region, threat)
        return self._values[region]

    def control(self, region: int) -> int:
        decoder, codes = self.context.decoder, self.codes
        self.controls[region] = sum(
            [CONTROL_COUNT[decoder[codes[p]][0]] for p in self.state.board.regions[region].provinces]
        )
        return self.controls[region]

    def shift(self, province: int, change: int, made: bool = False) -> float:
        """The gain if a province's code changed by so much; and if it is `made`, it does."""
        context, code = self.context, self.codes[province]
        region = context.board.provinces[province].region
        values = self._values.get(region) or self.values(region)
        old_hold, old_castle, old_ruler = values[code]
        hold, castle, ruler = values[code + change]
        gain = (hold - old_hold) * context.worth[province] + castle - old_castle
        if ruler != old_ruler:
            control = self.controls.get(region) or self.control(region)
            gain += values.majority[control - old_ruler + ruler] - values.majority[control]
            if made:
                self.controls[region] = control - old_ruler + ruler
        if goal := context.goal:
            progress = goal.province(province, code + change) - goal.province(province, code)
            gain += progress if goal.house == self.house else -progress
        if made:
            self.codes[province] = code + change
        return gain

    def play(self, move: Move) -> float:
        """Plays a use, or `done`, and returns its gain less its price. The turn goes on while `state.legal` lasts."""
        state, index, house = self.state, self.state.board.province_index, self.house
        shift = self.shift
        if type(move) is Step:
            unit = ARMY[move.piece][house]
            gain = shift(index[move.origin], -unit, True) + shift(index[move.province], unit, True)
        elif type(move) is Strike:
            victim = state.board.house_index[move.house]
            gain = shift(index[move.province], -ARMY[move.piece][victim], True) + self.kill_bonus(move, victim)
        elif type(move) is Recruit:
            gain = self.piece_bonus(move)
            if move.piece == "general":
                for province in state.board.regions[state.pending[-1].region].provinces:
                    gain += shift(province, GENERAL[house], True)
            else:
                gain += shift(index[move.province], ARMY[move.piece][house], True)
        elif type(move) is Build:
            gain = shift(index[move.province], CASTLE[house], True) + self.castle_bonus()
        else:
            engine.act(state, move)
            return 0.0
        gain -= self.use_price()
        engine.act(state, move)
        return gain

    def kill_bonus(self, move: Strike, victim: int) -> float:
        """A struck Archer must be trained again; a Samurai only goes back to the Barracks."""
        return -self.stakes[victim] * (self.army + (self._asset("archers") if move.piece == "archer" else 0.0))

    def piece_bonus(self, move: Recruit) -> float:
        """Beyond what it does for its province. A power that asks for decisions earns as they are made."""
        if move.piece == "samurai":
            return self.army
        if move.piece == "archer":
            wanted = len(castles_to_besiege(self.state, self.house)) > idle_archers(self.state, self.house)
            return self.army + self._asset("archers") + (self._asset("archers: castle to besiege") if wanted else 0.0)
        board = self.state.board
        power = board.house(board.houses[self.house]).power_of(move.piece)
        cards = self.context.destiny[board.province(move.province).region]
        at_once = power.amount * (power.effect.points + power.effect.influence * cards)
        if move.piece == "elite":
            return at_once + self.army
        return at_once + (_GENERAL * self.context.unit if self.assets else 0.0)

    def castle_bonus(self) -> float:
        return self._asset("castles")

    def _asset(self, name: str) -> float:
        return self.context.unit * max(_LEAST, self.assets.get(name, 0.0))

    def use_price(self) -> float:
        """What the next use of the pending action costs, in points."""
        pending, house = self.state.pending[-1], self.state.houses[self.house]
        if pending.action == "build":
            cost = self.state.board.castle_price(pending.source)
            food = self.goods("food", house.food - cost.food, house.food, reserve=False)
            return food + self.goods("bushido", house.bushido - cost.bushido, house.bushido, reserve=False)
        if pending.free or not pending.pay:
            return 0.0
        return self.price(pending.pay, house.stock(pending.pay))

    def price(self, resource: Resource, stock: int, reserve: bool = True) -> float:
        """The worth of the last of so many. With `reserve`, it is more if an order still to come could use it."""
        kept = self.assets.get(f"{resource}: few" if stock <= FEW else f"{resource}: plenty", 0.0) * (stock <= PLENTY)
        if reserve and kept < _RESERVED and stock <= self._wanted(resource):
            kept = _RESERVED
        return self.context.unit * max(_LEAST_PRICE, kept)

    def goods(self, resource: Resource, fewer: int, more: int, reserve: bool = True) -> float:
        """The worth of having `more` rather than `fewer`."""
        worth = 0.0
        for stock in range(fewer, min(more, fewer + 8)):
            worth += self.price(resource, stock + 1, reserve)
        return worth

    def _wanted(self, resource: Resource) -> int:
        """One for each order to come that can buy an extra use with it, and the price of a castle for a Build."""
        rules, wanted = self.state.board.rules.orders, 0
        for _, token in orders_to_come(self.state, self.house):
            if token.order == "build":
                wanted += rules.build.food if resource == "food" else rules.build.bushido
            elif token.order != "harvest":
                uses = (
                    rules.recruit if token.order == "recruit" else rules.move if token.order == "move" else rules.attack
                )
                wanted += uses.extra > 0 and uses.pay == resource
        return wanted
