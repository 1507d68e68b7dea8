"""A computer player knows what its view holds and nothing more."""

from collections import Counter

import pytest

from samurai_tui.game.model.chance import Chance, nth
from samurai_tui.game.queries.determinize import deal_hidden
from samurai_tui.game.queries.masked_state import mask_state, mask_view
from samurai_tui.game.queries.view import view_of
from samurai_tui.players.computer import chooser, decide, decision_seed
from samurai_tui.players.evaluation.context import context_of
from samurai_tui.players.search.inference import order_likelihoods, redeal_tokens
from tests.game.games import states
from tests.game.scene import Scene
from tests.game.test_random_games import redealt

GAMES = [("rise_of_tokugawa", "three"), ("rise_of_tokugawa", "hard"), ("archipelago", "five"), ("archipelago", "easy")]


@pytest.mark.parametrize(("board", "mode"), GAMES)
def test_a_masked_state_holds_exactly_what_the_view_does(board, mode):
    for state in states(board, mode)[::5]:
        viewer = max(state.turn_order[state.turn % len(state.houses)], len(state.board.rivals))
        assert mask_state(state, viewer) == mask_view(state.board, view_of(state, state.houses[viewer].id))


@pytest.mark.parametrize(("board", "mode"), GAMES)
def test_a_dealt_world_looks_like_the_real_one(board, mode):
    for number, state in enumerate(states(board, mode)[:-1:11]):
        house, world = state.houses[state.actor].id, deal_hidden(mask_state(state, state.actor), Chance(number))
        assert view_of(world, house) == view_of(state, house)


@pytest.mark.parametrize(("who", "every"), [("novice", 13), ("veteran", 13), ("master", 97)])
@pytest.mark.parametrize(("board", "mode"), GAMES[:2])
def test_the_same_view_and_seed_give_the_same_move_whatever_the_secrets(board, mode, who, every):
    for number, state in enumerate(states(board, mode)[11:-1:every]):
        house, other = state.houses[state.actor].id, redealt(state, state.houses[state.actor].id, Chance(number))
        by_view = decide(who, state.board, view_of(state, house), decision_seed(7, house, number))
        in_match = chooser(who, 7, house)(other.legal, number, lambda other=other: mask_state(other, other.actor))
        assert by_view == in_match


@pytest.mark.parametrize(("board", "mode"), GAMES)
def test_a_world_with_likely_tokens_still_looks_like_the_real_one(board, mode):
    for number, state in enumerate(states(board, mode)[:-1:23]):
        house, masked = state.houses[state.actor].id, mask_state(state, state.actor)
        world = deal_hidden(masked, Chance(number))
        redeal_tokens(world, order_likelihoods(masked, context_of(masked)), Chance(number))
        assert view_of(world, house) == view_of(state, house)
        for each, real in zip(world.houses, state.houses, strict=True):
            assert len(each.tokens) == len(real.tokens)


def test_a_face_down_token_beside_a_fight_is_taken_for_an_attack_more_often_than_one_far_from_any():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 2).put("ishikari", "mori", 2)
    masked = mask_state(scene.lay("kinai-1", "mori").lay("ezo-1", "mori").plan().state, 0)
    likelihoods, chance = order_likelihoods(masked, context_of(masked)), Chance(1)
    attacks = Counter()
    for _ in range(200):
        world = deal_hidden(masked, chance)
        redeal_tokens(world, likelihoods, chance)
        attacks.update(
            slot for slot in ("kinai-1", "ezo-1") if world.slots[scene.board.slot_index[slot]].order == "attack"
        )
    assert attacks["kinai-1"] > 2 * attacks["ezo-1"] > 0


def test_thinking_leaves_the_position_as_it_was():
    for state in states("rise_of_tokugawa", "three")[:-1:7]:
        masked = mask_state(state, state.actor)
        chooser("veteran", 1, "oda")(state.legal, 0, lambda masked=masked: masked)
        assert masked == mask_state(state, state.actor)


def test_each_game_house_and_decision_has_its_own_seed():
    seeds = {
        decision_seed(game, house, n) for game in (-1, 0, 1) for house in ("oda", "mori", "北条") for n in range(50)
    }
    assert len(seeds) == 3 * 3 * 50


def test_a_decisions_seed_is_drawn_from_a_one_way_hash_of_the_games():
    """The generator's own mixing can be run backwards. This is the digest of `printf '7 oda' | b2sum -l 64`."""
    digest = bytes.fromhex("627cb028c4d9a4b2")
    assert decision_seed(7, "oda", 3) == nth(int.from_bytes(digest, "little"), 3)
