"""A whole game in sentences, as the client of any session: in this process, or on another machine."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence

from samurai_tui.commands.plain.choices import Choice, Shortlist
from samurai_tui.commands.plain.narrator import Narrator
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.game.model.moves import DONE, Move
from samurai_tui.game.queries.marches import March
from samurai_tui.game.queries.view import View
from samurai_tui.session.client import Client
from samurai_tui.session.messages import RequestKind, Update
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.text.choices.previews import preview_sentence
from samurai_tui.text.language import explain
from samurai_tui.text.names import order_summary
from samurai_tui.text.plain import choices as plain_choices
from samurai_tui.text.plain import lookup
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.plain.typed import in_notation, read_phrase
from samurai_tui.text.reference.report import board_lines, score_lines

# It is given the rest of the line, and may be a coroutine function. A Fault that it raises is a refusal.
Command = Callable[[str], Awaitable[object] | None]


class Refused(Exception):
    """Ends the answer to a line with this sentence."""


class Dialogue:
    """Reads lines and answers them, and tells of each update as it comes. Refusals go to standard error."""

    def __init__(self, client: Client, lines: LineReader | None = None) -> None:
        self.client, self.narrator = client, Narrator(client.info)
        self.stopped = False
        self._lines = lines or LineReader()
        self._unread: list[Update] = []
        self._woken = asyncio.Event()
        self.commands: dict[str, Command] = {
            "help": lambda _: say(*plain.help_lines(self.commands)),
            "choices": lambda _: self.ask(),
            "back": self._back,
            "preview": self._preview,
            "details": lambda _: self.narrator.tell_details(),
            "look": lambda name: say(*lookup.look(self.narrator.board, self.view, name)),
            "board": lambda _: say(*board_lines(self.narrator.board, self.view), *self.narrator.goals()),
            "score": lambda _: say(*score_lines(self.narrator.board, self.view), *self.narrator.goals()),
            "secrets": lambda _: self.narrator.tell_secrets(),
            "rules": lambda topic: say(*lookup.rules_answer(self.narrator.board, self.view, topic)),
            "hint": self._hint,
            "undo": self._undo,
            "ready": self._ready,
            "quit": lambda _: self.stop(),
        }

    @property
    def update(self) -> Update:
        """The last one that was told. A line answers that, so one typed too late is refused as stale."""
        return self.narrator.update

    @property
    def view(self) -> View:
        return self.update.view

    async def run(self) -> None:
        """Until `quit`, `stop` or the end of the input."""
        self.client.open(self._receive)
        try:
            await self.catch_up()
            while not self.stopped:
                if (line := await self._next_line()) is not None:
                    await self.answer(line)
                if not self.stopped:
                    await self.catch_up()
        finally:
            self.client.close()

    def stop(self) -> None:
        self.stopped = True
        self._woken.set()

    async def settle(self) -> None:
        """Waits for whatever must come before the next question."""

    async def catch_up(self) -> None:
        await self.settle()
        self.narrator.tell(self.take_updates())

    def take_updates(self) -> list[Update]:
        updates, self._unread = self._unread, []
        self._woken.clear()
        return updates

    def ask(self) -> None:
        self.narrator.ask(again=True)

    def repeat_question(self) -> None:
        self.narrator.repeat_question()

    async def send(self, action: RequestKind, *moves: str, hold: bool = False) -> None:
        if refusal := await self.client.send(self.update.request(action, *moves, hold=hold)):
            raise Refused(explain_refusal(self.narrator.board, self.view, refusal))

    async def play(self, moves: Sequence[Move]) -> None:
        """One legal move, or the steps of a march."""
        await (self.send("end_turn") if self.update.held else self.send("move", *map(str, moves)))

    async def _choose(self, line: str) -> None:
        """Answers a line that is no command."""
        choice = self._chosen(line) if line else None
        if isinstance(choice, Shortlist):
            self.narrator.choices.open(choice)
            say(*self.narrator.choices.lines())
        elif choice:
            await self.play(choice.moves if isinstance(choice, March) else [choice])
        elif line:
            self._check_is_a_move(line)
            # A move in full needs no list, and so passes the curtain. If it is illegal, the session has the reason.
            await self.send("move", in_notation(self.narrator.board, self.view, line))
        elif self.update.curtain:
            self.ask()  # Enter alone never lifts the curtain: it may be held down

    def _check_is_a_move(self, line: str) -> None:
        """For a line that fits no choice."""
        phrase = read_phrase(self.narrator.board, line)
        if phrase is None:
            if suggestion := plain.misspelt_command(line, self.commands):
                raise Refused(suggestion)
        elif phrase.is_march and self.update.house and self.view.asked and self.view.asked.action == "move":
            raise Fault("No such march can be made: the armies are not there, or the steps left do not reach.")
        elif not phrase.move(self.view):
            self._check_choices_are_shown()
            raise Fault("None of the choices is that. Type choices to hear them.")

    def _receive(self, update: Update) -> None:
        self._unread.append(update)
        self._woken.set()

    async def _next_line(self) -> str | None:
        """None if an update comes first, or the input has ended."""
        reading, woken = asyncio.create_task(self._lines.read()), asyncio.create_task(self._woken.wait())
        await asyncio.wait([reading, woken], return_when=asyncio.FIRST_COMPLETED)
        woken.cancel()
        if reading.cancel():
            return None
        if (line := reading.result()) is None:
            self.stop()
        return line

    async def answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        command = self.commands.get(plain.command_named(word) or "")
        try:
            if command is None:
                await self._wait_if_scripted()
            if waiting := command(rest) if command else self._choose(line):
                await waiting
        except (Fault, Refused) as refusal:
            complain(explain(refusal) if isinstance(refusal, Fault) else str(refusal))
            self.repeat_question()

    async def _wait_if_scripted(self) -> None:
        """A file or a pipe cannot hear whose turn it is, so its next move waits for this seat's."""
        scripted = self.client.info.houses and not (sys.stdin and sys.stdin.isatty())
        while scripted and not (self.update.house or self.update.record or self.stopped):
            await self._woken.wait()
            await self.catch_up()

    def _chosen(self, typed: str) -> Choice | None:
        choices, number = self.narrator.choices, typed.rstrip(".")
        if not number.isdecimal():
            return choices.described(typed)
        self._check_choices_are_shown()
        if choice := choices.numbered(number):
            return choice
        raise Fault("There is no such choice. Type a number from 1 to {last}.", last=len(choices.offered))

    def _check_choices_are_shown(self) -> None:
        if self.update.record:
            raise Fault("The game is over. Type score, board or quit.")
        if self.update.curtain:
            raise Fault("Type ready first, when the other players cannot see or hear.")
        if not self.update.house:
            raise Fault("It is another house's turn.")

    def _back(self, _: str) -> None:
        self.narrator.choices.open(None)
        self.ask()

    def _preview(self, typed: str) -> None:
        self._check_choices_are_shown()
        board, choice = self.narrator.board, self._chosen(typed)
        if isinstance(choice, Shortlist) and len(choice.choices) == 1:
            choice = choice.choices[0]
        if isinstance(choice, Shortlist) and (order := choice.order):
            say(order_summary(board, order))
        elif isinstance(choice, March) or (choice == DONE and self.update.held):
            say(plain_choices.label(board, self.view, choice))
        elif choice and not isinstance(choice, Shortlist):
            say(preview_sentence(board, self.view, choice))
        else:
            raise Fault("Type preview and then a legal move, or the number of one.")

    async def _ready(self, _: str) -> None:
        if self.narrator.awaits_ready:
            await self.send("reveal")
        else:
            self.ask()

    async def _hint(self, _: str) -> None:
        self._check_choices_are_shown()
        await self.send("hint")
        self.narrator.awaits_hint = True

    async def _undo(self, _: str) -> None:
        allowed = self.update.allowed
        action: RequestKind = "take_back" if "take_back" in allowed and "undo" not in allowed else "undo"
        await self.send(action)
        self.narrator.took_back = action == "take_back"
