"""A lesson in progress, on the screens or in plain text. Nothing of it is saved."""

from collections.abc import Sequence

from samurai_tui.game.content.lesson import Lesson, LessonStep
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import DONE, Move, parse_move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import Update
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.language import _


class LessonRun:
    """A front end shows `say`, checks each move with `objection`, and reports what it has played and shown."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.number, self.finished = lesson, 0, False
        self.session = Session(lesson.game(load_rules()), records=False, choose=self._reply)
        self._replies = iter(lesson.replies)

    def _reply(self, who: Who, board: Board, view: View, seed: int, checkpoint: Checkpoint) -> Move:
        """The other house plays the lesson's replies, and then passes."""
        move = parse_move(next(self._replies, "done" if "done" in view.legal else view.legal[0]))
        assert move
        return move

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number]

    @property
    def reading(self) -> bool:
        """The step asks for no move and waits for no event: the game stands still until the learner goes on."""
        return not (self.step.moves or self.step.watch)

    @property
    def say(self) -> str:
        return self._worded(self.step.say)

    @property
    def say_plainly(self) -> str:
        """The step without words of keys, colours and places on the screen."""
        return self._worded(self.step.plain or self.step.say)

    def advance(self) -> None:
        if self.number + 1 == len(self.lesson.steps):
            self.finished = True
        else:
            self.number += 1

    def objection(self, moves: Sequence[Move]) -> str | None:
        """What to say in place of playing legal moves that the step did not ask for."""
        if self.step.accepts(moves):
            return None
        answer = self.step.answer_to(moves[-1])
        why = self._worded(answer) if answer else _("That is legal, but it is not what this step asks.")
        return why if moves[-1] == DONE else f"{move_label(self.session.board, moves[-1])}? {why}"

    def wanted(self, update: Update) -> tuple[Move, ...]:
        """Moves that answer the step: one, or the steps of a march."""
        if self.step.march:
            return self.step.march_moves
        accepted = [move for text in update.legal if (move := parse_move(text)) and self.step.accepts([move])]
        asked = update.view.asked
        return (DONE,) if DONE in accepted and asked and not asked.free else (accepted[0],)

    def moved(self, update: Update) -> bool:
        """Call after the learner's move, sent with `hold`. True if the step is over; then end a held turn."""
        if self.step.whole_turn and not update.held:
            return False
        self.advance()
        return True

    def saw(self, entry: Entry) -> bool:
        """Call as each entry is shown. True if the step waited for it: then stop there, and show the next step."""
        if entry.event.kind != self.step.watch:
            return False
        self.advance()
        return True

    def _worded(self, text: str) -> str:
        return _(text).format(rules=self.session.board.rules)
