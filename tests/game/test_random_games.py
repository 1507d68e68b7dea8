"""Seeded random games in every mode end, keep the invariants and give no secret away."""

import pytest

from samurai_tui.game.formats.check_position import check_position
from samurai_tui.game.formats.snapshot import freeze, thaw
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.state import NONE
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.frames import Recorder
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from tests.game.games import BOARDS, MODES, events_of, states

TOP_RANK = ("all_ranks", "rank-10")
every_game = pytest.mark.parametrize(
    ("board", "mode"), [*((board, mode) for board in BOARDS for mode in MODES), TOP_RANK]
)
some_games = pytest.mark.parametrize(
    ("board", "mode"), [(BOARDS[0], "three"), (BOARDS[0], "normal"), (BOARDS[1], "five"), (BOARDS[1], "hard"), TOP_RANK]
)


@every_game
def test_a_game_ends_with_pieces_conserved_nothing_negative_and_always_a_move(board, mode):
    *decisions, end = states(board, mode)
    pieces = end.board.rules.pieces
    assert end.winners
    for state in decisions:
        assert len(set(state.legal)) == len(state.legal) > 0
        assert all(parse_move(str(move)) == move for move in state.legal[::9])
        for number, house in enumerate(state.houses):
            samurai = [*house.samurai, house.barracks, house.archery_range, house.armoury, house.headquarters]
            assert sum(samurai) == pieces.samurai
            assert min(*samurai, *house.archers, house.food, house.bushido, house.points) >= 0
            assert sum(house.archers) + house.archery_range <= pieces.archers
            assert state.castles.count(number) <= pieces.castles


@every_game
def test_every_position_of_a_game_is_accepted_with_the_same_moves(board, mode):
    for state in states(board, mode):
        loaded = state.copy()
        loaded.legal = []
        check_position(loaded)
        assert loaded.legal == state.legal


@some_games
def test_a_snapshot_thaws_to_the_state_that_was_frozen(board, mode):
    for state in states(board, mode)[::-23]:
        thawed = thaw(state.board, freeze(state))
        assert (freeze(thawed), thawed.legal) == (freeze(state), state.legal)


def redealt(state, viewer, chance):
    """The same position with everything changed that section 11 of the rules hides from the viewer."""
    other, regions = state.copy(), len(state.board.regions)
    other.chance += 1
    other.destiny_deck = tuple(chance.shuffled(other.destiny_deck))
    for number, house in enumerate(other.houses):
        if house.id == viewer:
            continue
        house.hand = tuple(chance.below(regions) for _ in house.hand)
        house.pick = NONE if house.pick == NONE else chance.below(regions)
        face_down = [s for s, top in enumerate(other.slots) if top and top.house == number and not state.is_face_up(s)]
        house.tokens = chance.shuffled(house.tokens + [other.slots[slot].order for slot in face_down])
        for slot in face_down:
            other.slots[slot] = other.slots[slot]._replace(order=house.tokens.pop())
        deck, spare = [*house.deck[:1], *chance.shuffled(house.deck[1:])], list(other.set_aside)
        for place, card in enumerate(deck):
            for at, swap in enumerate(spare):
                if state.board.card_region(swap) == state.board.card_region(card):
                    deck[place], spare[at] = swap, card
                    break
        house.deck, other.set_aside = tuple(deck), tuple(spare)
    engine.settle(other)
    return other


def told(state, move):
    state = state.copy()
    with Recorder(state) as frames:
        engine.act(state, move)
    return events_of(frames)


@some_games
def test_redealing_all_secrets_leaves_a_houses_view_and_events_unchanged(board, mode):
    chance, changed = Chance(1), 0
    for state in states(board, mode)[1:-1:13]:
        actor = state.houses[state.actor].id
        for viewer in (None, state.board.houses[-1]):
            other = redealt(state, viewer, chance)
            changed += (other.houses, other.slots) != (state.houses, state.slots)
            assert view_of(other, viewer) == view_of(state, viewer)
        assert told(redealt(state, actor, chance), state.legal[0]) == told(state, state.legal[0])
    assert changed


def test_no_rank_lets_a_rival_act_on_a_secret():
    """Whatever the player lays face down, and whatever Destiny will bring, the rivals do the same until it is shown."""
    checked = 0
    for state in states(*TOP_RANK)[:-1]:
        if state.pending[-1].action == "place" and state.turn <= 3 * (state.board.placements[state.round - 1] - 1):
            slot, outcomes = state.legal[0].slot, set()
            for move in (move for move in state.legal if move.slot == slot and not move.food + move.bushido):
                trial = state.copy()
                trial.destiny_deck = tuple(Chance(len(move.order)).shuffled(trial.destiny_deck))
                engine.act(trial, move)
                trial.pending = []
                engine.advance(trial)
                outcomes.add(view_of(trial, None).model_dump_json())
                checked += 1
            assert len(outcomes) <= 1
    assert checked > 20


@pytest.mark.parametrize("action", ["destiny", "place"])
def test_the_events_of_a_secret_choice_do_not_tell_it(action):
    state = next(
        state for state in states(BOARDS[0], "four") if state.pending[-1].action == action and len(state.legal) > 1
    )
    moves = [move for move in state.legal if action == "destiny" or move.slot == "kinai-1"]
    assert told(state, moves[0]) == told(state, moves[-1])


@some_games
def test_an_imagined_state_is_a_valid_one_that_agrees_with_its_view(board, mode):
    for number, state in enumerate(states(board, mode)[::-17]):
        viewer = (None, *state.board.houses[-2:])[number % 3]
        view = view_of(state, viewer)
        imagined = determinize(state.board, view, Chance(number))
        check_position(imagined)
        assert view_of(imagined, viewer) == view
