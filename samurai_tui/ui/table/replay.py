"""A recorded game, stepped through or played."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final, Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Move
from samurai_tui.session.history import GameHistory
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.story.chronicle import narrate
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.navigation import OpenGame
from samurai_tui.ui.page import Page
from samurai_tui.ui.table import pace
from samurai_tui.ui.table.animation import Animation
from samurai_tui.ui.table.display import LOOKING, Display
from samurai_tui.ui.table.one_timer import OneTimer
from samurai_tui.ui.table.playback import showing

Stride = Literal["step", "round", "end"]

_ACTIONS: Final = LOOKING | {"back", "play_pause", "go"}
_SHORTEST_STEP: Final = 0.15  # seconds


class Replay:
    """It stops at each entry that is worth a line. `stop` counts those."""

    def __init__(
        self,
        page: Page[None],
        animation: Animation,
        changed: Callable[[], None],
        history: GameHistory,
        before_ply: int | None,
        comment: str,
        better: Move | None,
    ) -> None:
        """Opened `before_ply`, it shows that decision with the `comment` and the `better` move."""
        self._page, self._animation, self._changed, self._history = page, animation, changed, history
        self._log, self._timer = history.entries, OneTimer(page)
        self._stops = [n for n, entry in enumerate(self._log) if n == 0 or narrate(history.board, entry)]
        self.stop = self._commented = 0
        self._ply, self._comment, self._better = before_ply, comment, (better,) if better else ()
        if before_ply is not None:
            self.stop = self._commented = sum(self._log[n].moves_played <= before_ply for n in self._stops) - 1
        elif history.starts_midway:
            self._comment = _("The replay starts here: the moves before this position are not known.")

    @property
    def _ply_in_question(self) -> int | None:
        return self._ply if self.stop == self._commented else None

    @property
    def _moves_played(self) -> int:
        """At the very end, playing on starts before the last move, so that there is something to play."""
        if self._ply_in_question is not None:
            return self._ply_in_question
        return min(self._log[self._stops[self.stop]].moves_played, self._history.moves_played - self._history.over)

    def display(self) -> Display:
        history, number, ply = self._history, self._stops[self.stop], self._ply_in_question
        setup, entry = history.info.setup, self._log[number]
        view = history.view(number) if ply is None else history.view_before(ply)
        scene = Scene(history.board, setup, view, setup.lone_human or view.to_act, self._log[: number + 1], number)
        scene = showing(scene, [entry.event]) if ply is None else replace(scene, suggestion=self._better)
        place = (
            _("Replay, step {step} of {steps}: playing.")
            if self._timer.is_set
            else _("Replay, step {step} of {steps}. ←→ move by a step, and ↑↓ by a round.")
        )
        comment = self._comment if self.stop == self._commented else ""
        can_play_on = setup.humans and self._moves_played >= 0 and not self._page.app.restricted
        return Display(
            scene,
            prompt=place.format(step=self.stop + 1, steps=len(self._stops)),
            detail=(comment or narrate(history.board, entry) or phase_line(view),),
            actions=_ACTIONS | {"play_on"} if can_play_on else _ACTIONS,
        )

    def pause(self) -> None:
        self._timer.stop()

    def _go_to(self, stop: int) -> None:
        self.pause()
        stop = max(0, min(stop, len(self._stops) - 1))
        if stop == self.stop + 1:
            number = self._stops[stop]
            self._animation.start([self._log[number].event], self._history.view(number - 1), pace.OWN_MOTION)
        self.stop = stop

    def _play(self) -> None:
        if self._page.is_active and self.stop < len(self._stops) - 1:
            self._go_to(self.stop + 1)
            seconds = pace.reading_time(narrate(self._history.board, self._log[self._stops[self.stop]]))
            self._timer.set(max(seconds * pace.PACES[self._page.app.settings.pace], _SHORTEST_STEP), self._play)
        self._changed()

    def play_or_pause(self) -> None:
        if self._timer.is_set:
            self.pause()
        else:
            self.stop %= max(len(self._stops) - 1, 1)
            self._play()

    def go(self, by: Stride, way: int) -> None:
        """`way` is 1 for on and -1 for back."""
        stops = {"step": [self.stop + way], "round": self._round_starts(), "end": []}[by]
        that_way = [stop for stop in stops if (stop - self.stop) * way > 0]
        self._go_to(min(that_way, key=lambda stop: abs(stop - self.stop), default=way * len(self._stops)))

    def _round_starts(self) -> list[int]:
        starts: dict[tuple[int, int], int] = {}
        for stop, number in enumerate(self._stops):
            if isinstance(event := self._log[number].event, events.PhaseBegan):
                starts.setdefault((event.era, event.round), stop)
        return list(starts.values())

    def play_on(self) -> None:
        self.pause()
        if self._history.deals_anew:
            self._page.app.tell(_("The real game is not over, so this one has its secrets dealt anew."))
        self._page.post_message(OpenGame(self._history.play_on(self._moves_played)))
