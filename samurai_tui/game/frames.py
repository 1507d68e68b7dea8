"""Events, each with the position just after it, so that a screen can play a turn out step by step."""

from samurai_tui.game.control import is_besieged, rulers
from samurai_tui.game.events import ControlChanged, Event, SiegeChanged
from samurai_tui.game.naming import name_of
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

    def view(self, viewer: str | None) -> View:
        return view_of(self._state, viewer)


class Recorder:
    """Within `with`, turns everything that happens to a state into frames."""

    def __init__(self, state: State, moves_played: int = 0) -> None:
        self._state = state
        self._moves_played = moves_played
        self._frames: list[Frame] = []
        self._rulers, self._sieges = self._survey()

    def __enter__(self) -> list[Frame]:
        self._state.tell = self._record
        return self._frames

    def __exit__(self, *exception: object) -> None:
        self._state.tell = None

    def _survey(self) -> tuple[list[int], list[bool]]:
        state = self._state
        return rulers(state), [is_besieged(state, province) for province in range(len(state.castles))]

    def _record(self, event: Event) -> None:
        state, houses = self._state, self._state.houses
        ruling, sieges = self._survey()
        effects: list[Event] = []
        for p, province in enumerate(state.board.provinces):
            if sieges[p] != self._sieges[p]:
                effects.append(SiegeChanged(province.id, houses[state.castles[p]].id, sieges[p]))
            if ruling[p] != self._rulers[p]:
                effects.append(
                    ControlChanged(province.id, name_of(houses, ruling[p]), name_of(houses, self._rulers[p]))
                )
        self._rulers, self._sieges = ruling, sieges
        self._frames.append(Frame(event, tuple(effects), state.copy(), self._moves_played))
