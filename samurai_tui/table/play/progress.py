"""Follows a seat's answers and updates, and decides what comes next: a beat to show, a question, or the results."""

from collections.abc import Callable

from samurai_tui.game.model.board import Board
from samurai_tui.session.messages import Client, Refusal, Request, RequestKind, Update
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.session.room import OnlineClient
from samurai_tui.storage.settings import Settings
from samurai_tui.table.clock import Clock, Timer
from samurai_tui.table.display import Mode, Page
from samurai_tui.table.feed import Feed
from samurai_tui.table.play.exchange import Exchange
from samurai_tui.table.play.playback import Pacer, Playback
from samurai_tui.table.play.questions import Questions
from samurai_tui.table.play.steps import LessonSteps
from samurai_tui.table.play.teller import Teller
from samurai_tui.table.table import Overlay


class Progress:
    """It calls `on_change` when an answer, an update or its timer has moved it on. `refusal` is of the last input."""

    def __init__(
        self,
        client: Client,
        board: Board,
        first: Update,
        settings: Callable[[], Settings],
        clock: Clock,
        overlay: Overlay,
        on_change: Callable[[], object],
        *,
        spoken: bool,
        lesson: LessonSteps | None,
    ) -> None:
        self._board, self._settings, self._overlay, self._on_change = board, settings, overlay, on_change
        self._spoken, self._lesson = spoken, lesson
        self.exchange = Exchange(client, clock, self._on_answer, on_change)
        self.feed, self.playback = Feed(first), Playback(board, client.info, first)
        self.teller = Teller(board, client.info, self.feed, self.playback, in_full=lesson is not None)
        self.questions = Questions(board, clock, spoken, isinstance(client, OnlineClient), self._reveal)
        self._pacer = Pacer(Timer(clock), settings, self._go_on)
        self.refusal = ""
        self._results_shown = False

    @property
    def update(self) -> Update:
        return self.feed.update

    @property
    def mode(self) -> Mode:
        if self.exchange.pending:
            return "sending"
        if asking := self.questions.mode:
            return asking
        if self._is_held or self._is_unseen:
            return "playback"
        if self._lesson and self._lesson.is_reading:
            return "reading"
        return "over" if self.update.record else "waiting"

    @property
    def _is_held(self) -> bool:
        """By a beat that is being shown, or by a page that belongs to the playback."""
        page = self._overlay.page and self._overlay.page.kind
        return self._pacer.is_showing or page in ("era_sheet", "destiny_sheet", "lesson_passed")

    @property
    def _is_unseen(self) -> bool:
        """There is more to show, and something hides the table."""
        return self._overlay.hides_table and self.playback.is_behind

    def close(self) -> None:
        self._pacer.stop()
        self.questions.clear()
        self.exchange.close()

    # Requests

    def send(self, request: Request) -> None:
        if self._lesson:
            self._lesson.check(request, self.questions.picker)
        if request.action == "end_turn":
            self.questions.last_input.near = None
        self.exchange.send(request)

    def _reveal(self) -> None:
        self.send(self.update.request("reveal"))

    # The session's answers and updates

    def _on_answer(self, request: Request, refusal: Refusal | None) -> None:
        if refusal:
            self.refusal = explain_refusal(self._board, self.update.view, refusal)
        elif request.action == "move":
            self._after_move()
        elif request.action in ("end_turn", "pick_early"):
            self.questions.clear()
        else:
            self._pacer.stop()
            self.playback.catch_up()
        self.advance(after=None if refusal or request.action == "end_turn" else request.action)
        self._on_change()

    def _after_move(self) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        before = self.playback.view
        self._overlay.motion = self._pacer.own_motion(self.playback.catch_up(), before)
        self._overlay.narration += self.teller.news()
        self.questions.clear()
        if self._lesson:
            self._lesson.moved(self.update)
        is_confirmed = self.questions.needs_confirming and self._settings().confirm_turns and not self._lesson
        if self.update.held and not is_confirmed:
            self.send(self.update.request("end_turn"))

    def follow(self, update: Update) -> None:
        before, self.refusal = self.update, ""
        self.feed.add(update)
        if self.playback.add(update):
            self._pacer.stop()
            self._overlay.motion = None
        self._overlay.narration += self.teller.changes(before, self.exchange.pending)
        self._go_on()

    # What comes next

    def skip(self) -> None:
        """The turns that are being shown."""
        self.questions.last_input.signature = None
        self._pacer.skip()
        self.advance()

    def _go_on(self) -> None:
        self.advance()
        self._on_change()

    def advance(self, after: RequestKind | None = None) -> None:
        """`after` is a request that has just been granted."""
        # Others' secret picks are not worth interrupting the player's own for.
        is_picking = self.questions.picker and self.update.view.phase == "destiny"
        if self.exchange.pending or self._is_held:
            return
        if not is_picking and self._play_back():
            self.questions.clear()
        else:
            self._settle(after)

    def _play_back(self) -> bool:
        """True if something must be shown or read, before the game as it stands can be."""
        lesson, overlay = self._lesson, self._overlay
        while not self._is_held:
            if lesson and lesson.finished:
                overlay.page = Page("lesson_passed")
                break
            if lesson and not lesson.step.moves:
                overlay.narration += lesson.take_narration()
            if (lesson and lesson.is_reading) or self._is_unseen:
                break
            if (beat := self.playback.next_beat()) is None:
                return False
            overlay.narration += self.teller.news()
            # The beat that a step waits for is acted out under the next step's words.
            is_awaited = lesson is not None and lesson.saw(beat)
            if not self._spoken:
                overlay.page, overlay.motion = beat.page, self._pacer.show(beat, is_awaited) or overlay.motion
        return True

    def _settle(self, after: RequestKind | None) -> None:
        """All has been shown: it asks, or waits, or shows the results."""
        update, questions, was_asking = self.update, self.questions, self.questions.picker
        picks_ahead = len(update.early_picks) > 1 and (was_asking or not update.early_pick)
        self._results_shown &= update.record is not None
        if not self.playback.computer_acts:
            self._pacer.stop()
        if update.paused or not (update.house or update.record or picks_ahead):
            questions.clear()
            self.playback.await_others()
            return
        self.playback.catch_up()
        self._overlay.narration += self.teller.news()
        if update.record:
            questions.clear()
            if not (self._results_shown or self._overlay.hides_table or self._spoken):
                self.show_results()
        elif picks_ahead:
            questions.ask_ahead(update, self.feed.log)
        elif after in (None, "reveal") and not (self.refusal or self._lesson) and (only := questions.foregone(update)):
            self.send(only)
        else:
            questions.ask(update, self.feed.log, after)
        if self._lesson and questions.picker and questions.picker is not was_asking:
            self._lesson.point_the_way(questions.picker)
            self._overlay.narration += self._lesson.take_narration()

    def show_results(self) -> None:
        self._results_shown, self._overlay.page = True, Page("results", record=self.update.record)
