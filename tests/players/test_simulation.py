from fractions import Fraction

import pytest

from samurai_tui.game.match import Outcome
from samurai_tui.players.simulation import Batch, Results, Score, nth_setup
from tests.support import make_setup


def outcome(points, winners):
    return Outcome(("oda", "mori"), points, (0, 1), winners, decisions=10)


def test_shared_wins_are_split():
    batch = Batch([outcome((30, 20), ("oda",)), outcome((25, 25), ("oda", "mori"))], began=4.0, ended=5.0)
    late = Batch([outcome((5, 45), ("mori",)), outcome((40, 10), ("oda",))], began=4.5, ended=7.0)
    results = Results({"oda": Score(), "mori": Score()}).plus(late).plus(batch)
    assert [(score.win_rate, score.mean_points) for score in results.scores.values()] == [(0.625, 25), (0.375, 25)]
    assert (results.games, results.decisions, results.seconds) == (4, 40, 3.0)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert Score(games, Fraction(wins)).interval == pytest.approx(interval, abs=1e-4)


def test_seats_rotate_and_each_game_has_its_own_seed():
    setups = [nth_setup(make_setup("oda:random,mori:master,takeda:novice"), number) for number in range(4)]
    assert ["".join(seat.house[0] for seat in setup.seats) for setup in setups] == ["omt", "mto", "tom", "omt"]
    assert all(setup.seat("mori").who == "master" for setup in setups)
    assert len({setup.seed for setup in setups}) == 4
