"""A scenario of the campaign: a small board, a prepared position on it, and what earns its stars."""

from typing import Annotated, Any, Final, Literal, NamedTuple

from pydantic import Field

from samurai_tui.game.content.lesson import Stack
from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.game import Game
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.schema import Count, Flag, Id, Model
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import Order, Who
from samurai_tui.game.queries.view import View

MOST_STARS: Final = 3

Measure = Literal["provinces", "armies", "castles", "sieges", "general", "lead"]


class Nearness(NamedTuple):
    """How a goal stands in one province: what is `counted` there, and what is `wanted`."""

    counted: int
    wanted: int
    met: bool


class Condition(Model):
    """Something to count when the game ends: the player's, or another `house`'s, in some `provinces` or in all.

    `provinces` counts those controlled, `sieges` the enemy castles besieged, and `lead` the points ahead of the next.
    """

    count: Measure
    house: Id | None = None
    provinces: tuple[Id, ...] = ()
    at_least: Count = 1
    at_most: Count | None = None

    def measure(self, view: View, player: str) -> int:
        house = self.house or player
        places = {id_: place for id_, place in view.provinces.items() if id_ in self.provinces or not self.provinces}
        stacks = [(place, place.armies[house]) for place in places.values() if house in place.armies]
        match self.count:
            case "provinces":
                return sum(place.ruler == house for place in places.values())
            case "armies":
                return sum(armies.samurai + armies.archer for _, armies in stacks)
            case "castles":
                return sum(place.castle == house for place in places.values())
            case "sieges":
                return sum(armies.archer > 0 and place.castle not in (None, house) for place, armies in stacks)
            case "general":
                return int(view.houses[house].general in places)
            case "lead":
                return view.houses[house].points - max(each.points for id_, each in view.houses.items() if id_ != house)

    def missing(self, view: View, player: str) -> int:
        """How far the count is from what is asked: 0 if it is met."""
        count = self.measure(view, player)
        return max(0, self.at_least - count if self.at_most is None else count - self.at_most)

    def nearness(self, view: View, player: str, province: str) -> Nearness:
        """In one of its provinces. Until the player has control, and can build, it is told in power."""
        here = self.model_copy(update={"provinces": (province,), "at_least": 1} if len(self.provinces) > 1 else {})
        held, met = view.provinces[province], not here.missing(view, player)
        if self.count in ("provinces", "castles") and held.ruler != player and not met:
            others = (power for house, power in held.power.items() if house != player)
            return Nearness(held.power.get(player, 0), 1 + max(others, default=0), False)
        return Nearness(here.measure(view, player), here.at_least if here.at_most is None else here.at_most, met)


class Objective(Condition):
    """A condition, with any others that must `also` be met, and the words for them all."""

    text: str
    also: tuple[Condition, ...] = ()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return (self, *self.also)

    def shortfall(self, view: View, player: str) -> int:
        """0 if it is met."""
        return sum(condition.missing(view, player) for condition in self.conditions)


Bonuses = Annotated[tuple[Objective, ...], Field(min_length=MOST_STARS - 1, max_length=MOST_STARS - 1)]


class Edition(Model):
    """What a scenario once asked."""

    goal: Objective
    bonuses: Bonuses


class Side(Model):
    """How a house starts. The first of its Destiny `cards` is already shown.

    `tokens` are its orders of round 1, by slot. If the sides have them, the scenario starts in round 2.
    """

    who: Who = "human"
    food: Count
    bushido: Count
    cards: tuple[Id, Id, Id]
    tokens: dict[Id, Order] = Field(default_factory=dict)


class Scenario(Model):
    """`sides` are in turn order. The `goal` wins it, with one star, and each of the `bonuses` then adds another.

    A try is judged by the edition in which it was begun, so those `earlier` are kept, the first first.
    """

    id: Id
    title: str
    year: Count
    story: str
    tip: str
    victory: str
    goal: Objective
    bonuses: Bonuses
    earlier: tuple[Edition, ...] = ()
    seed: Count
    dojo: Flag = True
    sides: dict[Id, Side]
    stacks: tuple[Stack, ...]
    rules: Rules

    @property
    def edition(self) -> int:
        return len(self.earlier) + 1

    def in_edition(self, edition: int) -> "Scenario | None":
        """With that edition's goal and bonuses, to judge a try by. None if there has been no such edition."""
        if edition == self.edition:
            return self
        if not 0 < edition < self.edition:
            return None
        return self.model_copy(update={**dict(self.earlier[edition - 1]), "earlier": self.earlier[: edition - 1]})

    @property
    def setup(self) -> Setup:
        seats = tuple(Seat(house=house, who=side.who) for house, side in self.sides.items())
        return Setup(seats=seats, dojo=self.dojo, seed=self.seed)

    @property
    def player(self) -> str:
        return next(house for house, side in self.sides.items() if side.who == "human")

    @property
    def starts_in_round(self) -> int:
        return 2 if any(side.tokens for side in self.sides.values()) else 1

    def stars(self, view: View, assisted: bool = False) -> int:
        """For a finished game. A hint or a take-back forfeits the last star."""
        if self.goal.shortfall(view, self.player):
            return 0
        earned = 1 + sum(not bonus.shortfall(view, self.player) for bonus in self.bonuses)
        return min(earned, MOST_STARS - assisted)

    def nearness(self, view: View) -> dict[str, Nearness]:
        """For each province of the goal, how near the first of its conditions is that is not met."""
        found: dict[str, Nearness] = {}
        for condition in self.goal.conditions:
            for province in condition.provinces:
                if province not in found or found[province].met:
                    found[province] = condition.nearness(view, self.player, province)
        return found

    def origin(self) -> Snapshot:
        """The seed's deal, rearranged: the first side is about to lay a token."""
        position = Game(self.rules, self.setup).record().snapshot.model_dump()
        order = list(self.sides)
        position |= {"phase": "planning", "round": self.starts_in_round, "turn_order": order, "to_act": order[0]}
        position["pending"][0]["action"] = "place"
        for province in position["provinces"].values():
            province["armies"] = {}
        for house, side in self.sides.items():
            self._place(position, house, side)
        return Snapshot.model_validate(position)

    def _place(self, position: dict[str, Any], house: str, side: Side) -> None:
        facts, (shown, *hand) = position["houses"][house], side.cards
        facts |= {"food": side.food, "bushido": side.bushido, "hand": hand, "tokens": list(facts["tokens"])}
        facts["dojo"]["barracks"] = self.rules.pieces.samurai
        position["destiny"][shown] += 1
        for slot, order in side.tokens.items():
            position["slots"][slot] = {"house": house, "order": order, "round": 1}
            facts["tokens"].remove(order)
        for stack in (stack for stack in self.stacks if stack.house == house):
            province = position["provinces"][stack.province]
            province["armies"][house] = {"samurai": stack.samurai, "archer": stack.archer}
            province["castle"] = house if stack.castle else province["castle"]
            facts["dojo"]["barracks"] -= stack.samurai
