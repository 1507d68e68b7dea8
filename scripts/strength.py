"""Measures the computer players against one another, and how long they think.

    python scripts/strength.py --jobs 2

Seats rotate as in `samurai simulate`. So do the houses, lest a strong house pass for a strong player.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from samurai_tui.game.board import Board
from samurai_tui.game.match import play_match
from samurai_tui.game.setup import Seat, Setup
from samurai_tui.players.computer import chooser
from samurai_tui.players.simulation import Score, in_parallel, nth_setup
from samurai_tui.storage.rules_files import load_rules

GIVEN_RULES = Path(__file__).parent.parent / "tests" / "fixtures" / "rise_of_tokugawa.toml"


class Trial(NamedTuple):
    """The first of `players` is the one measured."""

    players: tuple[str, ...]
    games: int
    solo: str | None = None
    rules: Path = Path("classic")


TRIALS = {
    "novice-random": Trial(("novice", "random"), 200),
    "veteran-novice": Trial(("veteran", "novice"), 200),
    "master-veteran": Trial(("master", "veteran"), 100),
    "master-three-veterans": Trial(("master", "veteran", "veteran", "veteran"), 100),
    "master-solo-hard": Trial(("master",), 100, "hard", GIVEN_RULES),
}


def play(rules, trial, seed, number):
    """One game, the measured player's house, and the CPU seconds of each of its decisions."""
    houses = rules.solo_houses if trial.solo else tuple(rules.houses)
    first = number // len(trial.players)
    stride = 1 + first // len(houses) % (len(houses) - 1) if len(trial.players) == 2 else 1
    seats = [Seat(house=houses[(first + n * stride) % len(houses)], who=who) for n, who in enumerate(trial.players)]
    setup, seconds = nth_setup(Setup(seats=seats, solo=trial.solo, seed=seed), number), []

    def timed(choose, *decision):
        began = time.process_time()
        move = choose(*decision)
        seconds.append(time.process_time() - began)
        return move

    choosers = {seat.house: chooser(seat.who, setup.seed, seat.house) for seat in setup.seats}
    choosers[seats[0].house] = partial(timed, choosers[seats[0].house])
    return play_match(Board(rules, setup), setup.seed, list(choosers.values())), seats[0].house, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; all by default")
    parser.add_argument("--games", type=int, help="in place of each trial's own number")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.trials) - set(TRIALS):
        parser.error(f"no such trial: {', '.join(unknown)}")
    print("| Trial | Games | Wins | 95% interval | Mean decision | 95th percentile | Longest |")
    for name in options.trials or TRIALS:
        trial, score, times = TRIALS[name], Score(), []
        rules = load_rules(trial.rules)
        games = range(options.games or trial.games)
        for outcome, house, seconds in in_parallel(partial(play, rules, trial, options.seed), games, options.jobs):
            score = score.plus(outcome, house)
            times += [1000 * each for each in seconds]
        low, high = score.interval
        print(
            f"| {name} | {score.games} | {score.win_rate:.1%} | {low:.1%} to {high:.1%} "
            f"| {fmean(times):.1f} ms | {quantiles(times, n=20)[-1]:.0f} ms | {max(times):.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main()
