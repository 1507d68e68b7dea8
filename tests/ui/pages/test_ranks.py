"""The ranks, from the win that opens one to the set-up screen and the records."""

from itertools import count

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.storage.records import note_result
from samurai_tui.storage.rules_files import with_ranks
from tests.support import new_game, play_randomly, rules_data
from tests.ui.driving import at_page, playing


def won(rank):
    """By Oda, against rivals so feeble that random moves beat them."""
    data = rules_data()
    data["solo"]["difficulty"]["hard"] = {"card": 1, "resources": 0, "extras": 0, "reinforce": 0, "reach": "card"}
    rules = with_ranks(read_rules(data))
    games = (play_randomly(new_game("oda", seed, rules, solo="hard", rank=rank)) for seed in count(100 * rank))
    return next(game for game in games if game.view(None).winners == ("oda",))


async def levels(player, turns):
    seen = []
    for _ in range(turns):
        await player.choose("difficulty")
        seen.append(player.app.screen.menu.row.value)
    return seen


async def test_a_win_on_hard_offers_rank_1():
    note_result(game := won(0))
    async with playing(game) as player:
        await player.until(lambda: player.page == "Results")
        assert "Rank 1 is open:" in player.text
        await player.click_text("Play rank 1")
        assert (player.app.session.setup.solo, player.app.session.setup.rank) == ("hard", 1)


async def test_an_assisted_win_and_one_at_a_rank_that_is_not_open_offer_none():
    assisted = won(0)
    assisted.assisted = True
    for game in (assisted, won(1)):
        note_result(game)
        async with playing(game) as player:
            await player.until(lambda: player.page == "Results")
            assert "rank" not in player.text.lower()


async def test_the_open_ranks_are_offered_to_that_house_alone_and_the_records_have_the_highest():
    for rank in (0, 1):
        note_result(won(rank))
    async with playing(start=at_page("solo")) as player:
        assert await levels(player, 3) == ["Hard", "Rank 1", "Rank 2"]
        assert [line[:2] for line in player.app.screen.menu.row.note.splitlines()] == [" 2", " 1"]
        await player.choose("start")
        assert player.app.session.setup.rank == 2
        await player.do(player.app.go_home, "solo")
        await player.do(player.app.clear_notifications)  # the game named its handicaps
        assert "Rank 2" in player.text
        await player.choose("house")
        assert await levels(player, 3) == ["Easy", "Normal", "Hard"]
        assert "An unassisted win opens rank 1 for Toyotomi." in player.text
        await player.do(player.app.go_home, "records")
        assert "Oda · · ✓ 1/1 1 · · ·" in player.text


async def test_a_level_says_what_it_changes_and_a_board_has_the_name_that_the_command_takes():
    async with playing(start=at_page("solo")) as player:
        await player.choose("board")
        assert player.app.screen.menu.row.value == "classic"
        await levels(player, 1)
        assert "It reinforces the whole region." in player.text
