"""The table of a game in play: it sends the player's requests, follows the updates, and decides the mode."""

from collections.abc import Callable, Mapping
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Final, cast

from samurai_tui.faults import Fault
from samurai_tui.game.model import events
from samurai_tui.game.model.moves import DONE, parse_move
from samurai_tui.game.queries.view import View, board_for
from samurai_tui.session.client import Client
from samurai_tui.session.messages import Request, RequestKind, Update
from samurai_tui.session.refusals import explain_refusal, known_deal_sentence, pause_sentence
from samurai_tui.session.room import News, OnlineClient
from samurai_tui.storage.scenarios import scenario_of
from samurai_tui.storage.settings import Settings
from samurai_tui.table import pace, scenes
from samurai_tui.table.clock import Clock
from samurai_tui.table.curtain import Consent, Curtain, KeyRepeatGuard
from samurai_tui.table.display import Display, Mode, Page, Scene
from samurai_tui.table.exchange import Exchange
from samurai_tui.table.feed import Feed
from samurai_tui.table.forecast import LiveForecast
from samurai_tui.table.inputs import Act, Action, Chat, Click, Cover, Hover, Input, Key, Name, Target, Typed
from samurai_tui.table.moves.picker import Attempt, LastInput, MovePicker, Objection
from samurai_tui.table.moves.plans import Plan
from samurai_tui.table.moves.spoken import SpokenPicker, whole_move
from samurai_tui.table.playback import Beat, Playback
from samurai_tui.table.room import RoomNews, changes_at_table
from samurai_tui.table.table import LOOKING, Table
from samurai_tui.text.language import _, explain
from samurai_tui.text.plain import narration
from samurai_tui.text.story.destiny import odds_lines
from samurai_tui.text.story.recap import setbacks

_AT_REST: Final = LOOKING | frozenset[Action]({"inspect", "back", "erase"})
_REQUESTS: Final[dict[Mode, frozenset[Action]]] = {
    "choosing": frozenset({"undo", "redo", "take_back", "hint"}),
    "curtain": frozenset({"redo"}),
    "waiting": frozenset({"take_back"}),
    "over": frozenset({"take_back"}),
}


class GameTable(Table):
    """One seat of a session, here or on another machine. A `spoken` table numbers its choices, and never waits."""

    def __init__(
        self, client: Client, settings: Callable[[], Settings], clock: Clock | None = None, spoken: bool = False
    ) -> None:
        super().__init__(client.info, settings, clock)
        self._client, self._spoken = client, spoken
        self._online = cast(OnlineClient, client) if hasattr(client, "room") else None
        self._room: RoomNews | None = None
        self._stage: Mode = "waiting"  # the mode, unless a request or a question stands before it
        self._picker: MovePicker | None = None
        self._curtain: Curtain | None = None
        self._consent: Consent | None = None
        self._last_input = LastInput(self._clock)
        self._refusal = ""
        self._exchange = Exchange(self._clock, self._go_on)
        self._asked: RequestKind | None = None  # the last request, until the next question has been put
        self._had_a_choice = True  # in this turn, as far as it is known: else there is nothing to confirm
        self._skipping = self._wants_hint = self._results_shown = self._rings = False

    @property
    def update(self) -> Update:
        return self._feed.update

    @property
    def mode(self) -> Mode:
        if self._exchange.pending:
            return "sending"
        return "confirming" if self._consent else "curtain" if self._curtain else self._stage

    @property
    def busy(self) -> bool:
        return self._exchange.due

    async def settled(self, patient: bool = False) -> None:
        await self._exchange.wait(patient)

    def close(self) -> None:
        super().close()
        self._enter("waiting")
        self._exchange.close()
        self.forecast.follow(None)
        if self._online and self._room:
            self._online.room.unsubscribe(self._on_news)
            self._room = None
        self._client.close()

    # Input

    def _take(self, event: Input) -> bool:
        if isinstance(event, Cover):
            if self._curtain:
                self._curtain.guard.press(opens=False)  # the key that closed the page may still be held
            self._advance()
        elif isinstance(event, Chat):
            if self._room:
                self._room.chat(event.text)
        elif isinstance(event, Name):
            self._tell_session("name", event.text)
        elif event in (Act("play_again"), Click(scenes.AGAIN), Click(scenes.AGAIN, on_button=True)):
            self._tell_session("play_again")
        elif self._page is None:
            if not isinstance(event, Hover) or self._picker:
                self._refusal = ""
            try:
                return self._take_in_mode(event)
            except (Objection, Fault) as refusal:
                self._refusal = explain(refusal) if isinstance(refusal, Fault) else str(refusal)
        return True

    def _take_in_mode(self, event: Input) -> bool:
        mode, picker = self.mode, self._picker
        match event:
            case Act() | Key() | Click() if mode == "playback":
                self._skipping, self._last_input.signature = True, None
                self._show_next()
            case _ if self._consent:
                if (consents := self._consent.take(event)) is not None:
                    action, self._consent = self._consent.action, None
                    if consents:
                        self._request(action)
            case Act("later" | "earlier" as action) if action in self.display.actions:
                self.forecast.step(1 if action == "later" else -1)
            case Act("back" | "erase") if self.forecast.is_stepping:
                self.forecast.show_whole_round()
            case Act("back" | "erase" as action):
                self._back(undoes=action == "erase")
            case Typed() if self.update.paused:
                raise Objection(pause_sentence(self.update.paused))
            case Typed() | Act("undo" | "take_back" | "hint") if mode == "sending" and self._spoken:
                raise Objection(_("Waiting for an answer..."))
            case _ if mode == "sending":
                return False
            case Act("hint" | "take_back" as action, confirmed=False) if self._would_assist(action):
                self._consent = Consent(action)
            case Act("undo") if mode == "waiting" and self.update.early_picks:
                self._offer_early_pick()
            case Act("undo" | "redo" | "take_back" | "hint" as action):
                self._request(action)
            case Act("peek") if "peek" in self.display.actions:
                self._peek()
            case Typed() if not picker:
                self._type_unlisted(event)
            case Act("select") if self._curtain and self._spoken:
                self._request("reveal")
            case _ if self._curtain and not isinstance(event, Typed):
                self._curtain.take(event)
                return not (isinstance(event, Click) and event.target and event.target.kind != "curtain")
            case _ if picker and picker.answers(event):
                self._lift_curtain()
                if move := picker.take(event):
                    self._play(picker.update, move)
            case Act("select") | Click(Target("answer", "next")) if mode == "over":
                self._show_results()
            case _:
                return False
        return True

    def _back(self, undoes: bool) -> None:
        """Backspace goes on to undo where Esc stops, since on a slow link an arrow can look like Esc."""
        if self._curtain and self._curtain.optional:
            self._lift_curtain()
        elif self.mode == "choosing" and self._picker and self._picker.back():
            pass
        elif undoes and "undo" in self.display.actions:
            self._request("undo")
        elif not self._spoken:
            self._page = Page("menu")

    def _would_assist(self, action: Action) -> bool:
        return action in self.display.actions and not self.update.assisted

    def _peek(self) -> None:
        """Shows the secrets of the house to act, after a curtain that names it; or hides them again."""
        if "conceal" in self.update.allowed:
            self._request("conceal")
        elif self._curtain:
            self._lift_curtain()
        else:
            self._lower_curtain(optional=True)

    def _lower_curtain(self, optional: bool) -> None:
        self._curtain = self._curtain or Curtain(
            KeyRepeatGuard(self._clock, partial(self._request, "reveal")), optional
        )

    def _lift_curtain(self) -> None:
        if self._curtain:
            self._curtain.guard.close()
            self._curtain = None

    def _type_unlisted(self, typed: Typed) -> None:
        """While no choices are shown."""
        if not typed.preview and (attempt := whole_move(self.board, self.update.view, typed.text)):
            self._play(self.update, attempt)
        elif self.update.record:
            raise Fault("The game is over. Type score, board or quit.")
        elif self.update.curtain:
            raise Fault("Type ready first, when the other players cannot see or hear.")
        else:
            raise Fault("It is another house's turn.")

    # Requests

    def _play(self, answered: Update, move: Plan | Attempt) -> None:
        if self._picker and not self.update.house:
            notation = move.notation if isinstance(move, Attempt) else str(move[0])
            self._exchange.start(self._pick_early(answered, notation))
        elif isinstance(move, Attempt):
            self._exchange.start(self._send_move(answered, (move.notation,), gives_up=False))
        else:
            assert self._picker
            self._picker.remember(move)
            self._had_a_choice |= self._picker.has_a_choice
            self._exchange.start(self._send_move(answered, tuple(map(str, move)), gives_up=move == (DONE,)))

    async def _send_move(self, answered: Update, moves: tuple[str, ...], gives_up: bool) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        if not (answered.held and gives_up):
            before = self._playback.view
            if not await self._send(answered.request("move", *moves, hold=True)):
                return
            self._motion = pace.motion(self._playback.catch_up(), before, pace.OWN_MOTION, self._settings())
            self._narrate()
        self._enter("waiting")
        if self._hands_over(answered, gives_up) and self.update.held:
            self._last_input.near = None
            await self._send(self.update.request("end_turn"))

    async def _pick_early(self, answered: Update, notation: str) -> None:
        if await self._send(answered.request("pick_early", notation)):
            self._enter("waiting")

    def _hands_over(self, answered: Update, gives_up: bool) -> bool:
        """Whether a turn that this move completes is ended without asking."""
        asked = answered.view.asked
        if self._spoken or not self._settings().confirm_turns or not (gives_up or self._had_a_choice):
            return True
        # A click that gives up an order's free uses is confirmed, since a stray one could not be undone.
        is_stray = self._last_input.by_mouse and asked and asked.source == "order" and asked.free
        return gives_up and len(answered.view.pending) <= 1 and not is_stray

    def _request(self, action: RequestKind) -> None:
        async def send() -> None:
            self._asked = action
            if await self._send(self.update.request(action)):
                self._timer.stop()
                self._playback.catch_up()
                self._wants_hint = action == "hint"
            else:
                self._asked = None

        self._exchange.start(send())

    def _tell_session(self, action: RequestKind, text: str = "") -> None:
        """For what changes nothing in the game. It is answered by an update or not at all, so nothing waits for it."""
        if action in self.update.allowed:
            request = self.update.request(action, house=self.update.house or self.info.houses[0], text=text)
            self._exchange.start_aside(self._client.send(request))

    async def _play_only_card(self) -> None:
        """There is nothing to choose, so it is neither asked nor shown, and needs no curtain."""
        if self.update.curtain:
            await self._send(self.update.request("reveal"))
        if not await self._send(self.update.request("move", *self.update.legal)):
            self._asked = "move"  # so that it is asked after all

    async def _send(self, request: Request) -> bool:
        """True if it was accepted."""
        if refusal := await self._client.send(request):
            self._refusal = explain_refusal(self.board, self.update.view, refusal)
        return refusal is None

    # Updates

    def _start(self) -> None:
        # Another seat's task may bring the news, and with it another language.
        context, first = copy_context(), list[Update]()
        self._on_news: Callable[[News], None] = lambda news: context.copy().run(self._hear, news)
        self._client.open(lambda update: context.copy().run(self._follow, update) if first else first.append(update))
        self.board = board_for(self.info.rules, self.info.setup, first[0].view)
        self._setup = self.info.setup
        self._take_names(first[0].names)
        self._scenario = scenario_of(self.info.challenge, first[0].view)
        self.forecast = LiveForecast(self.board, self._scenario, self._clock, self._announce)
        self._feed, self._playback = Feed(first[0]), Playback(self.board, self.info, first[0])
        if self._online:
            self._room = RoomNews(self.board, self._online)
            self._online.room.subscribe(self._on_news)
        self._notices += [known_deal_sentence()] * self.info.known_deal
        self._notices += [pause_sentence(self.update.paused)] if self.update.paused else []
        self._greet()
        self._go_on()
        if self.busy:
            super()._announce()  # there must be a first display

    def _greet(self) -> None:
        if self._spoken:
            self._playback.catch_up()
            self._narration += narration.opening(self.board, self.update.view, self._feed.take_news())

    def _follow(self, update: Update) -> None:
        before = self.update
        self._feed.add(update)
        self._refusal = ""
        if update.names != before.names:
            self._take_names(update.names)
        if self._playback.add(update):
            self._timer.stop()
            self._motion = None
        if (undone := before.moves_played - update.moves_played) > 0:
            move, whole_turn = parse_move(update.undone or ""), self._asked == "take_back"
            self._narration.append(narration.taken_back() if whole_turn else narration.undone(self.board, move, undone))
        self._narration += [_("The game now counts as assisted.")] * (update.assisted and not before.assisted)
        self._notices += changes_at_table(self.board, before, update, self.info.houses)
        has_company = not {*self.info.setup.humans} <= {*self.info.houses}
        self._rings |= has_company and bool(update.house) and not before.house
        self._go_on()

    def _take_names(self, names: Mapping[str, str]) -> None:
        seats = tuple(seat.model_copy(update={"name": names.get(seat.house, "")}) for seat in self._setup.seats)
        self._setup, self.board.player_names = self._setup.model_copy(update={"seats": seats}), dict(names)

    def _hear(self, news: News) -> None:
        if self._room and not isinstance(news, Update):
            self._notices += self._room.hear(news)
            self._announce()

    # What comes next

    def _go_on(self) -> None:
        self._advance()
        self._announce()

    def _show_next(self) -> None:
        self._timer.stop()
        self._advance()

    def _advance(self) -> None:
        is_held = self._timer.is_set or (self._page and self._stage == "playback")
        # Others' secret picks are not worth interrupting the player's own for.
        is_picking = self._picker and self.update.view.phase == "destiny"
        if not (self._exchange.pending or is_held or (not is_picking and self._play_back())):
            self._settle()

    def _enter(self, stage: Mode) -> None:
        self._stage, self._picker, self._consent = stage, None, None
        self._lift_curtain()

    def _play_back(self) -> bool:
        """True if something holds the table, before the game as it stands can be shown."""
        while not self._stands_still():
            if (beat := self._playback.next_beat()) is None:
                return False
            self._narrate()
            if self._show_beat(beat):
                break
        return True

    def _stands_still(self) -> bool:
        if behind := bool(self._covered or self._page) and self._playback.is_behind:
            self._enter("playback")
        return behind

    def _show_beat(self, beat: Beat, holds: bool = True) -> bool:
        """True if the beat holds the table for a while. Without `holds`, only a score sheet does."""
        if self._spoken:
            return False
        if beat.sheet:
            scored = beat.sheet if isinstance(beat.sheet, events.EraScored) else None
            self._enter("playback")
            self._page, self._skipping = Page("era_sheet" if scored else "destiny_sheet", scored), False
            return True
        if beat.scoring and beat.scoring.region == self.board.regions[0].id:
            self._skipping = False
        seconds = beat.seconds * pace.PACES[self._settings().pace]
        if self._skipping or not seconds:
            return False
        self._motion = pace.motion(beat.events, beat.before, beat.seconds * pace.MOTION_SHARE, self._settings())
        if holds:
            self._enter("playback")
            self._timer.set(seconds, self._go_on)
        return holds

    def _narrate(self) -> None:
        news = narration.worth_telling(self.info.challenge, self._feed.take_news(self._playback.shown))
        self._narration += narration.brief_story(self.board, news, self.info.houses)
        if news and isinstance(news[-1].event, events.EraScored):
            self._narration += odds_lines(self.board, self._playback.view)

    def _settle(self) -> None:
        """All has been shown."""
        update = self.update
        self._skipping &= self._playback.computer_acts
        if len(update.early_picks) > 1 and (self._picker or not update.early_pick):
            self._offer_early_pick()
            return
        if update.paused or not (update.house or update.record):
            self._enter("waiting")
            self._playback.await_others()
            return
        self._playback.catch_up()
        self._narrate()
        if update.house:
            self._offer(update)
        else:
            self._enter("over")
            if not (self._results_shown or self._covered or self._page or self._spoken):
                self._show_results()

    def _show_results(self) -> None:
        self._results_shown, self._page = True, Page("results", record=self.update.record)

    def _offer(self, update: Update) -> None:
        asked, picker, self._asked, self._results_shown = self._asked, self._picker, None, False
        if asked in ("reveal", "conceal"):
            self._lift_curtain()
        if self._plays_by_itself(update) and not (asked or picker or self._curtain):
            self._enter("waiting")
            self._exchange.start(self._play_only_card())
        elif update.curtain:
            if picker or not self._curtain:
                self._enter("waiting")
            self._lower_curtain(optional=False)
        elif picker and (picker.update.view, picker.update.legal) == (update.view, update.legal):
            picker.update = update
        else:
            self._enter("choosing")
            self._picker = self._new_picker(update, asked)
            if picker and picker.update.legal == update.legal:
                self._picker.builder.restore((), picker.builder.selected)
            self._wants_hint &= asked == "hint"
        if self._wants_hint and self._picker and update.hint:
            self._wants_hint = False
            self._picker.show_hint(update.hint)

    def _offer_early_pick(self) -> None:
        """The Destiny card is picked as if it were this seat's turn."""
        update, house = self.update, self.info.houses[0]
        self._playback.catch_up()
        self._narrate()
        view = update.view.model_copy(update={"to_act": house})
        self._offer(
            update.model_copy(update={"house": house, "legal": update.early_picks, "view": view, "held": False})
        )

    def _plays_by_itself(self, update: Update) -> bool:
        """The last Destiny card does, except for a script, which has its move ready."""
        asked = update.view.asked
        if self._spoken or not (asked and asked.action == "destiny" and update.house):
            return False
        return len(update.legal) == 1 or update.view.houses[update.house].cards_in_hand == 1

    def _new_picker(self, update: Update, asked: RequestKind | None) -> MovePicker:
        assert update.house
        news = "" if asked else setbacks(self.board, self._feed.log[update.fresh_from :], update.house)
        picker = (SpokenPicker if self._spoken else MovePicker)(self.board, update, self._last_input, news)
        if "undo" not in update.allowed:
            self._had_a_choice = False
        if asked == "undo" and (move := parse_move(update.undone or "")):
            picker.return_to(move)
        self._had_a_choice |= asked == "redo"
        if asked == "take_back" and not self._spoken:
            picker.remark = (_("Your last turn is taken back. The game now counts as assisted."),)
        return picker

    # The display

    def _announce(self) -> None:
        """While an answer is due, the display stays as it was."""
        self.forecast.follow(*self._to_forecast())
        if not self.busy:
            super()._announce()
            self._rings = False

    def _wants_forecast(self) -> bool:
        return self._settings().forecast and self.info.forecast

    def _to_forecast(self) -> tuple[View | None, Plan]:
        """The view that is shown, if people are planning and it has caught up with the game; and the selected move."""
        mode, view = self.mode, self.update.view
        if mode in ("waiting", "reading"):
            is_shown = self._playback.view == view and not self._playback.computer_acts
        else:
            is_shown = mode in ("choosing", "curtain", "confirming")
        if not (is_shown and view.phase == "planning" and self._wants_forecast()):
            return None, ()
        return view, self._picker.selected_plan if self._picker and mode == "choosing" else ()

    def _describe(self, view: View, target: Target) -> tuple[str, ...]:
        title, first, *rest = super()._describe(view, target)
        return title, first, *self.forecast.about(target), *rest

    def _compose(self) -> Display:
        update, display = self.update, self._in_mode()
        actions = display.actions | (_REQUESTS.get(display.mode, frozenset()) & frozenset(update.allowed))
        if display.mode not in ("playback", "confirming"):
            actions |= _AT_REST
        if display.mode == "choosing" and {"reveal", "conceal"} & {*update.allowed} and not update.view.asks_a_secret:
            actions |= {"peek"}
        if self._refusal:
            display = replace(display, detail=(self._refusal,), story=(), alarmed=True)
        elif self._wants_hint and display.mode == "choosing" and not self._spoken:
            display = replace(display, detail=(_("The master is thinking..."),))
        display = replace(
            display,
            status=(self._room and self._room.status(update)) or display.status,
            actions=actions,
            room=self._room.display(update) if self._room else None,
            bell=self._rings,
        )
        return self.forecast.shown_in(scenes.with_goal(display, self._scenario) if self._scenario else display)

    def _in_mode(self) -> Display:
        board, mode, scene = self.board, self.mode, self._scene()
        if mode == "confirming" and self._consent:
            return self._consent.display(scenes.with_news(scene))
        if mode == "curtain" and self._curtain:
            return self._curtain.display(board, scenes.with_news(scene))
        if mode == "choosing" and self._picker:
            return self._picker.display(scenes.with_news(self._scene(self._picker.update.view)))
        if mode == "over":
            return scenes.game_over(board, scenes.with_news(scene), self.update)
        watched = scenes.watching(board, self._scene(self._playback.view), self._playback, mode)
        if mode == "playback":
            return replace(watched, status=_("Any key skips."), actions=LOOKING | {"skip"})
        return scenes.waiting(board, watched, self.update, self._playback.computer_acts)

    def _scene(self, view: View | None = None) -> Scene:
        view, houses = view or self.update.view, self.info.houses
        me = houses[0] if len(houses) == 1 else view.to_act
        return Scene(self._setup, view, me, self._feed.log, self.update.fresh_from)
