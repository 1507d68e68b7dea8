"""Whatever loads, plays to the end. Each test has a floor, so that refusing everything cannot pass."""

import json
import random
import tomllib
from contextlib import suppress

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.game import Game
from samurai_tui.storage.files.parsing import parse_toml
from samurai_tui.storage.save_format import Save, decode, encode, read_document
from tests.support import FIVE_HOUSES, FIXTURES, GIVEN_RULES, make_setup, play_randomly

SAVES = sorted(FIXTURES.glob("format_*/saves/*"))
ODD_VALUES = [None, True, False, -1, 0, 1, 2, 3, 17, 999, 10**9, 1.5, "", "\ud800", [], {}]


def places(value):
    """Every container and key below a value."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate(data, chance):
    """One change. Most are plausible, since only a file that loads can show anything."""
    everywhere = list(places(data))
    container, key = chance.choice(everywhere)
    value, roll = container[key], chance.random()
    if roll < 0.1:
        del container[key]
    elif roll < 0.25:
        container[key] = json.loads(json.dumps(chance.choice(ODD_VALUES)))
    elif type(value) is int:
        container[key] += chance.choice([-2, -1, 1, 2])
    elif type(value) is bool:
        container[key] = not value
    elif type(value) is list and value and roll < 0.6:
        value.insert(0, value.pop() if roll < 0.45 else json.loads(json.dumps(value[-1])))
    else:
        alike = [other[k] for other, k in everywhere if k == key or (type(k) is int is type(key))]
        container[key] = json.loads(json.dumps(chance.choice(alike)))


def assert_plays_to_the_end(game):
    game.end_turn()
    play_randomly(game, until=lambda game: len(game.plies) > 20_000)
    assert game.over and game.view(None).winners
    again = decode(read_document(encode(Save("", None, game.record())))).record
    assert Game(again.rules, again.setup, again.snapshot).view(None) == game.view(None)


def opened(document):
    with suppress(Fault):
        return Game.restore(decode(read_document(json.dumps(document).encode())).record)
    return None


def check_mutated_save(path, part, chance):
    document = json.loads(path.read_bytes())
    if part:
        document["moves"] = []  # replaying them would only be slow
    for _ in range(chance.randint(1, 2)):
        mutate(document[part] if part else document, chance)
    if game := opened(document):
        assert_plays_to_the_end(game)
    return game


def check_mutated_rules(seats, chance):
    data = tomllib.loads(GIVEN_RULES.read_text(encoding="utf-8"))
    for _ in range(chance.randint(1, 3)):
        mutate(data, chance)
    try:
        game = Game(read_rules(data), make_setup(seats))
    except Fault:
        return None
    assert_plays_to_the_end(game)
    return game


def test_a_mutated_save_is_refused_or_plays_to_the_end():
    chance, parts = random.Random(1), ["snapshot", "snapshot", "rules", "setup", None]
    games = [check_mutated_save(path, part, chance) for path in SAVES for part in parts]
    assert 10 <= sum(map(bool, games)) <= len(games) - 10


def test_mutated_rules_are_refused_or_play_to_the_end():
    chance = random.Random(1)
    games = [check_mutated_rules(seats, chance) for seats in ["oda", "oda,mori", FIVE_HOUSES] * 8]
    assert 5 <= sum(map(bool, games)) <= len(games) - 5


@pytest.mark.parametrize(
    ("path", "read"),
    [(SAVES[0], lambda c: decode(read_document(c))), (GIVEN_RULES, lambda c: read_rules(parse_toml(c)))],
    ids=["save", "rules"],
)
def test_damaged_bytes_are_read_or_refused_with_the_line_or_the_key(path, read):
    chance, content, causes = random.Random(1), path.read_bytes(), []
    for _ in range(200):
        start = chance.randrange(100, len(content) - 100)
        noise = bytes(chance.choices(range(32, 256), k=chance.randint(0, 2)))
        try:
            read(content[:start] + noise + content[start + chance.randint(0, 2) :])
        except Fault as fault:
            causes.append(fault)
    assert 20 <= len(causes) <= 180
    assert [str(fault) for fault in causes if not fault.values and "cut off" not in str(fault)] == []
