"""All that the board shows at one moment: a view, and where the player's attention is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Final, Literal, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import EraScored, Event
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.queries.view import View
from samurai_tui.ui.board.target import Target

_FOLLOWS_CURSOR: Final = ("selected", "origin", "path", "notes", "spotlight", "inspection")


class Motion(NamedTuple):
    """The events of one order, acted out together on the view from before them. `progress` runs from 0 to 1."""

    events: tuple[Event, ...]
    progress: float


class Scoring(NamedTuple):
    """One region's part of an era's score."""

    event: EraScored
    region: str


@dataclass(frozen=True, eq=False)
class Scene:
    board: Board
    setup: Setup
    view: View
    me: str | None = None  # the house whose hand and Dojo are shown
    log: Sequence[Entry] = ()
    fresh_from: int = 0  # entries from here on are new since the player's last move
    options: frozenset[Target] = frozenset()  # what can be chosen now
    selected: Target | None = None
    origin: str | None = None  # the province that a half-made choice starts from
    path: tuple[str, ...] = ()  # a march, from its origin to its end
    labels: Mapping[Target, str] = field(default_factory=dict)  # the key that jumps to each target
    notes: Mapping[Target, str] = field(default_factory=dict)  # a few cells beside a province's name, such as a price
    draggable: frozenset[Target] = frozenset()
    spotlight: frozenset[str] = frozenset()  # provinces to look at, when none is to be chosen
    changed: frozenset[str] = frozenset()  # provinces that changed since the player's last move
    motion: Motion | None = None
    scoring: Scoring | None = None
    suggestion: tuple[Move, ...] = ()  # a hint, or the review's better move
    inset: Literal["destiny", "dojo"] | None = None
    curtain: str = ""  # the words beside the crest of the house to act
    inspection: tuple[str, ...] = ()  # a title, then sentences about the selected target

    def is_same_but_for_cursor(self, other: "Scene") -> bool:
        """Whether the two differ only in what is selected, and in what that shows on the map."""
        compared = [each.name for each in fields(self) if each.name not in _FOLLOWS_CURSOR]
        return [getattr(self, name) for name in compared] == [getattr(other, name) for name in compared]

    def selected_id(self, kind: str) -> str | None:
        return self.selected.id if self.selected and self.selected.kind == kind else None

    def option_ids(self, kind: str) -> frozenset[str]:
        return frozenset(target.id for target in self.options if target.kind == kind)
