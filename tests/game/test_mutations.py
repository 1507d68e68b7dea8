"""Whatever is accepted, of mutated snapshots and rules files, plays to the end."""

import json
import os
import random
import re
from functools import cache

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_position import check_position
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.formats.snapshot import Snapshot, freeze, thaw
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.schema import validated
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.preview import preview, projected_scores
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules.engine import start
from samurai_tui.game.rules.opening import deal
from tests.game.games import MODES, board_data, run_on, setup_of, states

BOARDS = ("rise_of_tokugawa", "archipelago", "all_additions")
EXAMPLES = int(os.environ.get("SAMURAI_MUTATIONS", "160"))
ODDITIES = [None, 0, 1, 2, 3, 17, 999, 10**4, 10**8, 10**9, -1, True, "", "x", [], {}]


def places(data):
    """Every value in nested data, as its holder and its key."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutate(data, donor, chance):
    """Changes one value, most often to a plausible one: a neighbouring number, or what its key holds elsewhere."""
    section = chance.choice([data, *(value for value in data.values() if value and isinstance(value, dict | list))])
    holder, key = chance.choice(list(places(section)) if section is not data else [(data, key) for key in data])
    value, kin = holder[key], [other[key] for other, name in places(donor) if name == key]
    match chance.choice(["near"] * 4 + ["kin"] * 3 + ["swap", "odd", "drop"]):
        case "near" if type(value) is int:
            holder[key] += chance.choice([-2, -1, 1, 2])
        case "near" if isinstance(value, list):
            chance.shuffle(value)
        case "near" | "kin" if kin:
            holder[key] = json.loads(json.dumps(chance.choice(kin)))
        case "swap":
            other = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            holder[key], holder[other] = holder[other], value
        case "drop":
            del holder[key]
        case _:
            holder[key] = json.loads(json.dumps(chance.choice(ODDITIES)))


def changed_words(before, after):
    """The keys that lead to each difference between two documents, and the words that differ."""
    if before == after:
        return set()
    if isinstance(before, dict) and isinstance(after, dict):
        keys = [key for key in before | after if before.get(key, ...) != after.get(key, ...)]
        return set(keys).union(*(changed_words(before.get(key), after.get(key)) for key in keys))
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return set().union(*map(changed_words, before, after))
    return set(re.findall(r"[\w-]+", json.dumps([before, after], ensure_ascii=False)))


def check_cause(fault, before, after):
    """A key that is refused as wrong, missing or unknown must be one that was changed."""
    if fault.template.startswith(("{key} should be {expected}", "{key} is missing", "{key} is not a known key")):
        assert changed_words(before, after) & set(re.findall(r"[\w-]+", fault.values["key"])), str(fault)


def plays_to_the_end(state):
    board, viewer = state.board, state.board.houses[state.actor]
    view = view_of(state, viewer)
    check_position(determinize(board, view_of(state, None), Chance(1)))
    if state.legal:
        assert set(projected_scores(board, view)) == set(board.houses)
        assert preview(board, view, state.legal[0]).events
    *_, end = run_on(state)
    assert view_of(thaw(board, freeze(end)), None).winners


@cache
def rules_json(board):
    return json.dumps(board_data(board))


def mutations():
    """A board, a mode, a number of changes and a seeded generator for each example."""
    for number in range(EXAMPLES):
        chance = random.Random(number)
        yield chance.choice(BOARDS), chance.choice(list(MODES)), chance.choice([1, 1, 2, 3]), chance


def check_outcomes(accepted, refusals):
    """Refusing everything, or everything for one cause, must not pass. Only inputs that differ count as accepted."""
    assert accepted >= EXAMPLES // 25
    assert len({fault.template for fault in refusals}) >= min(8, EXAMPLES // 20)


def test_a_mutated_snapshot_is_refused_or_plays_to_the_end():
    accepted, refusals = 0, []
    for board, mode, count, chance in mutations():
        state, donor = chance.choices(states(board, mode), k=2)
        data = freeze(state).model_dump(mode="json")
        for _ in range(count):
            mutate(data, freeze(donor).model_dump(mode="json"), chance)
        try:
            loaded = thaw(state.board, validated(Snapshot, data))
        except Fault as fault:
            check_cause(fault, freeze(state).model_dump(mode="json"), data)
            refusals.append(fault)
        else:
            accepted += data != freeze(state).model_dump(mode="json")
            plays_to_the_end(loaded)
    check_outcomes(accepted, refusals)


def test_mutated_rules_are_refused_or_play_to_the_end():
    accepted, refusals = 0, []
    for board, mode, count, chance in mutations():
        original, data = json.loads(rules_json(board)), json.loads(rules_json(board))
        for _ in range(count):
            mutate(data, original, chance)
        try:
            state = deal(Board(read_rules(data), setup_of(board, mode, count)), count)
        except Fault as fault:
            check_cause(fault, original, data)
            refusals.append(fault)
        else:
            accepted += data != original
            start(state)
            check_position(state)
            plays_to_the_end(state)
    check_outcomes(accepted, refusals)
