"""What is done ahead of need, or put off until it is seen, must show just what would have been shown without it."""

import pytest

from samurai_tui.ui.play.alarm import Alarm
from tests.support import new_game, play_randomly
from tests.ui.driving import playing
from tests.ui.test_snapshots import picture

SIZE = (120, 36)


def last_placing():
    def there(game):
        view = game.view(None)
        return view.asked.action == "place" and view.houses["oda"].to_lay == 1

    return play_randomly(new_game("oda"), there)


async def go_to_resolution(player):
    while player.page != "Resolution":
        await player.press("enter")
    await player.settle()
    return picture(player.strips)


@pytest.mark.parametrize("change", [{"theme": "light"}, {"language": "pt-BR"}, {"ascii": True}], ids=str)
async def test_a_page_that_was_made_ready_follows_a_later_setting(change):
    async with playing(last_placing(), SIZE) as player:
        await player.until(lambda: player.table.resolution.is_mounted)
        await player.press("o")
        assert player.page == "Settings"
        player.app.change_settings(**change)
        await player.press("escape")
        changed_midway = await go_to_resolution(player)
        ground = player.app.screen.styles.background.hex.lower()
        assert ground == player.app.palette.paper
    async with playing(last_placing(), SIZE, **{"theme": "auto"} | change) as player:
        assert await go_to_resolution(player) == changed_midway


async def test_the_table_behind_a_dialog_shows_what_has_changed():
    async with playing(new_game("oda"), SIZE) as player:
        await player.press("escape")
        assert player.page == "Dialog"
        player.table.remark("Behind the dialog")
        player.table.show()
        await player.until(lambda: "Behind the dialog" in player.text)


async def test_chores_are_done_in_order_and_each_key_puts_them_off(monkeypatch):
    async with playing() as player:
        chores, done, delays = player.app.chores, [], []
        chores.add(lambda: done.append(1), lambda: done.append(2))
        with monkeypatch.context() as patch:
            patch.setattr(Alarm, "set", lambda self, seconds, call: delays.append(seconds))
            await player.press("down", "up")
        assert delays.count(0.1) == 2
        chores.put_off()
        await player.until(lambda: len(done) == 2)
    assert done == [1, 2]


async def test_a_table_that_was_closed_is_not_made_ready():
    async with playing() as player:
        done = []
        player.app.new_game(new_game("oda"))
        table = player.table
        player.app.go_home()
        player.app.chores.add(lambda: done.append(True))
        await player.until(lambda: done)
        assert player.page == "Title"
        assert not table.resolution.is_attached
