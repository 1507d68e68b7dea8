"""The same rules file, seed and moves give the same game. The oracle agreed with each when it was recorded."""

import json

import pytest

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.opening import deal
from tests.game.games import board_rules
from tests.support import FIXTURES

RECORDED = json.loads((FIXTURES / "recorded_games.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RECORDED)
def test_a_recorded_game_replays_to_its_result(name):
    recorded = RECORDED[name]
    setup = Setup.model_validate(recorded["setup"])
    state = deal(Board(board_rules(recorded["board"]), setup), setup.seed)
    engine.start(state)
    for move in map(parse_move, recorded["moves"].split(", ")):
        assert move in state.legal
        engine.apply(state, move)
    assert state.phase == "over"
    assert {house.id: [house.points, house.food, house.bushido] for house in state.houses} == recorded["result"]
