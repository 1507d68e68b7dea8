"""What the tokens on the board are likely to do: what `players.advice.forecast` works out and a table shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from samurai_tui.game.model.events import Built, Event, Moved, Recruited, Struck
from samurai_tui.game.model.position import ProvinceFacts
from samurai_tui.game.model.schema import Model
from samurai_tui.game.model.terms import Order, Piece
from samurai_tui.game.queries.marches import walks

# In place of a house, where nobody controls a province or leads a region alone.
NOBODY: Final = "none"
# An outcome with a smaller chance than this is in doubt.
LIKELY: Final = 2 / 3
# A selected move is said to matter to a province or a region if it moves a chance there by so much.
NOTABLE: Final = 0.25

Trend = Literal["stays", "changes", "doubt"]


class Outlook(Model):
    """Who controls a province, or leads a region, `now`, and the `chances` of who will, the highest first."""

    now: str
    chances: Mapping[str, float]

    @property
    def likeliest(self) -> str:
        return next(iter(self.chances))

    @property
    def chance(self) -> float:
        """That of the likeliest."""
        return self.chances[self.likeliest]

    @property
    def trend(self) -> Trend:
        return "doubt" if self.chance < LIKELY else "stays" if self.likeliest == self.now else "changes"


@dataclass(frozen=True, slots=True)
class Deed:
    """One thing that a house does with a token, to draw on the map. `count` pieces do or suffer it.

    A march has an `origin` and ends in `province`, and a strike has a `victim`. `chance` is that it happens at all.
    """

    kind: Literal["march", "strike", "recruit", "build"]
    house: str
    province: str
    piece: Piece | None = None
    count: int = 1
    origin: str | None = None
    victim: str | None = None
    chance: float = 1.0


def deeds_of(events: Sequence[Event]) -> tuple[Deed, ...]:
    """What one house's turn comes to: like deeds are counted together, and steps are joined into marches."""
    deeds, steps = [], []
    for event in events:
        match event:
            case Recruited():
                deeds.append(Deed("recruit", event.house, event.province, event.piece))
            case Struck():
                deeds.append(Deed("strike", event.house, event.province, event.piece, victim=event.victim))
            case Built():
                deeds.append(Deed("build", event.house, event.province))
            case Moved():
                steps.append(event)
    for piece, (origin, *_, end) in walks(steps):
        if origin != end:
            deeds.append(Deed("march", steps[0].house, end, piece, origin=origin))
    return counted(deeds)


def counted(deeds: Iterable[Deed]) -> tuple[Deed, ...]:
    """Like deeds as one, which has the least of their chances."""
    alike: dict[Deed, list[Deed]] = {}
    for deed in deeds:
        alike.setdefault(replace(deed, count=1, chance=1), []).append(deed)
    return tuple(
        replace(deed, count=sum(each.count for each in group), chance=min(each.chance for each in group))
        for deed, group in alike.items()
    )


class ForecastStep(Model):
    """The map after one token has acted, and the likely `deeds` of that token. `order` is None while it is hidden.

    `pieces` holds each province's commonest armies and castle, among the playouts that give it its likeliest ruler.
    """

    slot: str
    house: str
    order: Order | None
    provinces: Mapping[str, Outlook]
    leads: Mapping[str, Outlook]
    pieces: Mapping[str, ProvinceFacts]
    deeds: tuple[Deed, ...]


class Shift(Model):
    """A move's effect on the chance that `house` controls a province, or leads a region. It may be `held` now.

    `by` is the slot of another token of the mover's, if the move tells only by what that one can then do.
    """

    place: str
    house: str
    before: float
    after: float
    held: bool = False
    by: str | None = None

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


class Forecast(Model):
    """`provinces` and `leads` (by region) are as the round ends, and `steps` follow the tokens that have yet to act.

    `tokens` holds the odds of each order, the highest first, for each token that the viewer cannot see.
    A forecast of a move has its `shifts` and `lead_shifts` against doing nothing, the largest first, and that of a
    placing the `deeds` that it counts on.
    While it is `partial`, more `playouts` are to come.
    """

    provinces: Mapping[str, Outlook]
    leads: Mapping[str, Outlook]
    steps: tuple[ForecastStep, ...]
    tokens: Mapping[str, Mapping[Order, float]]
    moves: tuple[str, ...] = ()
    deeds: tuple[Deed, ...] = ()
    shifts: tuple[Shift, ...] = ()
    lead_shifts: tuple[Shift, ...] = ()
    playouts: int
    partial: bool = False

    def step_at(self, slot: str) -> ForecastStep | None:
        return next((step for step in self.steps if step.slot == slot), None)
