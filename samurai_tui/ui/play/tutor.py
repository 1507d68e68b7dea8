"""Leads a learner through a lesson on the real table. Nothing of it is saved."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from samurai_tui.game.frames import Frame
from samurai_tui.game.lesson import Lesson, LessonStep
from samurai_tui.game.moves import DONE, Move
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import _
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play import offers
from samurai_tui.ui.play.chooser import path_of
from samurai_tui.ui.play.playback import ALWAYS, LOOKING
from samurai_tui.ui.play.scene import Button, Coaching, Scene
from samurai_tui.ui.play.session import Session
from samurai_tui.ui.play.spectacle import frame_scene
from samurai_tui.ui.screens.dialogs import Dialog
from samurai_tui.ui.widgets.menu import Row

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

_NEXT: Final = Target("action", "choose")
_LEFT_OUT: Final = ("undo", "redo", "take_back")


class Tutor(Session):
    def __init__(self, app: "SamuraiApp", lesson: Lesson, on_passed: Callable[[], None]) -> None:
        super().__init__(app, lesson.game(load_rules()))
        self.lesson, self.number = lesson, 0
        self._on_passed = on_passed
        self._replies = iter(lesson.replies)

    @property
    def current(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def _reading(self) -> bool:
        """The game stands still until the learner has read the step."""
        return not (self.current.moves or self.current.watch)

    @property
    def confirms_turns(self) -> bool:
        return False

    def think(self) -> None:
        game = self.game
        while game.to_act and game.to_act not in self.humans:
            game.play(next(self._replies, DONE if DONE in game.legal else game.legal[0]))

    def go_on(self) -> None:
        if self._reading:
            self.chooser = None
            self.look_at_last_shown()
            self.show()
        else:
            super().go_on()

    def play_out(self, frame: Frame) -> bool:
        if frame.event.kind != self.current.watch:
            return super().play_out(frame)
        self.skipping = False
        self.act_out(frame.event)
        self._next_step()
        return True

    def _next_step(self) -> None:
        if self.number + 1 == len(self.lesson.steps):
            self._on_passed()
        else:
            self.number += 1
            self.go_on()

    def offer(self) -> None:
        """The cursor starts on the province that the step is about, not where the last move left it."""
        first = path_of(self._wanted())[0]
        self.near = first if first.kind == "province" else None
        super().offer()

    def _wanted(self) -> Move:
        accepted = [move for move in self.game.legal if self.current.accepts(move)]
        asked = self.game.view(None).asked
        return DONE if DONE in accepted and asked and not asked.free else accepted[0]

    def play(self, move: Move) -> None:
        step = self.current
        if not step.accepts(move):
            answer = step.answer_to(move)
            why = self._worded(answer) if answer else _("That is legal, but it is not what this step asks.")
            self.offer()
            self.remark(f"{move_label(self.board, move)}? {why} {_('Press h to be shown.')}", alarmed=True)
            return
        self.act_out(self.game.play(move, hold=True)[0].event)
        self.shown = len(self.game.frames)
        if step.whole_turn and not self.game.held:
            self.offer()
        else:
            self.game.end_turn()
            self._next_step()

    def _worded(self, text: str) -> str:
        return _(text).format(rules=self.board.rules)

    def compose_scene(self) -> Scene:
        step = self.current
        scene = self._reading_scene(step) if self._reading else super().compose_scene()
        is_due = self._reading or step.watch or self.chooser
        return replace(
            scene,
            coaching=Coaching(
                f"{_(self.lesson.title)} {self.number + 1}/{len(self.lesson.steps)}",
                self._worded(step.say) if is_due else _("Watch what happens."),
            ),
            actions=tuple(action for action in scene.actions if action not in _LEFT_OUT),
        )

    def _reading_scene(self, step: LessonStep) -> Scene:
        scene = frame_scene(self.bare_scene())
        scene = replace(scene, spotlight=frozenset(step.spotlight) or scene.spotlight)
        last = self.number + 1 == len(self.lesson.steps)
        label = _("Finish the lesson") if last else _("Continue")
        if step.press:
            label = f"{ACTIONS[step.press].shown} {_(ACTIONS[step.press].label)}"
        actions = ("choose", *LOOKING, *ALWAYS, "back")
        return replace(scene, buttons=(Button(_NEXT, label),), selected=_NEXT, actions=actions)

    def perform(self, action: str) -> None:
        asked = action == self.current.press and not self.inspector
        super().perform(action)
        if asked:
            self._next_step()

    def do_choose(self) -> None:
        if self.current.press:
            self.perform(self.current.press)
        elif self._reading:
            self._next_step()
        else:
            super().do_choose()

    def do_back(self) -> None:
        if not (self.chooser and self.chooser.back()):
            self.do_menu()

    def do_hint(self) -> None:
        assert self.chooser
        self.chooser.lead_to(self._wanted())
        self.remark(f"{offers.outlook(self.board, self.view, self.chooser)} {_('Press Enter.')}")

    def do_menu(self) -> None:
        rows = [
            Row("on", _("Go on with the lesson")),
            Row("help", _("Help and rules"), self.do_help),
            Row("leave", _("Leave the lesson"), lambda: self.app.close_table(self)),
        ]
        self.app.push_screen(Dialog(_("Menu"), "", rows))
