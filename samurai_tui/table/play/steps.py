"""The steps that lead a learner through a lesson."""

from dataclasses import replace

from samurai_tui.game.content.lesson import Lesson, LessonStep
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, parse_move
from samurai_tui.session.messages import Request, Update
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.display import Choice, Display, LessonText
from samurai_tui.table.inputs import Act, Action, Click, Input, Target, Typed
from samurai_tui.table.moves.picker import MovePicker, Objection
from samurai_tui.table.moves.plans import Plan
from samurai_tui.table.play.playback import Beat
from samurai_tui.table.play.scenes import NEXT
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.language import _


class LessonSteps:
    """A table tells it what is pressed, played and shown. `number` is that of the step, from 0."""

    def __init__(self, lesson: Lesson, board: Board, spoken: bool) -> None:
        self._lesson, self._board, self._spoken = lesson, board, spoken
        self.number, self.finished = 0, False
        self._said: int | None = None

    @property
    def step(self) -> LessonStep:
        return self._lesson.steps[self.number]

    @property
    def is_reading(self) -> bool:
        """The step asks for no move and waits for no event: the game stands still until the learner goes on."""
        return not (self.step.moves or self.step.watch or self.finished)

    @property
    def teaches_forecast(self) -> bool:
        return any(step.press in ("later", "earlier") for step in self._lesson.steps)

    @property
    def _awaited(self) -> Action:
        return next((action for action in SHORTCUTS if action == self.step.press), "select")

    def _advance(self) -> None:
        if self.number + 1 == len(self._lesson.steps):
            self.finished = True
        else:
            self.number += 1

    # What the table tells it

    def read_on(self, event: Input) -> Act | None:
        """The action that ends the step being read, if the input is that or stands for it, as Enter does."""
        match event:
            case Act("select") | Click(Target("answer", "next")):
                pass
            case Act(action) if action == self._awaited:
                pass
            case _:
                return None
        action = self._awaited
        self._advance()
        return Act(action)

    def intercepts(self, event: Input, picker: MovePicker | None) -> bool:
        """A hint shows the step's own move, and nothing can be undone. Raises an Objection."""
        match event:
            case Act("hint") if picker:
                picker.suggest(self._wanted(picker.update))
            case Typed() | Act("hint") if self.is_reading:
                raise Objection(_("Nothing is to be played in this step."))
            case Act("undo" | "redo" | "take_back" | "hint"):
                pass
            case _:
                return False
        return True

    def check(self, request: Request, picker: MovePicker | None) -> None:
        """Raises an Objection to a legal move that the step did not ask for."""
        if not (picker and request.moves and request.moves[0] in picker.update.legal):
            return
        if not self.step.accepts(plan := [move for text in request.moves if (move := parse_move(text))]):
            picker.builder.restart()
            answer = self.step.answer_to(plan[-1])
            why = self._worded(answer) if answer else _("That is legal, but it is not what this step asks.")
            why = why if plan[-1] == DONE else f"{move_label(self._board, plan[-1])}? {why}"
            raise Objection(f"{why} {_('Type hint to be shown.') if self._spoken else _('Press h to be shown.')}")

    def moved(self, update: Update) -> None:
        if update.held or not self.step.whole_turn:
            self._advance()

    def saw(self, beat: Beat) -> bool:
        """True if the step waited for this."""
        if awaited := any(entry.event.kind == self.step.watch for entry in beat.entries):
            self._advance()
        return awaited

    def point_the_way(self, picker: MovePicker) -> None:
        """Starts the cursor where the step's move does."""
        if picker.update.legal and not self._spoken:
            picker.start_at(self._wanted(picker.update))

    def _wanted(self, update: Update) -> Plan:
        """A move that answers the step."""
        if self.step.march:
            return self.step.march_moves
        accepted = [move for text in update.legal if (move := parse_move(text)) and self.step.accepts([move])]
        asked = update.view.asked
        return (DONE,) if DONE in accepted and asked and not asked.free else (accepted[0],)

    # Words

    def _worded(self, text: str) -> str:
        return _(text).format(rules=self._board.rules)

    @property
    def _text(self) -> str:
        return self._worded((self._spoken and self.step.plain) or self.step.say)

    def take_narration(self) -> list[str]:
        """The step's words, once."""
        is_new, self._said = self._said != self.number, self.number
        return [self._text] if is_new else []

    def shown_in(self, display: Display) -> Display:
        is_due = self.step.watch or display.mode in ("reading", "choosing")
        title = f"{_(self._lesson.title)} {self.number + 1}/{len(self._lesson.steps)}"
        for_touch, watch = self._worded(self.step.touch or self.step.plain or self.step.say), _("Watch what happens.")
        text = LessonText(title, self._text, for_touch) if is_due else LessonText(title, watch, watch)
        display = replace(display, lesson=text, actions=display.actions - {"undo", "redo", "take_back"})
        if display.mode != "reading":
            return display
        button, spotlight = self._button(), frozenset(self.step.spotlight)
        scene = replace(display.scene, options={NEXT: button}, spotlight=spotlight or display.scene.spotlight)
        return replace(display, scene=scene, choices=(button,), actions=display.actions | {"select"})

    def _button(self) -> Choice:
        labels = {"score": _("See the score"), "boards": _("See the boards"), "later": _("See the next token")}
        if label := labels.get(self._awaited):
            return Choice(NEXT, label, SHORTCUTS[self._awaited].shown, marked=True)
        is_last = self.number + 1 == len(self._lesson.steps)
        return Choice(NEXT, _("Finish the lesson") if is_last else _("Continue"), marked=True)
