"""A game's history: holding a turn, undo and redo, taking back, forking, and its record."""

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.queries.refusals import IllegalMove
from tests.game.games import edited, events_of
from tests.support import new_game, play_randomly

TURN = ("place recruit kinai-2", "recruit samurai kyoto", "train elite")


def planning():
    """A table at its first placing."""
    return play_randomly(new_game(), until=lambda game: len(game.plies) == 2)


def held_turn():
    game = planning()
    for move in TURN:
        game.play(move, hold=True)
    return game


def reloaded(game, changes=None):
    return Game.restore(SavedGame.model_validate(edited(game.record().model_dump(mode="json"), changes or {})))


def position(game):
    return game.record().snapshot


def test_an_illegal_move_changes_nothing():
    game = planning()
    before = game.record()
    with pytest.raises(IllegalMove):
        game.play("build ise")
    assert game.record() == before


def test_a_held_turn_waits_to_be_handed_over():
    game = held_turn()
    house = game.to_act
    assert (game.held, list(game.legal), game.refusal("done").reason) == (True, [], "turn_over")
    game.end_turn()
    assert (game.held, game.can_undo, game.to_act == house) == (False, False, False)


@pytest.mark.parametrize("load", [False, True])
def test_a_whole_turn_is_undone_and_redone(load):
    game, fresh = held_turn(), planning()
    whole = game.record()
    game = reloaded(game) if load else game
    assert [str(game.undo()) for _ in TURN] == list(TURN[::-1])
    assert (position(game), events_of(game.frames)) == (position(fresh), events_of(fresh.frames))
    assert not game.can_undo
    game = reloaded(game) if load else game
    while game.can_redo:
        game.redo(hold=True)
    assert game.record() == whole


def test_another_move_forgets_what_was_undone():
    game = held_turn()
    game.undo()
    game.undo()
    game.play("done", hold=True)
    assert not game.can_redo


@pytest.mark.parametrize("seats", ["oda", "oda,mori"])
def test_undo_never_crosses_a_reveal_or_a_draw(seats):
    game, handed_over = new_game(seats), set()
    while game.decision_number < 70 and not game.over:
        frames = game.play(game.legal[0], hold=True)
        assert game.can_undo
        assert all(e["kind"] not in ("reveal", "destiny", "skip") and not e.get("card") for e in events_of(frames))
        if game.held:
            handed_over |= {event["kind"] for event in events_of(game.end_turn())}
            assert not game.can_undo
    assert handed_over >= {"reveal", "destiny"}


def test_a_lone_human_takes_back_a_turn_and_meets_the_same_draws():
    game = new_game("oda")
    before, move = position(game), game.legal[0]
    assert not game.can_take_back

    def play_turn():
        game.play(move)
        while game.can_undo:
            game.play("done")
        return position(game)

    after = play_turn()
    game.take_back()
    assert (position(game), game.assisted, reloaded(game).assisted) == (before, True, True)
    assert play_turn() == after


def test_two_humans_cannot_take_back():
    assert not held_turn().can_take_back


def test_a_fork_is_an_assisted_game_that_leaves_the_original_alone():
    game = held_turn()
    before, fork = game.record(), game.fork(2)
    assert (position(fork), fork.assisted) == (position(planning()), True)
    fork.play("place move ezo-1")
    assert (game.record(), game.view_before(2, "oda")) == (before, planning().view("oda"))


@pytest.mark.parametrize("history", ["kept", "illegal", "astray", "another seed"])
def test_a_restored_game_goes_on_as_it_would_have_even_if_its_history_no_longer_replays(history):
    game = play_randomly(new_game("oda"), until=lambda game: len(game.plies) == 20)
    changes = {"illegal": {"moves.#0": "build ise"}, "astray": {"moves.#19": ...}, "another seed": {"setup.seed": 2}}
    restored = reloaded(game, changes.get(history))
    assert restored.history_lost == restored.starts_midway == (history != "kept")
    for each in (game, restored):
        play_randomly(each, until=lambda game: game.view(None).era == 2)
    again = reloaded(restored)
    assert position(again) == position(restored) == position(game)
    assert not again.history_lost


def test_an_impossible_snapshot_is_refused_even_with_a_good_history():
    with pytest.raises(Fault, match="17 Samurai"):
        reloaded(planning(), {"snapshot.houses.oda.dojo.barracks": 9})
