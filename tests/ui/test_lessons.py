import pytest

from samurai_tui.storage.folders import files_in, saves_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.settings import load_settings
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Target
from tests.ui.driving import playing

LESSONS = {lesson.id: lesson for lesson in load_lessons()}
# The provinces that each lesson's last words say are the learner's.
WON = {
    "control": ["kyoto", "ise", "owari"],
    "orders": ["kyoto", "edo"],
    "covering": ["kyoto"],
    "dojo": ["kyoto"],
    "castles": ["ise", "owari"],
    "destiny": ["kyoto", "ise", "owari"],
    "rivals": ["edo"],
}


async def start(player, lesson):
    await player.press("l")
    await player.click(Target("row", lesson))
    return player.table


async def take_step(player, tutor, choice=0):
    step = tutor.current
    if player.app.screen not in (tutor.planning, tutor.resolution):
        await player.press("escape")
    elif step.press:
        await player.press(ACTIONS[step.press].keys[0])
    elif step.moves:
        accepted = [move for move in tutor.game.legal if step.accepts(move)]
        await player.play(str(accepted[choice]))
    else:
        await player.press("enter")


@pytest.mark.parametrize(("language", "choice"), [("en", 0), ("pt-BR", -1)])
@pytest.mark.parametrize("lesson", LESSONS)
async def test_a_lesson_plays_to_its_end_with_nothing_clipped(lesson, language, choice, clipped):
    async with playing(language=language) as player:
        tutor = await start(player, lesson)
        for _ in range(30):
            if tutor.closed:
                break
            if tutor.on_top:
                assert tutor.scene.coaching.text in player.text
            await take_step(player, tutor, choice)
        assert player.page == "Lessons"
        if choice == 0:
            assert {tutor.view.provinces[province].ruler for province in WON[lesson]} == {"oda"}
    assert load_settings()[0].lessons_done == (lesson,)
    assert not files_in(saves_folder())
    assert not clipped


async def test_a_detour_is_answered_and_not_played_and_the_hint_shows_the_way():
    async with playing() as player:
        tutor = await start(player, "orders")
        await player.play("place recruit ezo-2")
        assert "Lay Recruit on Ezo 2? An order acts in its slot's region" in player.text
        assert (tutor.number, tutor.game.plies) == (0, [])
        await player.press("h", "enter")
        assert (tutor.number, str(tutor.game.plies[0].move)) == (1, "place recruit kinai-1")


async def test_skipping_the_rivals_turn_stops_at_the_next_thing_to_read():
    async with playing(pace="slow") as player:
        tutor = await start(player, "rivals")
        await player.press("enter")
        if tutor.playing:
            await player.press("x")
        assert "The card shows the lit provinces." in player.text
        assert len(tutor.scene.spotlight) == 3


async def test_a_lesson_can_be_left_and_the_last_one_leads_to_a_game():
    async with playing(lessons_done=tuple(LESSONS)) as player:
        await start(player, "control")
        await player.press("escape", "up", "enter")
        assert player.page == "Lessons"
        await player.click(Target("row", "play"))
        assert player.table.game.setup.solo == "easy"


def test_every_lesson_asks_for_a_move():
    assert list(LESSONS) == list(WON)
    assert all(any(step.moves for step in lesson.steps) for lesson in LESSONS.values())
