"""A whole game in sentences: each typed line goes to a table, and its displays are read aloud."""

import asyncio
import sys
from collections.abc import Awaitable, Callable

from samurai_tui.commands.plain.narrator import Narrator
from samurai_tui.commands.plain.review import Review
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.game.queries.view import View
from samurai_tui.storage.settings import Settings, read_settings
from samurai_tui.table.display import Display
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Cover, Input, Typed
from samurai_tui.text.language import explain
from samurai_tui.text.plain import lookup
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.plain.typed import read_phrase
from samurai_tui.text.reference.report import board_lines

# It is given the rest of the line, and returns the table's input, if it has one. A Fault that it raises is a refusal.
Command = Callable[[str], Input | Awaitable[None] | None]


def stored_settings() -> Callable[[], Settings]:
    settings = read_settings()[0]
    return lambda: settings


class Dialogue:
    """Reads lines and answers them, and tells of each display as it comes. The table must be `spoken`."""

    def __init__(self, table: GameTable, lines: LineReader | None = None) -> None:
        self.table, self.narrator = table, Narrator(table)
        self.stopped = False
        self._lines = lines or LineReader()
        self._unread: list[Display] = []
        self._woken = asyncio.Event()
        self.commands: dict[str, Command] = {
            "help": lambda _: say(*plain.help_lines(self.commands)),
            "choices": lambda _: self.narrator.ask(again=True),
            "back": self._back,
            "preview": lambda choice: Typed(choice, preview=True),
            "details": lambda _: self.narrator.tell_details(),
            "look": lambda name: say(*lookup.look(table.board, self.view, name)),
            "board": lambda _: say(*board_lines(table.board, self.view), *self.narrator.goals()),
            "score": lambda _: Act("score"),
            "forecast": lambda _: self.narrator.tell_forecast(),
            "secrets": self._secrets,
            "rules": lambda topic: say(*lookup.rules_answer(table.board, self.view, topic)),
            "hint": lambda _: Act("hint", confirmed=True),
            "undo": self._undo,
            "review": Review(table).tell,
            "ready": lambda _: Act("select") if table.display.mode == "curtain" else self.narrator.ask(again=True),
            "quit": lambda _: self.stop(),
        }

    @property
    def view(self) -> View:
        return self.table.display.scene.view

    async def run(self) -> None:
        """Until `quit`, `stop` or the end of the input."""
        self.table.open(self._receive)
        self._receive(self.table.display)
        try:
            await self._catch_up()
            while not self.stopped:
                if (line := await self._next_line()) is not None:
                    await self._answer(line)
                await self._catch_up()
        finally:
            self.table.close()

    def stop(self) -> None:
        self.stopped = True
        self._woken.set()

    async def settle(self) -> None:
        """Waits for whatever must come before the next question. A script's next line waits for a slow host too."""
        await self.table.settled()
        while self.table.mode == "sending" and self._is_scripted and not self.stopped:
            self._tell()
            await self._woken.wait()

    def on_enter(self) -> Input | None:
        """Enter alone never lifts the curtain: it may be held down."""
        if self.table.display.mode == "curtain":
            self.narrator.ask(again=True)
        return None

    # Displays

    def _receive(self, display: Display) -> None:
        self._unread.append(display)
        self._woken.set()

    async def _catch_up(self) -> None:
        await self.settle()
        await self.table.forecast.wait()
        self._tell()
        if page := self.table.display.page:
            if page.kind == "lesson_passed":
                self.stop()
            else:
                self.table.handle(Cover(False))
                await self._catch_up()

    def _tell(self) -> None:
        displays, self._unread = self._unread, []
        self._woken.clear()
        self.narrator.tell(displays)

    # Lines

    async def _next_line(self) -> str | None:
        """None if a display comes first, or the input has ended."""
        reading, woken = asyncio.create_task(self._lines.read()), asyncio.create_task(self._woken.wait())
        await asyncio.wait([reading, woken], return_when=asyncio.FIRST_COMPLETED)
        woken.cancel()
        if reading.cancel():
            return None
        if (line := reading.result()) is None:
            self.stop()
        return line

    async def _answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        command = self.commands.get(plain.command_named(word) or "")
        if command is None:
            await self._wait_for_turn()
        try:
            event = command(rest) if command else self._move(line) if line else self.on_enter()
            if isinstance(event, Awaitable):
                await event
                return
        except Fault as fault:
            complain(explain(fault))
            self.narrator.repeat_question()
            return
        if event:
            self.narrator.expect_answer()
            self.table.handle(event)

    @property
    def _is_scripted(self) -> bool:
        return not (sys.stdin and sys.stdin.isatty())

    async def _wait_for_turn(self) -> None:
        """A file or a pipe cannot hear whose turn it is, so its next move waits for this seat's."""
        while self._is_scripted and self.table.info.houses and self.table.mode == "waiting" and not self.stopped:
            await self._woken.wait()
            await self._catch_up()

    def _move(self, line: str) -> Typed:
        if not read_phrase(self.table.board, line) and (meant := plain.nearest_command(line, self.commands)):
            raise Fault('Did you mean "{move}"?', move=meant)
        return Typed(line)

    def _back(self, _: str) -> Act:
        self.narrator.forget_question()
        return Act("back")

    def _secrets(self, _: str) -> Act | None:
        """On a shared seat, first a curtain that names whose they are."""
        display = self.table.display
        if display.mode == "over":
            raise Fault("The game is over. Type score, board or quit.")
        if display.mode == "curtain":
            self.narrator.ask(again=True)
        elif self.view.viewer:
            say(*plain.secrets(self.table.board, self.view))
        elif "peek" in display.actions:
            return Act("peek")
        else:
            raise Fault("No secrets can be shown here now.")
        return None

    def _undo(self, _: str) -> Act:
        actions = self.table.display.actions
        return Act("take_back" if "take_back" in actions and "undo" not in actions else "undo", confirmed=True)
