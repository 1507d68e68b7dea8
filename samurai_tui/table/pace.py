"""How long each thing that happens stays on screen. `scripts/measure_pace.py` adds these times up."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.queries.view import View
from samurai_tui.storage.settings import Settings
from samurai_tui.table.display import Motion

PACES: Final = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}

# Seconds, at the normal pace.
OWN_MOTION: Final = 0.3  # a move of the player's own, which nothing waits for
REGION_SCORED: Final = 0.75
_TOUCHES_THE_PLAYER: Final = 1.4
_CHANGES_THE_MAP: Final = 0.75
_ANYTHING_ELSE: Final = 0.4
# Once the player has waited this long, each turn takes only half its time.
_LONG_WAIT: Final = 3.5

MOTION_SHARE: Final = 0.6  # of a turn's time; for the rest, the board stands still

_ON_THE_MAP: Final = (events.Moved, events.Struck, events.Recruited, events.Built)
_ACTED_OUT: Final = (*_ON_THE_MAP, events.Revealed, events.Placed)


def motion(happened: Iterable[events.Event], before: View | None, seconds: float, settings: Settings) -> Motion | None:
    """None if there is nothing to act out, or the settings ask for no motion."""
    acted, seconds = tuple(event for event in happened if isinstance(event, _ACTED_OUT)), seconds * PACES[settings.pace]
    return Motion(acted, before, seconds) if acted and before and seconds and not settings.reduced_motion else None


def seconds_for(happened: Sequence[events.Event], houses: Collection[str], waited: float) -> float:
    """For a whole turn or order. A watcher, who has no `houses`, has nothing to hurry to."""
    if not houses:
        return _TOUCHES_THE_PLAYER
    if any(_touches(event, houses) for event in happened):
        seconds = _TOUCHES_THE_PLAYER
    else:
        seconds = _CHANGES_THE_MAP if any(isinstance(event, _ON_THE_MAP) for event in happened) else _ANYTHING_ELSE
    return seconds / 2 if waited >= _LONG_WAIT else seconds


def _touches(event: events.Event, houses: Collection[str]) -> bool:
    match event:
        case (
            events.Struck(victim=house)
            | events.Placed(covered=house)
            | events.SiegeChanged(castle=house)
            | events.Revealed(house=house)
        ):
            return house in houses
        case events.ControlChanged():
            return event.former in houses or event.ruler in houses
    return isinstance(event, events.DestinyShown)


def reading_time(text: str) -> float:
    """For one sentence of the chronicle, in a replay."""
    return 0.55 + 0.011 * len(text)
