"""The table of a game in play. An input becomes a request; the updates that follow are played back; then it asks."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import replace
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.queries.view import View, board_for
from samurai_tui.session.messages import Client, Listener, Refusal, Request, RequestKind, Update
from samurai_tui.session.refusals import explain_refusal, known_deal_sentence, pause_sentence
from samurai_tui.session.room import News, OnlineClient
from samurai_tui.storage.scenarios import scenario_of
from samurai_tui.storage.settings import Settings
from samurai_tui.table import room
from samurai_tui.table.clock import Clock
from samurai_tui.table.display import Display, Mode, Page, Scene
from samurai_tui.table.feed import Feed
from samurai_tui.table.inputs import Act, Action, Chat, Click, Cover, Hover, Input, Key, Name, Target, Typed
from samurai_tui.table.moves.picker import Objection
from samurai_tui.table.play import scenes
from samurai_tui.table.play.exchange import Exchange
from samurai_tui.table.play.forecast import LiveForecast
from samurai_tui.table.play.playback import Pacer, Playback
from samurai_tui.table.play.questions import Questions
from samurai_tui.table.play.steps import LessonSteps
from samurai_tui.table.play.teller import Teller
from samurai_tui.table.table import LOOKING, Table
from samurai_tui.text.language import _, explain

_AT_REST: Final = LOOKING | frozenset[Action]({"inspect", "back", "erase"})
_ALONG_THE_TIMELINE: Final = (Act("later"), Act("earlier"), Act("back"), Act("erase"))


class GameTable(Table):
    """One seat of a session, here or on another machine. A `spoken` table numbers its choices, and never waits."""

    def __init__(
        self,
        client: Client,
        settings: Callable[[], Settings],
        clock: Clock | None = None,
        spoken: bool = False,
        lesson: LessonSteps | None = None,
    ) -> None:
        super().__init__(client.info, settings, clock)
        self._client, self._spoken, self._lesson = client, spoken, lesson
        self._exchange = Exchange(client, self._clock, self._on_answer, self._announce)
        self._pacer = Pacer(self._timer, settings, self._go_on)
        self._refusal = ""  # of the last input
        self._results_shown = False

    @property
    def update(self) -> Update:
        return self._feed.update

    @property
    def mode(self) -> Mode:
        if self._exchange.pending:
            return "sending"
        if asking := self._questions.mode:
            return asking
        if self._is_held or (self._is_covered and self._playback.is_behind):
            return "playback"
        if self._lesson and self._lesson.is_reading:
            return "reading"
        return "over" if self.update.record else "waiting"

    @property
    def busy(self) -> bool:
        return self._exchange.due

    async def settled(self, patient: bool = False) -> None:
        await self._exchange.wait(patient)

    # Opening and closing

    def _start(self) -> None:
        # Another seat's task may bring the news, and with it another language.
        self._context = copy_context()
        self._on_update: Listener = self._sit_down
        self._client.open(lambda update: self._context.copy().run(self._on_update, update))

    def _sit_down(self, update: Update) -> None:
        self._on_update = self._follow
        self.board = board = board_for(self.info.rules, self.info.setup, update.view)
        self._setup = room.take_names(board, self.info.setup, update)
        self._scenario = scenario_of(self.info.challenge, update.view)
        self._feed, self._playback = Feed(update), Playback(board, self.info, update)
        self._teller = Teller(board, self.info, self._feed, self._playback, in_full=self._lesson is not None)
        self.forecast = LiveForecast(board, self._scenario, self._clock, self._announce)
        self._room = room.RoomNews(board, self._client) if isinstance(self._client, OnlineClient) else None
        self._questions = Questions(board, self._clock, self._spoken, self._room is not None, self._reveal)
        if self._room:
            self._room.source.subscribe(self._on_news)
        self._notices += [known_deal_sentence()] * self.info.known_deal
        if self.info.setup.rank and (self._spoken or not update.moves_played):
            self._notices += self._teller.handicaps(every=self._spoken)
        if self._spoken and not self._lesson:
            self._narration += self._teller.opening()
        self._advance()
        self._announce(even_if_busy=True)

    def close(self) -> None:
        super().close()
        self._questions.clear()
        self.forecast.follow(None)
        if self._room:
            self._room.source.unsubscribe(self._on_news)
        self._exchange.close()

    # Input goes down to the session

    def _route(self, event: Input) -> None:
        if self._lesson and self.display.mode == "reading" and (action := self._lesson.read_on(event)):
            super()._route(action)
            self._advance()
        else:
            super()._route(event)

    def _take(self, event: Input) -> bool:
        match event:
            case Cover():
                self._questions.take(event, self.update)
                self._advance()
            case Chat(text) if self._room:
                self._room.chat(text)
            case Name(text):
                self._send_aside("name", text)
            case Act("play_again") | Click(Target("answer", "again")):
                self._send_aside("play_again")
            case _ if self._page is None:
                self._refusal = self._refusal if isinstance(event, Hover) and not self._questions.picker else ""
                try:
                    return self._take_in_mode(event)
                except (Objection, Fault) as refusal:
                    self._refusal = explain(refusal) if isinstance(refusal, Fault) else str(refusal)
        return True

    def _take_in_mode(self, event: Input) -> bool:
        mode, update, questions = self.mode, self.update, self._questions
        if not isinstance(event, Hover) and event not in _ALONG_THE_TIMELINE:
            self.forecast.leave_timeline()  # its words would hide the answer, or a price
        match event:
            case Act() | Key() | Click() if mode == "playback":
                questions.last_input.signature = None
                self._pacer.skip()
                self._advance()
            case Act("later" | "earlier" as action) if action in self.display.actions:
                self.forecast.step(1 if action == "later" else -1)
            case Act("back" | "erase" as action):
                self._back(undoes=action == "erase")
            case Typed() | Act("undo" | "take_back" | "hint") if self._spoken and (update.paused or mode == "sending"):
                raise Objection(pause_sentence(update.paused) if update.paused else _("Waiting for an answer..."))
            case Act("select") | Click(Target("answer", "next")) if mode == "over":
                self._show_results()
            case Act("undo") if mode == "waiting" and update.early_picks:
                questions.ask_ahead(update, self._feed.log)
            case _ if mode == "sending" or questions.ignores(event):
                return False
            case _ if not (self._lesson and self._lesson.intercepts(event, questions.picker)):
                if request := questions.take(event, update):
                    self._send(request)
        return True

    def _back(self, undoes: bool) -> None:
        """Backspace goes on to undo where Esc stops, since on a slow link an arrow can look like Esc."""
        if self.forecast.leave_timeline() or (self.mode != "sending" and self._questions.back()):
            return
        if undoes and "undo" in self.display.actions:
            self._take_in_mode(Act("undo"))
        elif not self._spoken:
            self._page = Page("menu")

    def _reveal(self) -> None:
        self._send(self.update.request("reveal"))

    def _send(self, request: Request) -> None:
        if self._lesson:
            self._lesson.check(request, self._questions.picker)
        if request.action == "end_turn":
            self._questions.last_input.near = None
        self._exchange.send(request)

    def _send_aside(self, action: RequestKind, text: str = "") -> None:
        if action in self.update.allowed:
            self._exchange.send_aside(self.update.request(action, house=self.info.houses[0], text=text))

    # The session's answers and updates come back

    def _on_answer(self, request: Request, refusal: Refusal | None) -> None:
        if refusal:
            self._refusal = explain_refusal(self.board, self.update.view, refusal)
        elif request.action == "move":
            self._after_move()
        elif request.action in ("end_turn", "pick_early"):
            self._questions.clear()
        else:
            self._pacer.stop()
            self._playback.catch_up()
        self._advance(after=None if refusal or request.action == "end_turn" else request.action)
        self._announce()

    def _after_move(self) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        before = self._playback.view
        self._motion = self._pacer.own_motion(self._playback.catch_up(), before)
        self._narration += self._teller.news()
        self._questions.clear()
        if self._lesson:
            self._lesson.moved(self.update)
        is_confirmed = self._questions.needs_confirming and self._settings().confirm_turns and not self._lesson
        if self.update.held and not is_confirmed:
            self._send(self.update.request("end_turn"))

    def _follow(self, update: Update) -> None:
        before, self._refusal = self.update, ""
        self._feed.add(update)
        if self._playback.add(update):
            self._pacer.stop()
            self._motion = None
        if update.names != before.names:
            self._setup = room.take_names(self.board, self._setup, update)
        self._narration += self._teller.changes(before, self._exchange.pending)
        self._notices += room.changes_at_table(self.board, before, update, self.info.houses)
        self._bell |= room.is_called_back(self.info, before, update)
        self._go_on()

    def _on_news(self, news: News) -> None:
        if self._room and not isinstance(news, Update):
            self._notices += self._context.copy().run(self._room.hear, news)
            self._context.copy().run(self._announce)

    # What comes next

    @property
    def _is_covered(self) -> bool:
        return self._covered or self._page is not None

    @property
    def _is_held(self) -> bool:
        """By a beat that is being shown, or by a page that belongs to the playback."""
        page = self._page and self._page.kind
        return self._pacer.is_showing or page in ("era_sheet", "destiny_sheet", "lesson_passed")

    def _go_on(self) -> None:
        self._advance()
        self._announce()

    def _advance(self, after: RequestKind | None = None) -> None:
        # Others' secret picks are not worth interrupting the player's own for.
        is_picking = self._questions.picker and self.update.view.phase == "destiny"
        if self._exchange.pending or self._is_held:
            return
        if not is_picking and self._play_back():
            self._questions.clear()
        else:
            self._settle(after)

    def _play_back(self) -> bool:
        """True if something must be shown or read, before the game as it stands can be."""
        lesson = self._lesson
        while not self._is_held:
            if lesson and lesson.finished:
                self._page = Page("lesson_passed")
                break
            if lesson and not lesson.step.moves:
                self._narration += lesson.take_narration()
            if (lesson and lesson.is_reading) or (self._is_covered and self._playback.is_behind):
                break
            if (beat := self._playback.next_beat()) is None:
                return False
            self._narration += self._teller.news()
            # The beat that a step waits for is acted out under the next step's words.
            is_awaited = lesson is not None and lesson.saw(beat)
            if not self._spoken:
                self._page, self._motion = beat.page, self._pacer.show(beat, is_awaited) or self._motion
        return True

    def _settle(self, after: RequestKind | None) -> None:
        """All has been shown: it asks, or waits, or shows the results."""
        update, questions, was_asking = self.update, self._questions, self._questions.picker
        picks_ahead = len(update.early_picks) > 1 and (was_asking or not update.early_pick)
        self._results_shown &= update.record is not None
        if not self._playback.computer_acts:
            self._pacer.stop()
        if update.paused or not (update.house or update.record or picks_ahead):
            questions.clear()
            self._playback.await_others()
            return
        self._playback.catch_up()
        self._narration += self._teller.news()
        if update.record:
            questions.clear()
            if not (self._results_shown or self._is_covered or self._spoken):
                self._show_results()
        elif picks_ahead:
            questions.ask_ahead(update, self._feed.log)
        elif after in (None, "reveal") and not (self._refusal or self._lesson) and (only := questions.foregone(update)):
            self._send(only)
        else:
            questions.ask(update, self._feed.log, after)
        if self._lesson and questions.picker and questions.picker is not was_asking:
            self._lesson.point_the_way(questions.picker)
            self._narration += self._lesson.take_narration()

    def _show_results(self) -> None:
        self._results_shown, self._page = True, Page("results", record=self.update.record)

    # The display

    def _announce(self, even_if_busy: bool = False) -> None:
        """While an answer is due, the display stays as it was."""
        picker = self._questions.picker if self.mode == "choosing" else None
        self.forecast.follow(self._view_to_forecast(), picker.selected_plan if picker else ())
        if even_if_busy or not self.busy:
            super()._announce()

    def _view_to_forecast(self) -> View | None:
        """The view that is shown, if people are planning and it has caught up with the game."""
        mode, view = self.mode, self.update.view
        is_wanted = self._lesson.teaches_forecast if self._lesson else self._settings().forecast and self.info.forecast
        if not is_wanted or view.phase != "planning" or mode in ("playback", "sending"):
            return None
        return (
            view if self._questions.mode or (self._playback.view == view and not self._playback.computer_acts) else None
        )

    def _describe(self, view: View, target: Target) -> tuple[str, ...]:
        title, first, *rest = super()._describe(view, target)
        return title, first, *self.forecast.about(target), *rest

    def _compose(self) -> Display:
        display = self._in_mode()
        if display.mode != "confirming":
            display = replace(display, actions=display.actions | (LOOKING if display.mode == "playback" else _AT_REST))
        if self._refusal:
            display = replace(display, detail=(self._refusal,), story=(), alarmed=True)
        if self._room:
            status = self._room.status(self.update) or display.status
            display = replace(display, room=self._room.display(self.update), status=status)
        if self._scenario:
            display = scenes.with_goal(display, self._scenario)
        return self.forecast.shown_in(self._lesson.shown_in(display) if self._lesson else display)

    def _in_mode(self) -> Display:
        board, mode, update = self.board, self.mode, self.update
        if mode == self._questions.mode:
            return self._questions.display(scenes.with_news(self._scene(update.view)), update)
        if mode == "over":
            return scenes.game_over(board, scenes.with_news(self._scene(update.view)), update)
        watched = scenes.watching(board, self._scene(self._playback.view), self._playback, mode)
        if mode in ("waiting", "sending"):
            return scenes.waiting(board, watched, update, self._playback.computer_acts)
        return watched

    def _scene(self, view: View) -> Scene:
        me = self.info.houses[0] if len(self.info.houses) == 1 else view.to_act
        return Scene(self._setup, view, me, self._feed.log, self.update.fresh_from)
