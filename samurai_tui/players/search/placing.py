"""Which token to lay, and where: each is tried in a look ahead at the round, and learnt weights judge the result."""

from typing import Final

from samurai_tui.game.model.moves import Place
from samurai_tui.game.model.state import NONE, Pending, State
from samurai_tui.game.model.terms import Neutral, Order
from samurai_tui.game.rules.planning import NEUTRAL_ACTIONS
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.lookahead import Lookahead, use_up
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.tactics import Scored
from samurai_tui.players.evaluation.weights import Features, Terms, weigh

# Only so many regions are weighed, which matters on a very large board, and only so many of their slots.
_MOST_REGIONS: Final = 6
_MOST_SLOTS: Final = 12


class FeatureGroup:
    """Features that several moves may share, and what they weigh."""

    __slots__ = ("features", "weight")

    def __init__(self, features: Features, terms: Terms) -> None:
        self.features, self.weight = features, weigh(terms, features)


def score_placings(state: State, context: Context, use_tokens: bool = True) -> Scored:
    placings = PlacingScorer(state, context, use_tokens).placings()
    return [(context.unit * (slot.weight + order.weight), move) for move, slot, order in placings]


class PlacingScorer:
    """Without `use_tokens` it tries each order as if no other token were on the board."""

    def __init__(self, state: State, context: Context, use_tokens: bool = True) -> None:
        self._state, self._context, self._unit = state, context, context.unit
        self._now = MoveValuer(state, context, context.codes)
        self._lookahead = Lookahead(state, context, use_tokens)
        self._neutral_gains: dict[tuple[Neutral, int], float] = {}
        self._to_lay = state.board.placements[state.round - 1] - 1 - (state.turn - 1) // len(state.houses)

    def placings(self) -> list[tuple[Place, FeatureGroup, FeatureGroup]]:
        """The moves worth weighing, each with the features of its slot and of its order there."""
        board, terms = self._state.board, self._context.weights.placing[self._context.stage]
        legal = [(move, board.slot_index[move.slot]) for move in self._state.legal if type(move) is Place]
        regions = self._regions([slot for _, slot in legal])
        of_slot: dict[int, tuple[int, FeatureGroup]] = {}
        for move, slot in legal:
            if move.order == legal[0][0].order and board.slots[slot].region in regions:
                # Of the ways to pay for a cover, the cheapest.
                part = FeatureGroup(self._slot_features(move, slot), terms)
                if slot not in of_slot or part.weight > of_slot[slot][1].weight:
                    of_slot[slot] = move.food, part
        self._context.checkpoint()
        best = sorted([(-part.weight, slot) for slot, (_, part) in of_slot.items()])[:_MOST_SLOTS]
        chosen = {slot for _, slot in best}
        return [
            (move, of_slot[slot][1], FeatureGroup(self._order_features(move.order, slot), terms))
            for move, slot in legal
            if slot in chosen and move.food == of_slot[slot][0]
        ]

    def _regions(self, slots: list[int]) -> set[int]:
        board, house = self._state.board, self._state.houses[self._state.actor]
        regions = sorted({board.slots[slot].region for slot in slots})
        if len(regions) > _MOST_REGIONS:
            armies = [sum([house.samurai[p] for p in region.provinces]) for region in board.regions]
            regions.sort(key=lambda region: -self._context.destiny[region] * (1 + min(3, armies[region])))
        return set(regions[:_MOST_REGIONS])

    def _slot_features(self, move: Place, slot: int) -> Features:
        state, now, lookahead = self._state, self._now, self._lookahead
        house, place, under = state.houses[state.actor], state.board.slots[slot], state.slots[slot]
        features: Features = [(f"neutral {place.neutral}", 1)]
        if place.neutral == "food" or place.neutral == "bushido":
            short = lookahead.end.houses[state.actor].stock(place.neutral) < 1
            features.append((f"neutral {place.neutral}: short", short))
        elif place.neutral in NEUTRAL_ACTIONS:
            features.append((f"neutral {place.neutral}: gain", self._neutral_gain(place.neutral, place.region)))
            for other, token in lookahead.own:
                if other != slot and state.board.slots[other].region == place.region:
                    features.append((f"neutral {place.neutral} for {token.order}", 1))
        gain = lookahead.gains.get(slot, 0.0) / self._unit
        if under and under.house == state.actor:
            features += [("cover own", 1), ("cover own: loss", gain), (f"cover own {under.order}", 1)]
        elif under:
            price = now.goods("food", house.food - move.food, house.food)
            price += now.goods("bushido", house.bushido - move.bushido, house.bushido)
            features += [
                ("cover", 1),
                ("cover: price", price / self._unit),
                (f"cover {under.order}", -now.stakes[under.house]),
                ("cover: gain", -gain),
            ]
        return features

    def _neutral_gain(self, neutral: Neutral, region: int) -> float:
        if (neutral, region) not in self._neutral_gains:
            trial = self._now.copy()
            trial.state.pending = [Pending(NEUTRAL_ACTIONS[neutral], "neutral", region)]
            self._neutral_gains[neutral, region] = use_up(trial) / self._unit
        return self._neutral_gains[neutral, region]

    def _order_features(self, order: Order, slot: int) -> Features:
        """What the lookahead showed, and what it could not: the tokens that are face down or still to be laid."""
        state, lookahead, place = self._state, self._lookahead, self._state.board.slots[slot]
        land, later, trial = state.board.regions[place.region], lookahead.later(slot), lookahead.trial(order, slot)
        gain, cards = trial.gain / self._unit, self._context.destiny[place.region] / self._unit
        features: Features = [
            (order, 1),
            (f"{order}: gain", gain),
            (f"{order}: follow-up", trial.follow_up / self._unit),
            (f"{order}: region", cards),
            (f"{order}: to lay", self._to_lay),
            (f"{order} on {place.neutral}", 1),
            ("gain, northward", gain * slot / len(state.slots)),
        ]
        for other in land.slots:
            token, side = state.slots[other], "before" if other in later else "after"
            if other == slot:
                continue
            if token is None:
                features.append((f"{order} {side} an empty slot", min(1, self._to_lay)))
            elif token.house == state.actor:
                features.append((f"{order} {side} {token.order}", 1))
            else:
                enemy = f"an enemy {token.order}" if token.round < state.round else "a secret"
                features += [(f"{order} {side} {enemy}", 1), (f"{order}: gain {side} an enemy", gain)]
        house, castles = trial.found.houses[state.actor], trial.found.castles
        armies = [house.samurai[p] + house.archers[p] for p in land.provinces]
        besiege = any(castles[p] not in (NONE, state.actor) and not house.archers[p] for p in land.provinces)
        if besiege and order in ("recruit", "move"):
            features += [(f"{order}: castle", 1), (f"{order}: castle, archer trained", house.archery_range > 0)]
        if order == "recruit":
            features.append(("recruit: more to come", min(4, house.barracks + house.archery_range + house.armoury)))
        elif order == "move":
            features.append(("move: armies about", min(5, sum(armies)) * cards))
        elif order == "attack":
            features.append(("attack: present", (len(armies) - armies.count(0)) * cards))
            features.append(("attack: bushido", min(3, house.bushido)))
        elif order == "build" and castles.count(state.actor) < state.board.rules.pieces.castles:
            sites = [p for p in land.provinces if p != land.capital and castles[p] == NONE]
            features.append(("build: armies about", min(2, sum([house.samurai[p] > 0 for p in sites]))))
            cost = state.board.castle_price("order")
            missing = max(0, cost.food - house.food - (place.neutral == "food"))
            missing += max(0, cost.bushido - house.bushido - (place.neutral == "bushido"))
            if missing:
                features.append(("build: resources missing", min(3, missing)))
            elif not house.can_pay(cost):
                features.append(("build: paid for by the slot", any(house.samurai[p] for p in sites)))
            elif not gain and sites and any(armies):
                features.append((f"build: no site yet, on {place.neutral}", 1))
        return features
