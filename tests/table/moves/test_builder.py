"""The steps in which a move is chosen."""

import random

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.view import view_of
from samurai_tui.storage.rules_files import load_board
from samurai_tui.table.cursor import ARROWS, step_cursor
from samurai_tui.table.inputs import Target
from samurai_tui.table.moves import wording
from samurai_tui.table.moves.builder import MoveBuilder
from samurai_tui.table.moves.party import ARCHERS
from samurai_tui.table.moves.plans import END, pointed_routes, price_of
from tests.game.scene import Scene
from tests.support import FIVE_HOUSES, new_game
from tests.table.seated import arrows_to, province


def builder_for(scene):
    return MoveBuilder(scene.board, view_of(scene.state, "oda"), pointed_routes(scene.state.legal))


def test_the_only_army_is_not_asked_for_and_stopping_is_still_on_offer():
    builder = builder_for(Scene().put("kyoto", "oda", 1).order("move"))
    assert (builder.chosen, builder.can_go_back) == ((province("kyoto"),), False)
    assert END in builder.options


def test_the_only_victim_is_not_asked_for_but_the_only_way_to_pay_is():
    striking = builder_for(Scene().hold("oda", "ise kaga").hold("mori", "ise kaga").order("attack"))
    assert striking.choose(province("ise")) == (parse_move("strike mori samurai ise"),)
    covering = builder_for(Scene().lay("kinai-1", "mori").give("oda", bushido=0).plan(round_=2))
    covering.choose(Target("order", "move"))
    assert covering.choose(Target("slot", "kinai-1")) is None
    assert covering.options == [Target("pay", "1 0")]


def test_a_party_takes_as_many_archers_as_it_is_told_to_or_must():
    builder = builder_for(Scene().put("kyoto", "oda", 2, archers=2).order("move"))
    parties = []
    for option in (ARCHERS, Target("size", "2"), ARCHERS, ARCHERS, Target("size", "3"), Target("size", "4")):
        builder.choose(option)
        parties.append("".join(army[0] for army in builder.party.armies))
    assert parties == ["a", "sa", "aa", "ss", "ssa", "ssaa"]


def test_an_arrow_goes_its_own_way_on_the_map():
    around_kyoto = [province(id_) for id_ in ("ise", "harima", "owari", "kaga")]
    board = new_game().board
    assert [step_cursor(board, around_kyoto, around_kyoto[0], dx, 0).id for dx in (-1, 1)] == ["harima", "owari"]


def test_arrows_reach_every_province_and_slot():
    board = new_game(FIVE_HOUSES).board
    for kind, ids in (("province", board.province_index), ("slot", board.slot_index)):
        options = [*(Target(kind, id_) for id_ in ids), END]
        reached = {options[0]}
        for _ in options:
            reached |= {step_cursor(board, options, at, *way) for at in reached for way in ARROWS.values()}
        assert reached == set(options)


@pytest.mark.parametrize(("seats", "board"), [("oda", "classic"), (FIVE_HOUSES, "sengoku"), ("oda,mori", "kyushu")])
def test_in_a_random_game_every_choice_is_in_reach_and_worded_and_the_default_is_free(seats, board):
    game, chance = new_game(seats, rules=load_board(board)), random.Random(1)
    while not game.over:
        view = game.view(game.to_act)
        builder = MoveBuilder(game.board, view, pointed_routes(game.legal))
        free = [move for move in game.legal if not any(price_of(game.board, view, (move,)))]
        while not (plan := builder.choose(builder.selected)):
            pass
        assert not (free and any(price_of(game.board, view, plan)))
        builder.lead_to((move := chance.choice(game.legal),))
        assert builder.plan_for(builder.selected) == (move,)
        builder.restart()
        plan = None
        while not plan:
            if chance.random() < 0.2:
                assert set(arrows_to(builder)) == set(builder.options)
            builder.selected = chance.choice(builder.options)
            assert wording.question(game.board, view, builder) and wording.outcome(game.board, view, builder)
            assert all(choice.key for choice in wording.buttons(game.board, view, builder, None))
            plan = builder.choose(builder.selected)
        before = view.houses[view.to_act]
        game.play_together(list(map(str, plan)))
        if str(plan[0]).split()[0] != "place":  # a slot may give something back
            after = game.view(None).houses[view.to_act]
            assert (before.food - after.food, before.bushido - after.bushido) == price_of(game.board, view, plan)
        game.end_turn()
