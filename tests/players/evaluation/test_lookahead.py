"""The master's look to the era's scoring, and the plans that it searches."""

from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.rules.control import ruler
from samurai_tui.players.evaluation.context import context_of
from samurai_tui.players.evaluation.evaluate import lead
from samurai_tui.players.evaluation.lookahead import act_again
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.tactics import distinct_plans
from tests.game.scene import Scene
from tests.players.test_choices import last_order


def duel(oda_slot, mori_slot):
    """Each has an Attack that can clear Ise of the other. Round 2 resolves the higher slot first."""
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 2)
    scene.lay(oda_slot, "oda", "attack").lay(mori_slot, "mori", "attack").plan(round_=2)
    return scene.state, context_of(mask_state(scene.state, 0))


def test_the_tokens_act_again_from_north_to_south_on_a_copy():
    state, context = duel("kinai-1", "kinai-3")
    ise = state.board.province_index["ise"]
    later, _, (oda, mori) = act_again(state, context, context.codes)
    assert ruler(later, ise) == state.board.house_index["mori"]
    assert dict(oda)["attack again: gain"] == 0 < dict(mori)["attack again: gain"]
    assert [house.samurai[ise] for house in state.houses] == [2, 2]


def test_the_evaluation_prefers_to_strike_first_in_round_2():
    (first, first_context), (second, second_context) = duel("kinai-3", "kinai-1"), duel("kinai-1", "kinai-3")
    assert lead(first, 0, first_context) > lead(second, 0, second_context)


def test_two_strikes_in_either_order_are_one_plan():
    scene = Scene().put("ise", "oda", 1).put("ise", "mori", 1).put("kaga", "oda", 1).put("kaga", "mori", 1)
    masked = mask_state(last_order(scene, "attack").state, 0)
    context = context_of(masked)
    plans = distinct_plans(MoveValuer(masked.state, context, context.codes), width=8)
    assert [str(move) for _, move in plans] == ["strike mori samurai ise", "done"]
