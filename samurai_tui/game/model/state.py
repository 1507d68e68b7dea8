"""A whole position, secrets included. Flat, unvalidated and cheap to copy."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board, Card
from samurai_tui.game.model.events import Event
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.rules_file import Goods
from samurai_tui.game.model.terms import Action, Army, Order, Phase, Resource, Source

# In place of the number of a house, province or region.
NONE: Final = -1


class Token(NamedTuple):
    house: int
    order: Order
    round: int
    card: Card | None = None
    covers: "Token | None" = None


class Tally(NamedTuple):
    """The points of one era, by source."""

    regions: int
    shrines: int
    sieges: int
    powers: int
    castles: int = 0


@dataclass(slots=True)
class House:
    id: str
    rival: bool
    samurai: list[int]  # by province
    archers: list[int]  # by province
    influence: list[int]  # by region
    tokens: list[Order]  # a rival lays the first; others keep them sorted
    barracks: int
    food: int
    bushido: int
    points: int = 0
    archery_range: int = 0
    armoury: int = 0
    headquarters: int = 0
    general: int = NONE
    covers_made: int = 0
    covered: bool = False
    hand: tuple[int, ...] = ()
    pick: int = NONE
    deck: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    tallies: tuple[Tally, ...] = ()

    def armies(self, army: Army) -> list[int]:
        return self.samurai if army == "samurai" else self.archers

    def stock(self, resource: Resource) -> int:
        return self.food if resource == "food" else self.bushido

    def can_pay(self, price: Goods) -> bool:
        return self.food >= price.food and self.bushido >= price.bushido

    def gain(self, resource: Resource, amount: int) -> None:
        if resource == "food":
            self.food += amount
        else:
            self.bushido += amount

    def copy(self) -> "House":
        return House(
            self.id,
            self.rival,
            self.samurai[:],
            self.archers[:],
            self.influence[:],
            self.tokens[:],
            self.barracks,
            self.food,
            self.bushido,
            self.points,
            self.archery_range,
            self.armoury,
            self.headquarters,
            self.general,
            self.covers_made,
            self.covered,
            self.hand,
            self.pick,
            self.deck,
            self.played,
            self.tallies,
        )


@dataclass(slots=True)
class Pending:
    """A decision that the house to act still has: `free` uses, then `extra` at one `pay` each."""

    action: Action
    source: Source
    region: int = NONE
    free: int = 1
    extra: int = 0
    pay: Resource | None = None
    province: int = NONE  # where the piece whose power this is was recruited
    used: int = 0

    def copy(self) -> "Pending":
        return Pending(self.action, self.source, self.region, self.free, self.extra, self.pay, self.province, self.used)


@dataclass(slots=True)
class State:
    board: Board
    houses: list[House]
    turn_order: tuple[int, ...]
    tiles: tuple[Resource | None, ...]  # by province
    castles: list[int]  # by province: the owner
    slots: list[Token | None]
    destiny: list[int]  # by region: revealed cards
    chance: int = 0
    destiny_deck: tuple[int, ...] = ()  # in solo, and where houses draw
    set_aside: tuple[Card, ...] = ()
    era: int = 1
    round: int = 1
    phase: Phase = "destiny"
    turn: int = 0  # turns begun in this phase; in Resolution, slots reached
    actor: int = NONE
    slot: int = NONE  # the slot just filled, or being resolved
    pending: list[Pending] = field(default_factory=list)  # a stack: the last is asked first
    legal: list[Move] = field(default_factory=list)
    winners: tuple[int, ...] = ()
    # Called just after each change. Without one no events are made, which is how computers think.
    on_event: Callable[[Event], None] | None = None

    def copy(self) -> "State":
        """A copy without `on_event`. It shares `legal`, which is only ever replaced."""
        return State(
            self.board,
            [house.copy() for house in self.houses],
            self.turn_order,
            self.tiles,
            self.castles[:],
            self.slots[:],
            self.destiny[:],
            self.chance,
            self.destiny_deck,
            self.set_aside,
            self.era,
            self.round,
            self.phase,
            self.turn,
            self.actor,
            self.slot,
            [pending.copy() for pending in self.pending],
            self.legal,
            self.winners,
        )

    def is_face_up(self, slot: int) -> bool:
        """A token stays face up from its first resolution until the era ends."""
        token = self.slots[slot]
        if token is not None and token.round < self.round:
            return True
        return self.phase == "resolution" and slot in self.board.resolution_order(self.round)[: self.turn]
