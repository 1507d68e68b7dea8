"""The daimyo's quick reading of the map agrees with the rules'."""

import pytest

from samurai_tui.game.control import is_besieged, rulers
from samurai_tui.game.masked_state import mask_state
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.ground import ALONE, FOOTINGS, LEVEL, TALLY, TIE_WON, TIED, atlas_for, margins, survey
from samurai_tui.players.heat import HEATS, MORE_ORDERS, NEARBY, ONE_ORDER, STILL, heat_of
from samurai_tui.players.outlook import outlook_of
from samurai_tui.players.tactics import finish_uses
from tests.game.games import BOARDS, states
from tests.game.scene import Scene


def grounds(state):
    atlas = atlas_for(state.board.rules.power, len(state.houses))
    return [atlas[code] for code in survey(state)]


@pytest.mark.parametrize("board", BOARDS)
def test_rulers_and_sieges_are_those_of_the_rules(board):
    for state in states(board, "five")[::3]:
        assert [ground.ruler for ground in grounds(state)] == rulers(state)
        assert [bool(ground.besiegers) for ground in grounds(state)] == [
            is_besieged(state, province) for province in range(len(state.castles))
        ]


@pytest.mark.parametrize("board", BOARDS)
def test_an_appraisal_keeps_up_with_the_moves_that_it_plays(board):
    for state in states(board, "five")[:-1]:
        if state.pending[-1].action not in ("destiny", "place", "train") and not state.pending[-1].used:
            outlook = outlook_of(mask_state(state, state.actor))
            appraisal = Appraisal(state, outlook, outlook.codes).copy()
            assert (
                finish_uses(appraisal) >= 0
                or state.houses[state.actor].armoury
                or state.houses[state.actor].headquarters
            )
            assert appraisal.codes == survey(appraisal.state)
            assert all(tally == appraisal.tally(region) for region, tally in appraisal.tallies.copy().items())


def test_footings():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).put("aki", "mori", 5)
    scene.put("kaga", "oda", 1).put("kaga", "mori", 1, general=True)
    scene.put("tosa", "oda", archers=1).put("tosa", "mori", 2, castle=True)
    state = scene.plan().state
    stands = {
        province.id: ground.stands for province, ground in zip(state.board.provinces, grounds(state), strict=True)
    }
    assert stands["ise"] == (TIE_WON + 1, TIED - 1)
    assert stands["aki"] == (3, ALONE + 2)
    assert stands["kaga"] == (TIED, TIE_WON)
    assert stands["tosa"] == (3 * FOOTINGS + TIED - 2, 2 * FOOTINGS + TIE_WON + 2)
    assert stands["kyoto"] == (FOOTINGS, FOOTINGS)


def test_margins_in_a_region():
    assert margins(2 * TALLY[0] + TALLY[1], 3) == (LEVEL + 1, LEVEL - 1, 0)
    assert margins(2 * TALLY[0] + 2 * TALLY[2], 3) == (LEVEL, 0, LEVEL)


def test_heat_counts_the_enemy_orders_still_to_come():
    scene = Scene().put("ishikari", "oda", 1).lay("ezo-4", "oda", "move").lay("togoku-1", "oda", "attack")
    state = scene.lay("saikoku-1", "mori", "recruit").lay("saikoku-2", "mori", "move").resolve(round_=2).state
    saikoku, kinai, togoku, ezo = (heat_of(state, region, None) for region in range(4))
    assert saikoku == (MORE_ORDERS, STILL)
    assert kinai == (NEARBY, NEARBY)
    assert togoku == (STILL + HEATS, ONE_ORDER)
    assert ezo == (STILL, NEARBY)
