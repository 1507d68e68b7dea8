"""The table of a recorded game, stepped through or played."""

from collections.abc import Callable
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.log import Entry
from samurai_tui.session.history import GameHistory
from samurai_tui.session.session import Session
from samurai_tui.storage.settings import Settings
from samurai_tui.table import pace
from samurai_tui.table.clock import Clock
from samurai_tui.table.display import Display, Page, Scene
from samurai_tui.table.inputs import Act, Action, Cover, Input, Target
from samurai_tui.table.play.scenes import showing
from samurai_tui.table.table import LOOKING, Table
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.story.summaries import chronicle

_ACTIONS: Final = LOOKING | frozenset[Action](
    {"inspect", "back", "erase", "play_pause", "step_back", "step_on", "round_back", "round_on", "start", "end"}
)
_SHORTEST_STEP: Final = 0.15  # seconds


class ReplayTable(Table):
    """It stops at each entry that is worth a line. `stop` counts those."""

    def __init__(
        self,
        history: GameHistory,
        settings: Callable[[], Settings],
        can_play_on: bool = True,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(history.info, settings, clock)
        self.board, self._history, self._log, self._can_play_on = history.board, history, history.entries, can_play_on
        self._stops = [number for number, line in enumerate(chronicle(self.board, self._log)) if line or number == 0]
        self.stop = 0

    def play_on(self) -> Session:
        """A new game from the position that is shown."""
        return self._history.play_on(self._moves_played)

    @property
    def _moves_played(self) -> int:
        """At the very end, playing on starts before the last move, so that there is something to play."""
        return min(self._log[self._stops[self.stop]].moves_played, self._history.moves_played - self._history.over)

    @property
    def _entries(self) -> tuple[Entry, ...]:
        """Those since the stop before."""
        return self._log[self._stops[self.stop - 1] + 1 if self.stop else 0 : self._stops[self.stop] + 1]

    @property
    def _line(self) -> str:
        return chronicle(self.board, self._entries)[-1]

    def _start(self) -> None:
        self._announce()

    def _inspect(self, target: Target | None) -> None:
        self._timer.stop()
        super()._inspect(target)

    def _take(self, event: Input) -> bool:
        last = len(self._stops) - 1
        match event:
            case Act("play_pause") if not self._timer.is_set:
                self.stop %= max(last, 1)
                self._play_next()
            case Act("play_pause") | Cover(True):
                self._timer.stop()
            case Act("step_back" | "step_on" as action):
                self._go_to(self.stop + (1 if action == "step_on" else -1))
            case Act("round_back"):
                self._go_to(max((stop for stop in self._round_starts() if stop < self.stop), default=0))
            case Act("round_on"):
                self._go_to(min((stop for stop in self._round_starts() if stop > self.stop), default=last))
            case Act("start" | "end" as action):
                self._go_to(last if action == "end" else 0)
            case Act("play_on") if "play_on" in self.display.actions:
                self._timer.stop()
                self._overlay.page = Page("play_on")
                if self._history.deals_anew:
                    self._notices.append(_("The real game is not over, so this one has its secrets dealt anew."))
            case Act("back" | "erase"):
                self._overlay.page = Page("menu")
            case _:
                return False
        return True

    def _go_to(self, stop: int) -> None:
        self._timer.stop()
        stop = max(0, min(stop, len(self._stops) - 1))
        before, self.stop = self.stop, stop
        if stop == before + 1:
            view, happened = self._history.view(self._stops[before]), [entry.event for entry in self._entries]
            self._overlay.motion = pace.motion(happened, view, pace.OWN_MOTION, self._settings())
        self._overlay.narration += filter(None, [self._line])

    def _play_next(self) -> None:
        if self.stop < len(self._stops) - 1:
            self._go_to(self.stop + 1)
            seconds = pace.reading_time(self._line)
            self._timer.set(max(seconds * pace.PACES[self._settings().pace], _SHORTEST_STEP), self._tick)

    def _tick(self) -> None:
        self._play_next()
        self._announce()

    def _round_starts(self) -> list[int]:
        starts: dict[tuple[int, int], int] = {}
        for stop, number in enumerate(self._stops):
            if isinstance(event := self._log[number].event, events.PhaseBegan):
                starts.setdefault((event.era, event.round), stop)
        return list(starts.values())

    def _compose(self) -> Display:
        history, number = self._history, self._stops[self.stop]
        setup, happened = history.info.setup, [entry.event for entry in self._entries]
        view = history.view(number)
        scene = Scene(setup, view, setup.lone_human or view.to_act, self._log[: number + 1], number)
        scene = showing(self.board, scene, happened)
        place = (
            _("Replay, step {step} of {steps}: playing.")
            if self._timer.is_set
            else _("Replay, step {step} of {steps}.")
        )
        is_cut_short = history.starts_midway and not self.stop
        comment = _("The replay starts here: the moves before this position are not known.") if is_cut_short else ""
        can_play_on = self._can_play_on and setup.humans and self._moves_played >= 0
        return Display(
            "replay",
            scene,
            prompt=place.format(step=self.stop + 1, steps=len(self._stops)),
            asides=(_("←→ move by a step, and ↑↓ by a round."),),
            detail=(comment or self._line or phase_line(view),),
            actions=_ACTIONS | {"play_on"} if can_play_on else _ACTIONS,
        )
