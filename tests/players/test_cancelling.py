"""Thinking calls its checkpoint often, stops when that raises, and leaves nothing behind."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from samurai_tui.game.queries.view import view_of
from samurai_tui.players.advice.hints import hint
from samurai_tui.players.advice.review import review
from samurai_tui.players.computer import decide
from samurai_tui.players.evaluation import province_codes
from tests.game.scene import Scene
from tests.support import new_game, play_randomly


class Cancelled(Exception):
    pass


def cancel_at(call):
    calls = count(1)

    def checkpoint():
        if next(calls) == call:
            raise Cancelled

    return checkpoint


@pytest.fixture(scope="module")
def placing():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).lay("kinai-1", "mori", "attack").plan(round_=2)
    return scene.board, view_of(scene.state, "oda"), 1


def test_a_cancelled_hint_stops_and_the_next_is_the_same_as_before(placing):
    before = hint(*placing)
    with pytest.raises(Cancelled):
        hint(*placing, cancel_at(200))
    assert hint(*placing) == before


def test_a_cancelled_review_stops():
    with pytest.raises(Cancelled):
        review(play_randomly(new_game("oda", seed=4)), "oda", cancel_at(3))


def test_little_work_is_done_between_two_checkpoints(placing):
    """Work is counted in calls of Python functions, of which a millisecond holds about 2,000."""
    gaps = [0]

    def count_call(frame, event, argument):
        gaps[-1] += 1

    sys.settrace(count_call)
    try:
        hint(*placing, lambda: gaps.append(0))
    finally:
        sys.settrace(None)
    assert len(gaps) > 100
    assert max(gaps) < 2000


def test_threads_that_share_the_caches_find_the_same_move(placing, monkeypatch):
    alone = decide("master", *placing)
    monkeypatch.setattr(province_codes, "_MOST_CACHED", 5)
    province_codes.decoder_for.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        cancelled = pool.submit(decide, "master", *placing, cancel_at(500))
        assert pool.submit(decide, "master", *placing).result() == alone
    assert isinstance(cancelled.exception(), Cancelled)
