"""The lessons, as any front end plays them."""

import re

import pytest

from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.table.inputs import Act, Typed
from samurai_tui.table.lesson import LessonTable
from samurai_tui.text.language import set_language
from tests.table.seated import FakeClock, Player, settings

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
    "forecast": ["ise"],
}


async def learn(name, spoken=False, **changes):
    table = LessonTable(LESSONS[name], settings(**changes), clock := FakeClock(), spoken)
    return await Player(table, clock, table.runner).settle()


async def read_on(player):
    while player.mode == "reading":
        await player.press("enter")


@pytest.mark.parametrize(("language", "pace"), [("en", "instant"), ("pt-BR", "normal")])
@pytest.mark.parametrize("name", LESSONS)
async def test_hints_and_enter_play_a_lesson_to_what_its_last_words_say(name, language, pace):
    set_language(language)
    player = await learn(name, pace=pace)
    while not (player.display.page and player.display.page.kind == "lesson_passed"):
        if player.display.page:
            await player.close_page()
        else:
            await player.press(*["h"] * (player.mode == "choosing"), "enter")
    assert {player.scene.view.provinces[province].ruler for province in WON[name]} == {"oda"}
    said = {display.lesson.text for display in player.displays}
    assert max(map(len, said)) <= 200 and not any("{" in text for text in said)
    for_touch = " ".join(display.lesson.for_touch for display in player.displays)
    assert not re.search(r"(?i)\b(type|digite|press|tecle|arrows|setas|Enter|Tab)\b|π", for_touch)
    assert not files_in(saves_folder())


@pytest.mark.parametrize("name", LESSONS)
async def test_read_aloud_each_step_is_said_once_without_keys_or_symbols(name):
    player = await learn(name, spoken=True)
    while not player.table.steps.finished:
        if player.mode == "reading":
            await player.send(Act("select"))
            await player.close_page()
        else:
            await player.send(Act("hint"))
            await player.send(Typed(player.display.detail[0].partition(": ")[2]))
    steps = [(step.plain or step.say).format(rules=player.table.board.rules) for step in LESSONS[name].steps]
    assert [line for line in player.narration if line in steps] == steps
    assert not any(symbol in text for text in steps for symbol in ("π", "♣", "♜", "Enter", "Tab"))


async def test_a_detour_is_answered_and_not_played_and_the_hint_shows_the_way():
    player = await learn("orders")
    await read_on(player)
    number, played = player.table.steps.number, player.table.update.moves_played
    await player.play("place recruit ezo-2")
    assert "Lay Recruit on Ezo 2? An order acts in its slot's region" in player.text
    await player.play("place build ezo-2")
    assert "it is not what this step asks." in player.text
    assert (player.table.steps.number, player.table.update.moves_played) == (number, played)
    await player.press("h", "enter")
    assert (player.table.steps.number, player.table.update.view.slots["kinai-1"].order) == (number + 1, "recruit")


async def test_skipping_the_rivals_turn_stops_at_the_next_thing_to_read():
    player = await learn("rivals", pace="slow")
    await player.press("enter")
    if player.mode == "playback":
        await player.press("x")
    assert ("The card shows the lit provinces." in player.display.lesson.text, len(player.scene.spotlight)) == (True, 3)


def test_a_march_must_be_made_whole():
    step = next(step for step in LESSONS["harvest"].steps if step.march)
    assert step.accepts(step.march_moves) and not step.accepts(step.march_moves[:2])


def test_every_lesson_asks_for_a_move():
    assert list(LESSONS) == list(WON)
    assert all(any(step.moves for step in lesson.steps) for lesson in LESSONS.values())
