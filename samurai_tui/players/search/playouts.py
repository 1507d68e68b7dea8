"""The master's search: each promising move is played to the end of the round, in the same random worlds."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import Move, Place
from samurai_tui.game.model.state import Pending, State
from samurai_tui.game.model.terms import ORDERS, Order
from samurai_tui.game.queries.determinize import deal_hidden
from samurai_tui.game.queries.masked_state import MaskedState
from samurai_tui.game.rules import engine
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.evaluate import card_values, utility
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.tactics import MOST_USES, Scored, best_of, finish_uses, in_order, ranked, with_noise
from samurai_tui.players.evaluation.threat import orders_to_come
from samurai_tui.players.search.inference import Likelihoods, order_likelihoods, redeal_tokens
from samurai_tui.players.search.placing import score_placings
from samurai_tui.players.search.strategy import score_trainings

# How far a simulated house strays from the placing that looks best, in average provinces, and how many it weighs.
_PLACING_NOISE: Final = 0.6
_OWN_NOISE: Final = 0.3
_PREFERENCES: Final = 40
_MOST_WORLDS: Final = 24  # in one step of the halving
# Effort is counted in turns on a board of this size.
_USUAL_PROVINCES: Final = 24


# Moves of one turn, to be played one after another.
Plan = tuple[Move, ...]


class Budget(NamedTuple):
    """A search may simulate `effort` turns. A move's first estimate counts for as much as `trust` worlds."""

    effort: int
    trust: int


class World(NamedTuple):
    """The secrets dealt one way, and the placings that each house will want, the best first.

    `own_noise` is the noise on the deciding house's own placings, by order and slot.
    """

    state: State
    preferences: dict[int, Scored]
    own_noise: dict[tuple[Order, str], float]


class Search:
    """Its effort is counted in simulated turns, never in seconds, so that it finds the same on every machine."""

    def __init__(self, masked: MaskedState, context: Context, chance: Chance) -> None:
        self._masked, self._context, self._chance = masked, context, chance
        self._likelihoods: Likelihoods | None = None
        self._placings: dict[int, Scored] = {}
        self._later_placings: dict[Plan, Scored] = {}
        self._dealt = 0
        state, board = masked.state, masked.state.board
        houses = len(state.houses)
        laid = state.turn if state.phase == "planning" else 0
        to_lay = houses * board.placements[state.round - 1] - laid if state.phase != "resolution" else 0
        to_resolve = sum([len(orders_to_come(state, house)) for house in range(houses)])
        size = max(1.0, len(board.provinces) / _USUAL_PROVINCES)
        if board.level:
            size *= max(1.0, (board.level.reinforce + board.level.extras + board.rules.orders.attack.free) / MOST_USES)
        coming = range(laid, laid + min(to_lay, houses))
        self._next_turns = {state.turn_order[turn % houses]: turn for turn in coming}
        again = houses * board.placements[0] if state.round == 1 else 0
        self._playout = (3 + 2 * to_lay + to_resolve + again) * size
        hidden = [slot for slot, token in enumerate(state.slots) if token and token.house not in masked.known]
        self._is_certain = state.phase == "resolution" and all(map(state.is_face_up, hidden))

    def worlds(self, effort: float, moves: int) -> int:
        """In how many worlds so many moves can be compared."""
        return int(effort / (moves * self._playout))

    def ranking(self, estimates: Scored, budget: Budget) -> list[Move]:
        """The moves, best first, by successive halving: after each step the weaker half drops out."""
        effort, trust = budget
        if self._is_certain and len(estimates) > 1 and self.worlds(effort, len(estimates)):
            # Every world would be the same, so one counts for as many as a search could have.
            values = self.compare([move for _, move in estimates])
            pairs = zip(estimates, values, strict=True)
            return in_order([(trust * estimate + _MOST_WORLDS * value, move) for (estimate, move), value in pairs])
        totals = [(trust * estimate, move) for estimate, move in ranked(estimates)]
        dropped: Scored = []
        while len(totals) > 1 and not self.worlds(effort / 2, len(totals)):
            dropped.insert(0, totals.pop())
        steps = (len(totals) - 1).bit_length()
        for _ in range(steps):
            moves = [move for _, move in totals]
            for _ in range(max(1, min(_MOST_WORLDS, self.worlds(effort / steps, len(moves))))):
                totals = [
                    (total + value, move) for (total, move), value in zip(totals, self.compare(moves), strict=True)
                ]
            totals, half = ranked(totals), (len(totals) + 1) // 2
            totals, dropped = totals[:half], totals[half:] + dropped
        return [move for _, move in totals + dropped]

    def pick_ranking(self, effort: int) -> list[Move]:
        """The Destiny cards, by how good the house's influence in their regions looks once the round is played."""
        state = self._masked.state
        totals = [0.0] * len(state.board.regions)
        for _ in range(max(1, self.worlds(effort, 1))):
            values = card_values(self.outcomes([state.legal[:1]])[0], state.actor, self._context)
            totals = [total + value for total, value in zip(totals, values, strict=True)]
        cards = dict.fromkeys(state.houses[state.actor].hand)
        return in_order([(totals[card], state.board.moves.pick[card]) for card in cards])

    def compare(self, moves: Sequence[Move], judge: Callable[[State, int, Context], float] = utility) -> list[float]:
        """How each move turns out in one new world."""
        ends = self.outcomes([(move,) for move in moves])
        return [judge(end, self._masked.state.actor, self._context) for end in ends]

    def outcomes(self, plans: Sequence[Sequence[Move]]) -> list[State]:
        """The end of the round after each plan, in one new world."""
        world = self._deal_world()
        return [self._play_out(world, tuple(plan)) for plan in plans]

    def _deal_world(self) -> World:
        state, noise = deal_hidden(self._masked, self._chance), _PLACING_NOISE * self._context.unit
        if self._likelihoods is None:
            self._likelihoods = order_likelihoods(self._masked, self._context)
        redeal_tokens(state, self._likelihoods, self._chance)
        turns, own_noise = self._next_turns.copy(), {}
        if turns.pop(state.actor, None) is not None:
            keys = [(order, slot.id) for order in ORDERS for slot in state.board.slots]
            own_noise = {key: _OWN_NOISE * self._context.unit * self._chance.below(1024) / 1024 for key in keys}
        # What an enemy wants depends on the tokens that it was dealt, so in each world one of them thinks again.
        for number, (house, turn) in enumerate(turns.items()):
            if not self._dealt or self._dealt % len(turns) == number:
                self._placings[house] = self._rank_placings(state, house, turn)
        self._dealt += 1
        preferences = {house: ranked(with_noise(best, noise, self._chance)) for house, best in self._placings.items()}
        return World(state, preferences, own_noise)

    def _rank_placings(self, world: State, house: int, turn: int) -> Scored:
        """What a house would make of the board as it is, on a later turn."""
        state = world.copy()
        state.actor, state.pending = house, [Pending("place", "turn")]
        state.phase, state.turn = "planning", turn + 1
        if state.houses[house].rival or not engine.settle(state):
            return []
        return ranked(score_placings(state, self._context))[:_PREFERENCES]

    def _own_preferences(self, state: State, world: World, plan: Plan) -> Scored:
        """The deciding house's later placings build on its plan. They are ranked once for each, in the first world."""
        if plan not in self._later_placings:
            self._later_placings[plan] = self._rank_placings(state, state.actor, self._next_turns[state.actor])
        placings = [(gain, later) for gain, later in self._later_placings[plan] if isinstance(later, Place)]
        return ranked([(gain + world.own_noise[later.order, later.slot], later) for gain, later in placings])

    def _play_out(self, world: World, plan: Plan) -> State:
        """From a plan to the end of the round, every house doing what looks best at once."""
        state = world.state.copy()
        for move in plan:
            engine.act(state, move)
        codes = encode_provinces(state)
        while state.legal:
            self._decide(state, codes)
        preferences = world.preferences
        if world.own_noise:
            preferences = preferences | {state.actor: self._own_preferences(state, world, plan)}
        while state.legal or engine.advance_in_round(state):
            if state.pending[-1].action == "place":
                engine.act(state, _preferred_placing(state, world.state, preferences[state.actor]))
            else:
                self._decide(state, codes)
        return state

    def _decide(self, state: State, codes: list[int]) -> None:
        """Any decision but a placing."""
        action, context = state.pending[-1].action, self._context
        if action == "train":
            engine.act(state, best_of(score_trainings(state, context)))
        elif action == "destiny":
            engine.act(state, state.legal[0])
        else:
            # The solo rivals change the map without a valuer, so there it is encoded anew.
            finish_uses(MoveValuer(state, context, encode_provinces(state) if state.board.solo else codes))


def _preferred_placing(state: State, dealt: State, preferences: Scored) -> Move:
    """The best placing that is still legal, and does not repeat an order that the house has since laid there."""
    board, house = state.board, state.houses[state.actor]
    laid = [
        (token.order, board.slots[slot].region)
        for slot, token in enumerate(state.slots)
        if token and token.house == state.actor and token is not dealt.slots[slot]
    ]
    for _, move in preferences:
        assert isinstance(move, Place)
        slot = board.slot_index[move.slot]
        if (
            state.slots[slot] is dealt.slots[slot]
            and move.order in house.tokens
            and (move.order, board.slots[slot].region) not in laid
            and (state.slots[slot] is None or move in state.legal)
        ):
            return move
    return state.legal[0]
