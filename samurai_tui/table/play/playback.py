"""What has happened and not yet been shown, cut into beats: a whole turn or order, or one region's score."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import GameInfo, Update
from samurai_tui.storage.settings import Settings
from samurai_tui.table import pace
from samurai_tui.table.clock import Timer
from samurai_tui.table.display import Motion, Page, Scoring
from samurai_tui.text.story.summaries import TurnEvent, region_score, split_turns, summarise


class _Moment(NamedTuple):
    number: int  # in the log
    entry: Entry
    view: View


@dataclass(frozen=True)
class Beat:
    """`seconds` are those of the normal pace. A score sheet has a `page` of its own."""

    entries: tuple[Entry, ...] = ()
    before: View | None = None
    text: str = ""
    seconds: float = 0
    scoring: Scoring | None = None
    page: Page | None = None

    @property
    def events(self) -> list[events.Event]:
        return [event for entry in self.entries for event in entry.events]


class Playback:
    """The table trails the game: `view` is the position after the first `shown` entries of the log."""

    def __init__(self, board: Board, info: GameInfo, first: Update) -> None:
        self._board, self._info = board, info
        self._moments: deque[_Moment] = deque()
        self._ready: deque[Beat] = deque()
        self._waited = 0.0
        self.beat = Beat()
        self._story: deque[tuple[int, str]] = deque(maxlen=3)  # each sentence after so many entries
        self.view = first.views[0] if first.views else first.view
        self.shown = first.kept + len(first.entries) - len(first.views)
        self._has_before = False  # the position before the first moment is not known
        self.add(first.model_copy(update={"kept": self.shown, "entries": first.entries[self.shown :]}))

    @property
    def story(self) -> tuple[str, ...]:
        """The last few beats, the latest last."""
        return tuple(text for _shown, text in self._story)

    def add(self, update: Update) -> bool:
        """True if it undoes something that has been shown. That is then shown no longer."""
        self._update = update
        if undoes := update.kept < self.shown:
            while self._story and self._story[-1][0] > update.kept:
                self._story.pop()
            self._ready.clear()
            self.beat, self.shown = Beat(), update.kept
        while self._moments and self._moments[-1].number >= update.kept:
            self._moments.pop()
        start = update.kept + len(update.entries) - len(update.views)
        self._moments.extend(_Moment(number, *moment) for number, moment in enumerate(update.moments, start))
        return undoes

    def catch_up(self) -> list[events.Event]:
        """Goes straight to the game as it stands. Returns the events that were passed over."""
        passed, update = [moment.entry.event for moment in self._moments], self._update
        self._moments.clear()
        self._ready.clear()
        self._story.clear()
        self.beat, self._waited = Beat(), 0
        self._look_at(update)
        return passed

    def await_others(self) -> None:
        """Shows whose turn it is, while the part of it that a computer has played so far waits for the rest."""
        if self._moments:
            self.view = self.view.model_copy(update={"to_act": self._update.view.to_act})
        else:
            self._look_at(self._update)
        if not self.computer_acts:
            self._waited = 0

    def _look_at(self, update: Update) -> None:
        self.shown, self._has_before = update.kept + len(update.entries), True
        if "conceal" not in update.allowed:  # secrets revealed for one decision must not outlast it
            self.view = update.view

    @property
    def is_behind(self) -> bool:
        return bool(self._moments or self._ready)

    @property
    def computer_acts(self) -> bool:
        house = self._update.view.to_act
        seat = self._info.setup.seat(house)
        return seat is not None and (seat.who != "human" or house in self._update.stand_ins)

    def next_beat(self) -> Beat | None:
        """None when all has been shown that is ready to be."""
        if not self._ready:
            if not (moments := self._take_turn()):
                return None
            before = self.view if self._has_before else None
            self.view, self.shown, self._has_before = moments[-1].view, moments[-1].number + 1, True
            self._ready.extend(self._beats(tuple(moment.entry for moment in moments), before))
        self.beat = self._ready.popleft()
        self._waited = 0 if self.beat.page else self._waited + self.beat.seconds
        if self.beat.text:
            self._story.append((self.shown, self.beat.text))
        return self.beat

    def _take_turn(self) -> list[_Moment]:
        """A computer's turn is shown only once it is whole, and the player's own is not shown but played."""
        turn = next(split_turns(moment.entry for moment in self._moments), [])
        is_last = turn and len(turn) == len(self._moments)
        if is_last and self._is_in_hand(self._moments[-1]) and (self.computer_acts or self._update.house):
            return []
        return [self._moments.popleft() for _ in turn]

    def _is_in_hand(self, moment: _Moment) -> bool:
        now, then = self._update.view, moment.view
        return isinstance(moment.entry.event, TurnEvent) and (now.phase, now.turn) == (then.phase, then.turn)

    def _beats(self, entries: tuple[Entry, ...], before: View | None) -> list[Beat]:
        event = entries[0].event
        if isinstance(event, events.EraScored):
            regions = [
                Beat((), None, region_score(self._board, event, id_), pace.REGION_SCORED, Scoring(event, id_))
                for id_ in self._board.region_index
            ]
            return [*regions, Beat(entries, page=Page("era_sheet", event))]
        if isinstance(event, events.GameEnded):
            return [Beat(entries, page=Page("destiny_sheet"))]
        if isinstance(event, events.DestinyShown) and not event.house and entries[0].eras_scored == self._board.eras:
            return [Beat(entries)]  # the last card is turned over on the Destiny sheet
        beat = Beat(entries, before, summarise(self._board, entries))
        seconds = pace.seconds_for(beat.events, self._info.houses, self._waited)
        return [replace(beat, seconds=seconds if beat.text else 0)]


class Pacer:
    """Keeps each beat on show for its time, and then calls `on_time`."""

    def __init__(self, timer: Timer, settings: Callable[[], Settings], on_time: Callable[[], object]) -> None:
        self._timer, self._settings, self._on_time = timer, settings, on_time
        self._skipping = self._is_scoring = False

    @property
    def is_showing(self) -> bool:
        return self._timer.is_set

    def show(self, beat: Beat, is_awaited: bool) -> Motion | None:
        """Skipping ends at an era's scoring, at a page, and at a beat that a lesson awaited, which holds nothing up."""
        if is_awaited or beat.page or (beat.scoring and not self._is_scoring):
            self._skipping = False
        self._is_scoring = beat.scoring is not None
        if self._skipping or not (seconds := beat.seconds * pace.PACES[self._settings().pace]):
            return None
        if not is_awaited:
            self._timer.set(seconds, self._on_time)
        return pace.motion(beat.events, beat.before, beat.seconds * pace.MOTION_SHARE, self._settings())

    def own_motion(self, happened: Iterable[events.Event], before: View) -> Motion | None:
        return pace.motion(happened, before, pace.OWN_MOTION, self._settings())

    def skip(self) -> None:
        """The beat on show, and those that follow it."""
        self._timer.stop()
        self._skipping = True

    def stop(self) -> None:
        self._timer.stop()
        self._skipping = False
