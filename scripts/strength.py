"""Measures the computer players against one another and against the solo rivals, and how long they think.

    python scripts/strength.py --jobs 2
    python scripts/strength.py no-castles no-archers --games 400

Each deal is played once from every seat, and the houses rotate, lest a good deal or house pass for a strong player.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from samurai_tui.game.match import play_match
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import mix
from samurai_tui.game.model.moves import Build, Place, Train
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import MOST_RANKS
from samurai_tui.players.computer import chooser
from samurai_tui.players.simulation import Score, in_parallel
from samurai_tui.storage.rules_files import load_rules, with_ranks


class Trial(NamedTuple):
    """One `player` against the `others`, or with none, against the solo rivals. It never plays a `barred` move."""

    player: str
    others: tuple[str, ...]
    games: int
    rank: int = 0
    barred: Callable | None = None


def builds(move):
    return isinstance(move, Build) or (isinstance(move, Place) and move.order == "build")


def trains_an_archer(move):
    return move == Train("archer")


TRIALS = {
    "novice-random": Trial("novice", ("random",), 200),
    "veteran-novice": Trial("veteran", ("novice",), 200),
    "master-veteran": Trial("master", ("veteran",), 40),
    "no-castles": Trial("veteran", ("veteran",), 400, barred=builds),
    "no-archers": Trial("veteran", ("veteran",), 400, barred=trains_an_archer),
    "master-hard": Trial("master", (), 60),
    **{f"master-rank-{rank}": Trial("master", (), 60, rank) for rank in (3, 5, 8, 10)},
    **{f"veteran-rank-{rank}": Trial("veteran", (), 600, rank) for rank in range(MOST_RANKS + 1)},
}


def nth_game(rules, trial, seed, number):
    """The set-up, and the measured player's seat."""
    size, houses = 1 + len(trial.others), tuple(rules.houses) if trial.others else rules.solo_houses
    deal, seat = divmod(number, size)
    stride = 1 + deal // len(houses) % (len(houses) - 1) if size == 2 else 1
    seats = [Seat(house=houses[(deal + n * stride) % len(houses)]) for n in range(size)]
    return Setup(seats=seats, solo=None if trial.others else "hard", rank=trial.rank, seed=mix(seed, deal) >> 11), seat


def without(barred, choose):
    """A chooser that is never offered the barred moves."""

    def narrowed(legal, number, look):
        masked = look()
        masked.state.legal = [move for move in legal if not barred(move)]
        return choose(masked.state.legal, number, lambda: masked)

    return narrowed


def play(rules, trial, seed, number):
    """One game, the measured player's house, and the CPU seconds of each of its decisions."""
    setup, seat = nth_game(rules, trial, seed, number)
    house, seconds = setup.seats[seat].house, []
    choose = chooser(trial.player, setup.seed, house)

    def timed(*decision):
        began = time.process_time()
        move = choose(*decision)
        seconds.append(time.process_time() - began)
        return move

    others = [each.house for each in setup.seats if each.house != house]
    choosers = [chooser(who, setup.seed, other) for who, other in zip(trial.others, others, strict=True)]
    choosers.insert(seat, without(trial.barred, timed) if trial.barred else timed)
    return play_match(Board(rules, setup), setup.seed, choosers), house, seconds


def measure(name, options):
    trial, score, leads, times = TRIALS[name], Score(), [], []
    work = partial(play, with_ranks(load_rules(options.rules)), trial, options.seed)
    for outcome, house, seconds in in_parallel(work, range(options.games or trial.games), options.jobs):
        score, points = score.plus(outcome, house), dict(zip(outcome.houses, outcome.points, strict=True))
        leads.append(points.pop(house) - max(points.values()))
        times += [1000 * each for each in seconds]
        if options.progress:
            print(f"{name}: {float(score.wins)} of {score.games}, lead {fmean(leads):+.1f}", file=sys.stderr)
    low, high = score.interval
    print(
        f"| {name} | {score.games} | {score.win_rate:.1%} | {low:.1%} to {high:.1%} | {fmean(leads):+.1f} "
        f"| {fmean(times):.1f} ms | {quantiles(times, n=20)[-1]:.0f} ms | {max(times):.0f} ms |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; all by default")
    parser.add_argument("--rules", type=Path, default=Path("sengoku"), help="a rules file, or a board's name")
    parser.add_argument("--games", type=int, help="in place of each trial's own number")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--progress", action="store_true", help="print the score after each game")
    options = parser.parse_args()
    if unknown := set(options.trials) - set(TRIALS):
        parser.error(f"no such trial: {', '.join(sorted(unknown))}")
    print("| Trial | Games | Wins | 95% interval | Mean lead | Mean decision | 95th percentile | Longest |")
    for name in options.trials or TRIALS:
        measure(name, options)


if __name__ == "__main__":
    main()
