"""The half of `count_keys.py` that runs against commit 57ca425: it prints each game's moves and keys as JSON."""

import copy
import json
import sys
from collections import Counter

from samurai_tui.game.game import Game
from samurai_tui.game.model.moves import DONE
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.players.daimyo import decide, decision_seed
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.ui.actions import ARROWS
from samurai_tui.ui.play import offers
from samurai_tui.ui.play.chooser import Chooser, path_of


def _after(chooser, key, buttons):
    """What that commit's table did with a key: the chooser after it, and the move if it made one."""
    chooser = copy.copy(chooser)
    chooser._stages = list(chooser._stages)
    if key in ARROWS:
        chooser.step(*ARROWS[key])
        return chooser, None
    if key != "enter":
        target = buttons[int(key) - 1].target
        shows_price = target != chooser.selected and chooser.costs(target)
        chooser.selected = target
        if shows_price:
            return chooser, None
    return chooser, chooser.choose()


def shortest_keys(board, view, chooser, move):
    """By a breadth-first search over the arrows, Enter and the digits."""
    if move == DONE:
        return ["d"]
    path, queue, seen = path_of(move), [(chooser, [])], set()
    for here, keys in queue:
        buttons = offers.buttons(board, view, here)
        for key in ("enter", *ARROWS, *(str(number) for number, button in enumerate(buttons, 1) if button.enabled)):
            there, made = _after(here, key, buttons)
            if made == move:
                return [*keys, key]
            if not made and there.chosen == path[: len(there.chosen)] and (there.chosen, there.selected) not in seen:
                seen.add((there.chosen, there.selected))
                queue.append((there, [*keys, key]))
    raise AssertionError(f"{move} cannot be entered")


def played(seed):
    rules, moves, keys, near = load_rules(), [], Counter(), None
    setup = Setup(seats=[Seat(house=rules.solo_houses[seed % len(rules.solo_houses)])], solo="normal", seed=seed)
    game = Game(rules, setup)
    while not game.over:
        view = game.view(game.to_act)
        move = decide("veteran", game.board, view, decision_seed(seed, game.to_act, game.decision_number))
        chooser = Chooser(game.board, view, game.legal, near)
        keys[str(move).split()[0]] += len(shortest_keys(game.board, view, chooser, move))
        moves.append(str(move))
        near = next((target for target in reversed(path_of(move)) if target.kind == "province"), None)
        game.play(move, hold=True)
        if game.held:
            near = None
            keys["end turn"] += not (move == DONE and offers.done_ends_turn(view))
            game.end_turn()
    return {"setup": setup.model_dump(mode="json"), "moves": moves, "keys": keys}


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        print(json.dumps(played(seed)))
