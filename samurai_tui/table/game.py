"""The table of a game in play: it turns an input into a request, and its `Progress` into a display."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import replace
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.queries.view import View, board_for
from samurai_tui.session.messages import Client, Listener, RequestKind, Update
from samurai_tui.session.refusals import known_deal_sentence, pause_sentence
from samurai_tui.session.room import News, OnlineClient
from samurai_tui.storage.scenarios import scenario_of
from samurai_tui.storage.settings import Settings
from samurai_tui.table import room
from samurai_tui.table.clock import Clock
from samurai_tui.table.display import Display, Mode, Page, Scene
from samurai_tui.table.inputs import Act, Action, Chat, Click, Cover, Hover, Input, Key, Name, Target, Typed
from samurai_tui.table.moves.picker import Objection
from samurai_tui.table.play import scenes
from samurai_tui.table.play.forecast import LiveForecast
from samurai_tui.table.play.progress import Progress
from samurai_tui.table.play.steps import LessonSteps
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

    @property
    def update(self) -> Update:
        return self._progress.update

    @property
    def mode(self) -> Mode:
        return self._progress.mode

    @property
    def busy(self) -> bool:
        return self._progress.exchange.due

    async def settled(self, patient: bool = False) -> None:
        await self._progress.exchange.wait(patient)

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
        self._progress = Progress(
            self._client,
            board,
            update,
            self._settings,
            self._clock,
            self._overlay,
            self._announce,
            spoken=self._spoken,
            lesson=self._lesson,
        )
        self._questions = self._progress.questions
        self.forecast = LiveForecast(board, self._scenario, self._clock, self._announce)
        self._room = room.RoomNews(board, self._client) if isinstance(self._client, OnlineClient) else None
        if self._room:
            self._room.source.subscribe(self._on_news)
        self._notices += [known_deal_sentence()] * self.info.known_deal
        if self.info.setup.rank and not (self._spoken or update.moves_played):
            self._notices.append(self._progress.teller.newest_handicap())
        if self._spoken and not self._lesson:
            self._overlay.narration += self._progress.teller.opening()
        self._progress.advance()
        self._announce(even_if_busy=True)

    def close(self) -> None:
        super().close()
        self.forecast.follow(None)
        if self._room:
            self._room.source.unsubscribe(self._on_news)
        self._progress.close()

    # Input goes down to the session

    def _route(self, event: Input) -> None:
        if self._lesson and self.display.mode == "reading" and (action := self._lesson.read_on(event)):
            super()._route(action)
            self._progress.advance()
        else:
            super()._route(event)

    def _take(self, event: Input) -> bool:
        match event:
            case Cover():
                self._questions.take(event, self.update)
                self._progress.advance()
            case Chat(text) if self._room:
                self._room.chat(text)
            case Name(text):
                self._send_aside("name", text)
            case Act("play_again") | Click(Target("answer", "again")):
                self._send_aside("play_again")
            case _ if self._overlay.page is None:
                if self._questions.picker or not isinstance(event, Hover):
                    self._progress.refusal = ""
                try:
                    return self._take_in_mode(event)
                except (Objection, Fault) as refusal:
                    self._progress.refusal = explain(refusal) if isinstance(refusal, Fault) else str(refusal)
        return True

    def _take_in_mode(self, event: Input) -> bool:
        mode, update, questions = self.mode, self.update, self._questions
        if not isinstance(event, Hover) and event not in _ALONG_THE_TIMELINE:
            self.forecast.leave_timeline()  # its words would hide the answer, or a price
        match event:
            case Act() | Key() | Click() if mode == "playback":
                self._progress.skip()
            case Act("later" | "earlier" as action) if action in self.display.actions:
                self.forecast.step(1 if action == "later" else -1)
            case Act("back" | "erase" as action):
                self._back(undoes=action == "erase")
            case Typed() | Act("undo" | "take_back" | "hint") if self._spoken and (update.paused or mode == "sending"):
                raise Objection(pause_sentence(update.paused) if update.paused else _("Waiting for an answer..."))
            case Act("select") | Click(Target("answer", "next")) if mode == "over":
                self._progress.show_results()
            case Act("undo") if mode == "waiting" and update.early_picks:
                questions.ask_ahead(update, self._progress.feed.log)
            case _ if mode == "sending" or questions.ignores(event):
                return False
            case _ if not (self._lesson and self._lesson.intercepts(event, questions.picker)):
                if request := questions.take(event, update):
                    self._progress.send(request)
        return True

    def _back(self, undoes: bool) -> None:
        """Backspace goes on to undo where Esc stops, since on a slow link an arrow can look like Esc."""
        if self.forecast.leave_timeline() or (self.mode != "sending" and self._questions.back()):
            return
        if undoes and "undo" in self.display.actions:
            self._take_in_mode(Act("undo"))
        elif not self._spoken:
            self._overlay.page = Page("menu")

    def _send_aside(self, action: RequestKind, text: str = "") -> None:
        if action in self.update.allowed:
            self._progress.exchange.send_aside(self.update.request(action, house=self.info.houses[0], text=text))

    # News from the session

    def _follow(self, update: Update) -> None:
        before = self.update
        if update.names != before.names:
            self._setup = room.take_names(self.board, self._setup, update)
        self._notices += room.changes_at_table(self.board, before, update, self.info.houses)
        self._bell |= room.is_called_back(self.info, before, update)
        self._progress.follow(update)

    def _on_news(self, news: News) -> None:
        if self._room and not isinstance(news, Update):
            self._notices += self._context.copy().run(self._room.hear, news)
            self._context.copy().run(self._announce)

    # The display

    def _announce(self, even_if_busy: bool = False) -> None:
        """While an answer is due, the display stays as it was."""
        picker = self._questions.picker if self.mode == "choosing" else None
        self.forecast.follow(self._view_to_forecast(), picker.selected_plan if picker else ())
        if even_if_busy or not self.busy:
            super()._announce()

    def _view_to_forecast(self) -> View | None:
        """The view that is shown, if people are planning and it has caught up with the game."""
        mode, view, playback = self.mode, self.update.view, self._progress.playback
        is_wanted = self._lesson.teaches_forecast if self._lesson else self._settings().forecast and self.info.forecast
        if not is_wanted or view.phase != "planning" or mode in ("playback", "sending"):
            return None
        return view if self._questions.mode or (playback.view == view and not playback.computer_acts) else None

    def _describe(self, view: View, target: Target) -> tuple[str, ...]:
        title, first, *rest = super()._describe(view, target)
        return title, first, *self.forecast.about(target), *rest

    def _compose(self) -> Display:
        display = self._in_mode()
        if display.mode != "confirming":
            display = replace(display, actions=display.actions | (LOOKING if display.mode == "playback" else _AT_REST))
        if self._progress.refusal:
            display = replace(display, detail=(self._progress.refusal,), story=(), alarmed=True)
        if self._room:
            status = self._room.status(self.update) or display.status
            display = replace(display, room=self._room.display(self.update), status=status)
        if self._scenario:
            display = scenes.with_goal(display, self._scenario)
        return self.forecast.shown_in(self._lesson.shown_in(display) if self._lesson else display)

    def _in_mode(self) -> Display:
        board, mode, update, playback = self.board, self.mode, self.update, self._progress.playback
        if mode == self._questions.mode:
            return self._questions.display(scenes.with_news(self._scene(update.view)), update)
        if mode == "over":
            return scenes.game_over(board, scenes.with_news(self._scene(update.view)), update)
        watched = scenes.watching(board, self._scene(playback.view), playback, mode)
        if mode in ("waiting", "sending"):
            return scenes.waiting(board, watched, update, playback.computer_acts)
        return watched

    def _scene(self, view: View) -> Scene:
        me = self.info.houses[0] if len(self.info.houses) == 1 else view.to_act
        return Scene(self._setup, view, me, self._progress.feed.log, self.update.fresh_from)
