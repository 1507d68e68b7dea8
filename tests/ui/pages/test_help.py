"""The help."""

from textual import events

from tests.support import new_game, play_randomly
from tests.ui.driving import playing


async def test_it_shows_at_once_the_rule_for_the_decision_at_hand():
    game = play_randomly(new_game("oda"), lambda game: game.view(None).asked.action == "train")
    async with playing() as player:
        await player.do(player.app.open_help, game.board, game.view("oda"))
        assert player.app.screen.topic == "dojo"
        assert "Barracks" in player.text


async def test_it_lists_the_tables_keys_and_has_a_legend():
    async with playing(size=(120, 70)) as player:
        await player.press("question_mark")
        assert all(key in player.text for key in ("u Undo", "Ctrl+P Open the command palette", "x Delete"))
        await player.press("right")
        assert "Shrine" in player.text
        await player.click_text("Scoring")
        assert player.app.screen.topic == "scoring"


async def test_a_search_opens_the_best_chapter_and_escape_first_clears_it():
    async with playing() as player:
        player.type_ahead("question_mark", "slash", *"dojo", "enter")
        await player.settle()
        assert player.app.screen.topic == "dojo"
        await player.press("slash", *"[qqq")
        assert "No rule mentions that." in player.text
        await player.press("escape")
        assert "Legend" in player.text
        await player.press("escape")
        assert player.page == "Title"


async def test_keys_and_the_wheel_scroll_a_chapter_and_the_next_starts_at_its_top():
    async with playing() as player:
        await player.do(player.app.open_help, topic="orders")
        page = player.app.screen.page
        await player.until(lambda: page.max_scroll_y > 3)
        await player.press("down", "down")
        await player.until(lambda: page.scroll_y == 2)
        await player.mouse([events.MouseScrollDown], 50, 10)
        assert page.scroll_y > 2
        await player.press("right")
        assert page.scroll_y == 0


async def test_the_arrows_leave_the_keyboard_with_the_search():
    async with playing() as player:
        await player.press("question_mark", "slash", "down", *"quick")
        assert (player.app.screen.field.value, player.app.return_code) == ("quick", None)


async def test_it_tells_of_the_forecast():
    async with playing() as player:
        await player.press("question_mark", "slash", *"forecast")
        assert "] steps along the round" in player.text
