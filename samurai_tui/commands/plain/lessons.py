"""`samurai lessons`: the lessons in plain text."""

import asyncio
from collections import deque
from collections.abc import Sequence

from samurai_tui.commands.plain.dialogue import Refused
from samurai_tui.commands.plain.local import LocalDialogue
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.game.content.lesson import Lesson
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import Move
from samurai_tui.session.lessons import LessonRun
from samurai_tui.session.runner import Runner
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.settings import change_settings, read_settings
from samurai_tui.text.language import _, explain
from samurai_tui.text.plain import sentences as plain


def run_lessons(number: int | None) -> int:
    if number is not None and number > len(load_lessons()):
        raise Fault("There is no lesson {number}. Choose from 1 to {last}.", number=number, last=len(load_lessons()))
    asyncio.run(_teach(number))
    return 0


async def _teach(number: int | None) -> None:
    """From this lesson on, for as long as the learner wants."""
    lessons, lines = load_lessons(), LineReader()
    if number is None:
        done = read_settings()[0].lessons_done
        say(*(_entry(n, lesson, lesson.id in done) for n, lesson in enumerate(lessons, 1)))
        number = await _choose(lines, next((n for n, lesson in enumerate(lessons, 1) if lesson.id not in done), 1))
    while number:
        run = LessonRun(lesson := lessons[number - 1])
        say(_("Lesson {number}: {title}.").format(number=number, title=_(lesson.title)))
        await LessonDialogue(run, lines).run()
        if not run.finished:
            return
        _note_done(lesson)
        if number == len(lessons):
            say(_("That was the last lesson. To start a game, run: samurai new FILE"))
            return
        say(_("You have finished the lesson."))
        number = await _choose(lines, number + 1)


def _entry(number: int, lesson: Lesson, done: bool) -> str:
    form = _("{number}. {title} (finished).") if done else "{number}. {title}. {summary}"
    return form.format(number=number, title=_(lesson.title), summary=_(lesson.summary))


async def _choose(lines: LineReader, default: int) -> int | None:
    """A lesson's number, or None to stop."""
    numbers = {str(number): number for number in range(1, len(load_lessons()) + 1)} | {"": default}
    while True:
        say(_("Press Enter for lesson {number}, or type another number, or quit.").format(number=default))
        line = await lines.read()
        if line is None or plain.command_named(line) == "quit":
            return None
        if number := numbers.get(line.rstrip(".")):
            return number


def _note_done(lesson: Lesson) -> None:
    try:
        notice = change_settings(lessons_done=tuple(dict.fromkeys((*read_settings()[0].lessons_done, lesson.id))))
    except Fault as fault:
        notice = fault
    if notice:
        complain(explain(notice))


class LessonDialogue(LocalDialogue):
    """The story stops wherever a step has something to say."""

    def __init__(self, run: LessonRun, lines: LineReader) -> None:
        super().__init__(Runner(run.session), lines)
        self._run = run
        self._untold = deque[Entry]()
        self._step_said: int | None = None
        self._asked: tuple[int, int] | None = None  # a step and a decision
        self.narrator.marches_explained = True  # they have their lesson
        for name in ("undo", "ready", "details"):
            del self.commands[name]
        self.commands["hint"] = lambda _: self._show_the_way()

    async def catch_up(self) -> None:
        await self.settle()
        # The first entry only names the phase that the prepared position stands in.
        self._untold += self.narrator.follow(self.take_updates())[self._asked is None :]
        run = self._run
        while self._untold and not (run.reading or run.finished):
            if run.step.watch:
                self._say_step()
            self._tell([entry := self._untold.popleft()])
            run.saw(entry)
        if run.finished:
            self.stop()
        elif self._asked != (run.number, self.update.revision):
            self._asked = run.number, self.update.revision
            self._say_step()
            self._ask(again=False)

    def ask(self) -> None:
        say(self._run.say_plainly)
        self._ask(again=True)

    def repeat_question(self) -> None:
        if self._run.reading:
            self._ask(again=True)
        else:
            super().repeat_question()

    async def answer(self, line: str) -> None:
        run, command = self._run, plain.command_named(line.partition(" ")[0])
        if not run.reading or command in self.commands:
            await super().answer(line)
        elif line:
            complain(_("Nothing is to be played in this step."))
            self.repeat_question()
        wants_score = run.step.press == "score"
        if run.reading and (not line or (wants_score and command == "score")):
            if wants_score and not line:
                await super().answer("score")
            run.advance()

    async def play(self, moves: Sequence[Move]) -> None:
        if objection := self._run.objection(moves):
            raise Refused(f"{objection} {_('Type hint to be shown.')}")
        await self.send("move", *map(str, moves), hold=True)
        self._tell(self.narrator.follow(self.take_updates()))
        if self._run.moved(self.update) and self.update.held:
            await self.send("end_turn")

    def _say_step(self) -> None:
        if self._step_said != self._run.number:
            self._step_said = self._run.number
            say(self._run.say_plainly)

    def _ask(self, again: bool) -> None:
        if not self._run.reading:
            self.narrator.ask(again)
        elif again or self._run.step.press != "score":
            say(_("Press Enter to go on."))

    def _tell(self, entries: Sequence[Entry]) -> None:
        say(*plain.story(self.narrator.board, entries))

    def _show_the_way(self) -> None:
        if self._run.reading:
            self._ask(again=True)
        else:
            say(plain.how_to_type(self.narrator.board, self.view, self._run.wanted(self.update)))
