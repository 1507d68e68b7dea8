"""The lessons as any front end plays them."""

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.session.lessons import LessonRun
from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.text.language import set_language
from tests.session.support import ask

LESSONS = {lesson.id: lesson for lesson in load_lessons()}
# The provinces that each lesson's last words say are the learner's.
WON = {
    "control": ["kyoto", "ise", "owari"],
    "orders": ["edo"],
    "covering": ["kyoto"],
    "harvest": ["kyoto", "owari", "harima", "kaga"],
    "dojo": ["kyoto"],
    "castles": ["ise", "owari"],
    "destiny": ["kyoto", "ise", "owari"],
    "rivals": ["edo"],
}


def play_through(run):
    """Returns all that was said."""
    seat, said = run.session.seat(), []
    unseen = [entry for entry, _view in seat.update().moments]
    while not run.finished:
        said += run.say, run.say_plainly
        if run.reading:
            run.advance()
            continue
        run.session.run_on()
        unseen += (update := seat.update()).entries
        if run.step.watch:
            while not run.saw(unseen.pop(0)):
                pass
            continue
        moves = run.wanted(update)
        assert run.objection(moves) is None
        assert ask(seat, "move", *map(str, moves), hold=True) is None
        run.moved(seat.update())
        unseen = []
    return said


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_plays_to_what_its_last_words_say(name, language):
    set_language(language)
    run = LessonRun(LESSONS[name])
    said = play_through(run)
    view = run.session.seat().update().view
    assert {view.provinces[province].ruler for province in WON[name]} == {"oda"}
    assert max(map(len, said[::2])) <= 200 and not any("{" in text for text in said)
    assert not any(symbol in text for text in said[1::2] for symbol in ("π", "♣", "♜", "Enter", "Tab"))
    assert not files_in(saves_folder())


def test_a_detour_has_its_own_answer():
    run = LessonRun(LESSONS["orders"])
    while run.reading:
        run.advance()
    assert run.objection([parse_move("place recruit ezo-2")]).startswith("Lay Recruit on Ezo 2? An order acts in")
    assert run.objection([parse_move("place build ezo-2")]).endswith("it is not what this step asks.")


def test_a_march_must_be_made_whole():
    step = next(step for step in LESSONS["harvest"].steps if step.march)
    assert step.accepts(step.march_moves) and not step.accepts(step.march_moves[:2])
