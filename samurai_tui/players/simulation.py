"""Many games between computer players, on one core or several, with the same results."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from math import inf, sqrt
from typing import Final, NamedTuple, TypeVar

from samurai_tui.game.match import Outcome, play_match
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import mix
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.players.computer import chooser
from samurai_tui.players.levels import LEVELS

Task = TypeVar("Task")
Result = TypeVar("Result")

_Z_95: Final = 1.959964


class Batch(NamedTuple):
    """The times are by the wall clock, which processes share."""

    outcomes: list[Outcome]
    began: float
    ended: float


class Score(NamedTuple):
    """One house's results. They are kept exact, so the order in which games finish cannot change them."""

    games: int = 0
    wins: Fraction = Fraction(0)
    points: int = 0

    def plus(self, outcome: Outcome, house: str) -> "Score":
        """A shared win is split."""
        wins = self.wins + Fraction(1, len(outcome.winners)) if house in outcome.winners else self.wins
        return Score(self.games + 1, wins, self.points + outcome.points[outcome.houses.index(house)])

    @property
    def win_rate(self) -> float:
        return float(self.wins / self.games) if self.games else 0.0

    @property
    def mean_points(self) -> float:
        return self.points / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate."""
        rate, games, z2 = self.win_rate, self.games, _Z_95 * _Z_95
        centre = (games * rate + z2 / 2) / (games + z2)
        reach = _Z_95 * sqrt(games * rate * (1 - rate) + z2 / 4) / (games + z2)
        return max(0.0, centre - reach), min(1.0, centre + reach)


class Results(NamedTuple):
    """Replaced whole as each batch comes in, so that Ctrl+C never finds half of one counted."""

    scores: dict[str, Score]
    games: int = 0
    decisions: int = 0
    began: float = inf
    ended: float = -inf

    def plus(self, batch: Batch) -> "Results":
        scores = self.scores
        for outcome in batch.outcomes:
            scores = {house: score.plus(outcome, house) for house, score in scores.items()}
        return Results(
            scores,
            self.games + len(batch.outcomes),
            self.decisions + sum(outcome.decisions for outcome in batch.outcomes),
            min(self.began, batch.began),
            max(self.ended, batch.ended),
        )

    @property
    def seconds(self) -> float:
        """From the start of the first game to the end of the last."""
        return max(0.0, self.ended - self.began)


def nth_setup(setup: Setup, number: int) -> Setup:
    """Each game has a seed of its own, and the seats moved round by one."""
    shift = number % len(setup.seats)
    seats = setup.seats[shift:] + setup.seats[:shift]
    return setup.model_copy(update={"seats": seats, "seed": mix(setup.seed, number) >> 11})


def play_batch(rules: Rules, setup: Setup, numbers: range) -> Batch:
    began, outcomes = time.time(), []
    boards: dict[int, Board] = {}
    for number in numbers:
        table, shift = nth_setup(setup, number), number % len(setup.seats)
        if shift not in boards:
            boards[shift] = Board(rules, table)
        choosers = [chooser(seat.who, table.seed, seat.house) for seat in table.seats]
        outcomes.append(play_match(boards[shift], table.seed, choosers))
    return Batch(outcomes, began, time.time())


def simulate(rules: Rules, setup: Setup, games: int, jobs: int = 1) -> Generator[Batch, None, None]:
    """The games, a few at a time and in any order. Every seat must be a computer's."""
    size = max(1, min(games // (4 * jobs), *(LEVELS[seat.who].batch for seat in setup.seats)))
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    return in_parallel(partial(play_batch, rules, setup), batches, min(jobs, games))


def in_parallel(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Generator[Result, None, None]:
    """Each task's result, as it comes. Closing the generator ends the processes at once."""
    if jobs <= 1:
        yield from map(work, tasks)
        return
    # Spawning is the one way that every system has, and is safe beside the progress bar's thread.
    with _ignoring_ctrl_c():
        pool = multiprocessing.get_context("spawn").Pool(jobs, _start_worker)
    with pool:
        results = pool.imap_unordered(work, tasks)
        while True:
            try:
                yield results.next(timeout=0.25)  # on Windows, Ctrl+C cannot break an endless wait
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return


def _start_worker() -> None:
    """A worker leaves Ctrl+C to its parent, and ends with it even if the parent is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes started within this leave Ctrl+C to their parent, even while they are still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
