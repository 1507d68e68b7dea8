"""Measures the campaign's scenarios, and finds their winning lines.

    python -m scripts.campaign [SCENARIO...] [--games N]     how often each level of computer wins, in the player's seat
    python -m scripts.campaign [SCENARIO...] --solve TRIES   looks for three stars, and records the line for the tests

The opponents always play as they would against a person. The computers play for points: they do not know the goal.
The seeker knows it, but lays its tokens at random.
"""

import argparse
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from samurai_tui.game.content.scenario import MOST_STARS, Scenario
from samurai_tui.game.formats.snapshot import thaw
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Place, Train
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import powers, rulers
from samurai_tui.players.computer import chooser
from samurai_tui.storage.scenarios import load_scenarios

LINES = Path(__file__).resolve().parent.parent / "tests" / "campaign" / "winning_lines.json"
LEVELS = ("random", "novice", "veteran", "master", "seeker")

Line = list[tuple[str, Move]]
Policy = Callable[[State, int], Move]


def computer(who: Who, seed: int, house: str) -> Policy:
    choose = chooser(who, seed, house)
    return lambda state, number: choose(state.legal, number, lambda: mask_state(state, state.actor))


class Trials:
    """Plays one scenario again and again. Each reply of an opponent is worked out only once."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._start = thaw(Board(scenario.rules, scenario.setup), scenario.origin())
        sides = scenario.sides.items()
        self._opponents = {id_: computer(side.who, scenario.seed, id_) for id_, side in sides if side.who != "human"}
        self._replies: dict[int, Move] = {}

    def play(self, player: Policy) -> tuple[View, Line]:
        state, line, path = self._start.copy(), Line(), 0
        while state.pending:
            house = state.houses[state.actor].id
            if house not in self._opponents:
                move = player(state, len(line))
            elif (move := self._replies.get(path)) is None:
                move = self._replies[path] = self._opponents[house](state, len(line))
            line.append((house, move))
            path = hash((path, str(move)))
            engine.apply(state, move)
        return view_of(state, None), line


def distances(board: Board, targets: set[int]) -> list[int]:
    """Steps from each province to the nearest target."""
    steps, reached = [0] * len(board.provinces), targets or set(range(len(board.provinces)))
    while further := {n for p in reached for n in board.provinces[p].neighbours} - reached:
        steps = [count + (p not in reached) for p, count in enumerate(steps)]
        reached = reached | further
    return steps


def seeker(scenario: Scenario, chance: random.Random, bonuses: bool = False) -> Policy:
    """Knows the goal but makes no plan: it lays and trains at random, and takes each use that looks best at once."""
    objectives = (scenario.goal, *scenario.bonuses * bonuses)

    def value(state: State, me: int) -> float:
        house, ruling = state.houses[me], rulers(state)
        armies = [sum(each.samurai) + sum(each.archers) for each in state.houses]
        score = 0.5 * (2 * armies[me] - sum(armies)) + 0.6 * ruling.count(me) + 2 * state.castles.count(me)
        score += 2 * (house.general != NONE) + sum(house.archers) + 0.5 * house.points
        unmet = set()
        for weight, objective in zip((1.5, 1, 1), objectives, strict=False):
            for province in map(state.board.province_index.__getitem__, objective.provinces):
                power = list(powers(state, province))
                lead = power.pop(me) - max(power)
                if objective.count == "armies" and not objective.house:
                    lead = house.samurai[province] + house.archers[province] - objective.at_least + 1
                if objective.count == "sieges":
                    lead = 3 * min(1, house.archers[province]) - 2
                score += weight * (min(lead, 1) + 0.2 * min(lead, 3) + (state.castles[province] == me))
                unmet |= {province} if lead < 1 else set()
        far = distances(state.board, unmet)
        return score - 0.25 * sum((s + 2 * a) * d for s, a, d in zip(house.samurai, house.archers, far, strict=True))

    def after(state: State, move: Move) -> float:
        trial = state.copy()
        engine.act(trial, move)
        return value(trial, state.actor) + chance.gauss(0, 0.1)

    def policy(state: State, number: int) -> Move:
        if state.pending[-1].action in ("destiny", "place", "train"):
            return chance.choice(state.legal)
        return max(state.legal, key=lambda move: after(state, move))

    return policy


def progress(scenario: Scenario, view: View) -> float:
    """Stars first. Then how near each objective is, down to the power in the provinces that it names."""
    score = 2.0 * scenario.stars(view)
    for weight, objective in zip((2, 1, 1), (scenario.goal, *scenario.bonuses), strict=True):
        score -= weight * objective.shortfall(view, scenario.player) * (0.2 if objective.count == "lead" else 1)
        for province in objective.provinces:
            power = dict(view.provinces[province].power)
            score += weight * 0.3 * min(1, power.pop(scenario.player, 0) - max(power.values(), default=0))
    return score


def varied(line: Line, house: str, chance: random.Random, fallback: Policy) -> Policy:
    """Keeps to a line up to one random move. After that it keeps the line's tokens and training, where it can."""
    own = [move for mover, move in line if mover == house]
    plans = [number for number, move in enumerate(own) if isinstance(move, Place | Train)]
    change = chance.choice(plans) if chance.random() < 0.6 else chance.randrange(len(own))
    before, later = own[:change], [own[number] for number in plans if number > change]
    changed = False

    def policy(state: State, number: int) -> Move:
        nonlocal changed
        if before:
            return before.pop(0)
        if not changed:
            changed = True
            return chance.choice(state.legal)
        if planned := next((move for move in later[:2] if move in state.legal), None):
            later.remove(planned)
            return planned
        del later[: state.pending[-1].action == "place"]
        return fallback(state, number)

    return policy


def solve(scenario: Scenario, tries: int) -> None:
    """A hill climb that sometimes steps down, started afresh whenever it is stuck."""
    trials, chance, house = Trials(scenario), random.Random(1), scenario.player
    fallback, line, score, stuck, reached = seeker(scenario, chance, bonuses=True), Line(), 0.0, 0, {0: 0}
    for number in range(1, tries + 1):
        view, tried = trials.play(varied(line, house, chance, fallback) if line else fallback)
        found = progress(scenario, view)
        stuck = 0 if found > score else stuck + 1
        if not line or found >= score - chance.expovariate(3):
            line, score = tried, found
        if scenario.stars(view) > max(reached):
            reached[scenario.stars(view)] = number
        if MOST_STARS in reached:
            lines = json.loads(LINES.read_bytes()) if LINES.exists() else {}
            lines[scenario.id] = ", ".join(str(move) for _, move in tried)
            LINES.write_text(json.dumps(lines, indent=1) + "\n", encoding="utf-8")
            break
        if stuck > 100:
            line, stuck = Line(), 0
    found_at = ", ".join(f"{'*' * stars} at try {at}" for stars, at in reached.items() if stars)
    print(f"{scenario.title}: {found_at or 'no win'}", flush=True)


def measure(scenario: Scenario, games: int, levels: list[Who | Literal["seeker"]]) -> None:
    trials, cells = Trials(scenario), []
    for who in levels:
        players = (
            seeker(scenario, random.Random(seed)) if who == "seeker" else computer(who, seed, scenario.player)
            for seed in range(games)
        )
        stars = [scenario.stars(trials.play(player)[0]) for player in players]
        cells.append(f"{sum(map(bool, stars))} ({stars.count(MOST_STARS)})")
    print(f"| {scenario.title} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--solve", type=int, metavar="TRIES")
    options = parser.parse_args()
    if not options.solve:
        print(f"| Wins in {options.games} (with three stars) | {' | '.join(options.levels)} |")
    for scenario in load_scenarios():
        if options.scenarios and scenario.id not in options.scenarios:
            continue
        if options.solve:
            solve(scenario, options.solve)
        else:
            measure(scenario, options.games, options.levels)


if __name__ == "__main__":
    main()
