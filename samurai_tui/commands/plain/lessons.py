"""`samurai lessons`: the lessons in plain text."""

import asyncio

from samurai_tui.commands.plain.dialogue import stored_settings
from samurai_tui.commands.plain.local import LocalDialogue
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.game.content.lesson import Lesson
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.settings import change_settings, read_settings
from samurai_tui.table.inputs import Act
from samurai_tui.table.lesson import LessonTable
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
        table = LessonTable(lesson := lessons[number - 1], stored_settings(), spoken=True)
        say(_("Lesson {number}: {title}.").format(number=number, title=_(lesson.title)))
        await LessonDialogue(table, lines).run()
        if not table.steps.finished:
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
    def __init__(self, table: LessonTable, lines: LineReader) -> None:
        super().__init__(table, table.runner, lines)
        for name in ("undo", "ready", "details", "review"):
            del self.commands[name]

    def on_enter(self) -> Act | None:
        return Act("select") if self.table.mode == "reading" else None
