"""One browser tab: the tables that it sits at, the sheet that covers them, and what a finger has touched."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from pydantic import ValidationError

from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.session.room import OnlineClient
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.display import Choice, Display, RoomDisplay
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Chat, Click, Cover, Drag, Drop, Hover, Key, Name, Restore, Target
from samurai_tui.table.lesson import LessonTable
from samurai_tui.table.replay import ReplayTable
from samurai_tui.table.review import ReviewTable
from samurai_tui.table.table import Table
from samurai_tui.text.language import set_language
from samurai_tui.text.names import player_listing
from samurai_tui.web.finished import FinishedGame, finished_game
from samurai_tui.web.messages import Hello, Message, Open, Place, Profile, Set, SheetName, Tap, Visit
from samurai_tui.web.sheets import score_sheets
from samurai_tui.web.words import words

_SHEET_KEYS: Final[dict[str, SheetName]] = {"m": "menu", "?": "help", "/": "help", "o": "settings"}
_CLOSING_KEYS: Final = ("escape", "enter", "backspace")
_ON_THE_BOARD: Final = ("province", "slot", "region", "house")


@dataclass
class News:
    """What the page is told only once."""

    spoken: list[str] = field(default_factory=list)  # for a screen reader
    toasts: list[str] = field(default_factory=list)
    bell: bool = False
    said: str = ""  # a line of chat that has gone out, so its draft can go


def _moment(display: Display) -> object:
    return display.mode, len(display.scene.log)


class Tab:
    """It sits at the `game` throughout. While it visits a lesson, the replay or the review, it shows that `table`."""

    def __init__(self, client: OnlineClient, hello: Hello, browser_language: str, tasks: asyncio.TaskGroup) -> None:
        self._browser_language, self._tasks = browser_language, tasks
        self._running: set[asyncio.Task[None]] = set()
        self._own_sheet: SheetName = hello.place.sheet if hello.welcomed else "welcome"
        self._record: SavedGame | None = None
        self._tapped: Target | None = None  # once, in this position and mode
        self._tapped_at: object = None
        self._adopt(hello.profile)
        self.house = next(iter(client.info.houses), None)
        self.changed, self.news = asyncio.Event(), News()
        self.card_turned = False
        self.finished: FinishedGame | None = None
        self.game = GameTable(client, lambda: self.profile)
        self._sit_at(self.game)
        self._resume(hello, client.room.update.kept + len(client.room.update.entries))

    def start(self, work: Coroutine[None, None, None]) -> None:
        """It runs beside the tab's messages, until the tab closes."""
        self._running.add(task := self._tasks.create_task(work))
        task.add_done_callback(self._running.discard)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        for table in {self.table, self.game}:
            table.close()

    @property
    def room(self) -> RoomDisplay:
        assert self.game.display.room
        return self.game.display.room

    @property
    def sheet(self) -> str:
        """The one that is shown. A page that the table asks for lies over the tab's own."""
        page = self.table.display.page
        return page.kind if page and self._own_sheet != "welcome" else self._own_sheet

    @property
    def _choices(self) -> dict[Target, Choice]:
        display = self.table.display
        return {choice.target: choice for choice in display.choices if choice.enabled} | dict(display.scene.options)

    @property
    def armed(self) -> Choice | None:
        """What one more tap plays."""
        return self._choices.get(self._tapped) if self._tapped else None

    @property
    def place(self) -> Place:
        display = self.game.display
        return Place(
            log_length=len(display.scene.log),
            chosen=display.scene.chosen,
            selected=display.scene.selected if display.mode == "choosing" else None,
            sheet=self._own_sheet,
            lesson=self.table.lesson.id if isinstance(self.table, LessonTable) else "",
            winners=self.game.update.view.winners,
        )

    def _resume(self, hello: Hello, log_length: int) -> None:
        place = hello.place
        if self._own_sheet == "welcome":
            self.game.handle(Cover(True))
            return
        if place.log_length:
            self.news.toasts.clear()  # this tab has been greeted before
        winners = [house for house in self.game.board.houses if house in place.winners]
        if winners and not self.game.update.record:
            self.news.toasts.append(words().new_game.format(players=player_listing(self.game.board, winners)))
        if place.log_length == log_length:
            # It has missed nothing, so the turns since its last move are not shown a second time.
            while (display := self.game.display).mode == "playback":
                self.game.handle(Cover(False) if display.page else Act("skip"))
            self.news.spoken.clear()
            if hello.unanswered and self.game.display.mode == "choosing":
                self.news.toasts.append(words().not_played)
            if place.selected:
                self.game.handle(Restore(place.chosen, place.selected))
        if place.lesson:
            self._visit(Visit(type="visit", table="lesson", lesson=place.lesson))

    def _adopt(self, profile: Profile) -> None:
        self.profile = profile
        set_language(self._browser_language if profile.language == "auto" else profile.language)

    # From the tables

    def _sit_at(self, table: Table) -> None:
        self.table = table
        table.open(lambda display: self._hear(table, display))
        self._hear(table, table.display)

    def _hear(self, table: Table, display: Display) -> None:
        self.news.toasts += display.notices
        self.news.bell |= display.bell
        if table is self.table:
            self.news.spoken += display.narration
            self._tapped = self._tapped if _moment(display) == self._tapped_at else None
        elif display.bell:
            self.news.toasts.append(self.room.title)
        if display.page and display.page.record and display.page.record is not self._record:
            self._record, self.finished = display.page.record, None
            self.start(self._conclude(display.page.record))
        self.changed.set()

    async def _conclude(self, record: SavedGame) -> None:
        self.finished = await finished_game(record)
        self.changed.set()

    def follow_page(self) -> None:
        """Some of a table's pages are not drawn, but lead elsewhere: out of a lesson or a replay, or to the menu."""
        table, page = self.table, self.table.display.page
        if page and page.kind == "menu" and table is self.game:
            self._open("menu")
        elif page and page.kind in ("menu", "lesson_passed"):
            self._visit(Visit(type="visit", table="game"))
            if isinstance(table, LessonTable) and page.kind == "lesson_passed":
                self._set("lessons_done", tuple(dict.fromkeys((*self.profile.lessons_done, table.lesson.id))))
                self._own_sheet = "lessons"

    # From the page

    async def take(self, message: Message) -> None:
        await self.table.settled()
        armed, self._tapped = self._tapped, None
        match message:
            case Chat(text=text):
                self.game.handle(message)
                self._tapped = armed
                self.news.said = text if text and not self.room.draft else self.news.said
            case Name(text=text):
                self._set("name", text.strip())
                self.game.handle(message)
            case Act("play_again"):
                self.game.handle(message)
            case Open(sheet=sheet):
                self._open(sheet)
            case Set(setting=setting, value=value):
                self._set(setting, value)
            case Visit():
                self._visit(message)
            case Key(key=key) if key in _SHEET_KEYS and self.sheet != "welcome":
                self._open(_SHEET_KEYS[key])
            case Key(key=key) if self.sheet == "results" and key in SHORTCUTS["play_again"].keys:
                self.game.handle(Act("play_again"))
            case Key(key=key) if self.sheet:
                if key in _CLOSING_KEYS:
                    self._open("")
            case Hover() if self.sheet:
                pass
            case _:
                if self.sheet:  # the question stays in sight under a sheet, and its buttons work
                    self._own_sheet = ""
                    self.table.handle(Cover(False))
                if isinstance(message, Tap):
                    self._tap(message.target, armed)
                else:
                    self.table.handle(message)
        self.follow_page()
        self.changed.set()

    def _tap(self, tapped: Target, armed: Target | None) -> None:
        """A step towards a move is taken at the first tap. So is a question's only answer, if it is free."""
        table = self.table
        self._march_to(tapped)
        if armed and armed.kind == "pay" and tapped.kind == "slot" and tapped in table.display.scene.chosen:
            tapped = armed
        choice, choices = self._choices.get(tapped), self._choices
        shows_first = (
            choice.plays and (len(choices) > 1 or any(choice.price)) if choice else tapped.kind in _ON_THE_BOARD
        )
        if shows_first and tapped != armed:
            self._tapped, self._tapped_at = tapped, _moment(table.display)
            table.handle(Hover(tapped))
        else:
            table.handle(Click(tapped, on_button=True))
            if tapped.kind == "slot" and table.display.scene.selected_id("pay"):  # the cover and its price are shown
                self._tapped, self._tapped_at = table.display.scene.selected, _moment(table.display)

    def _march_to(self, tapped: Target) -> None:
        """A finger has no cursor to confirm, so a tap on where the selected army can go starts its march."""
        table, scene = self.table, self.table.display.scene
        origin = scene.selected
        if origin and origin in scene.draggable and origin.kind == tapped.kind == "province" and not scene.chosen:
            if tapped not in scene.options:
                table.handle(Drag(origin))
            if tapped not in table.display.scene.options:
                table.handle(Drop(origin, None))

    def _open(self, sheet: SheetName) -> None:
        """An empty name closes the sheet. The last Destiny card is turned over before its sheet goes."""
        board, display = self.table.board, self.table.display
        if self.sheet == "destiny_sheet" and not (sheet or self.card_turned):
            self.card_turned = True
            if score_sheets(board, display.scene, display.page)[0].card:
                return
        if sheet or self.sheet == self._own_sheet:
            self._own_sheet = sheet
        self.card_turned = False
        self.table.handle(Cover(False))

    def _set(self, setting: str, value: object) -> None:
        with suppress(ValidationError):
            self._adopt(Profile.model_validate(self.profile.model_dump() | {setting: value}))
        for table in {self.table, self.game}:
            table.handle(Hover(None))  # for a new display, in the new language

    def _visit(self, visit: Visit) -> None:
        lesson = next((lesson for lesson in load_lessons() if lesson.id == visit.lesson), None)
        table: Table = self.game
        if visit.table == "lesson" and lesson:
            table = LessonTable(lesson, lambda: self.profile)
        elif visit.table == "replay" and self.finished:
            table = ReplayTable(self.finished.history, lambda: self.profile, can_play_on=False)
        elif visit.table == "review" and self.finished:
            table = ReviewTable(self.finished.history, self.game.info.houses, lambda: self.profile, can_play_on=False)
        if self.table is not self.game:
            self.table.close()
        self.table, self._own_sheet = table, ""
        # The game's own page, such as the results, is still there when the visit ends.
        if table is not self.game:
            self.game.handle(Cover(True))
            self._sit_at(table)
        elif not self.game.display.page:
            self.game.handle(Cover(False))
