"""The replay viewer."""

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from samurai_tui.game import events
from samurai_tui.game.game import Game
from samurai_tui.game.view import EVERYONE
from samurai_tui.text.chronicle import narrate
from samurai_tui.text.language import _
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.director import Director
from samurai_tui.ui.play.scene import Chronicle, Scene
from samurai_tui.ui.play.spectacle import frame_scene

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

_ACTIONS: Final = (
    *("play_pause", "play_on", "back", "boards", "forecast", "inspect", "chronicle", "settings", "quit", "help"),
    *("previous_step", "next_step", "previous_round", "next_round", "first_step", "last_step"),
)


class Replay(Director):
    """A finished game shows everything. An unfinished one shows what is public, or what its one human saw."""

    def __init__(self, app: "SamuraiApp", game: Game, before_ply: int | None = None, comment: str = "") -> None:
        super().__init__(app, game)
        self._me = game.setup.lone_human
        self._viewer = EVERYONE if game.over else self._me
        self._frames = game.frames[:]
        self._stops = [n for n, frame in enumerate(self._frames) if n == 0 or narrate(self.board, frame)]
        self._alarm = Alarm(app)
        self._comment = comment
        self._before_ply = before_ply
        self._commented = self.stop = 0
        if before_ply is not None:
            earlier = sum(self._frames[number].moves_played <= before_ply for number in self._stops)
            self._commented = self.stop = earlier - 1
        elif game.starts_midway:
            self._comment = _("The replay starts here: the moves before this position are not known.")

    def close(self) -> None:
        self._alarm.stop()
        super().close()

    def compose_scene(self) -> Scene:
        number = self._stops[self.stop]
        ply = self._ply_in_question
        view = self._frames[number].view(self._viewer) if ply is None else self.game.view_before(ply, self._viewer)
        chronicle = Chronicle(self.board, self._frames[: number + 1], number)
        scene = frame_scene(Scene(self.board, self.heraldry, view, chronicle, me=self._me or view.to_act))
        place = (
            _("Replay, step {step} of {steps}: playing.")
            if self._alarm.is_set
            else _("Replay, step {step} of {steps}. ←→ move by a step, and ↑↓ by a round.")
        )
        detail = (self._comment,) if self._comment and self.stop == self._commented else scene.detail[-1:]
        actions = [action for action in _ACTIONS if action != "play_on" or self._can_play_on]
        return replace(
            scene,
            prompt=place.format(step=self.stop + 1, steps=len(self._stops)),
            detail=detail,
            actions=tuple(actions),
        )

    @property
    def _ply_in_question(self) -> int | None:
        """At the step that it was opened on, the replay shows the decision, and not the event before it."""
        return self._before_ply if self.stop == self._commented else None

    @property
    def _moves_played(self) -> int:
        """At the very end, playing on starts before the last move, so that there is something to play."""
        if self._ply_in_question is not None:
            return self._ply_in_question
        return min(self._frames[self._stops[self.stop]].moves_played, len(self.game.plies) - self.game.over)

    @property
    def _can_play_on(self) -> bool:
        return bool(self.game.setup.humans) and self._moves_played >= 0

    def _go_to(self, stop: int) -> None:
        self._alarm.stop()
        stop = max(0, min(stop, len(self._stops) - 1))
        self.act_out(self._frames[self._stops[stop]].event if stop == self.stop + 1 else None)
        self.stop = stop

    def _play(self) -> None:
        if self.on_top and not self.inspector and self.stop < len(self._stops) - 1:
            self._go_to(self.stop + 1)
            text = narrate(self.board, self._frames[self._stops[self.stop]])
            self._alarm.set(max(self.reading_time(text), 0.15), self._play)
        self.show()

    def _round_starts(self) -> list[int]:
        starts: dict[tuple[int, int], int] = {}
        for stop, number in enumerate(self._stops):
            if isinstance(event := self._frames[number].event, events.PhaseBegan):
                starts.setdefault((event.era, event.round), stop)
        return list(starts.values())

    def do_play_pause(self) -> None:
        if self._alarm.is_set:
            self._alarm.stop()
        else:
            self.stop %= max(len(self._stops) - 1, 1)
            self._play()

    def do_next_step(self) -> None:
        self._go_to(self.stop + 1)

    def do_previous_step(self) -> None:
        self._go_to(self.stop - 1)

    def do_next_round(self) -> None:
        self._go_to(min((stop for stop in self._round_starts() if stop > self.stop), default=len(self._stops)))

    def do_previous_round(self) -> None:
        self._go_to(max((stop for stop in self._round_starts() if stop < self.stop), default=0))

    def do_first_step(self) -> None:
        self._go_to(0)

    def do_last_step(self) -> None:
        self._go_to(len(self._stops))

    def do_play_on(self) -> None:
        self.app.open_game(self.game.fork(self._moves_played))

    def do_help(self) -> None:
        self.app.open_help(self.scene, "keys")

    def do_back(self) -> None:
        self.app.close_table(self)
