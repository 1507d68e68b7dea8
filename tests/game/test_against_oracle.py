"""The engine against the oracle, move by move.

A few games run by default. SAMURAI_ORACLE_GAMES=20 adds that many for each board and mode.
"""

import json
import os
import random

import pytest

from tests.game.games import MODES, SHIPPED_BOARDS, TEST_BOARDS, board_data, board_rules, choose, events_of, start
from tests.game.oracle.referee import Referee

MORE_GAMES = [
    (board, mode, number * len(MODES) + offset, set())
    for number in range(int(os.environ.get("SAMURAI_ORACLE_GAMES", "0")))
    for board in (*TEST_BOARDS, *SHIPPED_BOARDS)
    for offset, mode in enumerate([*MODES, *(f"rank-{rank}" for rank in range(1, len(board_rules(board).ranks) + 1))])
    if board_rules(board).solo or mode in ("two", "three", "no-dojo")
]


def view_json(game, viewer):
    return game.view(viewer).model_dump(mode="json")


def events_json(frames):
    return json.loads(json.dumps(events_of(frames)))


def documented(view, expected):
    """The part of a view that the oracle predicts, with the lists whose order is free sorted."""
    kept = {key: view[key] for key in expected} | {key: sorted(view[key]) for key in ("legal", "winners")}
    for key in ("provinces", "slots", "houses"):
        kept[key] = {
            name: facts and {fact: facts[fact] for fact in expected[key][name] or facts}
            for name, facts in view[key].items()
        }
    for house in kept["houses"].values():
        house["hand"] = house["hand"] and sorted(house["hand"])
    return kept


def choose_with_one_coverer(game, chance):
    """A third cover needs one house that always covers and three that never do."""
    covers = [str(move) for move in game.legal if " pay " in str(move)]
    if covers and game.to_act == game.setup.seats[0].house:
        return chance.choice(sorted(covers))
    return choose(game, chance, barred=covers)


def referee_game(data, game, seed):
    setup, chance = game.setup, random.Random(seed)
    views = {seat.house: view_json(game, seat.house) for seat in setup.seats}
    options = {"solo": setup.solo, "rank": setup.rank, "new_region": setup.new_region, "dojo": setup.dojo}
    referee = Referee(data, list(views), views, events_json(game.frames), **options)
    view = views[game.to_act]
    while True:
        expected = referee.expected(game.to_act)
        assert documented(view, expected) == expected
        if game.over:
            return referee
        move = choose_with_one_coverer(game, chance) if seed % 4 == 2 else choose(game, chance)
        events = events_json(game.play(move))
        view = view_json(game, game.to_act)
        referee.follow(move, events, view)


@pytest.mark.parametrize(
    ("board", "mode", "seed", "rare_rules"),
    [
        ("rise_of_tokugawa", "three", 19, {"walls stormed", "siege scored", "sail"}),
        ("rise_of_tokugawa", "no-dojo", 5, {"build"}),
        ("rise_of_tokugawa", "hard", 8, {"general's tie"}),
        ("archipelago", "five", 2, {"cover for 3"}),
        ("archipelago", "normal", 7, {"card used again", "cover for 2"}),
        ("rise_of_tokugawa", "easy", 1, set()),
        ("classic", "two", 1, set()),
        ("classic", "normal", 1, set()),
        ("sengoku", "four", 1, {"card drawn"}),
        ("sengoku", "hard", 1, set()),
        ("kyushu", "three", 1, set()),
        ("all_additions", "three", 1, {"card drawn", "slot gave nothing", "castle paid for", "castle too dear"}),
        ("empty_hands", "two", 1, {"no card to pick"}),
        ("all_ranks", "rank-5", 2, {"rival's archer"}),
        ("all_ranks", "rank-5", 6, {"general's tie", "sortie"}),
        ("all_ranks", "rank-10", 1, {"capital lost", "built without control", "recruit struck"}),
        *MORE_GAMES,
    ],
)
def test_every_legal_move_and_count_agrees(board, mode, seed, rare_rules):
    referee = referee_game(board_data(board), start(board, mode, seed), seed)
    assert referee.winners
    assert rare_rules <= set(+referee.table.seen)
