"""Whatever is accepted, of mutated snapshots and rules files, plays to the end."""

import json
import os
from functools import cache

from hypothesis import event, given, settings
from hypothesis import strategies as st

from samurai_tui.faults import Fault
from samurai_tui.game.board import Board
from samurai_tui.game.chance import Chance
from samurai_tui.game.determinize import determinize
from samurai_tui.game.engine import start
from samurai_tui.game.opening import deal
from samurai_tui.game.preview import forecast, preview
from samurai_tui.game.schema import validated
from samurai_tui.game.snapshot import Snapshot, freeze, thaw
from samurai_tui.game.validate.position import check_position
from samurai_tui.game.validate.rules import read_rules
from samurai_tui.game.view import view_of
from tests.game.games import BOARDS, MODES, board_data, run_on, setup_of, states

EXAMPLES = int(os.environ.get("SAMURAI_MUTATIONS", "60"))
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


def plays_to_the_end(state):
    board, viewer = state.board, state.board.houses[state.actor]
    view = view_of(state, viewer)
    check_position(determinize(board, view_of(state, None), Chance(1)))
    if state.legal:
        assert set(forecast(board, view)) == set(board.houses)
        assert preview(board, view, state.legal[0]).events
    *_, end = run_on(state)
    assert view_of(thaw(board, freeze(end)), None).winners


@cache
def rules_json(board):
    return json.dumps(board_data(board))


mutations = given(
    st.sampled_from(BOARDS), st.sampled_from(list(MODES)), st.integers(1, 3), st.randoms(use_true_random=True)
)


@settings(max_examples=EXAMPLES)
@mutations
def test_a_mutated_snapshot_is_refused_or_plays_to_the_end(board, mode, count, chance):
    state, donor = chance.choices(states(board, mode), k=2)
    data = freeze(state).model_dump(mode="json")
    for _ in range(count):
        mutate(data, freeze(donor).model_dump(mode="json"), chance)
    try:
        loaded = thaw(state.board, validated(Snapshot, data))
    except Fault as fault:
        assert str(fault)
    else:
        event("accepted")
        plays_to_the_end(loaded)


@settings(max_examples=EXAMPLES)
@mutations
def test_mutated_rules_are_refused_or_play_to_the_end(board, mode, count, chance):
    data = json.loads(rules_json(board))
    for _ in range(count):
        mutate(data, json.loads(rules_json(board)), chance)
    try:
        state = deal(Board(read_rules(data), setup_of(board, mode, count)), count)
    except Fault as fault:
        assert str(fault)
    else:
        event("accepted")
        start(state)
        check_position(state)
        plays_to_the_end(state)
