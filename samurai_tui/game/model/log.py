"""The public log of a game: what happened, without the positions."""

from dataclasses import dataclass

from samurai_tui.game.model.events import Event


@dataclass(frozen=True, slots=True)
class Entry:
    """One event, the changes of siege and control that it caused, and how far the game had come by then."""

    event: Event
    effects: tuple[Event, ...]
    moves_played: int
    eras_scored: int

    @property
    def events(self) -> tuple[Event, ...]:
        return (self.event, *self.effects)
