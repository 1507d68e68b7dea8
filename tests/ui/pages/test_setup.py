"""The set-up screen."""

import shutil

from samurai_tui.storage.files.folders import rules_folder
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.settings import SeatChoice, SetupChoices
from samurai_tui.text.names import board_summary
from tests.support import FIXTURES
from tests.ui.driving import playing


async def test_three_keys_start_a_hot_seat_game_on_sengoku():
    async with playing() as player:
        player.type_ahead("down", "enter", "enter")
        await player.settle()
        session = player.app.session
    assert session.setup.humans == ("oda", "toyotomi")
    assert session.board.rules == load_board("sengoku")


async def test_it_seats_people_and_computers_and_five_houses_bring_the_new_region():
    async with playing() as player:
        await player.click_text("Hot-seat")
        await player.click_text("Name")
        player.type_ahead(*"Ana q", "enter")
        await player.settle()
        for house, turns in (("M  Mori", 2), ("T  Takeda", 3), ("K  Tokugawa", 4)):
            for _ in range(turns):
                await player.click_text("▸", beside=house)
        await player.click_text("Dojo")
        await player.click_text("Start the game")
        setup = player.app.session.setup
    assert [seat.who for seat in setup.seats] == ["human", "human", "novice", "veteran", "master"]
    assert (setup.seats[0].name, setup.new_region, setup.dojo) == ("Ana q", True, False)


async def test_each_board_is_described_and_solo_offers_only_those_with_rivals():
    for page, boards in (("table", ["sengoku", "kyushu", "classic"]), ("solo", ["sengoku", "classic", "sengoku"])):
        async with playing() as player:
            await player.choose(page)
            await player.press("down")
            for board in boards:
                assert board_summary(board) in player.app.screen.menu.row.note
                await player.press("right")


async def test_it_lists_the_users_rules_files_and_explains_a_wrong_one():
    rules_folder().mkdir(parents=True)
    (rules_folder() / "a-wrong.toml").write_text("format = 1")
    shutil.copy(FIXTURES / "archipelago.toml", rules_folder())
    async with playing() as player:
        await player.press("enter", "down", "right")
        assert "name is missing" in player.app.screen.menu.row.note
        await player.choose("start")
        assert "The game cannot start" in player.text
        await player.press("enter", "down", "right", "up", "enter")
        assert "coral" in player.app.session.board.province_index


async def test_too_many_houses_for_a_small_board_are_refused_with_its_sizes():
    seats = tuple(SeatChoice(house=house) for house in load_board("kyushu").houses)[:1]
    async with playing(table_setup=SetupChoices(board="kyushu", seats=seats)) as player:
        await player.choose("table", "start")
        assert "This board seats 2 to 3 houses." in player.text
        assert player.app.session is None


async def test_the_last_choices_come_back_in_the_next_run():
    async with playing() as player:
        await player.choose("solo", "board", "house", "difficulty", "dojo", "name toyotomi")
        await player.press(*"Bia", "enter")
        await player.choose("start")
        first = player.app.session
    async with playing() as player:
        await player.choose("solo", "start")
        second = player.app.session
    assert (second.setup.solo, second.setup.dojo, second.board.rules) == ("hard", False, load_board("classic"))
    assert [(seat.house, seat.name) for seat in second.setup.seats] == [("toyotomi", "Bia")]
    assert second.setup.seed != first.setup.seed


async def test_choices_that_no_longer_exist_give_way_to_the_usual_ones():
    async with playing(table_setup=SetupChoices(board="/gone.toml", seats=(SeatChoice(house="date"),))) as player:
        await player.choose("table", "start")
        session = player.app.session
    assert (session.board.rules, session.setup.humans) == (load_board("sengoku"), ("oda", "toyotomi"))
