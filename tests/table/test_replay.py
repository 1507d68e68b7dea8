"""A recorded game at the table."""

import pytest

from samurai_tui.session.history import GameHistory
from samurai_tui.table.replay import ReplayTable
from tests.support import new_game, play_randomly
from tests.table.seated import FakeClock, Player, settings


def watch(game, **options):
    clock = FakeClock()
    return Player(ReplayTable(GameHistory(game.record()), settings(), clock=clock, **options), clock)


async def test_the_replay_steps_jumps_and_plays():
    player = watch(play_randomly(new_game("oda")))
    await player.press("right", "right", "left")
    assert "step 2 of" in player.text
    await player.press("down", "down", "down", "up")
    assert (player.scene.view.era, player.scene.view.round) == (2, 1)
    stop = player.table.stop
    await player.press("enter")
    player.clock.ring_next()
    assert (player.table.stop, "playing" in player.text) == (stop + 2, True)
    await player.press("enter")
    assert ("playing" in player.text, player.clock.alarms) == (False, [])
    await player.press("end")
    assert player.scene.view.phase == "over"


@pytest.mark.parametrize(("decisions", "hidden"), [(8, True), (10**6, False)])
async def test_an_unfinished_hot_seat_replay_shows_no_secret_and_a_finished_one_shows_all(decisions, hidden):
    player = watch(play_randomly(new_game(), lambda game: len(game.plies) == decisions))
    while not any(player.scene.view.slots.values()):
        await player.press("right")
    [token] = filter(None, player.scene.view.slots.values())
    assert (token.order is None, player.scene.view.houses["oda"].hand is None) == (hidden, hidden)


@pytest.mark.parametrize("allowed", [True, False])
async def test_playing_on_starts_an_assisted_game_where_the_front_end_allows_it(allowed):
    player = watch(play_randomly(new_game("oda")), can_play_on=allowed)
    await player.press("down", "down", "p")
    assert (player.display.page is not None) == allowed
    update = player.table.play_on().seat().update()
    assert (update.view.era, update.assisted) == (2, True)
