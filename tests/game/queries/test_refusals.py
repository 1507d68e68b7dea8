"""An illegal move gets the rule that forbids it, and notation reads back as it was written."""

from collections import Counter
from itertools import product, starmap
from typing import get_args

import pytest

from samurai_tui.game.model.moves import DONE, TRAININGS, Build, Pick, Place, Recruit, Step, Strike, parse_move
from samurai_tui.game.model.terms import ARMIES, ORDERS, PIECES, Action
from samurai_tui.game.queries.refusals import why_not
from tests.game.games import states
from tests.game.scene import Scene


def crowded():
    scene = Scene("oda,mori,takeda").put("kyoto", "oda", 2).put("edo", "oda", 1).put("harima", "mori", 1)
    scene.put("ise", "oda", 1).put("ise", "mori", 1, castle=True).put("kyoto", "mori", 1)
    return scene.put("kaga", "oda", castle=True).put("kaga", "mori", 0, 1).put("owari", "oda", 1)


def covering(**oda):
    scene = Scene("oda,mori,takeda").lay("kinai-1", "mori").lay("kinai-2", "takeda").lay("kinai-3", "oda")
    return scene.lay("kinai-4", "mori", round_=2).give("takeda", covered=True).give("oda", tokens=["move"], **oda)


def training(**oda):
    return Scene().give("oda", **oda).plan().play("place move ezo-1")


SCENES = {
    "pick": lambda: Scene().give("oda", hand=["ezo"]).begin("destiny"),
    "round 1": lambda: covering().plan(1),
    "round 2": lambda: covering(food=1, bushido=0).plan(2),
    "second cover": lambda: covering(food=1, bushido=0, covers_made=1).plan(2),
    "poor": lambda: training(bushido=0, elite=1),
    "trained": lambda: training(archer=3, general=1),
    "empty": lambda: training(elite=16),
    "levy": lambda: Scene().give("oda", archer=1).plan().play("place move kinai-2"),
    "recruit": lambda: crowded().give("oda", elite=1, barracks=0).order("recruit"),
    "move": lambda: crowded().order("move"),
    "sail": lambda: crowded().give("mori", elite=1).order("recruit", "mori").play("recruit elite kyoto"),
    "attack": lambda: crowded().order("attack"),
    "build": lambda: crowded().order("build"),
    "over": lambda: Scene().end_era(3),
}


@pytest.mark.parametrize(
    ("scene", "move", "reason"),
    [
        ("pick", "destiny kinai", "not_in_hand"),
        ("pick", "destiny karafuto", "unreadable"),
        ("pick", "surrender", "unreadable"),
        ("pick", "done", "not_asked"),
        ("round 1", "done", "not_asked"),
        ("round 1", "place move kinai-3", "slot_taken"),
        ("round 1", "place move kinai-1 pay food", "slot_taken"),
        ("round 1", "place build ezo-1", "no_such_token"),
        ("round 1", "place move ezo-5", "unreadable"),
        ("round 1", "place move ezo-1 pay food", "nothing_to_pay"),
        ("round 2", "place move kinai-3 pay food", "nothing_to_pay"),
        ("round 2", "place move kinai-4 pay food", "round_two_token"),
        ("round 2", "place move kinai-2 pay food", "covered_already"),
        ("round 2", "place move kinai-1", "wrong_price"),
        ("round 2", "place move kinai-1 pay food food", "wrong_price"),
        ("round 2", "place move kinai-1 pay bushido", "cannot_pay"),
        ("second cover", "place move kinai-1 pay food", "cannot_pay"),
        ("poor", "train archer", "cannot_pay"),
        ("poor", "train general from elite", "cannot_pay"),
        ("poor", "train general from archer", "nobody_to_promote"),
        ("trained", "train archer", "archer_limit"),
        ("trained", "train general from archer", "general_trained"),
        ("empty", "train elite", "barracks_empty"),
        ("levy", "recruit archer kyoto", "plain_samurai_only"),
        ("recruit", "recruit elite edo", "outside_region"),
        ("recruit", "recruit elite kaga", "castle_besieged"),
        ("recruit", "recruit elite ise", "not_capital_or_castle"),
        ("recruit", "recruit archer kyoto", "not_trained"),
        ("recruit", "recruit samurai kyoto", "barracks_empty"),
        ("recruit", "build owari", "not_asked"),
        ("move", "move archer kyoto ise", "no_such_army"),
        ("move", "move samurai ise kaga", "not_adjacent"),
        ("move", "move samurai edo nikko", "outside_region"),
        ("sail", "move samurai harima edo", "sail_origin"),
        ("sail", "move samurai kyoto oshima", "sail_too_far"),
        ("sail", "move archer kyoto edo", "no_such_army"),
        ("attack", "strike mori samurai ise", "walls"),
        ("attack", "strike mori samurai harima", "not_present"),
        ("attack", "strike mori archer kaga", "not_present"),
        ("attack", "strike takeda samurai kyoto", "no_such_army"),
        ("attack", "strike oda samurai kyoto", "own_army"),
        ("attack", "strike mori samurai edo", "outside_region"),
        ("attack", "strike tokugawa samurai kyoto", "unreadable"),
        ("build", "build kyoto", "capital"),
        ("build", "build ise", "has_castle"),
        ("build", "build harima", "not_controlled"),
        ("build", "build nikko", "outside_region"),
        ("over", "done", "game_over"),
    ],
)
def test_the_reason(scene, move, reason):
    assert SCENES[scene]().refusal(move) == reason


def every_move(board):
    provinces = board.province_index
    yield from (DONE, *TRAININGS, *map(Pick, board.region_index), *map(Build, provinces))
    yield from starmap(Place, product(ORDERS, board.slot_index, range(3), range(3)))
    yield from starmap(Recruit, product(PIECES, provinces))
    yield from starmap(Step, product(ARMIES, provinces, provinces))
    yield from starmap(Strike, product(board.houses, ARMIES, provinces))


def test_the_rules_refuse_exactly_the_moves_that_are_not_listed_as_legal():
    played = [*states("all_additions", "five")[::-1], *states("archipelago", "five")[::-1]]
    sampled, seen = [scene().state for scene in SCENES.values()], Counter()
    for state in filter(lambda state: state.pending, played):
        kind = state.pending[-1].action, state.round
        seen[kind] += 1
        if seen[kind] in (1, 3, 9, 27):
            sampled.append(state)
    assert {state.pending[-1].action for state in sampled if state.pending} == set(get_args(Action))
    for state in sampled:
        assert {move for move in every_move(state.board) if not why_not(state, move)} == set(state.legal)


@pytest.mark.parametrize(
    "text",
    [
        "destiny kinai",
        "place attack ezo-2",
        "place move kinai-1 pay food bushido",
        "train general from elite",
        "recruit elite kyoto",
        "move archer kyoto ise",
        "strike mori samurai edo",
        "build aki",
        "done",
    ],
)
def test_notation_reads_back_in_any_case_and_spacing(text):
    assert str(parse_move(f" {text.upper().replace(' ', '  ')}\r\n")) == text


@pytest.mark.parametrize(
    "text",
    ["", "place move ezo-1 pay", "place move ezo-1 pay gold", "train general", "move general edo ise", "done done"],
)
def test_what_is_not_the_notation(text):
    assert parse_move(text) is None
