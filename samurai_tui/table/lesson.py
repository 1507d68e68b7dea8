"""The table of a lesson: a game of its own that is never saved, and the steps that lead the learner through it."""

from collections.abc import Callable
from dataclasses import replace

from samurai_tui.game.content.lesson import Lesson, LessonStep
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, parse_move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import RequestKind, Update
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.settings import Settings
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.clock import Clock
from samurai_tui.table.display import Choice, Display, LessonText, Page
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Action, Click, Input, Target, Typed
from samurai_tui.table.moves.picker import Attempt, MovePicker, Objection
from samurai_tui.table.moves.plans import Plan
from samurai_tui.table.playback import Beat
from samurai_tui.table.scenes import NEXT, watching
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.language import _
from samurai_tui.text.plain import narration


class LessonTable(GameTable):
    """`number` is that of the step, from 0. Once the lesson is `finished`, the page "lesson_passed" is asked for."""

    def __init__(
        self, lesson: Lesson, settings: Callable[[], Settings], clock: Clock | None = None, spoken: bool = False
    ) -> None:
        self.lesson, self.number, self.finished = lesson, 0, False
        self._replies = iter(lesson.replies)
        self.runner = Runner(Session(lesson.game(load_rules()), records=False, choose=self._reply))
        super().__init__(self.runner.client(), settings, clock, spoken)

    def close(self) -> None:
        super().close()
        self.runner.close()

    def _reply(self, who: Who, board: Board, view: View, seed: int, checkpoint: Checkpoint) -> Move:
        """The other house plays the lesson's replies, and then passes."""
        move = parse_move(next(self._replies, "done" if "done" in view.legal else view.legal[0]))
        assert move
        return move

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def _awaited_action(self) -> Action | None:
        return next((action for action in SHORTCUTS if action == self.step.press), None)

    def _next_step(self) -> None:
        if self.number + 1 == len(self.lesson.steps):
            self.finished = True
        else:
            self.number += 1

    def _worded(self, text: str) -> str:
        return _(text).format(rules=self.board.rules)

    @property
    def _step_text(self) -> str:
        return self._worded((self._spoken and self.step.plain) or self.step.say)

    def _wanted(self, update: Update) -> Plan:
        """A move that answers the step."""
        if self.step.march:
            return self.step.march_moves
        accepted = [move for text in update.legal if (move := parse_move(text)) and self.step.accepts([move])]
        asked = update.view.asked
        return (DONE,) if DONE in accepted and asked and not asked.free else (accepted[0],)

    # Input

    def _route(self, event: Input) -> None:
        """A step that waits for an action takes Enter for it too."""
        match event:
            case Act("select") | Click(Target("answer", "next")) if self.display.mode == "reading":
                event = Act(self._awaited_action or "select")
        ends_step = self.display.mode == "reading" and event == Act(self._awaited_action or "select")
        super()._route(event)
        if ends_step:
            self._next_step()
            self._advance()

    def _take_in_mode(self, event: Input) -> bool:
        match event:
            case Act("hint") if self._picker:
                self._picker.suggest(self._wanted(self.update))
            case Act("undo" | "redo" | "take_back") if self.mode != "playback":
                pass
            case Typed() | Act("hint") if self.mode == "reading":
                raise Objection(_("Nothing is to be played in this step."))
            case _:
                return super()._take_in_mode(event)
        return True

    def _play(self, answered: Update, move: Plan | Attempt) -> None:
        if not (isinstance(move, Attempt) or self.step.accepts(move)):
            assert self._picker
            self._picker.builder.restart()
            answer = self.step.answer_to(move[-1])
            why = self._worded(answer) if answer else _("That is legal, but it is not what this step asks.")
            why = why if move[-1] == DONE else f"{move_label(self.board, move[-1])}? {why}"
            raise Objection(f"{why} {_('Type hint to be shown.') if self._spoken else _('Press h to be shown.')}")
        super()._play(answered, move)

    def _hands_over(self, answered: Update, gives_up: bool) -> bool:
        if ends_step := self.update.held or not self.step.whole_turn:
            self._next_step()
        return ends_step

    # What comes next

    def _greet(self) -> None:
        self._said: int | None = None
        self._feed.take_news(1)  # it only names the phase that the prepared position stands in

    def _say_step(self) -> None:
        if self._said != self.number:
            self._said = self.number
            self._narration.append(self._step_text)

    def _narrate(self) -> None:
        self._narration += narration.story(self.board, self._feed.take_news(self._playback.shown))

    def _stands_still(self) -> bool:
        if self.finished:
            self._enter("playback")
            self._page = Page("lesson_passed")
            return True
        if not self.step.moves:
            self._say_step()
        if self.step.moves or self.step.watch:
            return super()._stands_still()
        self._enter("reading")
        self._skipping = False
        return True

    def _show_beat(self, beat: Beat, holds: bool = True) -> bool:
        """The beat that a step waits for is acted out under the next step's words."""
        if watched := any(entry.event.kind == self.step.watch for entry in beat.entries):
            self._next_step()
            self._skipping = False
        return super()._show_beat(beat, holds=not watched)

    def _wants_forecast(self) -> bool:
        """Only the lesson that teaches it shows it, and that one whatever the setting."""
        return any(step.press in ("later", "earlier") for step in self.lesson.steps)

    def _plays_by_itself(self, update: Update) -> bool:
        return False

    def _new_picker(self, update: Update, asked: RequestKind | None) -> MovePicker:
        self._say_step()
        wanted = self._wanted(update) if update.legal else None
        if wanted:
            self._last_input.start_near(wanted)
        picker = super()._new_picker(update, asked)
        if wanted == (DONE,) and not self._spoken:
            picker.builder.lead_to(wanted)
        return picker

    # The display

    def _compose(self) -> Display:
        display = super()._compose()
        is_due = self.step.watch or display.mode in ("reading", "choosing")
        title = f"{_(self.lesson.title)} {self.number + 1}/{len(self.lesson.steps)}"
        text = LessonText(title, self._step_text if is_due else _("Watch what happens."))
        return replace(display, lesson=text, actions=display.actions - {"undo", "redo", "take_back"})

    def _in_mode(self) -> Display:
        if self.mode != "reading":
            return super()._in_mode()
        watched = watching(self.board, self._scene(self._playback.view), self._playback, "reading")
        button = Choice(NEXT, self._next_label(), marked=True)
        spotlight = frozenset(self.step.spotlight) or watched.scene.spotlight
        scene = replace(watched.scene, options={NEXT: button}, spotlight=spotlight)
        return replace(watched, scene=scene, choices=(button,), actions=frozenset({"select"}))

    def _next_label(self) -> str:
        match self._awaited_action:
            case "score":
                return _("f See the score")
            case "boards":
                return _("Tab See the boards")
            case "later":
                return _("] See the next token")
        return _("Finish the lesson") if self.number + 1 == len(self.lesson.steps) else _("Continue")
