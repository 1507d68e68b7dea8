"""Measures the computer players against one another, and how long they think.

    git worktree add /tmp/released 57ca425
    python scripts/strength.py --released /tmp/released --jobs 2

Each deal is played once from every seat, and the houses rotate, lest a good deal or house pass for a strong player.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from samurai_tui.game.match import play_match
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import mix
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.players.computer import chooser
from samurai_tui.players.simulation import Score, in_parallel
from samurai_tui.storage.rules_files import load_rules

SCRIPTS = Path(__file__).resolve().parent
FIXTURES = SCRIPTS.parent / "tests" / "fixtures"


class Trial(NamedTuple):
    """One `player` against the `others`: levels, or "released" for the master of commit 57ca425."""

    player: str
    others: tuple[str, ...]
    games: int
    rules: Path = Path("classic")
    solo: str | None = None


TRIALS = {
    "novice-random": Trial("novice", ("random",), 200),
    "veteran-novice": Trial("veteran", ("novice",), 200),
    "veteran-novice-sengoku": Trial("veteran", ("novice",), 200, Path("sengoku")),
    "master-veteran": Trial("master", ("veteran",), 40),
    "master-three-veterans": Trial("master", ("veteran",) * 3, 40, Path("sengoku")),
    "master-solo-hard": Trial("master", (), 30, solo="hard"),
    "master-released": Trial("master", ("released",), 200),
    "master-released-archipelago": Trial("master", ("released",), 200, FIXTURES / "archipelago.toml"),
}


class ReleasedMaster:
    """The master of commit 57ca425, in a process of its own. See strength_released.py."""

    def __init__(self, checkout):
        self._process = subprocess.Popen(
            [sys.executable, "-B", SCRIPTS / "strength_released.py"],
            env=os.environ | {"PYTHONPATH": str(checkout)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def tell(self, line):
        print(line, file=self._process.stdin, flush=True)

    def listen(self):
        if line := self._process.stdout.readline():
            return line
        raise RuntimeError("the released master stopped: is --released a checkout of commit 57ca425?")

    def play(self, rules, setup, house, choose):
        """A two-house game against `choose`, which plays `house`."""

        def told(*decision):
            move = choose(*decision)
            self.tell(move)
            return move

        other = next(seat.house for seat in setup.seats if seat.house != house)
        self.tell(json.dumps({"rules": rules.model_dump(), "setup": setup.model_dump(), "house": other}))
        choosers = [told if seat.house == house else lambda *_: parse_move(self.listen()) for seat in setup.seats]
        outcome = play_match(Board(rules, setup), setup.seed, choosers)
        assert tuple(json.loads(self.listen())) == outcome.points, "the two engines disagree about the score"
        return outcome


released_master = cache(ReleasedMaster)


def nth_game(rules, trial, seed, number):
    """The set-up, and the measured player's seat."""
    size, houses = 1 + len(trial.others), rules.solo_houses if trial.solo else tuple(rules.houses)
    deal, seat = divmod(number, size)
    stride = 1 + deal // len(houses) % (len(houses) - 1) if size == 2 else 1
    seats = [Seat(house=houses[(deal + n * stride) % len(houses)]) for n in range(size)]
    return Setup(seats=seats, solo=trial.solo, seed=mix(seed, deal) >> 11), seat


def play(rules, trial, seed, released, number):
    """One game, the measured player's house, and the CPU seconds of each of its decisions."""
    setup, seat = nth_game(rules, trial, seed, number)
    house, seconds = setup.seats[seat].house, []
    choose = chooser(trial.player, setup.seed, house)

    def timed(*decision):
        began = time.process_time()
        move = choose(*decision)
        seconds.append(time.process_time() - began)
        return move

    if "released" in trial.others:
        return released_master(released).play(rules, setup, house, timed), house, seconds
    others = [each.house for each in setup.seats if each.house != house]
    choosers = [chooser(who, setup.seed, other) for who, other in zip(trial.others, others, strict=True)]
    choosers.insert(seat, timed)
    return play_match(Board(rules, setup), setup.seed, choosers), house, seconds


def measure(name, options):
    trial, score, leads, times = TRIALS[name], Score(), [], []
    work = partial(play, load_rules(trial.rules), trial, options.seed, options.released)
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
    parser.add_argument("--released", type=Path, metavar="CHECKOUT", help="a checkout of commit 57ca425")
    parser.add_argument("--games", type=int, help="in place of each trial's own number")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--progress", action="store_true", help="print the score after each game")
    options = parser.parse_args()
    possible = [name for name, trial in TRIALS.items() if options.released or "released" not in trial.others]
    if unknown := set(options.trials) - set(possible):
        parser.error(f"no such trial, or it needs --released: {', '.join(sorted(unknown))}")
    print("| Trial | Games | Wins | 95% interval | Mean lead | Mean decision | 95th percentile | Longest |")
    for name in options.trials or possible:
        measure(name, options)


if __name__ == "__main__":
    main()
