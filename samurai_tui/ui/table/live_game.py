"""A game or lesson in play: what comes next on screen, and what the player asks of the session."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import DONE, parse_move
from samurai_tui.game.queries.view import View
from samurai_tui.session.client import Client
from samurai_tui.session.lessons import LessonRun
from samurai_tui.session.messages import RequestKind, Update
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.text.language import _
from samurai_tui.text.story.recap import setbacks
from samurai_tui.text.story.score_sheets import ScoreSheet, destiny_sheet, era_sheet
from samurai_tui.ui.navigation import LessonPassed, ShowResults, ShowScoreSheet
from samurai_tui.ui.page import Page
from samurai_tui.ui.table import pace
from samurai_tui.ui.table.animation import Animation
from samurai_tui.ui.table.connection import SeatConnection
from samurai_tui.ui.table.curtain import Curtain
from samurai_tui.ui.table.decision import Decision, LastInput
from samurai_tui.ui.table.display import Mode
from samurai_tui.ui.table.one_timer import OneTimer
from samurai_tui.ui.table.plans import Plan
from samurai_tui.ui.table.playback import Beat
from samurai_tui.ui.table.quiet_gate import KeyRepeatGuard
from samurai_tui.ui.table.wording import done_ends_turn

_SLOW_ANSWER: Final = 0.5  # seconds


class LiveGame:
    """`advance` alone decides the mode. `decision` is set while choosing, and `curtain` while it is down."""

    def __init__(
        self,
        page: Page[None],
        animation: Animation,
        changed: Callable[[], None],
        client: Client,
        lesson: LessonRun | None = None,
    ) -> None:
        self._page, self._animation, self._changed, self.lesson = page, animation, changed, lesson
        self.connection = SeatConnection(page, client, self.advance)
        self.board, self.playback = self.connection.board, self.connection.playback
        self.mode = Mode.WAITING
        self.decision: Decision | None = None
        self.curtain: Curtain | None = None
        self.last_input = LastInput()
        self._timer, self._curtain_timer, self._answer_timer = OneTimer(page), OneTimer(page), OneTimer(page)
        self._skipping = self._away = self._wants_hint = self._results_shown = False
        self._asked: RequestKind | None = None  # the request just answered

    @property
    def update(self) -> Update:
        return self.connection.update

    # What comes next

    def resume(self) -> None:
        """The table is on top, for the first time or again."""
        self._away = False
        self.advance()

    def advance(self) -> None:
        if self.connection.busy:
            return
        self._answer_timer.stop()
        if not (self._timer.is_set or self._away or self._play_back()):
            self._settle()
        if refusal := self.connection.refusal:
            self.connection.refusal = None
            self._say(explain_refusal(self.board, self.update.view, refusal), alarmed=True)
        self._changed()

    def _enter(self, mode: Mode) -> None:
        self.mode, self.decision, self.curtain = mode, None, None
        self._curtain_timer.stop()

    def _play_back(self) -> bool:
        """True if something holds the screen, before the game as it stands can be shown."""
        while True:
            if self.lesson and self.lesson.finished:
                self._leave_for(LessonPassed(self.lesson.lesson))
                return True
            if self.lesson and self.lesson.reading:
                self._enter(Mode.READING)
                self._skipping = False
                return True
            if not self._page.is_active and self.playback.is_behind:
                return True
            if (beat := self.playback.next_beat()) is None:
                return False
            if self._show(beat):
                return True

    def _show(self, beat: Beat) -> bool:
        """True if the beat holds the screen for a while."""
        watched = self.lesson is not None and any(map(self.lesson.saw, beat.entries))
        if beat.sheet:
            self._leave_for(ShowScoreSheet(self.board, self._sheet(beat.sheet)))
            return True
        if watched or (beat.scoring and beat.scoring.region == self.board.regions[0].id):
            self._skipping = False
        seconds = beat.seconds * pace.PACES[self._page.app.settings.pace]
        if self._skipping or not seconds:
            return False
        self._animation.start(beat.events, beat.before, beat.seconds * pace.MOTION_SHARE)
        if not watched:
            self._enter(Mode.PLAYBACK)
            self._timer.set(seconds, self.show_next)
        return not watched

    def _sheet(self, scored: events.EraScored | events.GameEnded) -> ScoreSheet:
        if isinstance(scored, events.EraScored):
            return era_sheet(self.board, self.playback.view, scored)
        return destiny_sheet(self.board, self.playback.view)

    def _leave_for(self, message: ShowScoreSheet | ShowResults | LessonPassed) -> None:
        self._enter(Mode.OVER if isinstance(message, ShowResults) else Mode.PLAYBACK)
        self._away, self._skipping = True, False
        self._page.post_message(message)

    def skip(self) -> None:
        self._skipping = not self._away
        self.show_next()

    def show_next(self) -> None:
        self._timer.stop()
        self.advance()

    def _settle(self) -> None:
        """All has been shown."""
        update = self.update
        self._skipping &= self.playback.computer_acts
        if update.house:
            self.playback.catch_up()
            self._offer(update)
        elif not update.record:
            self._enter(Mode.WAITING)
            self.playback.await_others()
        else:
            self._enter(Mode.OVER)
            self.playback.catch_up()
            if not self._results_shown and self._page.is_active:
                self.show_results()

    def show_results(self) -> None:
        assert self.update.record
        self._results_shown = True
        self._leave_for(ShowResults(self.update.record))

    def _offer(self, update: Update) -> None:
        asked, self._asked, self._results_shown = self._asked, None, False
        if self._has_one_card(update) and not (asked or self.lesson or self.decision or self.curtain):
            self._enter(Mode.WAITING)
            self._run(self._play_only_card)
        elif update.curtain:
            self._lower_curtain(optional=False)
        elif self.decision and (self.decision.update.view, self.decision.update.legal) == (update.view, update.legal):
            self.mode, self.decision.update = Mode.CHOOSING, update
        elif asked or not self.curtain:
            self._ask(update, asked)
        if self._wants_hint and self.decision and update.hint:
            self._wants_hint = False
            self.decision.show_hint(update.hint)

    def _ask(self, update: Update, asked: RequestKind | None) -> None:
        assert update.house
        self._enter(Mode.CHOOSING)
        news = "" if asked else setbacks(self.board, self.connection.log[update.fresh_from :], update.house)
        wanted = self.lesson.wanted(update) if self.lesson and update.legal else None
        if wanted:
            self.last_input.start_near(wanted)
        self.decision, self._wants_hint = Decision(self.board, update, self.last_input, news), False
        if wanted == (DONE,):
            self.decision.builder.lead_to(wanted)
        if asked == "undo" and update.undone and (move := parse_move(update.undone)):
            self.decision.return_to(move)
        if asked == "take_back":
            self.decision.say(_("Your last turn is taken back. The game now counts as assisted."))

    def _lower_curtain(self, optional: bool) -> None:
        curtain = self.curtain or Curtain(
            KeyRepeatGuard(self._curtain_timer, partial(self.request, "reveal")), optional
        )
        self.mode, self.decision, self.curtain = Mode.CURTAIN, None, curtain

    def _say(self, remark: str, alarmed: bool) -> None:
        if self.decision:
            self.decision.say(remark, alarmed)
        else:
            self._page.app.tell(remark)

    # Requests

    def _run(self, requests: Callable[[], Awaitable[object]]) -> None:
        self.connection.run(requests)
        self._answer_timer.set(_SLOW_ANSWER, self._answer_is_slow)

    def _answer_is_slow(self) -> None:
        self.mode = Mode.SENDING
        self._changed()

    def play(self, plan: Plan) -> None:
        assert self.decision
        if self.lesson and (objection := self.lesson.objection(plan)):
            self.decision.builder.restart()
            self.decision.say(f"{objection} {_('Press h to be shown.')}", alarmed=True)
        else:
            self.decision.remember(plan)
            self._run(partial(self._play, self.decision.update, plan))

    async def _play(self, answered: Update, plan: Plan) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        if not answered.held:
            before = self.playback.view
            if not await self.connection.send(answered.request("move", *map(str, plan), hold=True)):
                return
            self._animation.start(self.playback.catch_up(), before, pace.OWN_MOTION)
        self.decision = None
        if self.lesson:
            hands_over = self.lesson.moved(self.update)
        else:
            hands_over = self._ends_turn(plan, answered.view) or not self._page.app.settings.confirm_turns
        if self.update.held and hands_over:
            self.last_input.near = None
            await self.connection.send(self.update.request("end_turn"))

    def _ends_turn(self, plan: Plan, view: View) -> bool:
        """A click that gives up an order's free uses is confirmed, since a stray one could not be undone."""
        gives_up_order = view.asked and view.asked.source == "order" and view.asked.free
        return plan == (DONE,) and done_ends_turn(view) and not (gives_up_order and self.last_input.by_mouse)

    def attempt(self, move: str) -> None:
        """Sends a move that is not legal, to be told why."""
        assert self.decision
        self._run(partial(self.connection.send, self.decision.update.request("move", move, hold=True)))

    def _has_one_card(self, update: Update) -> bool:
        asked = update.view.asked
        if not (asked and asked.action == "destiny" and update.house):
            return False
        return len(update.legal) == 1 or update.view.houses[update.house].cards_in_hand == 1

    async def _play_only_card(self) -> None:
        """There is nothing to choose, so it is neither asked nor shown, and needs no curtain."""
        if self.update.curtain:
            await self.connection.send(self.update.request("reveal"))
        if not await self.connection.send(self.update.request("move", *self.update.legal)):
            self._asked = "move"  # so that it is asked after all

    def request(self, action: RequestKind) -> None:
        async def send() -> None:
            if await self.connection.send(self.update.request(action)):
                self._asked = action
                self.playback.catch_up()

        if action == "hint" and self.decision:
            self._wants_hint = True
            self.decision.say(_("The master is thinking..."))
        self._animation.stop()
        self._run(send)

    def peek(self) -> None:
        """Shows the secrets of the house to act, after a curtain that names it; or hides them again."""
        if "conceal" in self.update.allowed:
            self.request("conceal")
        elif self.curtain:
            self._enter(Mode.WAITING)
            self.advance()
        else:
            self._lower_curtain(optional=True)
