"""Measures a rules file's balance with veterans in every seat.

    python scripts/balance.py --games 1000 --jobs 2

The games go through every choice of houses in turn, each in a shuffled seat order.
"""

import argparse
import tomllib
from collections import Counter, defaultdict
from functools import partial
from itertools import combinations
from pathlib import Path

from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance, mix
from samurai_tui.game.match import play_match
from samurai_tui.game.moves import Place, Train
from samurai_tui.game.setup import Seat, Setup
from samurai_tui.game.terms import DIFFICULTIES, MOST_HOUSES, ORDERS
from samurai_tui.game.validate.rules import read_rules
from samurai_tui.players.daimyo import chooser
from samurai_tui.players.simulation import Score, in_parallel
from samurai_tui.resources import asset

TABLES = ("2", "3", "4", "5", *DIFFICULTIES)


def play(rules, table, seed, number):
    """One game, and a count of what its seats did."""
    solo, seed, used = table in DIFFICULTIES, mix(seed, TABLES.index(table), number) >> 11, Counter()
    choices = list(combinations(rules.solo_houses, 1) if solo else combinations(rules.houses, int(table)))
    houses = Chance(seed).shuffled(choices[number % len(choices)])
    seats = [Seat(house=house, who="veteran") for house in houses]
    setup = Setup(seats=seats, solo=table if solo else None, new_region=len(seats) == MOST_HOUSES, seed=seed)

    def counted(choose, legal, decision, look):
        move = choose(legal, decision, look)
        if isinstance(move, Train):
            used[move.piece] += 1
        elif isinstance(move, Place):
            used[move.order] += 1
            state = look().state
            if under := state.slots[state.board.slot_index[move.slot]]:
                used["own cover" if under.house == state.actor else "enemy cover"] += 1
            if solo and (state.era, state.round, state.turn) == (3, 2, len(state.houses)):
                used["dry rivals"] += sum(not house.barracks for house in state.houses if house.rival)
        return move

    choosers = [partial(counted, chooser("veteran", seed, house)) for house in houses]
    return play_match(Board(rules, setup), seed, choosers), houses, used


def rate(score):
    low, high = score.interval
    return f"{score.win_rate:.1%} ({low:.1%} to {high:.1%}, {score.mean_points:.1f} points)"


def report(rules, table, games):
    by_house, by_place, used, seats = defaultdict(Score), defaultdict(Score), Counter(), 0
    for outcome, houses, counts in games:
        used += counts
        seats += len(houses)
        for house in houses:
            place = outcome.places[outcome.houses.index(house)]
            by_house[house], by_place[place] = (
                by_house[house].plus(outcome, house),
                by_place[place].plus(outcome, house),
            )
    solo, tokens = table in DIFFICULTIES, sum(used[order] for order in ORDERS)
    print(f"\nSolo, {table}" if solo else f"\n{table} houses")
    for house in filter(by_house.__contains__, rules.houses):
        print(f"  {house:12}{rate(by_house[house])}")
    for place, score in sorted(by_place.items()):
        print(f"  {'all' if solo else f'place {place + 1}':12}{rate(score)}")
    print("  tokens:", ", ".join(f"{order} {used[order] / tokens:.1%}" for order in ORDERS))
    each = ("archer", "elite", "general", "enemy cover", "own cover")
    print("  by one house in a game:", ", ".join(f"{name} {used[name] / seats:.2f}" for name in each), flush=True)
    if solo:
        print(
            f"  rivals with empty Barracks in the last round: {used['dry rivals'] / seats / len(rules.solo.rivals):.0%}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--games", type=int, default=1000, help="at each table")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", type=Path, default=asset("boards", "classic.toml"))
    options = parser.parse_args()
    rules = read_rules(tomllib.loads(options.rules.read_text(encoding="utf-8")))
    for table in options.tables:
        report(rules, table, in_parallel(partial(play, rules, table, options.seed), range(options.games), options.jobs))


if __name__ == "__main__":
    main()
