"""Measures a board's balance with one level of computer in every seat.

    python scripts/balance.py --rules sengoku --games 1000
    python scripts/balance.py --rules sengoku --who master --tables 3 4 5 --games 40 --opening
    python scripts/balance.py --tables normal --set solo.difficulty.normal.extras=2

The games go through every choice of houses in turn, each in a shuffled seat order.
"""

import argparse
import tomllib
from collections import Counter, defaultdict
from functools import partial, reduce
from itertools import combinations
from operator import getitem
from pathlib import Path

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.match import Outcome
from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.moves import Build, Place, Train
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import DIFFICULTIES, MOST_HOUSES, ORDERS, WHOS
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import is_besieged
from samurai_tui.game.rules.opening import deal
from samurai_tui.players.computer import chooser
from samurai_tui.players.simulation import Score, in_parallel
from samurai_tui.storage.rules_files import load_rules

TABLES = ("2", "3", "4", "5", *DIFFICULTIES)
PER_HOUSE = ("archer", "elite", "general", "castle", "enemy cover", "own cover", "resources left")


def setup_for(rules, table, who, seed, number):
    solo, seed = table in DIFFICULTIES, mix(seed, TABLES.index(table), number) >> 11
    choices = list(combinations(rules.solo_houses, 1) if solo else combinations(rules.houses, int(table)))
    seats = [Seat(house=house, who=who) for house in Chance(seed).shuffled(choices[number % len(choices)])]
    return Setup(seats=seats, solo=table if solo else None, new_region=len(seats) == MOST_HOUSES, seed=seed)


def play(rules, table, options, number):
    """One game: its outcome (None for an opening), its seats' houses, and counts of what was done."""
    setup, counts = setup_for(rules, table, options.who, options.seed, number), Counter()
    choosers = {seat.house: chooser(seat.who, setup.seed, seat.house) for seat in setup.seats}
    state = deal(Board(rules, setup), setup.seed)
    houses, decisions = state.board.houses, 0
    places = tuple(map(state.turn_order.index, range(len(houses))))
    if setup.solo:
        state.on_event = partial(count_rivals_orders, counts, rules.rivals)
    engine.start(state)
    while state.pending:
        if options.opening and state.phase == "resolution":
            return None, list(choosers), counts
        move = choosers[houses[state.actor]](state.legal, decisions, partial(mask_state, state, state.actor))
        count_move(counts, state, move)
        engine.apply(state, move)
        decisions += 1
        if not counts["siege"]:
            counts["siege"] += any(is_besieged(state, province) for province in range(len(state.castles)))
    counts["resources left"] = sum(house.food + house.bushido for house in state.houses if not house.rival)
    points, winners = tuple(house.points for house in state.houses), tuple(houses[each] for each in state.winners)
    return Outcome(houses, points, places, winners, decisions), list(choosers), counts


def count_move(counts, state, move):
    if isinstance(move, Train):
        counts[move.piece] += 1
    elif isinstance(move, Build):
        counts["castle"] += 1
    elif isinstance(move, Place):
        counts["all tokens", move.order] += 1
        if (state.era, state.round) == (1, 1):
            counts["first round", move.order] += 1
            counts["first token", move.order] += state.turn <= len(state.houses)
        if under := state.slots[state.board.slot_index[move.slot]]:
            counts["own cover" if under.house == state.actor else "enemy cover"] += 1


def count_rivals_orders(counts, rivals, event):
    if isinstance(event, events.Revealed) and event.house in rivals:
        counts["resolved", event.order] += 1
    elif isinstance(event, events.Idled) and event.house in rivals and event.source == "order":
        counts["idle", "attack" if event.action == "strike" else event.action] += 1


def rate(score):
    low, high = score.interval
    return f"{score.win_rate:.1%} ({low:.1%} to {high:.1%}, {score.games} games, {score.mean_points:.1f} points)"


def report(rules, table, games):
    by_house, by_place, used, seats = defaultdict(Score), defaultdict(Score), Counter(), 0
    games = list(games)
    for outcome, houses, counts in games:
        used += counts
        seats += len(houses)
        for house in houses if outcome else ():
            place = outcome.places[outcome.houses.index(house)]
            by_house[house] = by_house[house].plus(outcome, house)
            by_place[place] = by_place[place].plus(outcome, house)
    solo = table in DIFFICULTIES
    print(f"\nSolo, {table}" if solo else f"\n{table} houses")
    for house in filter(by_house.__contains__, rules.houses):
        print(f"  {house:12}{rate(by_house[house])}")
    for place, score in sorted(by_place.items()):
        print(f"  {'all' if solo else f'place {place + 1}':12}{rate(score)}")
    for which in ("first token", "first round", "all tokens") if by_house else ("first token", "first round"):
        tokens = sum(used[which, order] for order in ORDERS)
        print(f"  {which} ({tokens}):", ", ".join(f"{order} {used[which, order] / tokens:.1%}" for order in ORDERS))
    if by_house:
        sieges = Score(len(games), used["siege"])
        print("  games with a siege: {:.1%} ({:.1%} to {:.1%})".format(sieges.win_rate, *sieges.interval))
        print("  by one house in a game:", ", ".join(f"{name} {used[name] / seats:.2f}" for name in PER_HOUSE))
    if by_house and solo:
        resolved = [order for order in ("build", "attack") if used["resolved", order]]
        idle = (f"{order} {used['idle', order] / used['resolved', order]:.1%}" for order in resolved)
        print("  rivals' orders that do nothing:", ", ".join(idle))
    print(end="", flush=True)


def changed(rules, settings):
    data = rules.model_dump(mode="json")
    for setting in settings:
        path, value = setting.split("=", 1)
        *tables, key = (int(step[1:]) - 1 if step.startswith("#") else step for step in path.split("."))
        reduce(getitem, tables, data)[key] = tomllib.loads(f"value = {value}")["value"]
    return read_rules(data)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", type=Path, help="a rules file, or a board's name")
    parser.add_argument(
        "--set", nargs="+", default=(), metavar="KEY=VALUE", help="try other values; #1 is a list's first"
    )
    parser.add_argument("--tables", nargs="+", choices=TABLES, help="by default, all that the board has")
    parser.add_argument("--who", choices=WHOS[1:], default="veteran")
    parser.add_argument("--opening", action="store_true", help="stop each game when the first round's tokens are laid")
    parser.add_argument("--games", type=int, default=1000, help="at each table")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rules = changed(load_rules(options.rules), options.set)
    for table in options.tables or [*map(str, rules.table_sizes), *(DIFFICULTIES if rules.solo else ())]:
        report(rules, table, in_parallel(partial(play, rules, table, options), range(options.games), options.jobs))


if __name__ == "__main__":
    main()
