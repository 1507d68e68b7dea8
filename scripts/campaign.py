"""Measures the campaign's scenarios, and finds their winning lines.

    python -m scripts.campaign [SCENARIO...] [--games N]     how often each level of computer wins, in the player's seat
    python -m scripts.campaign [SCENARIO...] --solve TRIES   looks for three stars, and records the line for the tests

Every computer knows the goal. Each measured game gives every seat other luck, so that the games differ as people's
would; a winning line is played against the opponents' real replies.
"""

import argparse
import json
import random
from collections.abc import Callable
from pathlib import Path

from samurai_tui.game.content.scenario import MOST_STARS, Scenario
from samurai_tui.game.formats.snapshot import thaw
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Place, Train
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import WHOS, Who
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from samurai_tui.players.advice.goals import ScenarioGoal
from samurai_tui.players.computer import decision_seed
from samurai_tui.players.evaluation.context import never_cancel
from samurai_tui.players.levels import LEVELS
from samurai_tui.storage.scenarios import load_scenarios

LINES = Path(__file__).resolve().parent.parent / "tests" / "game" / "content" / "winning_lines.json"

Line = list[tuple[str, Move]]
Policy = Callable[[State, int], Move]


class Trials:
    """Plays one scenario again and again. Each reply of an opponent is worked out only once."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._start = scenario, thaw(Board(scenario.rules, scenario.setup), scenario.origin())
        self.goal = ScenarioGoal(scenario, self._start.board, with_bonuses=True)
        sides = scenario.sides.items()
        self._opponents = {id_: self.computer(side.who, seed, id_) for id_, side in sides if side.who != "human"}
        self._replies: dict[tuple[Move, ...], Move] = {}

    def computer(self, who: Who, seed: int, house: str) -> Policy:
        goal = ScenarioGoal(self._scenario, self._start.board, with_bonuses=house == self._scenario.player)
        return lambda state, number: LEVELS[who].player(
            state.legal, lambda: mask_state(state, state.actor), decision_seed(seed, house, number), never_cancel, goal
        )

    def play(self, player: Policy) -> tuple[State, Line]:
        state, line = self._start.copy(), Line()
        while state.pending:
            house, path = state.houses[state.actor].id, tuple(move for _, move in line)
            if house in self._opponents and path not in self._replies:
                self._replies[path] = self._opponents[house](state, len(line))
            line.append((house, self._replies.get(path) or player(state, len(line))))
            engine.apply(state, line[-1][1])
        return state, line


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
    """A hill climb from a veteran's game. It sometimes steps down, and starts afresh whenever it is stuck."""
    trials, chance, house = Trials(scenario, scenario.seed), random.Random(1), scenario.player
    line, score, stuck = Line(), 0.0, 0
    for number in range(1, tries + 1):
        veteran = trials.computer("veteran", number, house)
        end, tried = trials.play(varied(line, house, chance, veteran) if line else veteran)
        if scenario.stars(view_of(end, None)) == MOST_STARS:
            lines = json.loads(LINES.read_bytes()) | {scenario.id: ", ".join(str(move) for _, move in tried)}
            LINES.write_text(json.dumps(lines, indent=1) + "\n", encoding="utf-8")
            print(f"{scenario.title}: three stars at try {number}", flush=True)
            return
        points = [each.points for each in end.houses]
        found = trials.goal.position(end) + (points.pop(trials.goal.house) - max(points)) / 10
        stuck = 0 if found > score else stuck + 1
        if not line or found >= score - chance.expovariate(1):
            line, score = tried, found
        if stuck > 60:
            line, stuck = Line(), 0
    print(f"{scenario.title}: no line found", flush=True)


def measure(scenario: Scenario, games: int, levels: list[Who]) -> None:
    cells, wins = [], 0
    for who in levels:
        stars = []
        for seed in range(games):
            trials = Trials(scenario, seed)
            stars.append(scenario.stars(view_of(trials.play(trials.computer(who, seed, scenario.player))[0], None)))
        cells.append(f"{sum(map(bool, stars))} ({stars.count(MOST_STARS)})")
        wins += sum(map(bool, stars))
    print(f"| {scenario.title} | {' | '.join(cells)} | {wins / games / len(levels):.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--levels", nargs="+", choices=WHOS[1:], default=["novice", "veteran", "master"])
    parser.add_argument("--solve", type=int, metavar="TRIES")
    options = parser.parse_args()
    if not options.solve:
        print(f"| Wins in {options.games} (with three stars) | {' | '.join(options.levels)} | All |")
    for scenario in load_scenarios():
        if options.scenarios and scenario.id not in options.scenarios:
            continue
        if options.solve:
            solve(scenario, options.solve)
        else:
            measure(scenario, options.games, options.levels)


if __name__ == "__main__":
    main()
