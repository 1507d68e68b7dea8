"""Hints and regrets: what `players.advice` works out and `text` puts into words."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from samurai_tui.game.model.events import Event
from samurai_tui.game.model.schema import Count, Model
from samurai_tui.game.queries.forecast import Deed
from samurai_tui.game.queries.view import View

Measure = Literal[
    "goal",  # how much of a scenario's goal is missing, below 0
    "province",  # the chance that a house controls it
    "lead",  # the chance that a house leads a region
    "influence",  # the lead in influence that a Destiny card would multiply
    # The rest are counts of the player's own, but for the `enemies`' armies and the castles that they have `besieged`.
    "points",
    "besiegers",
    "besieged",
    "castles",
    "general",
    "armies",
    "archers",
    "enemies",
    "enemy_archers",
    "archer",  # trained, and waiting in the Dojo
    "elite",
    "headquarters",
    "food",
    "bushido",
    "margin",  # of power in a province
]


When = Literal["at_once", "this_round", "all_laid", "next_round"]
Amount = Annotated[float, Field(allow_inf_nan=False)]


class Plan(Model):
    """A whole decision: its `moves`, what they cost, and their `deeds`, with the likely ones of a token laid."""

    moves: Annotated[tuple[str, ...], Field(min_length=1)]
    deeds: tuple[Deed, ...] = ()
    food: Count = 0
    bushido: Count = 0


class Difference(Model):
    """One measure after the tokens on the board have acted, on average, with a `plan` and with the `other`.

    A province or a lead is that of `house`, and may be `held` by it now. If the plan's own order does not bring it, it
    comes `by` the neutral action of the plan's slot, or by the house's token on another slot. It may show only `when`
    the rest of the round's tokens have been laid, when the tokens act again, or as the plan ends.
    """

    measure: Measure
    plan: Amount
    other: Amount
    place: str | None = None
    house: str | None = None
    held: bool = False
    by: str | None = None
    when: When = "this_round"

    @property
    def kind_of_place(self) -> Literal["province", "region"]:
        return "region" if self.measure in ("lead", "influence") else "province"


class Hint(Model):
    """A plan, against the `runner_up` if there is any other. It adds about so many `points` to the final lead.

    That is 0 if the two cannot be told apart. `reasons` are the differences in its favour and `drawbacks` the others,
    the weightiest first.
    """

    plan: Plan
    runner_up: Plan | None = None
    points: Amount = 0.0
    for_goal: bool = False  # the points are mostly what a scenario's goal is reckoned to be worth
    reasons: tuple[Difference, ...] = ()
    drawbacks: tuple[Difference, ...] = ()

    @property
    def move(self) -> str:
        """The one to play now."""
        return self.plan.moves[0]

    @property
    def provinces(self) -> frozenset[str]:
        """Those whose likely ruler differs between the two plans."""
        found = (*self.reasons, *self.drawbacks)
        return frozenset(each.place for each in found if each.measure == "province" and each.place)


class Stage(NamedTuple):
    """Part of how a plan turns out: the `events` of the token on `slot`, or of the plan itself, between two views."""

    slot: str | None
    events: tuple[Event, ...]
    before: View
    after: View


class Regret(NamedTuple):
    """A decision that began at `game.plies[ply]`. `better` is the hint for it, with what was played as its runner-up.

    `as_played` and `as_advised` show the two in one likely course of the round, and each ends with the round's end.
    """

    ply: int
    better: Hint
    as_played: tuple[Stage, ...]
    as_advised: tuple[Stage, ...]

    @property
    def view(self) -> View:
        """The position as the house saw it when it decided."""
        return self.as_played[0].before

    @property
    def played(self) -> Plan:
        assert self.better.runner_up
        return self.better.runner_up
