"""The choices of Planning, judged without looking ahead: the Destiny card, the token and its slot, and training."""

from typing import Final

from samurai_tui.game import engine, orders
from samurai_tui.game.control import rulers
from samurai_tui.game.moves import Move, Pick, Place, Train
from samurai_tui.game.planning import NEUTRAL_ACTIONS
from samurai_tui.game.state import Pending, State, Token
from samurai_tui.game.terms import Neutral, Order, Resource
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.heat import FIRST_RESOLUTION, ONE_ORDER, orders_to_come
from samurai_tui.players.outlook import Outlook
from samurai_tui.players.standing import gift
from samurai_tui.players.tactics import Scored, finish_uses
from samurai_tui.players.weights import STAGES, Features, Terms, stage_of, weigh

# On a very large board only so many regions are weighed, and only so many of the house's own tokens played out.
_MOST_REGIONS: Final = 6
_MOST_TOKENS: Final = 8


def score_picks(state: State, outlook: Outlook) -> Scored:
    """Every card gets played in the end, so show first the region where the house has least to keep quiet about."""
    house, ruling = state.houses[state.actor], rulers(state)
    scored: Scored = []
    for move in state.legal:
        assert isinstance(move, Pick)
        region = state.board.region_index[move.region]
        held = [ruling[province] for province in state.board.regions[region].provinces].count(state.actor)
        scored.append((-(2 * house.hand.count(region) + held + outlook.destiny[region]), move))
    return scored


def score_trainings(state: State, outlook: Outlook) -> Scored:
    terms = outlook.weights.training[stage_of(state)]
    return [(outlook.unit * weigh(terms, features), move) for features, move in trainings(state, outlook)]


def trainings(state: State, outlook: Outlook) -> list[tuple[Features, Move]]:
    """The moves worth weighing, each with its features. `done` comes first, with none."""
    house, board = state.houses[state.actor], state.board
    own = [token for _, token in orders_to_come(state, state.actor)]
    calls = sum([token.order == "recruit" for token in own])
    *choices, done = state.legal
    options: list[tuple[Features, Move]] = [([], done)]
    if stage_of(state) == STAGES - 1 and not calls:
        return options
    waiting = house.archery_range + house.armoury + house.headquarters
    for move in choices:
        assert isinstance(move, Train)
        cost = board.rules.training.of(move.piece)
        features = [("archer", 1.0)] if move.piece == "archer" else gift(state, state.actor, outlook, move.piece, 1)
        if calls:
            features += [(f"{name}, called", amount) for name, amount in features]
        if move.promoted:
            features.append((f"from {move.promoted}", 1))
        else:
            features += [("queue", min(4, max(0, waiting - 2 * calls))), ("last in the barracks", house.barracks <= 2)]
            features.append(("opens the way to a general", not waiting and house.general < 0))
        for name, price, stock in (("food", cost.food, house.food), ("bushido", cost.bushido, house.bushido)):
            features += [(name, price), (f"{name} runs short", min(price, max(0, 2 + price - stock)))]
        options.append((features, move))
    return options


class Part:
    """Features that several moves share, and what they weigh."""

    __slots__ = ("features", "weight")

    def __init__(self, features: Features, terms: Terms) -> None:
        self.features, self.weight = features, weigh(terms, features)


def score_placings(state: State, outlook: Outlook, foresight: bool = True) -> Scored:
    placings = Planner(state, outlook, foresight).placings()
    return [
        (outlook.unit * (order.weight + slot.weight + timing.weight), move) for move, (order, slot, timing) in placings
    ]


class Planner:
    """Tries each order in each region. With foresight, it first plays out the tokens that the house has laid."""

    def __init__(self, state: State, outlook: Outlook, foresight: bool = True) -> None:
        self._state, self._outlook, self._unit = state, outlook, outlook.unit
        self._now = Appraisal(state, outlook, outlook.codes)
        self._ahead = in_resolution(state, state.actor, outlook, outlook.codes)
        self._own = orders_to_come(state, state.actor)
        self._gains = {
            slot: carry_out(self._ahead, token.order, state.board.slots[slot].region)
            for slot, token in self._own[: _MOST_TOKENS * foresight]
        }
        self._neutral_gains: dict[tuple[Neutral, int], float] = {}

    def placings(self) -> list[tuple[Place, tuple[Part, Part, Part]]]:
        """The moves worth weighing, each with the features of its order, of its slot, and of the two together."""
        board, house = self._state.board, self._state.houses[self._state.actor]
        terms = self._outlook.weights.placing[self._outlook.stage]
        legal = [(move, board.slot_index[move.slot]) for move in self._state.legal if type(move) is Place]
        regions = self._regions([slot for _, slot in legal])
        of_order: dict[tuple[Order, int], tuple[float, Part]] = {}
        of_slot: dict[tuple[int, int], Part] = {}
        options = []
        for move, slot in legal:
            region = board.slots[slot].region
            # Of the ways to pay, only those that leave the two resources most even are weighed.
            uneven = house.food - move.food - house.bushido + move.bushido
            if region not in regions or (uneven > 1 and move.bushido) or (uneven < -1 and move.food):
                continue
            if (move.order, region) not in of_order:
                trial = self._ahead.copy()
                gain = carry_out(trial, move.order, region) / self._unit
                of_order[move.order, region] = gain, Part(self._order_features(move.order, region, gain, trial), terms)
            if (slot, move.food) not in of_slot:
                of_slot[slot, move.food] = Part(self._slot_features(move, slot), terms)
            gain, ordered = of_order[move.order, region]
            options.append(
                (move, (ordered, of_slot[slot, move.food], Part(self._timing(move.order, slot, gain), terms)))
            )
        return options

    def _regions(self, slots: list[int]) -> set[int]:
        board, house = self._state.board, self._state.houses[self._state.actor]
        regions = sorted({board.slots[slot].region for slot in slots})
        if len(regions) > _MOST_REGIONS:
            armies = [sum([house.samurai[p] for p in region.provinces]) for region in board.regions]
            regions.sort(key=lambda region: -self._outlook.destiny[region] * (1 + min(3, armies[region])))
        return set(regions[:_MOST_REGIONS])

    def _order_features(self, order: Order, region: int, gain: float, trial: Appraisal) -> Features:
        house, land = trial.state.houses[trial.house], self._state.board.regions[region]
        here = [token for slot in land.slots if (token := self._state.slots[slot])]
        enemies = sum([token.house != trial.house for token in here])
        features: Features = [
            (order, 1),
            (f"{order}: gain", gain),
            (f"{order}: enemy tokens", enemies),
            (f"{order}: region", self._outlook.destiny[region] / self._unit),
            (f"{order}: repeated", sum([token.order == order for _, token in self._own])),
        ]
        if order == "recruit":
            features.append(("recruit: more to come", min(3, house.barracks + house.archery_range + house.armoury)))
        elif order == "build":
            held = [house.samurai[p] + house.archers[p] for p in land.provinces if p != land.capital]
            features.append(("build: armies about", min(2, sum(held))))
            features.append(("build: no castle left", orders.castles_left(self._ahead.state, trial.house) <= 0))
        elif order == "attack":
            features.append(("attack: present", sum([house.samurai[p] > 0 for p in land.provinces])))
        return features

    def _slot_features(self, move: Place, slot: int) -> Features:
        state, now = self._state, self._now
        house, place, under = state.houses[state.actor], state.board.slots[slot], state.slots[slot]
        features: Features = [(f"neutral {place.neutral}", 1)]
        if place.neutral == "food" or place.neutral == "bushido":
            features.append(("neutral: short", self._ahead.state.houses[state.actor].stock(place.neutral) < 2))
        else:
            features.append((f"neutral {place.neutral}: gain", self._neutral_gain(place.neutral, place.region)))
        if under and under.house == state.actor:
            features += [("cover own", 1), ("cover own: loss", self._gains.get(slot, 0.0) / self._unit)]
        elif under:
            price = _goods(now, "food", house.food - move.food, house.food)
            price += _goods(now, "bushido", house.bushido - move.bushido, house.bushido)
            stake = -now.stakes[under.house]
            features += [
                ("cover: price", price / self._unit),
                (f"cover {under.order}", stake),
                ("cover: gain", stake * self._threat(under, place.region) / self._unit),
            ]
        return features

    def _neutral_gain(self, neutral: Neutral, region: int) -> float:
        if (neutral, region) not in self._neutral_gains:
            trial = self._now.copy()
            trial.state.pending = [Pending(NEUTRAL_ACTIONS[neutral], "neutral", region)]
            self._neutral_gains[neutral, region] = _settle(trial) / self._unit
        return self._neutral_gains[neutral, region]

    def _threat(self, token: Token, region: int) -> float:
        return carry_out(
            in_resolution(self._state, token.house, self._outlook, self._outlook.codes), token.order, region
        )

    def _timing(self, order: Order, slot: int, gain: float) -> Features:
        """How late the slot resolves, and how it falls among the house's other tokens in the region."""
        board, forward = self._state.board, self._state.round == 1
        place = board.slots[slot]
        late = place.number / len(board.regions[place.region].slots)
        features: Features = [
            (f"{order}: late", late if forward else 1 - late),
            ("gain, northward", gain * slot / len(board.slots)),
        ]
        for other, token in self._own:
            if other != slot and board.slots[other].region == place.region:
                features.append((f"{order} {'after' if (other < slot) == forward else 'before'} {token.order}", 1))
        return features


def in_resolution(state: State, house: int, outlook: Outlook, codes: list[int]) -> Appraisal:
    """A copy of the map as one house would find it in Resolution, if nothing changed before."""
    state = state.copy()
    state.actor, state.pending = house, []
    return Appraisal(state, outlook, codes[:], FIRST_RESOLUTION if state.round == 1 else ONE_ORDER)


def carry_out(appraisal: Appraisal, order: Order, region: int) -> float:
    """Plays an order out of turn, and returns its gain."""
    house = appraisal.state.houses[appraisal.house]
    food, bushido = house.food, house.bushido
    orders.begin_order(appraisal.state, order, region)
    if order == "harvest":
        return _goods(appraisal, "food", food, house.food) + _goods(appraisal, "bushido", bushido, house.bushido)
    return _settle(appraisal)


def _settle(appraisal: Appraisal) -> float:
    appraisal.state.legal = []
    engine.settle(appraisal.state)
    return finish_uses(appraisal)


def _goods(appraisal: Appraisal, resource: Resource, fewer: int, more: int) -> float:
    """The worth of having `more` rather than `fewer`."""
    worth = 0.0
    for stock in range(fewer, min(more, fewer + 8)):
        worth += appraisal.price(resource, stock + 1)
    return worth
