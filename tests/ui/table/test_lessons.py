import pytest

from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.settings import load_settings
from samurai_tui.ui.table.view import LessonStrip
from tests.ui.table.seated import at_table

LESSONS = {lesson.id: lesson for lesson in load_lessons()}


async def start(player, lesson):
    await player.press("l")
    await player.choose(lesson)
    return player.table


async def take_step(player, table):
    """The hint shows the way."""
    await player.press(*["h"] * bool(player.page == "Table" and table.display.mode == "choosing"), "enter")


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("lesson", LESSONS)
async def test_a_lesson_plays_to_its_end_with_nothing_clipped(lesson, language, clipped):
    async with at_table(language=language) as player:
        game = await start(player, lesson)
        for _ in range(40):
            await player.until_asked()
            if player.page == "Lessons":
                break
            if player.page == "Table":
                strip = player.screen.query_one(LessonStrip).content_region
                assert player.display.lesson.text in " ".join(
                    player.lines[y][strip.x :].strip() for y in strip.line_range
                )
            await take_step(player, game)
        assert player.page == "Lessons"
    assert load_settings()[0].lessons_done == (lesson,)
    assert not files_in(saves_folder())
    assert not clipped


async def test_a_lesson_can_be_left_and_the_last_one_leads_to_a_game():
    async with at_table(lessons_done=tuple(LESSONS)) as player:
        await start(player, "control")
        await player.press("escape", "up", "enter")
        assert player.page == "Lessons"
        await player.choose("play")
        assert player.scene.setup.solo == "easy"
