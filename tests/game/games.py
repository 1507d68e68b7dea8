"""Seeded games in every mode on several boards, with random play that leans towards the rarer rules."""

import random
import tomllib
from copy import deepcopy
from functools import cache, reduce
from operator import getitem
from typing import get_args

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.formats.snapshot import thaw
from samurai_tui.game.game import Game
from samurai_tui.game.model.events import event_json
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.terms import Handicap
from samurai_tui.game.rules import engine
from samurai_tui.storage import rules_files
from samurai_tui.storage.rules_files import BOARDS as SHIPPED_BOARDS
from tests.support import FIXTURES, make_setup

BOARDS = ("rise_of_tokugawa", "archipelago")
# The given board with rules added: every one at once, and more eras than a hand has cards.
VARIANTS = {
    "all_additions": {
        "eras": 4,
        "shuffle": {"slots": True, "shrines": True},
        "orders.build": {"food": 1, "bushido": 1},
        "points.castle": 1,
        "destiny.base": 6,
        "destiny.draw": 1,
        "start.by_place": {"3": [{"food": 0, "bushido": 0}, {"food": 1, "bushido": 0}, {"food": 1, "bushido": 2}]},
        "map.borders": [["satsuma", "tosa"], ["kaga", "dewa"]],
        "map.no_borders": [["owari", "kyoto"]],
        "regions.#0.provinces.#3.kind": "plain",
        "regions.#1.slots.#0": "none",
        "regions.#1.solo_slots.#0": "none",
    },
    "empty_hands": {"eras": 4},
    "all_ranks": {"solo.ranks": list(get_args(Handicap)), "points.castle": 2},
}
TEST_BOARDS = (*BOARDS, *VARIANTS)
MODES = {
    "two": (2, {}),
    "three": (3, {}),
    "four": (4, {}),
    "five": (5, {}),
    "new-region": (3, {"new_region": True}),
    "no-dojo": (2, {"dojo": False}),
    "easy": (1, {"solo": "easy"}),
    "normal": (1, {"solo": "normal"}),
    "hard": (1, {"solo": "hard"}),
}
LEANINGS = {
    "done": 0.15,
    "pay": 4,
    "place recruit": 2,
    "place build": 3,
    "train general": 6,
    "train archer": 2,
    "recruit archer": 6,
    "recruit elite": 6,
    "recruit general": 12,
    "move archer": 4,
}


def board_data(board):
    if board in VARIANTS:
        return edited(board_data("rise_of_tokugawa"), deepcopy(VARIANTS[board]))
    if board in SHIPPED_BOARDS:
        return rules_files.board_data(board)
    return tomllib.loads((FIXTURES / f"{board}.toml").read_text(encoding="utf-8"))


@cache
def board_rules(board):
    return read_rules(board_data(board))


def setup_of(board, mode, seed):
    """`mode` is one of MODES, or a rank, as in "rank-3"."""
    rules = board_rules(board)
    size, options = MODES.get(mode) or (1, {"solo": "hard", "rank": int(mode.removeprefix("rank-"))})
    houses = random.Random(seed).sample(rules.solo_houses if size == 1 else list(rules.houses), size)
    return make_setup(",".join(houses), seed, **options)


def start(board, mode, seed):
    return Game(board_rules(board), setup_of(board, mode, seed))


@cache
def leaning(move):
    return next((weight for words, weight in LEANINGS.items() if words in move), 1)


def choose(game, chance, barred=()):
    moves = sorted(set(map(str, game.legal)).difference(barred)) or sorted(barred)
    return chance.choices(moves, list(map(leaning, moves)))[0]


def events_of(frames):
    return [event_json(event) for frame in frames for event in frame.events]


def run_on(state, seed=0):
    """Plays a state to the end, pausing before each decision and once more when the game is over."""
    chance = random.Random(seed)
    while state.phase != "over":
        yield state
        engine.apply(state, parse_move(choose(state, chance)))
    yield state


@cache
def states(board, mode):
    """Every decision of one game, and its end. Copy one before changing it."""
    game = start(board, mode, seed=3)
    return [state.copy() for state in run_on(thaw(game.board, game.record().snapshot))]


def edited(data, changes):
    """`data` with values replaced, each named by a dotted path in which `#0` is a list's first.

    The value `...` removes its key, and a function is applied to the old value.
    """
    for path, value in changes.items():
        *parents, last = (int(key[1:]) if key.startswith("#") else key for key in path.split("."))
        holder = reduce(getitem, parents, data)
        if value is ...:
            del holder[last]
        else:
            holder[last] = value(holder[last]) if callable(value) else value
    return data
