"""The computers' quick reading of the map agrees with the rules'."""

import pytest

from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.rules.control import is_besieged, rulers
from samurai_tui.players.evaluation.context import context_of
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import (
    ALONE,
    BALANCES,
    CONTROL_COUNT,
    LEVEL,
    TIE_WON,
    TIED,
    decoder_for,
    encode_provinces,
    margins,
)
from samurai_tui.players.evaluation.tactics import finish_uses
from samurai_tui.players.evaluation.threat import MORE_ORDERS, NEARBY, ONE_ORDER, SAFE, THREAT_LEVELS, threat_levels
from tests.game.games import BOARDS, states
from tests.game.scene import Scene


def statuses(state):
    decoder = decoder_for(state.board.rules.power, len(state.houses))
    return [decoder[code] for code in encode_provinces(state)]


@pytest.mark.parametrize("board", BOARDS)
def test_rulers_and_sieges_are_those_of_the_rules(board):
    for state in states(board, "five")[::3]:
        assert [status.ruler for status in statuses(state)] == rulers(state)
        assert [bool(status.besiegers) for status in statuses(state)] == [
            is_besieged(state, province) for province in range(len(state.castles))
        ]


@pytest.mark.parametrize("board", BOARDS)
def test_a_valuer_keeps_up_with_the_moves_that_it_plays(board):
    for state in states(board, "five")[:-1]:
        if state.pending[-1].action not in ("destiny", "place", "train") and not state.pending[-1].used:
            context = context_of(mask_state(state, state.actor))
            valuer = MoveValuer(state, context, context.codes).copy()
            assert (
                finish_uses(valuer) >= 0 or state.houses[state.actor].armoury or state.houses[state.actor].headquarters
            )
            assert valuer.codes == encode_provinces(valuer.state)
            assert all(control == valuer.control(region) for region, control in valuer.controls.copy().items())


def test_situations():
    scene = Scene().put("ise", "oda", 2).put("ise", "mori", 1).put("aki", "mori", 5)
    scene.put("kaga", "oda", 1).put("kaga", "mori", 1, general=True)
    scene.put("tosa", "oda", archers=1).put("tosa", "mori", 2, castle=True)
    scene.put("hizen", "oda", 1).put("hizen", "mori", castle=True)
    state = scene.plan().state
    situations = {
        province.id: status.situations for province, status in zip(state.board.provinces, statuses(state), strict=True)
    }
    assert situations["ise"] == (TIE_WON + 1, TIED - 1)
    assert situations["aki"] == (3, ALONE + 2)
    assert situations["kaga"] == (TIED, TIE_WON)
    assert situations["tosa"] == (5 * BALANCES + TIED - 2, 4 * BALANCES + TIE_WON + 2)
    assert situations["hizen"] == (3 * BALANCES + TIED - 1, 2 * BALANCES + TIE_WON + 1)
    assert situations["kyoto"] == (BALANCES, BALANCES)


def test_margins_in_a_region():
    assert margins(2 * CONTROL_COUNT[0] + CONTROL_COUNT[1], 3) == (LEVEL + 1, LEVEL - 1, 0)
    assert margins(2 * CONTROL_COUNT[0] + 2 * CONTROL_COUNT[2], 3) == (LEVEL, 0, LEVEL)


def test_the_threat_level_counts_the_enemy_orders_still_to_come():
    scene = Scene().put("ishikari", "oda", 1).lay("ezo-4", "oda", "move").lay("togoku-1", "oda", "attack")
    state = scene.lay("saikoku-1", "mori", "recruit").lay("saikoku-2", "mori", "move").resolve(round_=2).state
    saikoku, kinai, togoku, ezo = (threat_levels(state, region, None) for region in range(4))
    assert saikoku == (MORE_ORDERS, SAFE)
    assert kinai == (NEARBY, NEARBY)
    assert togoku == (SAFE + THREAT_LEVELS, ONE_ORDER)
    assert ezo == (SAFE, NEARBY)
