"""Reads a table's displays aloud, without repeating itself."""

import sys
from collections.abc import Sequence
from typing import Final

from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.session.ending import ending_lines
from samurai_tui.session.history import GameHistory
from samurai_tui.table.display import Display
from samurai_tui.table.game import GameTable
from samurai_tui.text.language import _
from samurai_tui.text.plain import choices, narration
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.reference.report import score_lines
from samurai_tui.text.story.ending import in_words

_EARLIER_CHAT: Final = 5  # lines, for one who comes late


class Narrator:
    """News and answers go to standard output, and refusals to standard error."""

    def __init__(self, table: GameTable) -> None:
        self._table = table
        self._last: Display | None = None  # that was told
        self._question: object = None  # the last that was asked
        self._answer: tuple[str, ...] = ()  # the last that was given
        self._stock = ""
        self._forecast_told: object = None  # the turn, and the part of it
        self._news_from = 0  # in the log
        self._marches_explained = False

    def expect_answer(self) -> None:
        """The next answer is told even if it is the same as the last."""
        self._answer = ()

    def forget_question(self) -> None:
        self._question = None

    def tell(self, displays: Sequence[Display]) -> None:
        """The news in each of these; and of the last, the answer and the question, if they are new."""
        if not displays:
            return
        before, self._last = self._last, displays[-1]
        display, board = self._last, self._table.board
        for each in displays:
            if each.page and each.page.kind == "score":
                say(*score_lines(board, each.scene.view), *self.goals())
            say(*each.narration, *each.notices)
            if each.bell and sys.stdout and sys.stdout.isatty():
                say("\a")
        if before is None:
            self._news_from = display.scene.fresh_from
            say(*self.goals(), *display.room.chat[-_EARLIER_CHAT:] if display.room else ())
        elif len(display.scene.log) != len(before.scene.log):
            self._news_from = len(before.scene.log)
        if before and before.mode == "curtain" and display.scene.view.viewer and not display.scene.view.asks_a_secret:
            say(*plain.secrets(board, display.scene.view))
        self._tell_answer(display)

    def _tell_answer(self, display: Display) -> None:
        answer = display.detail if display.alarmed or display.mode != "curtain" else ()
        is_new, self._answer = answer != self._answer, answer
        if is_new and display.alarmed:
            complain(answer[0])
        elif is_new:
            say(*answer, *display.forecast[:1] if self._table.forecast.is_of_a_move else ())
        if self._question_in(display) != self._question:
            self.ask()
        elif is_new and display.alarmed:
            self.repeat_question()

    @staticmethod
    def _question_in(display: Display) -> object:
        if display.mode == "over":
            return display.mode
        step = display.lesson and display.lesson.title
        # The same words may ask a new question, but others' picks do not make this seat's a new one.
        is_new_each_move = display.mode == "choosing" and display.scene.view.phase != "destiny"
        return step, display.prompt, display.choices, is_new_each_move and len(display.scene.log)

    def ask(self, again: bool = False) -> None:
        table, display = self._table, self._table.display
        view, self._question = display.scene.view, self._question_in(display)
        if again and display.lesson:
            say(display.lesson.text)
        if display.mode == "over":
            assert table.update.record
            ending = ending_lines(GameHistory(table.update.record), table.info.houses, local=display.room is None)
            say(*ending, _("The game is over. Type score, board or quit."), _("Type review to hear what cost most."))
            if "play_again" in display.actions:
                say(_("Type again to ask for another game with the same seats."))
        elif display.mode == "choosing" and not display.asides:
            self._tell_forecast_unasked(display)
            stock, was = plain.stock(table.board, view), self._stock
            say(display.prompt, *[stock] * (again or stock != was), *self._choices(display), *self._how_to_march())
            self._stock = stock
        else:
            self.repeat_question()

    def repeat_question(self) -> None:
        display = self._table.display
        if display.mode == "curtain":
            say(plain.curtain(self._table.board, display.scene.view))
        elif display.mode == "reading":
            say(_("Press Enter to go on."))
        elif display.mode == "choosing" and display.asides:
            # The numbers now stand for these, and not for the first step's.
            say(*filter(None, [display.prompt]), *self._choices(display), *display.asides)
        elif display.mode == "waiting" or (display.mode == "sending" and self._table.update.paused):
            say(display.prompt)

    def tell_details(self) -> None:
        news = narration.worth_telling(self._table.info.challenge, self._table.display.scene.log[self._news_from :])
        say(*narration.story(self._table.board, news) or [_("There is no news.")])

    def _tell_forecast_unasked(self, display: Display) -> None:
        """All of it before a token is laid, and then what that token is likely to do."""
        view, told = display.scene.view, self._forecast_told
        is_to_lay = bool(view.asked and view.asked.action == "place")
        self._forecast_told = view.era, view.round, view.turn, is_to_lay
        if self._forecast_told != told:
            say(*display.forecast if is_to_lay else display.forecast[:1])

    def tell_forecast(self) -> None:
        """With what each token is likely to do."""
        if not self._table.display.forecast:
            raise Fault("There is a forecast only while tokens are being laid, and unless it is turned off.")
        say(*self._table.display.forecast, *self._table.forecast.timeline())

    def goals(self) -> list[str]:
        display = self._table.display
        return [] if display.mode == "over" else list(map(in_words, display.goal))

    @staticmethod
    def _choices(display: Display) -> list[str]:
        return [f"{choice.key}. {choice.label}" for choice in display.choices]

    def _how_to_march(self) -> list[str]:
        """Once, with a march that can be made now. In the lessons, marches have their own."""
        table = self._table
        if self._marches_explained or table.display.lesson:
            return []
        advice = choices.how_to_march(table.board, table.display.scene.view)
        self._marches_explained = bool(advice)
        return [advice] if advice else []
