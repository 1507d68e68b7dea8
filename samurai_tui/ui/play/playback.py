"""Turns played out step by step, the computers' among them, until a human has something to decide."""

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from samurai_tui.game import events
from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move
from samurai_tui.text import names
from samurai_tui.text.chronicle import narrate
from samurai_tui.text.language import _
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.counsel import Counsel
from samurai_tui.ui.play.director import Director
from samurai_tui.ui.play.scene import Chronicle, Scene
from samurai_tui.ui.play.spectacle import frame_scene

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

LOOKING: Final = ("boards", "forecast", "inspect", "chronicle")
ALWAYS: Final = ("menu", "settings", "quit", "help")
_FOLLOW_A_MOVE: Final = (events.Gained, events.Idled, events.PowerUsed)


class Playback(Director):
    """The screen trails the game: `shown` of its frames have been played out, and choices wait for the rest."""

    def __init__(self, app: "SamuraiApp", game: Game) -> None:
        super().__init__(app, game)
        self.counsel = Counsel(app, game)
        self.humans, self.lone_human = game.setup.humans, game.setup.lone_human
        self.view = game.view(None)
        self.chronicle = Chronicle(self.board, (), 0)
        # Coming back to a game, the player is first shown what happened since the last move.
        self.shown = len(game.frames) if game.over or game.can_undo else self._fresh_from()
        self.skipping = False
        self._alarm = Alarm(app)

    def open(self) -> None:
        self.look_at_last_shown()
        super().open()
        self.go_on()

    def close(self) -> None:
        self._alarm.stop()
        self.counsel.cancel()
        super().close()

    def offer(self) -> None:
        """A human is to decide, and all before it has been shown."""
        raise NotImplementedError

    def changed(self) -> None:
        """The game has changed."""

    def finish(self) -> None:
        """The game is over, and all of it has been shown."""

    @property
    def playing(self) -> bool:
        """A frame is on show, and the next follows by itself."""
        return self._alarm.is_set

    def go_on(self) -> None:
        """Shows the next frame that is worth a line, or waits for a computer, or offers the decision."""
        self._alarm.stop()
        self.think()
        if not self.on_top:
            return
        while self.shown < len(self.game.frames):
            self.shown += 1
            if self.play_out(self.game.frames[self.shown - 1]):
                return
        if self.game.to_act in self.humans:
            self.offer()
            return
        self._look_at_game()  # in the last frame, it is still the turn of the house before
        self.show()
        if self.game.over:
            self.finish()

    def play_out(self, frame: Frame) -> bool:
        """True if the frame holds the screen for a while."""
        if isinstance(frame.event, events.EraScored | events.GameEnded):
            self._hold_ceremony(frame.event)
            return True
        if self.skipping or not self.pace or not (text := narrate(self.board, frame)):
            return False
        self.look_at_last_shown()
        self.act_out(frame.event)
        self._alarm.set(self.reading_time(text), self.go_on)
        self.show()
        return True

    def _hold_ceremony(self, event: events.EraScored | events.GameEnded) -> None:
        from samurai_tui.text.score_sheets import destiny_sheet, era_sheet
        from samurai_tui.ui.screens.scoring import ScoringScreen

        self.skipping = False
        self.look_at_last_shown()
        board, view = self.board, self.view
        sheet = era_sheet(board, view, event) if isinstance(event, events.EraScored) else destiny_sheet(board, view)
        self.app.push_screen(ScoringScreen(self.bare_scene(), sheet))

    def think(self) -> None:
        """Computers think ahead while earlier turns are still being shown."""
        if not self.game.over and self.game.to_act not in self.humans and not self.counsel.busy:
            self.counsel.decide(self._play_for_computer)

    def _play_for_computer(self, move: Move) -> None:
        self.game.play(move)
        self.changed()
        if self.playing:
            self.think()
        else:
            self.go_on()

    def skip(self) -> bool:
        """True if there was something to skip, in which case the key does nothing else."""
        if not self.playing:
            return False
        self.skipping = True
        self.act_out(None)
        self.go_on()
        return True

    def look_at_last_shown(self) -> None:
        frames = self.game.frames[: max(self.shown, 1)]
        self.view = frames[-1].view(self.lone_human)
        self.chronicle = Chronicle(self.board, frames, self._fresh_from())

    def catch_up(self) -> None:
        """Looks at the game as it stands, with the decision at hand."""
        self._alarm.stop()
        self.shown, self.skipping = len(self.game.frames), False
        self._look_at_game()

    def _look_at_game(self) -> None:
        self.view = self.game.view(self.lone_human)
        self.chronicle = Chronicle(self.board, self.game.frames[:], self._fresh_from())

    def _fresh_from(self) -> int:
        """The first frame after the last move of the human who acts next, or else of any human."""
        game = self.game
        houses = (game.to_act,) if game.to_act in self.humans else self.humans
        moves = next((n for n in range(len(game.plies), 0, -1) if game.plies[n - 1].house in houses), 0)
        if not moves:
            return 0
        own = next(number for number, frame in enumerate(game.frames) if frame.moves_played == moves)
        later = range(own + 1, len(game.frames))
        return next((n for n in later if not isinstance(game.frames[n].event, _FOLLOW_A_MOVE)), len(game.frames))

    def bare_scene(self) -> Scene:
        return Scene(self.board, self.heraldry, self.view, self.chronicle, me=self.lone_human or self.view.to_act)

    def compose_scene(self) -> Scene:
        scene = frame_scene(self.bare_scene())
        if self.playing:
            return replace(scene, status=_("Any key skips."))
        take_back = ("take_back",) if self.game.can_take_back else ()
        scene = replace(scene, actions=(*LOOKING, *take_back, *ALWAYS))
        if self.counsel.busy and self.game.to_act:
            thinking = _("{house} is thinking...").format(house=names.house_name(self.board, self.game.to_act))
            return replace(scene, prompt=thinking)
        return scene
