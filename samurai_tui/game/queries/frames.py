"""Events, each with the position just after it, so that a screen can play a turn out step by step."""

from collections.abc import Sequence
from dataclasses import dataclass

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import name_of
from samurai_tui.game.model.events import Built, ControlChanged, Event, Moved, Recruited, SiegeChanged, Struck, Withdrew
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.state import State
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.game.rules.control import is_besieged, ruler


@dataclass(frozen=True, slots=True)
class Frame(Entry):
    """An entry of the log with the whole state after it. Front ends get the entry and a view, never a frame."""

    state: State

    @property
    def entry(self) -> Entry:
        return Entry(self.event, self.effects, self.moves_played, self.eras_scored)

    def view(self, viewer: str | None) -> View:
        return view_of(self.state, viewer)


def frame_of(event: Event, effects: tuple[Event, ...], state: State, moves_played: int) -> Frame:
    return Frame(event, effects, moves_played, len(state.houses[0].tallies), state)


class Recorder:
    """Within `with`, turns everything that happens to a state into frames."""

    def __init__(self, state: State, moves_played: int = 0) -> None:
        self._state = state
        self._before = state.copy()
        self._moves_played = moves_played
        self._frames: list[Frame] = []

    def __enter__(self) -> list[Frame]:
        self._state.on_event = self._record
        return self._frames

    def __exit__(self, *exception: object) -> None:
        self._state.on_event = None

    def _record(self, event: Event) -> None:
        before, after, houses = self._before, self._state.copy(), self._state.houses
        effects: list[Event] = []
        for p in _touched(after.board, event):
            province, besieged = after.board.provinces[p].id, is_besieged(after, p)
            if besieged != is_besieged(before, p):
                effects.append(SiegeChanged(province, houses[after.castles[p]].id, besieged))
            if (now := ruler(after, p)) != (former := ruler(before, p)):
                effects.append(ControlChanged(province, name_of(houses, now), name_of(houses, former)))
        self._before = after
        self._frames.append(frame_of(event, tuple(effects), after, self._moves_played))


def _touched(board: Board, event: Event) -> Sequence[int]:
    """The provinces, in map order, whose siege or control an event may have changed."""
    match event:
        case Recruited(piece="general"):
            return board.regions[board.province(event.province).region].provinces
        case Recruited() | Struck() | Built():
            return (board.province_index[event.province],)
        case Moved():
            return sorted((board.province_index[event.origin], board.province_index[event.province]))
        case Withdrew():
            return range(len(board.provinces))
    return ()
