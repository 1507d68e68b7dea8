"""Games for tests, on the rules file as it was first given. The one in `assets/` is tuned."""

import random
import tomllib
from functools import cache
from pathlib import Path

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.game import Game
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.storage.records import load_records

FIXTURES = Path(__file__).parent / "fixtures"
GIVEN_RULES = FIXTURES / "rise_of_tokugawa.toml"
FIVE_HOUSES = "oda,toyotomi,mori,takeda,tokugawa"


def rules_data():
    return tomllib.loads(GIVEN_RULES.read_text(encoding="utf-8"))


@cache
def given_rules():
    return read_rules(rules_data())


def make_setup(seats="oda,mori", seed=1, **options):
    """`seats` is written as on the command line. One seat means solo."""
    parsed = [Seat(house=house, who=who or "human") for house, _, who in (s.partition(":") for s in seats.split(","))]
    defaults = {"solo": "normal" if len(parsed) == 1 else None, "new_region": len(parsed) == 5}
    return Setup(seats=parsed, seed=seed, **defaults | options)


def new_game(seats="oda,mori", seed=1, rules=None, **options):
    return Game(rules or given_rules(), make_setup(seats, seed, **options))


def play_randomly(game, until=lambda game: False, seed=0):
    """Plays on to the end, or to the first decision at which `until` holds."""
    chance = random.Random(seed)
    while not game.over and not until(game):
        moves = sorted(game.legal, key=str)
        game.play(moves[int(chance.random() * len(moves))])
    return game


def load_standings():
    records, fault = load_records()
    return sorted(records.standings, key=lambda standing: standing.kind), fault
