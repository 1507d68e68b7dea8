"""All that the table's widgets show at one moment: a view, and where the player's attention is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from samurai_tui.game import events
from samurai_tui.game.board import Board
from samurai_tui.game.frames import Frame
from samurai_tui.game.preview import Forecast
from samurai_tui.game.view import View
from samurai_tui.text.chronicle import narrate
from samurai_tui.text.ledger import outlook
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.heraldry import Heraldry


class Button(NamedTuple):
    target: Target
    label: str
    enabled: bool = True


class Motion(NamedTuple):
    """An event being acted out; `progress` runs from 0 to 1."""

    event: events.Event
    progress: float


class Coaching(NamedTuple):
    title: str
    text: str


class Entry(NamedTuple):
    text: str
    fresh: bool
    heading: bool


@dataclass(frozen=True, eq=False)
class Chronicle:
    """The frames shown so far. Those from `fresh_from` on happened since the player's last move."""

    board: Board
    frames: Sequence[Frame]
    fresh_from: int

    def latest_first(self) -> Iterator[Entry]:
        for number in range(len(self.frames) - 1, -1, -1):
            frame = self.frames[number]
            if text := narrate(self.board, frame):
                yield Entry(text, number >= self.fresh_from, isinstance(frame.event, events.PhaseBegan))

    def changed_provinces(self) -> frozenset[str]:
        return frozenset(p for frame in self.frames[self.fresh_from :] for p in provinces_of(frame.event))


def provinces_of(event: events.Event) -> tuple[str, ...]:
    """Where an event changed the pieces on the map."""
    match event:
        case events.Moved():
            return event.origin, event.province
        case events.Recruited() | events.Struck() | events.Built():
            return (event.province,)
    return ()


@dataclass(frozen=True, eq=False)
class Scene:
    """`me` is the house whose own power a crowded tile keeps in sight. `lit` holds what can be chosen now."""

    board: Board
    heraldry: Heraldry
    view: View
    chronicle: Chronicle
    me: str | None = None
    prompt: str = ""
    detail: tuple[str, ...] = ()
    alarmed: bool = False  # the detail is a refusal
    buttons: tuple[Button, ...] = ()
    lit: frozenset[Target] = frozenset()
    selected: Target | None = None
    origin: str | None = None  # the province that a half-made choice starts from
    spotlight: frozenset[str] = frozenset()  # provinces to look at, when none is to be chosen
    changed: frozenset[str] = frozenset()
    motion: Motion | None = None
    inset: Literal["destiny", "dojo"] | None = None
    inspection: tuple[str, ...] = ()
    curtain: tuple[str, ...] = ()
    coaching: Coaching | None = None
    status: str = ""
    actions: tuple[str, ...] = ()

    @property
    def selected_province(self) -> str | None:
        return self.selected.id if self.selected and self.selected.kind == "province" else None

    @cached_property
    def forecasts(self) -> dict[str, Forecast] | None:
        return outlook(self.board, self.view)

    def among(self, *kinds: str) -> tuple[frozenset[Target], Target | None]:
        """The lit and the selected targets of some kinds: a widget repaints only when its own change."""
        selected = self.selected if self.selected and self.selected.kind in kinds else None
        return frozenset(target for target in self.lit if target.kind in kinds), selected
