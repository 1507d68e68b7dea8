"""Ranks in the records."""

import shutil

import pytest

from samurai_tui.storage import records
from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.records import load_records, note_result
from samurai_tui.storage.records_format import PlayerStats, Score, Standing
from samurai_tui.storage.rules_files import with_ranks
from samurai_tui.storage.settings import load_settings
from tests.support import FIXTURES, given_rules, new_game, play_randomly


@pytest.fixture
def finish(monkeypatch):
    """Counts a real game at a rank, with the outcome that the test asks for: random moves seldom win."""
    past_game, seeds = records._past_game, iter(range(99))

    def count(rank, house="oda", won=True, assisted=False, solo="hard"):
        game = play_randomly(new_game(house, next(seeds), with_ranks(given_rules()), solo=solo, rank=rank))
        game.assisted = assisted
        scores = (Score(house=house.title(), human=True, won=won), Score(house="Mori", won=not won))
        monkeypatch.setattr(records, "_past_game", lambda game: past_game(game).model_copy(update={"scores": scores}))
        assert note_result(game) is None
        now = load_records()[0]
        return now.highest_rank_won(house), now.highest_open_rank(house)

    return count


def test_an_unassisted_win_opens_the_next_rank_for_that_house(finish):
    assert [finish(0, solo="normal"), finish(0, won=False), finish(0, assisted=True)] == [(None, 0)] * 3
    assert [finish(0), finish(1, won=False), finish(1, assisted=True)] == [(0, 1)] * 3
    assert [finish(1), finish(2), finish(1)] == [(1, 2), (2, 3), (2, 3)]
    assert finish(1, "toyotomi") == (None, 0)


def test_a_win_at_a_rank_that_is_not_open_opens_nothing_then_or_later(finish):
    assert [finish(1), finish(2), finish(0), finish(1)] == [(None, 0), (None, 0), (0, 1), (1, 2)]
    standings = sorted(load_records()[0].standings, key=lambda standing: standing.kind)
    assert [(each.solo, each.rank, each.wins) for each in standings] == [("hard", 0, 1), ("hard", 1, 2), ("hard", 2, 1)]


def test_the_last_rank_opens_no_other():
    assert PlayerStats(ranks={"Oda": 10}).highest_open_rank("Oda") == 10


def test_a_win_on_hard_from_before_the_ranks_opens_the_first():
    released = Standing.model_validate({"house": "Oda", "solo": "hard", "houses": 3, "games": 2, "wins": 1})
    assert PlayerStats(standings=(released,)).highest_open_rank("Oda") == 1


def test_format_3_settings_and_records_open():
    shutil.copytree(FIXTURES / "format_3" / "settings", settings_folder())
    (settings, fault), (loaded, other) = load_settings(), load_records()
    assert (settings.forecast, settings.solo_setup.rank, fault, other) == (False, 2, None, None)
    assert (loaded.highest_open_rank("Oda"), [game.rank for game in loaded.games]) == (2, [0, 1, 0])
    assert [len(attempt.game) for attempt in loaded.daily.values()] == [24]
