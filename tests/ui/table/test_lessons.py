import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.settings import load_settings
from samurai_tui.ui.table.display import Mode
from samurai_tui.ui.table.strips import LessonStrip
from tests.session.test_lessons import WON
from tests.ui.table.seated import at_table

LESSONS = {lesson.id: lesson for lesson in load_lessons()}


async def start(player, lesson):
    await player.press("l")
    await player.choose(lesson)
    return player.controller.game


async def read_on(player, game):
    while game.lesson.reading:
        await player.press("enter")


async def take_step(player, game, choice=0):
    step = game.lesson.step
    if player.page != "Table":
        await player.press("escape")
    elif step.press:
        await player.press({"score": "f", "boards": "tab"}[step.press])
    elif step.march:
        await player.press("h", "enter")
    elif step.moves:
        accepted = [move for move in game.update.legal if step.accepts([parse_move(move)])]
        await player.play(accepted[choice])
    else:
        await player.press("enter")


@pytest.mark.parametrize(("language", "choice"), [("en", 0), ("pt-BR", -1)])
@pytest.mark.parametrize("lesson", LESSONS)
async def test_a_lesson_plays_to_its_end_with_nothing_clipped(lesson, language, choice, clipped):
    async with at_table(language=language) as player:
        game = await start(player, lesson)
        for _ in range(40):
            await player.until_asked()
            if player.page == "Lessons":
                break
            if player.page == "Table":
                strip = player.table.query_one(LessonStrip).content_region
                assert game.lesson.say in " ".join(player.lines[y][strip.x :].strip() for y in strip.line_range)
            await take_step(player, game, choice)
        assert player.page == "Lessons"
        if choice == 0:
            assert {game.playback.view.provinces[province].ruler for province in WON[lesson]} == {"oda"}
    assert load_settings()[0].lessons_done == (lesson,)
    assert not files_in(saves_folder())
    assert not clipped


async def test_a_detour_is_answered_and_not_played_and_the_hint_shows_the_way():
    async with at_table() as player:
        game = await start(player, "orders")
        await read_on(player, game)
        number = game.lesson.number
        await player.play("place recruit ezo-2")
        assert "Lay Recruit on Ezo 2? An order acts in its slot's region" in player.text
        assert (game.lesson.number, game.update.moves_played) == (number, 0)
        await player.press("h", "enter")
        assert (game.lesson.number, game.update.view.slots["kinai-1"].order) == (number + 1, "recruit")


async def test_skipping_the_rivals_turn_stops_at_the_next_thing_to_read():
    async with at_table(pace="slow") as player:
        await start(player, "rivals")
        await player.press("enter")
        if player.mode is Mode.PLAYBACK:
            await player.press("x")
        assert "The card shows the lit provinces." in player.text
        assert len(player.scene.spotlight) == 3


async def test_a_lesson_can_be_left_and_the_last_one_leads_to_a_game():
    async with at_table(lessons_done=tuple(LESSONS)) as player:
        await start(player, "control")
        await player.press("escape", "up", "enter")
        assert player.page == "Lessons"
        await player.choose("play")
        assert player.scene.setup.solo == "easy"


def test_every_lesson_asks_for_a_move():
    assert list(LESSONS) == list(WON)
    assert all(any(step.moves for step in lesson.steps) for lesson in LESSONS.values())
