"""Measures how true and how fast the forecast is, in games between veterans.

    python -m scripts.benchmark_forecast [--rules sengoku] [--tables normal 2 3 4 5] [--games 20] [--seed 1]

Once all of a round's tokens are laid, the first seat's forecast is compared with the rulers as that round ends.
The time is that of one selected placing, in each round's last turn of Planning, from a view not seen before.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

from samurai_tui.game.game import Game
from samurai_tui.game.model.events import EraScored, PhaseBegan
from samurai_tui.game.model.moves import Place
from samurai_tui.game.queries.forecast import NOBODY
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.storage.rules_files import load_rules
from scripts.balance import TABLES, setup_for

SURE = 0.9


def played(rules, setup):
    game = Game(rules, setup)
    while not game.over:
        seed = decision_seed(setup.seed, game.to_act, game.decision_number)
        game.play(decide("veteran", game.board, game.view(game.to_act), seed))
    return game


def rounds(game, house):
    """The house's view with all tokens laid, and the view as that round ends."""
    laid = None
    for frame in game.frames:
        if laid and isinstance(frame.event, PhaseBegan | EraScored):
            yield laid, frame.view(None)
            laid = None
        if isinstance(frame.event, PhaseBegan) and frame.event.phase == "resolution":
            laid = frame.view(house)


def count_errors(game, counts):
    for laid, end in rounds(game, game.setup.seats[0].house):
        counts["rounds"] += 1
        for province, outlook in Forecaster(game.board, laid).forecast().provinces.items():
            ruler = end.provinces[province].ruler or NOBODY
            chances = {ruler: 0, **outlook.chances}
            counts["error"] += sum((chance - (house == ruler)) ** 2 for house, chance in chances.items())
            counts["error of no change"] += 2 * (outlook.now != ruler)
            if outlook.chance >= SURE:
                for claim in ("sure", "sure change")[: 1 + (outlook.likeliest != outlook.now)]:
                    counts[claim] += 1
                    counts[claim, "true"] += outlook.likeliest == ruler


def times(game):
    """Milliseconds to the partial forecast and to the whole one."""
    last = {}
    for number, ply in enumerate(game.plies):
        if isinstance(ply.move, Place):
            view = game.view_before(number, ply.house)
            last[view.era, view.round] = view, ply.move
    for view, move in last.values():
        start = time.perf_counter()
        yield [1000 * (time.perf_counter() - start) for _ in Forecaster(game.board, view).forecasts([move])]


def share(counts, claim):
    return f"{counts[claim, 'true'] / max(1, counts[claim]):.1%} of {counts[claim]:,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", type=Path, default=Path("sengoku"))
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=["normal", "2", "3", "4", "5"])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rules = load_rules(options.rules)
    print("| Table | Rounds | Brier error | Given 90% or more | Changes alone | Partial, p95 | Whole, p95 |")
    for table in options.tables:
        counts, timed = Counter(), []
        for number in range(options.games):
            game = played(rules, setup_for(rules, table, "veteran", options.seed, number))
            count_errors(game, counts)
            timed += times(game)
        slow = " | ".join(f"{quantiles(each, n=20)[-1]:.0f} ms" for each in zip(*timed, strict=True))
        error = counts["error"] / counts["error of no change"]
        truth = f"{error:.2f} | {share(counts, 'sure')} | {share(counts, 'sure change')}"
        print(f"| {table} | {counts['rounds']} | {truth} | {slow} |", flush=True)


if __name__ == "__main__":
    main()
