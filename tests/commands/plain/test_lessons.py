"""`samurai lessons`."""

import re
import sys

import pytest

from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.library import list_saves
from samurai_tui.storage.settings import change_settings, read_settings
from tests.commands.running import samurai


def learn(*lines, words=()):
    return samurai("lessons", *words, typed="".join(f"{line}\n" for line in lines))


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_enter_and_hints_alone_finish_every_lesson(language, monkeypatch):
    def learner():
        for _ in range(300):
            last = sys.stdout.buffer.getvalue().decode().splitlines()[-1]
            shown = re.search(r"(?:To play it, type|jogada, digite): (.*)", last)
            yield shown[1] if shown else "" if "Enter" in last else "hint"

    monkeypatch.setattr("samurai_tui.commands.process.streams.typed_lines", learner)
    status, out, err = samurai("lessons", "--lang", language)
    assert (status, err, "samurai new" in out.splitlines()[-1]) == (0, "", True)
    assert read_settings()[0].lessons_done == tuple(lesson.id for lesson in load_lessons())
    assert not re.search(r"(?i)\b(click|cliqu|arrow|seta|mouse|drag|Tab\b)|[♣†♜★π›▮]", out)
    assert [path.name for path in list_saves()] in ([], ["example.json"])


def test_the_list_marks_what_is_finished_and_enter_starts_the_next():
    change_settings(lessons_done=("control",))
    out = learn("99", "").out
    assert "1. Control and scoring (finished)." in out
    assert (out.count("Press Enter for lesson 2"), "Lesson 2: Laying orders." in out) == (2, True)


def test_a_move_that_the_step_did_not_ask_for_is_explained_and_not_played():
    _, out, err = learn("1", "", "move kyoto harima", "look harima", "quit", words=[1])
    waiting, detour = err.splitlines()
    assert ("Nothing is to be played" in waiting, "Kyoto to Harima?" in detour) == (True, True)
    assert ("Oda moves" in out, read_settings()[0].lessons_done) == (False, ())


def test_a_lesson_that_does_not_exist_is_refused():
    status, out, err = learn(words=[99])
    assert (status, out, f"1 to {len(load_lessons())}" in err) == (1, "", True)
