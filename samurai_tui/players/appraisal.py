"""The map as one house values it, in points of its lead, kept up to date as that house moves."""

from typing import Final

from samurai_tui.game import engine
from samurai_tui.game.moves import Build, Move, Recruit, Step, Strike
from samurai_tui.game.state import State
from samurai_tui.game.terms import Resource
from samurai_tui.players.ground import ARMY, CASTLE, GENERAL, TALLY
from samurai_tui.players.heat import heat_of, orders_to_come
from samurai_tui.players.lens import Lens
from samurai_tui.players.outlook import Outlook

# All in units of an average province's worth.
_LEAST: Final = 0.02  # an army or a castle never counts for nothing
_LEAST_PRICE: Final = 0.06  # and no resource is spent for next to nothing
_RESERVED: Final = 0.3  # a resource that an order still to come could use
_GENERAL: Final = 0.4  # having him on the map, beyond the ties that he wins at once
# The first few of a resource are worth more than the next few, and a hoard adds nothing.
FEW, PLENTY = 2, 6


class Appraisal:
    """It plays on the state that it is given, for the house to act."""

    __slots__ = ("_heat", "_lenses", "army", "assets", "codes", "house", "outlook", "stakes", "state", "tallies")

    def __init__(self, state: State, outlook: Outlook, codes: list[int], heat: int | None = None) -> None:
        """`codes` is the state's survey, and changes with it. A `heat` holds everywhere, whatever the tokens say."""
        self.state, self.house, self.outlook, self.codes = state, state.actor, outlook, codes
        self.stakes = outlook.stakes(state.actor)
        self.assets = outlook.weights.assets[outlook.stage]
        self.army = self._asset("armies")
        self._heat = heat
        self.tallies: dict[int, int] = {}
        self._lenses: dict[int, Lens] = {}

    def copy(self) -> "Appraisal":
        """With a state of its own to play on."""
        twin = Appraisal(self.state.copy(), self.outlook, self.codes[:], self._heat)
        twin.tallies, twin._lenses = self.tallies.copy(), self._lenses
        return twin

    def lens(self, region: int) -> Lens:
        if region not in self._lenses:
            state = self.state
            heat = heat_of(state, region, self.house) if self._heat is None else (self._heat,) * len(state.houses)
            self._lenses[region] = self.outlook.lens(self.house, region, heat)
        return self._lenses[region]

    def tally(self, region: int) -> int:
        atlas, codes = self.outlook.atlas, self.codes
        self.tallies[region] = sum([TALLY[atlas[codes[p]][0]] for p in self.state.board.regions[region].provinces])
        return self.tallies[region]

    def shift(self, province: int, change: int, made: bool = False) -> float:
        """The gain if a province's code changed by so much; and if it is `made`, it does."""
        outlook, code = self.outlook, self.codes[province]
        region = outlook.board.provinces[province].region
        lens = self._lenses.get(region) or self.lens(region)
        old_hold, old_siege, old_ruler = lens[code]
        hold, siege, ruler = lens[code + change]
        gain = (hold - old_hold) * outlook.worth[province] + siege - old_siege
        if ruler != old_ruler:
            tally = self.tallies.get(region) or self.tally(region)
            gain += lens.race[tally - old_ruler + ruler] - lens.race[tally]
            if made:
                self.tallies[region] = tally - old_ruler + ruler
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
            return self.army + self._asset("archers")
        board = self.state.board
        gifts = board.house(board.houses[self.house])
        house_power, bonus = (gifts.elite, self.army) if move.piece == "elite" else (gifts.general, 0.0)
        if move.piece == "general" and self.assets:
            bonus = _GENERAL * self.outlook.unit
        if house_power.power == "influence":
            return bonus + house_power.amount * self.outlook.destiny[board.province(move.province).region]
        return bonus + house_power.amount if house_power.power == "points" else bonus

    def castle_bonus(self) -> float:
        return self._asset("castles")

    def _asset(self, name: str) -> float:
        return self.outlook.unit * max(_LEAST, self.assets.get(name, 0.0))

    def use_price(self) -> float:
        """What the next use of the pending action costs, in points."""
        pending = self.state.pending[-1]
        if pending.free or not pending.pay:
            return 0.0
        return self.price(pending.pay, self.state.houses[self.house].stock(pending.pay))

    def price(self, resource: Resource, stock: int) -> float:
        """The worth of the last of so many."""
        kept = self.assets.get(f"{resource}: few" if stock <= FEW else f"{resource}: plenty", 0.0) * (stock <= PLENTY)
        if kept < _RESERVED and stock <= self._wanted(resource):
            kept = _RESERVED
        return self.outlook.unit * max(_LEAST_PRICE, kept)

    def goods(self, resource: Resource, fewer: int, more: int) -> float:
        """The worth of having `more` rather than `fewer`."""
        worth = 0.0
        for stock in range(fewer, min(more, fewer + 8)):
            worth += self.price(resource, stock + 1)
        return worth

    def _wanted(self, resource: Resource) -> int:
        orders = self.state.board.rules.orders
        extras = {"recruit": orders.recruit, "move": orders.move, "attack": orders.attack}
        own = [extras.get(token.order) for _, token in orders_to_come(self.state, self.house)]
        return sum([min(1, uses.extra) for uses in own if uses and uses.pay == resource])
