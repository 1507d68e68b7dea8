"""Whole games."""

import pytest

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.match import play_match
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Step
from samurai_tui.game.model.terms import WHOS
from samurai_tui.game.queries.view import view_of
from samurai_tui.players.computer import chooser, decide, decision_seed
from samurai_tui.players.levels import LEVELS
from samurai_tui.players.simulation import play_batch
from tests.game.games import board_rules, edited, setup_of, states
from tests.support import given_rules, make_setup, new_game, rules_data


def play_computers(game):
    while (seat := game.setup.seat(game.to_act)) and seat.who != "human":
        seed = decision_seed(game.setup.seed, seat.house, game.decision_number)
        game.play(decide(seat.who, game.board, game.view(seat.house), seed))


def checked_match(board, seed, who):
    def checked(choose):
        def chosen(legal, number, look):
            move = choose(legal, number, look)
            assert move in legal
            return move

        return chosen

    seats = board.houses[len(board.rivals) :]
    return play_match(board, seed, [checked(chooser(who, seed, house)) for house in seats])


@pytest.fixture(scope="module")
def duel():
    game = new_game("oda:veteran,tokugawa:novice", seed=5)
    play_computers(game)
    return game


def test_a_match_is_the_game_that_the_same_seats_play_through_views(duel):
    outcome = play_match(duel.board, 5, [chooser(seat.who, 5, seat.house) for seat in duel.setup.seats])
    view = duel.view(None)
    assert outcome.points == tuple(house.points for house in view.houses.values())
    assert (outcome.winners, outcome.decisions) == (view.winners, len(duel.plies))


def test_a_loaded_game_goes_on_as_it_would_have(duel):
    saved = duel.fork(len(duel.plies) - 40).record().model_dump_json()
    loaded = Game.restore(SavedGame.model_validate_json(saved))
    play_computers(loaded)
    assert loaded.plies == duel.plies


def test_no_step_is_taken_straight_back(duel):
    steps = [(one.move, two.move) for one, two in zip(duel.plies, duel.plies[1:], strict=False) if not two.opens_turn]
    steps = [(one, two) for one, two in steps if isinstance(one, Step) and isinstance(two, Step)]
    assert steps
    assert not [one for one, two in steps if two == Step(one.piece, one.province, one.origin)]


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_the_first_token_is_not_always_the_same_order(who):
    game = new_game("oda,mori,takeda", rules=board_rules("kyushu"))
    for _ in game.board.houses:
        game.play(game.legal[0])
    view = game.view(game.to_act)
    assert len({decide(who, game.board, view, seed).order for seed in range(6)}) > 1


def test_computers_stop_when_a_human_is_to_act():
    game = new_game("oda,mori:random,takeda:novice")
    for _ in range(12):
        play_computers(game)
        assert game.to_act == "oda"
        game.play(game.legal[0])
    assert {ply.house for ply in game.plies} == {"oda", "mori", "takeda"}


def test_every_kind_of_computer_is_a_level():
    assert set(LEVELS) == set(WHOS) - {"human"}


def test_a_novice_beats_random_play():
    outcomes = play_batch(given_rules(), make_setup("oda:novice,mori:random"), range(3)).outcomes
    assert [outcome.winners for outcome in outcomes] == [("oda",)] * 3


@pytest.mark.parametrize("mode", ["three", "no-dojo", "hard"])
def test_veterans_play_another_board_to_its_end(mode):
    assert checked_match(Board(board_rules("archipelago"), setup_of("archipelago", mode, 2)), 2, "veteran").winners


def test_the_master_answers_every_kind_of_decision_on_another_board():
    late = [state for mode in ("five", "easy") for state in states("archipelago", mode)[:-1]]
    by_action = {state.pending[-1].action: state for state in late}
    assert len(by_action) >= 8
    for state in by_action.values():
        assert decide("master", state.board, view_of(state, state.houses[state.actor].id), 1) in state.legal


@pytest.mark.parametrize(
    "changes",
    [
        {"power.army": 0, "power.castle": 0, "points.shrine": 0, "start.samurai_per_capital": 0, "orders.move.free": 0},
        {"pieces.samurai": 999, "start.samurai_per_capital": 150, "start.food": 999, "orders.move.free": 999},
    ],
)
def test_extreme_numbers_are_played_to_the_end(changes):
    rules = read_rules(edited(rules_data(), changes | {"placements.2": [2, 1]}))
    assert checked_match(Board(rules, make_setup("oda,takeda")), 1, "veteran").winners
