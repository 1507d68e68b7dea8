"""The rules that a board may add, and the weights that every board needs."""

import pytest

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.powers import POWERS, PowerEffect
from samurai_tui.game.model.state import Pending
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.opening import deal
from samurai_tui.players.advice.hints import hint
from samurai_tui.players.computer import decide
from samurai_tui.players.evaluation.context import context_of, share_played
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.weights import STAGES, learnt_weights
from samurai_tui.storage.rules_files import load_board
from tests.game.games import board_rules, edited
from tests.players.test_computer import checked_match
from tests.support import make_setup, rules_data


@pytest.mark.parametrize("board", ["sengoku", "kyushu"])
@pytest.mark.parametrize("who", ["novice", "veteran"])
def test_the_shipped_boards_are_played_to_the_end(board, who):
    assert checked_match(Board(load_board(board), make_setup("oda,mori,takeda")), 3, who).winners


@pytest.mark.parametrize("eras", [1, 6])
def test_any_number_of_eras_is_played_with_plain_provinces_and_bare_slots(eras):
    data = edited(rules_data(), {"placements.2": [2, 1]}) | {"eras": eras}
    data["regions"][0]["slots"] = ["none"] * 4
    next(province for province in data["regions"][0]["provinces"] if province["kind"] == "shrine")["kind"] = "plain"
    assert checked_match(Board(read_rules(data), make_setup("oda,takeda")), 1, "veteran").winners


@pytest.mark.parametrize("seats", ["oda", "oda,mori", "oda,mori,takeda"])
def test_every_effect_of_a_power_has_a_learnt_weight(seats):
    """If this fails for a new power, give it to a house and run scripts/tune.py."""
    assert PowerEffect._fields == ("action", "points", "influence"), "evaluate.piece_features must weigh the new one"
    weights = learnt_weights(Board(load_board("sengoku"), make_setup(seats)))
    effects = {effect.action or "points" for effect in POWERS.values()}
    for terms in weights.assets[: STAGES - 1] + weights.training[: STAGES - 1]:
        assert {f"{piece} {effect}" for piece in ("elite", "general") for effect in effects} <= set(terms)


def dealt(board, hand):
    """Oda is to pick."""
    state = deal(Board(board_rules(board), make_setup("oda,mori")), 1)
    state.turn_order, state.houses[0].hand = (0, 1), hand
    engine.start(state)
    return state


@pytest.mark.parametrize(("board", "share"), [("rise_of_tokugawa", 1), ("sengoku", 3 / 5), ("kyushu", 2 / 3)])
def test_a_card_in_hand_counts_for_its_chance_of_being_played(board, share):
    state = dealt(board, (0, 0, 1))
    assert share_played(state, 0) == share
    assert sum(context_of(mask_state(state, 0)).destiny) == pytest.approx(2 * state.board.eras)


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_where_some_cards_stay_in_hand_it_picks_the_region_of_its_influence(who):
    state = dealt("sengoku", (0, 1, 2))
    state.houses[0].influence[2], state.houses[1].influence[0] = 10, 10
    view = view_of(state, "oda")
    assert str(decide(who, state.board, view, 1)) == "destiny togoku"
    [reason] = hint(state.board, view, 1).reasons
    assert (reason.measure, reason.place) == ("influence", "togoku")


def test_a_castle_has_a_price_only_where_the_board_gives_it_one():
    def price(board):
        state = dealt(board, (0, 1, 2))
        state.houses[0].samurai[0], state.pending = 1, [Pending("build", "order", 0)]
        context = context_of(mask_state(state, 0))
        return MoveValuer(state, context, context.codes).use_price()

    assert price("sengoku") == 0 < price("all_additions")
