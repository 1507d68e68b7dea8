"""Counts the keys that enter a veteran's moves in solo games, by the shortest way and with the default settings.

    python -m scripts.count_keys [--games 20] [--rules NAME|FILE]

Keys that skip another house's turn or close a score sheet are left out.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from itertools import count, takewhile

from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Step
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.marches import armies_of, marches_from
from samurai_tui.game.queries.view import View
from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.settings import Settings
from samurai_tui.table.display import Display
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Cover, Key, Target
from samurai_tui.table.moves.party import ARCHERS
from samurai_tui.table.moves.plans import END, REPEAT, Plan, route_of


def veterans_moves(rules: Rules, setup: Setup) -> list[Move]:
    game = Game(rules, setup)
    while house := game.to_act:
        game.play(
            decide("veteran", game.board, game.view(house), decision_seed(setup.seed, house, game.decision_number))
        )
    return [ply.move for ply in game.plies]


async def shortest_keys(game: Game, moves: Sequence[Move]) -> AsyncIterator[tuple[str, list[str]]]:
    """Plays the moves at a table. For each move or march, and each End turn: its kind, and its keys."""
    settings, seconds = Settings(pace="instant", forecast=False), count(1)
    table = GameTable(Runner(Session(game, records=False)).client(), lambda: settings)
    table.open(lambda _display: None)
    last: Plan = ()

    async def press(keys: list[str]) -> list[str]:
        for key in keys:
            table.handle(Key(key, next(seconds)))
            await table.settled()
        while table.display.page:
            table.handle(Cover(False))
        return keys

    while not game.over or game.held:
        if game.held:
            yield "end turn", await press(["enter"])
            continue
        played, keys = len(game.plies), []
        plan = _longest_march(table.board, table.display.scene.view, moves[played:]) or (moves[played],)
        if plan == last and any(button.target == REPEAT for button in table.display.choices):
            keys += await press(["full_stop"])
        while len(game.plies) == played:
            keys += await press(_next_keys(table.display, plan))
        last = plan if str(plan[0]).startswith(("move", "strike", "recruit")) else last
        yield str(plan[0]).split()[0], keys


def _longest_march(board: Board, view: View, moves: Sequence[Move]) -> Plan | None:
    """A march that takes as many steps as the next moves of this decision, and leaves the armies where they do."""
    assert view.asked
    steps = list(takewhile(lambda move: isinstance(move, Step), moves))
    for length in range(min(len(steps), view.asked.free + view.asked.extra), 0, -1):
        change = Counter[tuple[str, Army]]()
        for step in steps[:length]:
            change.update({(step.origin, step.piece): -1, (step.province, step.piece): 1})
        origins, ends = ({province for province, _army in +side} for side in (-change, change))
        if len(origins) == len(ends) == 1:
            armies = sorted((army for _province, army in change.elements()), reverse=True)
            march = marches_from(board, view, origins.pop(), armies).get(ends.pop())
            if march and march.steps == length:
                return march.moves
    return None


def _next_keys(display: Display, plan: Plan) -> list[str]:
    """A choice takes Enter if it is selected, and else its own key."""
    scene, route, armies = display.scene, route_of(plan), armies_of(plan)
    if route == (END,):
        return ["d"]
    size, archers = scene.options.get(Target("size", str(len(armies)))), scene.options.get(ARCHERS)
    if size and not size.marked:
        return [size.key]
    if archers and not archers.label.endswith(str(armies.count("archer"))):
        return [archers.key]
    target = route[len(scene.chosen)]
    return ["enter"] if target == scene.selected else list(scene.options[target].key)


async def count_keys(rules: Rules, games: int) -> None:
    played, keys = 0, Counter[str]()
    for seed in range(games):
        setup = Setup(seats=(Seat(house=rules.solo_houses[seed % len(rules.solo_houses)]),), solo="normal", seed=seed)
        moves = veterans_moves(rules, setup)
        played += len(moves)
        async for kind, pressed in shortest_keys(Game(rules, setup), moves):
            keys[kind] += len(pressed)
    for kind, total in keys.most_common():
        print(f"{kind:10}{total:6}")
    print(f"{keys.total()} keys for {played} moves in {games} games: {keys.total() / played:.3f} a move")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--rules", default="classic")
    options = parser.parse_args()
    asyncio.run(count_keys(load_board(options.rules), options.games))


if __name__ == "__main__":
    main()
