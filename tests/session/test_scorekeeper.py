"""The records count what was played here, once, and know when a deal was looked into."""

import shutil

import pytest

from samurai_tui.session import daily
from samurai_tui.session.history import GameHistory
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.scorekeeper import _progress
from samurai_tui.storage.library import delete_save
from samurai_tui.storage.records import load_records
from samurai_tui.storage.records_format import PlayerStats
from tests.commands.running import samurai
from tests.session.test_daily import FRIDAY, attempt, play
from tests.support import FIVE_HOUSES, given_rules, make_setup, new_game, play_randomly


def counted():
    """Whether each game in the standings was assisted."""
    return [standing.assisted for standing in load_records()[0].standings for _ in range(standing.games)]


@pytest.fixture
def friends_save(home, tmp_path, monkeypatch):
    """Friday's game after so many moves on another machine, copied into this one's saves folder."""

    def played(moves):
        with monkeypatch.context() as patch:
            patch.setenv("SAMURAI_HOME", str(tmp_path / "friend"))
            path = play(daily.daily_session(FRIDAY), moves).saving.path
        home.mkdir(exist_ok=True)
        return shutil.copy(path, home / "friend.json")

    return played


def test_opening_a_friends_finished_game_counts_nothing_and_gives_the_deal_away(friends_save):
    path = friends_save(moves=10**6)
    before = path.read_bytes()
    assert samurai("load", path, "--plain", typed="quit").status == 0
    assert (load_records()[0], path.read_bytes()) == (PlayerStats(), before)
    own = daily.daily_session(FRIDAY).record()
    assert (own.challenge.id, own.moves, own.assisted) == (str(FRIDAY), (), True)


def test_a_friends_unfinished_daily_game_is_never_the_first_try(friends_save):
    begun = play(daily.daily_session(FRIDAY), moves=2)
    path = friends_save(moves=9)
    assert daily.daily_session(FRIDAY).record() == begun.record()
    play(open_session(path))
    assert (attempt().scores, counted()) == ((), [])


def scout_in_a_fork(session):
    return GameHistory(session.record()).play_on(len(session.record().moves))


def scout_under_another_name(session):
    session.save_as("scout")
    return session


def scout_in_a_copy(session):
    return open_session(shutil.copy(session.saving.path, session.saving.path.with_name("copy.json")))


@pytest.mark.parametrize("scout", [scout_in_a_fork, scout_under_another_name, scout_in_a_copy])
@pytest.mark.parametrize("ahead", [8, 10**6])
def test_a_deal_that_was_looked_into_is_assisted_and_counts_once(scout, ahead):
    session = play(daily.daily_session(FRIDAY), moves=5)
    first_file = session.saving.path
    delete_save(play(scout(session), moves=ahead).saving.path)
    assert play(open_session(first_file), seed=1).record().assisted
    # A copy that was played straight on to the end was the try itself, with nothing seen beforehand.
    was_the_try = ahead > 8 and scout is not scout_in_a_fork
    assert (counted(), attempt().assisted) == ([not was_the_try], not was_the_try)


def test_looking_ahead_in_a_second_window_is_seen_by_the_first():
    session = play(daily.daily_session(FRIDAY), moves=5)
    play(scout_in_a_fork(session), moves=8)
    assert play(session, moves=1).record().assisted


def test_going_on_under_another_name_or_after_any_stop_is_no_assistance():
    session = scout_under_another_name(play(daily.daily_session(FRIDAY), moves=5))
    while not session.over:
        session = play(open_session(session.saving.path), moves=7)
    assert (counted(), attempt().assisted) == ([False], False)


def test_a_turn_that_is_undone_shows_nothing():
    session = daily.daily_session(FRIDAY)
    seat = session.seat()
    while not session.record().held:
        assert seat.send(seat.update().request("move", seat.update().legal[0], hold=True)) is None
        session.save()
    assert seat.send(seat.update().request("undo")) is None
    session.save()
    assert not open_session(session.saving.path).record().assisted


def test_a_deal_that_is_dealt_again_counts_again_as_assisted():
    first = play(new_session(given_rules(), make_setup("oda")))
    play(GameHistory(first.record()).same_deal(), seed=1)
    play(new_session(given_rules(), make_setup("oda")), seed=2)
    assert counted() == [False, True, True]


@pytest.mark.parametrize("seats", ["oda", "oda,mori", FIVE_HOUSES])
def test_progress_never_falls_within_a_game(seats):
    seen = []
    game = play_randomly(new_game(seats), until=lambda game: seen.append(_progress(game.view(None))))
    seen.append(_progress(game.view(None)))
    assert seen == sorted(seen) and seen[-2] < seen[-1]
