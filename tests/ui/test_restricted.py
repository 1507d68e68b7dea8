"""A browser guest has its seat, and nothing else of the host's machine."""

from contextlib import asynccontextmanager
from functools import partial

from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.settings import change_settings
from samurai_tui.table.game import GameTable
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.table.screen import TableScreen
from tests.support import new_game, play_randomly
from tests.ui.driving import Player


@asynccontextmanager
async def guest(game):
    runner = Runner(Session(game, records=False))
    start = lambda app: app.open_table(lambda: TableScreen(partial(GameTable, runner.client())))  # noqa: E731
    async with SamuraiApp(start, language="en", restricted=True).run_test(size=(80, 24)) as pilot:
        player = Player(pilot)
        await player.until(lambda: player.page != "NoMenu")
        yield player
    runner.close()


def files():
    return {path: path.read_bytes() for path in settings_folder().rglob("*") if path.is_file()}


async def test_settings_are_the_guests_own_and_touch_no_file():
    change_settings(theme="light")
    before = files()
    async with guest(new_game("oda")) as player:
        assert player.app.settings.theme == "auto"
        player.app.change_settings(pace="fast")
        assert player.app.settings.pace == "fast"
    assert files() == before


async def test_no_message_opens_a_page_of_the_menu_or_another_game():
    async with guest(new_game("oda")) as player:
        await player.do(player.app.open_page, "load")
        await player.do(player.app.open_game, Session(new_game("oda")))
        assert [type(screen).__name__ for screen in player.app.screen_stack] == ["NoMenuScreen", "TableScreen"]
        assert player.app.session is None
        player.app.go_home("records")
        await player.until(lambda: player.app.return_code == 0)


async def test_the_results_and_the_palette_offer_only_this_game():
    async with guest(play_randomly(new_game("oda"))) as player:
        await player.until(lambda: player.page == "Results")
        assert [row.id for row in player.app.screen.query_one("Menu").rows] == ["replay", "review", "map"]
        await player.until(lambda: not player.app.screen.revealing)
        await player.press("ctrl+p", *"screenshot")
        await player.until(lambda: "No command matches." in player.text)
