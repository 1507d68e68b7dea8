"""A position by name rather than by number: the part that a view and a saved snapshot have in common."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from samurai_tui.game.model.schema import Count, Flag, Model
from samurai_tui.game.model.terms import MOST_ERAS, Action, Neutral, Order, Phase, ProvinceKind, Resource, Source

Round = Annotated[int, Field(strict=True, ge=1, le=2)]


class Armies(Model):
    samurai: Count = 0
    archer: Count = 0


class ProvinceFacts(Model):
    resource: Resource | None = None
    castle: str | None = None
    armies: Mapping[str, Armies] = {}
    kind: ProvinceKind | None = None


class TokenFacts(Model):
    """`order` is None while it is hidden. `card` is a rival's location card, and `covers` the token underneath."""

    house: str
    order: Order | None
    round: Round
    card: tuple[str, ...] | None = None
    covers: "TokenFacts | None" = None


class Dojo(Model):
    """The Samurai in the Barracks, on the Archery Range, in the Armoury and in the Headquarters."""

    barracks: Count
    archer: Count
    elite: Count
    general: Count


class EraPoints(Model):
    regions: Count
    shrines: Count
    sieges: Count
    powers: Count
    castles: Count = 0

    @property
    def total(self) -> int:
        return self.regions + self.shrines + self.sieges + self.powers + self.castles


class HouseFacts(Model):
    """`hand`, `pick` and `tokens` (those not yet laid) are None where they are hidden."""

    points: Count
    food: Count
    bushido: Count
    influence: Mapping[str, Count]
    general: str | None
    dojo: Dojo
    hand: tuple[str, ...] | None
    pick: str | None
    tokens: tuple[Order, ...] | None
    covers_made: Count
    covered: Flag
    played: tuple[tuple[str, ...], ...]
    eras: tuple[EraPoints, ...]


class PendingFacts(Model):
    """A decision still to come in this turn: `free` uses left, then `extra` at one `pay` each."""

    action: Action
    source: Source
    region: str | None
    free: Count
    extra: Count
    pay: Literal["food", "bushido"] | None
    province: str | None
    used: Count


class Position(Model):
    """`turn` counts the turns begun in this phase; in Resolution, the slots reached, empty ones too.

    `slot` is the one just filled or being resolved. `pending` is a stack, and its last entry is asked first.
    A snapshot has `neutral_actions` (by slot) and the provinces' `kind` only where the rules shuffle them.
    """

    era: Annotated[int, Field(strict=True, ge=1, le=MOST_ERAS)]
    round: Round
    phase: Phase
    turn: Count
    to_act: str | None
    turn_order: tuple[str, ...]
    slot: str | None
    pending: tuple[PendingFacts, ...]
    provinces: Mapping[str, ProvinceFacts]
    slots: Mapping[str, TokenFacts | None]
    destiny: Mapping[str, Count]
    houses: Mapping[str, HouseFacts]
    winners: tuple[str, ...]
    neutral_actions: Mapping[str, Neutral] | None = None
