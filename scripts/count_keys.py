"""Counts the keys that enter a veteran's moves in solo games, now and in an earlier checkout.

    python -m scripts.count_keys PATH_OF_COMMIT_57ca425 [--games 20]

Both enter the same moves in the same order, which that checkout's veteran plays by its rules file, with the default
settings. Keys that skip another house's turn or close a score sheet are left out. A capital counts as two keys.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Step, parse_move
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.marches import marches_from
from samurai_tui.game.queries.view import View
from samurai_tui.session.session import Session
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table import wording
from samurai_tui.ui.table.decision import Decision, LastInput
from samurai_tui.ui.table.party import ARCHERS
from samurai_tui.ui.table.plans import END, Plan, armies_of, route_of, steps_of


def shortest_keys(rules: Rules, setup: Setup, moves: Sequence[Move]) -> Iterator[tuple[str, list[str]]]:
    """For each move or march, and each End turn: its kind, and its keys by Textual's names."""
    session, last, played = Session(Game(rules, setup), records=False), LastInput(), 0
    seat = session.seat()
    while played < len(moves):
        update = seat.update(views=False)
        plan = _longest_march(session.board, update.view, moves[played:]) or (moves[played],)
        decision = Decision(session.board, update, last)
        yield str(plan[0]).split()[0], _keys(session.board, decision, last, plan)
        decision.remember(plan)
        refusal = seat.send(update.request("move", *map(str, plan), hold=True))
        assert refusal is None
        played += len(plan)
        if seat.update(views=False).held:
            last.near = None
            if not (plan == (DONE,) and wording.done_ends_turn(update.view)):
                yield "end turn", ["enter"]
            session.run_on()


def _longest_march(board: Board, view: View, moves: Sequence[Move]) -> Plan | None:
    """A march that takes as many steps as the next moves of this decision, and leaves the armies where they do."""
    assert view.asked
    steps = steps_of(tuple(takewhile(lambda move: isinstance(move, Step), moves)))
    for count in range(min(len(steps), view.asked.free + view.asked.extra), 0, -1):
        change = Counter[tuple[str, Army]]()
        for step in steps[:count]:
            change.update({(step.origin, step.piece): -1, (step.province, step.piece): 1})
        origins, ends = ({province for province, _army in +side} for side in (-change, change))
        if len(origins) == len(ends) == 1:
            armies = sorted((army for _province, army in change.elements()), reverse=True)
            march = marches_from(board, view, origins.pop(), armies).get(ends.pop())
            if march and march.steps == count:
                return march.moves
    return None


def _keys(board: Board, decision: Decision, last: LastInput, plan: Plan) -> list[str]:
    """Each choice takes Enter if it is selected, else its digit or letter, which no walk with the arrows can beat."""
    builder, keys, route = decision.builder, [], route_of(plan)
    if decision.repeatable == plan:
        last.key = "."
        return ["full_stop"]

    def press(target: Target) -> Plan | None:
        if target == END:
            keys.append("d")
            return (DONE,)
        if target == builder.selected:
            keys.append("enter")
            return decision.choose(target)
        buttons = {choice.target: choice.key for choice in wording.choices(board, decision.update.view, builder)}
        keys.append((buttons | decision.labels())[target])
        last.key, last.meaning = keys[-1], decision.meaning_of(target)
        return decision.press(target, on_button=target in buttons)

    while True:
        armies = armies_of(plan)
        if builder.party and armies and builder.party.size != len(armies):
            press(Target("size", str(len(armies))))
        elif builder.party and armies and builder.party.armies != armies:
            press(ARCHERS)
        elif press(END if plan == (DONE,) else route[len(builder.chosen)]):
            return keys


def _released_games(checkout: Path, games: int) -> list[dict[str, Any]]:
    counted = subprocess.run(
        [sys.executable, str(Path(__file__).with_name("count_keys_released.py")), str(games)],
        env=os.environ | {"PYTHONPATH": str(checkout.resolve()), "PYTHONDONTWRITEBYTECODE": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    return list(map(json.loads, counted.stdout.splitlines()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--games", type=int, default=20)
    options = parser.parse_args()
    rules = load_rules(options.checkout / "assets" / "rise_of_tokugawa.toml")
    games, before, now = _released_games(options.checkout, options.games), Counter[str](), Counter[str]()
    for game in games:
        before.update(game["keys"])
        moves = [move for text in game["moves"] if (move := parse_move(text))]
        for kind, keys in shortest_keys(rules, Setup.model_validate(game["setup"]), moves):
            now[kind] += len(keys) + sum(map(str.isupper, keys))
    print(f"{sum(len(game['moves']) for game in games)} moves in {len(games)} games")
    print(f"{'keys for':10}{'before':>8}{'now':>8}{'share':>8}")
    for kind, old, new in [*((kind, before[kind], now[kind]) for kind in before), ("all", before.total(), now.total())]:
        print(f"{kind:10}{old:8}{new:8}{new / old:8.1%}")


if __name__ == "__main__":
    main()
