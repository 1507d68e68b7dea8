"""Today's game."""

import hashlib
import json
import random
import re
import shutil
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.session import daily
from samurai_tui.session.campaign import daily_line
from samurai_tui.storage.library import delete_save
from samurai_tui.storage.records import load_records
from samurai_tui.storage.records_format import Attempt, Score
from tests.storage.samples import sample_bytes
from tests.support import FIXTURES

FRIDAY = date(2026, 12, 25)


def play(session, moves=10**6, seed=0):
    seat, chance = session.seat(), random.Random(seed)
    while moves and not session.over:
        update, moves = seat.update(), moves - 1
        seat.send(update.request("move", chance.choice(update.legal)))
    session.save()
    return session


def attempt():
    return load_records()[0].daily[FRIDAY]


def test_the_deal_depends_on_the_date_alone():
    setup = daily.deal_of(FRIDAY)[1]
    assert (setup.seed, setup.solo) == (int(hashlib.sha256(b"samurai-tui 2026-12-25").hexdigest()[:16], 16), "normal")
    week = [daily.deal_of(FRIDAY + timedelta(days))[1] for days in range(7)]
    assert [each.solo for each in week] == ["normal", "hard", "hard", "easy", "easy", "normal", "normal"]
    assert (len({each.seed for each in week}), len({each.seats for each in week})) == (7, 3)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs TZ")
@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])
def test_the_date_is_that_of_utc(zone, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        before, found, after = datetime.now(UTC).date(), daily.today(), datetime.now(UTC).date()
    time.tzset()
    assert found in (before, after)


def test_the_first_try_is_resumed_and_counted_and_a_second_is_practice():
    begun = play(daily.daily_session(FRIDAY), moves=5)
    resumed = daily.daily_session(FRIDAY)
    assert (resumed.record(), attempt().scores, daily_line(resumed.challenge)) == (begun.record(), (), "")
    houses = play(resumed).record().snapshot.houses
    first = attempt()
    assert {(score.house.lower(), score.points) for score in first.scores} == {(h, houses[h].points) for h in houses}
    assert (first.assisted, daily_line(resumed.challenge).startswith("Samurai 2026-12-25")) == (False, True)
    practice = play(daily.daily_session(FRIDAY), seed=1).record()
    assert (practice.challenge, practice.assisted, practice.setup, attempt()) == (None, True, begun.setup, first)


def test_deleting_the_first_try_does_not_give_another():
    delete_save(play(daily.daily_session(FRIDAY), moves=5).saving.path)
    practice = daily.daily_session(FRIDAY)
    assert "the save of your first try has gone" in str(*practice.take_notices())
    assert (play(practice).challenge, attempt().scores) == (None, ())


def test_the_first_try_goes_on_behind_many_newer_saves(home):
    begun = play(daily.daily_session(FRIDAY), moves=5)
    for number in range(60):
        (home / f"{number}.json").write_bytes(re.sub(rb'"saved_at": "\d+', b'"saved_at": "2999', sample_bytes()))
    assert daily.daily_session(FRIDAY).record() == begun.record()


def test_a_released_first_try_goes_on_with_its_own_numbers_and_counts(home):
    shutil.copytree(FIXTURES / "format_2" / "daily-in-progress", home)
    [day] = load_records()[0].daily
    [written] = (json.loads(path.read_bytes()) for path in home.glob("*.json"))
    session = daily.daily_session(day)
    assert (list(session.record().moves), session.notices) == (written["moves"], [])
    assert session.board.rules == read_rules(written["rules"])
    play(session)
    records = load_records()[0]
    assert (len(records.daily[day].scores), records.daily[day].assisted) == (3, False)
    assert [(standing.games, standing.assisted) for standing in records.standings] == [(1, False)]


def test_a_first_try_that_ended_while_the_records_were_unwritable_is_counted_later(monkeypatch):
    session = daily.daily_session(FRIDAY)
    with monkeypatch.context() as patch:
        patch.setattr("samurai_tui.session.scorekeeper.note_result", lambda game: None)
        play(session)
    assert attempt().scores == ()
    assert (daily.daily_session(FRIDAY).over, len(attempt().scores)) == (True, 3)


def finished(won=True, assisted=False):
    scores = [Score(house="Mori", points=47, won=not won), Score(house="Takeda", points=31)]
    return Attempt(
        scores=[*scores, Score(house="Oda", points=52 if won else 9, human=True, won=won)], assisted=assisted
    )


@pytest.mark.parametrize(
    ("days", "streak"), [("", 0), ("W", 1), ("WLW", 3), ("WW.", 2), ("WW?", 2), ("W..", 0), ("W?W", 1)]
)
def test_a_streak_counts_finished_days_and_waits_for_today(days, streak):
    kinds = {"W": finished(), "L": finished(won=False), "?": Attempt()}
    attempts = {FRIDAY - timedelta(back): kinds[day] for back, day in enumerate(reversed(days)) if day != "."}
    assert daily.streak(attempts, FRIDAY) == streak


def test_the_line_for_friends():
    attempts = {FRIDAY - timedelta(1): finished(), FRIDAY: finished(won=False, assisted=True)}
    assert [daily.share_line(attempts, day) for day in attempts] == [
        "Samurai 2026-12-24, Normal: won 52-47-31. Streak: 1",
        "Samurai 2026-12-25, Normal: lost 9-47-31 (assisted). Streak: 2",
    ]
