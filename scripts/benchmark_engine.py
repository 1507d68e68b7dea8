"""Measures `samurai simulate` against Catanatron, and two jobs against one. Run it on an idle machine.

    python -m venv /tmp/baseline && /tmp/baseline/bin/pip install catanatron==3.2.1
    python scripts/benchmark_engine.py --baseline /tmp/baseline/bin/python

The two sides of each ratio take turns, and the median of the ratios is reported.
"""

import argparse
import json
import subprocess
import sys
from statistics import median

HOUSES = ("oda", "toyotomi", "mori", "takeda")

CATANATRON = """
import time
from catanatron import Color, Game, RandomPlayer

actions, began = 0, time.perf_counter()
for seed in range(1, 31):
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    game.play()
    actions += len(game.state.actions)
print(actions / (time.perf_counter() - began))
"""


def output_of(*command):
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def simulate(who, games, jobs):
    seats = ",".join(f"{house}:{who}" for house in HOUSES)
    options = ("--seats", seats, "--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json")
    return output_of(sys.executable, "-m", "samurai_tui", "simulate", *options)


def summarise(title, ratios):
    print(f"{title}: {median(ratios):.2f}x (from {min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} runs)\n")


def against_catanatron(python, runs):
    ratios = []
    for _ in range(runs):
        ours, theirs = simulate("random", 500, 1), output_of(python, "-c", CATANATRON)
        speed = ours["decisions"] / ours["seconds"]
        print(f"  {speed:,.0f} decisions a second, against {theirs:,.0f} actions", flush=True)
        ratios.append(speed / theirs)
    summarise("Against Catanatron", ratios)


def two_jobs(who, games, runs):
    ratios = []
    for _ in range(runs):
        one, two = simulate(who, games, 1), simulate(who, games, 2)
        seconds = one.pop("seconds"), two.pop("seconds")
        if one != two:
            sys.exit(f"One job and two gave different results:\n{one}\n{two}")
        print(f"  {games} games in {seconds[0]:.1f} s, against {seconds[1]:.1f} s", flush=True)
        ratios.append(seconds[0] / seconds[1])
    summarise(f"Two jobs against one, {who} seats", ratios)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--baseline", metavar="PYTHON", help="a Python that has Catanatron; without it, only the jobs")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.baseline:
        against_catanatron(options.baseline, options.runs)
    two_jobs("random", 3000, options.runs)
    two_jobs("veteran", 40, options.runs)


if __name__ == "__main__":
    main()
