"""Fits the computer players' weights, in assets/weights.json, to games of veterans against themselves.

    pip install numpy
    python scripts/tune.py --rules sengoku --games 900 --passes 2 --jobs 2

Each pass plays with the weights so far and moves them towards what it saw. `--fresh` starts from a first guess.
docs/computer-players.md explains the method.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
from selfplay import PRIZES, observe_games

from samurai_tui.game.model.terms import ORDERS
from samurai_tui.players.evaluation.province_codes import ALONE, BALANCES, MARGINS, SITUATIONS, TIE_WON, TIED
from samurai_tui.players.evaluation.threat import SAFE, THREAT_LEVELS
from samurai_tui.players.evaluation.weights import STAGES, WEIGHTS_FILE
from samurai_tui.players.simulation import in_parallel
from samurai_tui.storage.rules_files import load_rules

TABLES = (2, 1, 3, 1, 4, 2, 1, 5)
MODES = ("duel", "table", "solo")
# A weight's old value counts for as much as so many observations: in a table, and in a regression.
TABLE_INERTIA = 120
TERM_INERTIA = 300
MOST_TERMS = 400


def first_guess():
    """Whoever leads is likely to score, and an order is worth what it gains."""
    balances = [0.25, 0.15, 0.1, 0.05, 0.1, 0.15, 0.25, 0.4, 0.65, 0.7, 0.8, 0.9, 0.75, 0.85, 0.9]
    by_era = [0.05, 0.1, 0.25, 0.45, 0.7, 0.9]

    def odds(row):
        later = [[0.3 * eras * chance for chance in row] for eras in (2, 2, 1, 1)]
        return {"now": [row] * 2 * THREAT_LEVELS, "later": later}

    role = {"provinces": odds(balances * (SITUATIONS // BALANCES)), "regions": odds(by_era)}
    assets = {"armies": 0.25, "archers": 0.1, "castles": 0.1, "general": 0.3, "sieges": 0.4, "trained and called": 0.1}
    assets |= {"archers trained": 0.25, "elite trained": 0.1, "elite points": 0.5, "general trained": 0.4}
    assets |= {"food: few": 0.2, "food: plenty": 0.08, "bushido: few": 0.2, "bushido: plenty": 0.08}
    assets |= {f"{order} again: work": 0.2 for order in ("recruit", "move", "attack")}
    placing = {f"{order}: gain": 0.7 for order in ORDERS} | {f"{order}: region": 0.4 for order in ORDERS[:3]}
    placing |= {f"{order}: follow-up": 0.5 for order in ORDERS}
    placing |= {f"neutral {neutral}: gain": 0.7 for neutral in ("recruit", "move", "strike")}
    placing |= {"cover: gain": 0.7, "cover own: loss": -0.7, "cover own": -0.4, "cover: price": -1}
    placing |= {"neutral food": 0.15, "neutral bushido": 0.15}
    training = {"archer, called": 0.2, "elite trained, called": 0.1, "general trained, called": 0.3, "queue": -0.1}
    training |= {"elite points": 0.4, "elite points, called": 0.4, "food": -0.05, "bushido": -0.05}
    terms = dict.fromkeys(("assets", "evaluation"), [assets] * (STAGES - 1) + [{}])
    terms |= {"placing": [placing] * STAGES, "training": [training] * STAGES}
    return json.loads(json.dumps({"rival": role} | dict.fromkeys(MODES, role | terms)))


def rising(values, counts):
    """The nearest values that never fall (pooling adjacent violators), so that an army more is never a loss."""
    blocks = []
    for value, count in zip(values, counts, strict=True):
        blocks.append([value * count, count, 1])
        while len(blocks) > 1 and blocks[-2][0] / blocks[-2][1] > blocks[-1][0] / blocks[-1][1]:
            blocks[-2:] = [[one + other for one, other in zip(*blocks[-2:], strict=True)]]
    return [total / count for total, count, size in blocks for _ in range(size)]


def fit_table(old, seen, part):
    """`seen` maps (row, column) to a count and a total. A rare cell moves with the cells that are like it."""
    table = np.array(old, dtype=float)
    counts, totals = np.zeros_like(table), np.zeros_like(table)
    for cell, (count, total) in seen.items():
        counts[cell], totals[cell] = count, total
    rows, columns = np.indices(table.shape)
    width = BALANCES if part == "provinces" else MARGINS
    for alike in (rows % THREAT_LEVELS * width + columns % width, rows * width + columns % width, columns):
        errors = np.bincount(alike.ravel(), (totals - counts * table).ravel())
        step = (errors / (np.bincount(alike.ravel(), counts.ravel()) + TABLE_INERTIA))[alike]
        # What a kind of status adds to a footing is shared between rows only where more can still happen.
        table += step * (rows % THREAT_LEVELS > 1) if alike is columns else step
    table = (totals + TABLE_INERTIA * table) / (counts + TABLE_INERTIA)
    if len(table) == 2 * THREAT_LEVELS:
        # Where no enemy can still act, the rules say who scores.
        table[SAFE] = [column % BALANCES >= TIE_WON for column in range(SITUATIONS)] if part == "provinces" else PRIZES
    chains = [slice(0, MARGINS)]
    if part == "provinces":
        chains = [
            slice(k + a, k + b)
            for k in range(0, SITUATIONS, BALANCES)
            for a, b in ((TIED - 3, TIE_WON + 4), (ALONE, BALANCES))
        ]
    for row, weights in zip(table, counts + 1, strict=True):
        for chain in chains:
            row[chain] = rising(row[chain], weights[chain])
    return table.clip(0, 1 if len(table) == 2 * THREAT_LEVELS else None).round(3).tolist()


class Sums:
    """All that a regression needs of its rows, however many: XᵀX and Xᵀy, by mode and stage."""

    def __init__(self):
        self.columns = {}
        self.xx = defaultdict(lambda: np.zeros((MOST_TERMS, MOST_TERMS)))
        self.xy = defaultdict(lambda: np.zeros(MOST_TERMS))

    def add(self, mode, stage, features, target):
        used = [self.columns.setdefault(name, len(self.columns)) for name in features]
        x = np.array(list(features.values()))
        self.xx[mode, stage][np.ix_(used, used)] += np.outer(x, x)
        self.xy[mode, stage][used] += x * target


def fit_terms(learnt, prior, kind, sums):
    """Ridge regression on the old weights' errors: first for all games, then for ever smaller groups of them."""
    names, groups = sorted(sums.columns), sorted(sums.xx)
    used = [sums.columns[name] for name in names]
    xx = np.array([sums.xx[group][np.ix_(used, used)] for group in groups])
    xy = np.array([sums.xy[group][used] for group in groups])
    weights = np.array([[prior[mode][kind][stage].get(name, 0.0) for name in names] for mode, stage in groups])
    for inertia, key in (
        (1, lambda mode, stage: stage == STAGES - 1),
        (2, lambda mode, stage: (stage % 2, stage == STAGES - 1)),
        (3, lambda mode, stage: stage),
        (3, lambda mode, stage: (mode, stage % 2, stage == STAGES - 1)),
        (8, lambda mode, stage: (mode, stage)),
    ):
        for value in dict.fromkeys(key(*group) for group in groups):
            chosen = [number for number, group in enumerate(groups) if key(*group) == value]
            errors = sum(xy[number] - xx[number] @ weights[number] for number in chosen)
            ridge = inertia * TERM_INERTIA * np.eye(len(names))
            weights[chosen] += np.linalg.solve(xx[chosen].sum(axis=0) + ridge, errors)
    for (mode, stage), row in zip(groups, weights, strict=True):
        # Only the terms that can arise at this stage, whatever the kind of game.
        arise = sum(xx[number].diagonal() for number, group in enumerate(groups) if group[1] == stage) > 1e-9
        terms = zip(names, row.round(3).tolist(), arise, strict=True)
        learnt[mode][kind][stage] = {name: weight for name, weight, arises in terms if arises and weight}


def observe(learnt, sums, rules, seeds, options):
    """Plays one pass's games. Their rows go into `sums`, and the counts for each table of odds are returned."""
    counts = defaultdict(lambda: defaultdict(lambda: [0, 0.0]))
    play = partial(observe_games, rules, learnt, options.tables, options.evaluation_only)
    for observations in in_parallel(play, (seeds[at : at + 12] for at in range(0, len(seeds), 12)), options.jobs):
        for (*table, row, column), (count, total) in observations.counts.items():
            cell = counts[tuple(table)][row, column]
            cell[0] += count
            cell[1] += total
        for kind, rows in observations.rows.items():
            for row in rows:
                sums[kind].add(*row)
    return counts


def improve(learnt, prior, sums, rules, seed, options):
    """One pass. The tables move on from the last pass; the terms are fitted anew to the rows of every pass."""
    for (role, part, when), seen in observe(learnt, sums, rules, range(seed, seed + options.games), options).items():
        learnt[role][part][when] = fit_table(learnt[role][part][when], seen, part)
    for kind, found in sums.items():
        fit_terms(learnt, prior, kind, found)


def blend(old, new, step):
    """The weights so far along the way from `old` to `new`."""
    if isinstance(new, dict):
        return {name: blend(old.get(name, 0.0), new.get(name, 0.0), step) for name in old | new}
    if isinstance(new, list):
        return [blend(one, other, step) for one, other in zip(old, new, strict=True)]
    return round(old + step * (new - old), 3)


def write(path, learnt):
    """One line for each row of a table, and for each stage's terms."""
    text = json.dumps(learnt, indent=1)
    text = re.sub(r"[\[{][^\[\]{}]*[\]}]", lambda flat: json.dumps(json.loads(flat[0])), text)
    path.write_text(text + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=900, help="in each pass")
    parser.add_argument("--passes", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", type=Path, default=Path("sengoku"))
    parser.add_argument("--weights", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--step", type=float, default=1.0, help="below 1, keep part of the old weights, to damp noise")
    parser.add_argument("--tables", type=int, nargs="+", default=TABLES, help="houses in each game in turn; 1 is solo")
    parser.add_argument("--evaluation-only", action="store_true", help="faster, and changes only the master's play")
    parser.add_argument("--fresh", action="store_true")
    options = parser.parse_args()
    rules = load_rules(options.rules)
    learnt = first_guess() if options.fresh else json.loads(options.weights.read_text(encoding="utf-8"))
    write(options.weights, learnt)
    prior, sums = deepcopy(learnt), defaultdict(Sums)
    for number in range(options.passes):
        began = time.perf_counter()
        improve(learnt, prior, sums, rules, options.seed + number * options.games, options)
        write(options.weights, blend(prior, learnt, options.step))
        print(f"Pass {number + 1}: {options.games} games in {time.perf_counter() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
