"""Events, each with the position just after it, so that a screen can play a turn out step by step."""

from collections.abc import Sequence

from samurai_tui.game.board import Board
from samurai_tui.game.control import is_besieged, ruler
from samurai_tui.game.convert import name_of
from samurai_tui.game.events import Built, ControlChanged, Event, Moved, Recruited, SiegeChanged, Struck, Withdrew
from samurai_tui.game.state import State
from samurai_tui.game.view import View, view_of


class Frame:
    """One event, the changes of siege and control that it caused, and how many moves had been played by then."""

    __slots__ = ("_state", "effects", "event", "moves_played")

    def __init__(self, event: Event, effects: tuple[Event, ...], state: State, moves_played: int) -> None:
        self.event = event
        self.effects = effects
        self.moves_played = moves_played
        self._state = state

    @property
    def events(self) -> tuple[Event, ...]:
        return (self.event, *self.effects)

    @property
    def eras_scored(self) -> int:
        return len(self._state.houses[0].tallies)

    def view(self, viewer: str | None) -> View:
        return view_of(self._state, viewer)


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
        self._frames.append(Frame(event, tuple(effects), after, self._moves_played))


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
