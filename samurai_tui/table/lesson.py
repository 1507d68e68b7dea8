"""The table of a lesson: a game of its own, which is never saved."""

from collections.abc import Callable

from samurai_tui.game.content.lesson import Lesson
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, parse_move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.view import View
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.settings import Settings
from samurai_tui.table.clock import Clock
from samurai_tui.table.game import GameTable
from samurai_tui.table.play.steps import LessonSteps


class LessonTable(GameTable):
    """After its last step, it asks for the page "lesson_passed"."""

    def __init__(
        self, lesson: Lesson, settings: Callable[[], Settings], clock: Clock | None = None, spoken: bool = False
    ) -> None:
        self.lesson, self._replies = lesson, iter(lesson.replies)
        self.runner = Runner(Session(lesson.game(load_rules()), records=False, choose=self._reply))
        self.steps = LessonSteps(lesson, self.runner.session.board, spoken)
        super().__init__(self.runner.client(), settings, clock, spoken, self.steps)

    def close(self) -> None:
        super().close()
        self.runner.close()

    def _reply(self, who: Who, board: Board, view: View, seed: int, checkpoint: Checkpoint) -> Move:
        """The other house plays the lesson's replies, and then passes."""
        move = parse_move(next(self._replies, "done" if "done" in view.legal else view.legal[0]))
        assert move
        return move
