"""What stays the same throughout one decision: what each province is worth, and which enemies matter most."""

from collections.abc import Callable
from typing import Final, Protocol

from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.determinize import unseen_destiny
from samurai_tui.game.queries.masked_state import MaskedState
from samurai_tui.game.rules.scoring import final_destiny_cards
from samurai_tui.players.evaluation.province_codes import (
    CONTROL_COUNT,
    Decoder,
    castle_owner,
    decoder_for,
    encode_provinces,
    margins,
)
from samurai_tui.players.evaluation.sieges import CastlePoints
from samurai_tui.players.evaluation.weights import STAGES, Weights, eras_left, learnt_weights, stage_of

# A resource province's harvest, as a share of the Destiny cards that an average region ends with.
_HARVEST: Final = 0.15
# The share of a province that its ruler can count on in each era to come, for a first estimate of who leads.
_KEPT: Final = 0.6

# For each house: what its points count for the viewer, and its odds by situation or by margin.
Stakes = list[tuple[float, list[float]]]


# Called at least every millisecond or so of work. It may pause to let another thread run, or raise to cancel.
Checkpoint = Callable[[], None]


def never_cancel() -> None:
    """The checkpoint of work that runs to its end."""


class Goal(Protocol):
    """What one `house` seeks besides points, as in a scenario. Every other house resists it. Values are in points."""

    @property
    def house(self) -> int: ...

    def province(self, province: int, code: int) -> float:
        """What a province with this code does for the goal."""

    def position(self, state: State) -> float:
        """What a position between two rounds, or at the end, does for the goal."""


class ProvinceValues(dict[int, tuple[float, float, int]]):
    """By a province's code: its value for each point of its worth, that of its castle, and its control count."""

    __slots__ = ("_castle_points", "_decoder", "_stakes", "_threat", "majority")

    def __init__(
        self,
        decoder: Decoder,
        stakes: Stakes,
        castle_points: CastlePoints,
        threat: tuple[int, ...],
        majority: "MajorityValues",
    ) -> None:
        self._decoder, self._stakes, self.majority = decoder, stakes, majority
        self._castle_points, self._threat = castle_points, threat

    def __missing__(self, code: int) -> tuple[float, float, int]:
        ruler, situations, besiegers = self._decoder[code]
        hold = castle = 0.0
        for house, (stake, odds) in enumerate(self._stakes):
            hold += stake * odds[situations[house]]
        if (owner := castle_owner(code)) != NONE:
            for house, points in enumerate(self._castle_points.by_house(owner, besiegers, self._threat)):
                castle += self._stakes[house][0] * points
        self[code] = values = hold, castle, CONTROL_COUNT[ruler]
        return values


class MajorityValues(dict[int, float]):
    """By the region's control count: the value of the contest for its points."""

    __slots__ = ("_points", "_stakes")

    def __init__(self, stakes: Stakes, points: int) -> None:
        self._stakes, self._points = stakes, points

    def __missing__(self, control: int) -> float:
        value, margin = 0.0, margins(control, len(self._stakes))
        for house, (stake, odds) in enumerate(self._stakes):
            value += stake * odds[margin[house]]
        self[control] = value = value * self._points
        return value


class Context:
    """`destiny` holds the cards that each region is expected to end with, and `worth` a province's points an era.

    `unit` is the worth of an average province, and `codes` encode the position to be decided.
    A context belongs to one decision, so its caches are never shared between threads.
    """

    def __init__(
        self,
        state: State,
        destiny: list[float],
        checkpoint: Checkpoint = never_cancel,
        weights: Weights | None = None,
        goal: Goal | None = None,
    ) -> None:
        board, self.checkpoint, self.goal = state.board, checkpoint, goal
        self.weights = weights or learnt_weights(board)
        self.decoder = decoder_for(board.rules.power, len(state.houses))
        self.destiny, self.castle_points = destiny, CastlePoints(state)
        cards = points = 0.0
        for region, expected in zip(board.regions, destiny, strict=True):
            cards += expected
            points += expected * len(region.provinces) + region.points
        self.mean_cards = cards / len(destiny)
        extra = {
            "shrine": board.rules.points.shrine,
            "resource": _HARVEST * self.mean_cards if eras_left(state) > 1 else 0,
        }
        self.worth = [destiny[province.region] + extra.get(province.kind, 0) for province in board.provinces]
        self.unit = points / len(board.provinces) or 1.0
        self.board, self.stage, self.codes = board, stage_of(state), encode_provinces(state)
        self._rivals = [house.rival for house in state.houses]
        self._totals = self._rough_totals(state) if len(state.houses) > 2 else [0.0, 0.0]
        self._stakes: dict[int, list[float]] = {}
        self._values: dict[tuple[int, int, tuple[int, ...]], ProvinceValues] = {}

    def stakes(self, house: int) -> list[float]:
        """What each house's points count for this one: 1 for its own, and for its enemies shares of -1."""
        if house not in self._stakes:
            self._stakes[house] = self.stakes_of(house, self._totals, self.stage)
        return self._stakes[house]

    def values(self, house: int, region: int, threat: tuple[int, ...]) -> ProvinceValues:
        values = self._values.get((house, region, threat))
        if values is None:
            weights, stage, board = self.weights, self.stage, self.board
            houses = list(zip(self.stakes(house), self._rivals, threat, strict=True))
            provinces = [(stake, weights.provinces[rival][stage][level]) for stake, rival, level in houses]
            regions = [(stake, weights.regions[rival][stage][level]) for stake, rival, level in houses]
            values = ProvinceValues(
                self.decoder,
                provinces,
                self.castle_points,
                threat,
                MajorityValues(regions, board.regions[region].points),
            )
            self._values[house, region, threat] = values
        return values

    def banked(self, state: State) -> list[float]:
        """Each house's points, with those that its influence will bring."""
        totals = []
        for house in state.houses:
            total = float(house.points)
            for influence, cards in zip(house.influence, self.destiny, strict=True):
                total += influence * cards
            totals.append(total)
        return totals

    def stakes_of(self, house: int, totals: list[float], stage: int) -> list[float]:
        """The later it is, the less an enemy that trails the others matters."""
        best, reach = max(totals[:house] + totals[house + 1 :]), self.unit * (1 + STAGES - stage)
        shares, all_shares = [], 0.0
        for other, total in enumerate(totals):
            nearness = 0.0 if other == house else reach / (reach + best - total)
            shares.append(nearness * nearness)
            all_shares += shares[-1]
        return [1.0 if other == house else -share / all_shares for other, share in enumerate(shares)]

    def _rough_totals(self, state: State) -> list[float]:
        totals, eras = self.banked(state), _KEPT * eras_left(state)
        for code, worth in zip(self.codes, self.worth, strict=True):
            if (ruler := self.decoder[code].ruler) != NONE:
                totals[ruler] += worth * eras
        return totals


def context_of(
    masked: MaskedState, checkpoint: Checkpoint = never_cancel, weights: Weights | None = None, goal: Goal | None = None
) -> Context:
    return Context(masked.state, _expected_destiny(masked), checkpoint, weights, goal)


def _expected_destiny(masked: MaskedState) -> list[float]:
    """A known card in a hand counts for its chance of being played. The rest are spread as the unseen cards are."""
    state, unseen = masked.state, unseen_destiny(masked)
    expected = [float(cards) for cards in state.destiny]
    to_come = float(final_destiny_cards(state.board) - sum(state.destiny))
    for number in masked.known:
        house, played = state.houses[number], share_played(state, number)
        for card, chance in [(house.pick, 1.0), *((card, played) for card in house.hand)]:
            if card != NONE:
                expected[card] += chance
                to_come -= chance
    share = min(1.0, max(0.0, to_come) / max(1, sum(unseen)))
    return [known + cards * share for known, cards in zip(expected, unseen, strict=True)]


def share_played(state: State, number: int) -> float:
    """Of the Destiny cards that a house holds or has yet to draw, the share that it will get to play."""
    house, later = state.houses[number], eras_left(state) - 1
    picks = later + (state.phase == "destiny" and house.pick == NONE)
    return min(1.0, picks / max(1, len(house.hand) + later * state.board.hand_draw))
