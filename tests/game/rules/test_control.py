"""Rules, sections 2 and 3: adjacency, power and control."""

import pytest

from tests.game.scene import Scene
from tests.support import FIVE_HOUSES


def ise(scene):
    return scene.plan().view.provinces["ise"]


@pytest.mark.parametrize(
    ("seats", "province", "neighbours"),
    [
        ("oda,mori", "owari", "ise kyoto kaga edo echigo"),
        ("oda,mori", "dewa", "echigo nikko mutsu oshima"),  # Ishikari touches it, but on another island
        ("oda,mori", "tosa", "bungo harima"),
        ("oda,mori", "teshio", "oshima ishikari kitami"),
        (FIVE_HOUSES, "teshio", "oshima ishikari kitami maoka"),
    ],
)
def test_adjacent_means_a_sea_route_or_touching_on_one_island(seats, province, neighbours):
    board = Scene(seats).board
    assert {board.provinces[other].id for other in board.province(province).neighbours} == set(neighbours.split())


def test_the_highest_power_controls():
    assert ise(Scene().put("ise", "oda", 1, 1).put("ise", "mori", 1)).ruler == "oda"


def test_nobody_controls_on_a_tie():
    assert ise(Scene().put("ise", "oda", 2).put("ise", "mori", 1, 1)).ruler is None


def test_a_castle_has_power_2_with_no_army():
    province = ise(Scene().put("ise", "oda", 1).put("ise", "mori", castle=True))
    assert (province.power, province.ruler, province.besieged) == ({"oda": 1, "mori": 2}, "mori", False)


def test_besieging_archers_have_power_2_and_the_castle_keeps_its_own():
    province = ise(Scene().put("ise", "oda", 0, 2).put("ise", "mori", 0, 1, castle=True))
    assert (province.power, province.ruler, province.besieged) == ({"oda": 4, "mori": 3}, "oda", True)


def test_archers_do_not_besiege_their_own_castle():
    province = ise(Scene().put("ise", "oda", 0, 1, castle=True))
    assert (province.power, province.besieged) == ({"oda": 3}, False)


@pytest.mark.parametrize(
    ("generals", "ruler"),
    [
        ({"mori": "kyoto"}, "mori"),
        ({"mori": "edo"}, None),
        ({"mori": "kyoto", "oda": "kaga"}, None),
        ({"takeda": "kyoto"}, None),
        ({"takeda": "kyoto", "oda": "kaga"}, "oda"),
    ],
)
def test_a_tie_goes_to_the_only_tied_house_with_its_general_in_the_region(generals, ruler):
    scene = Scene("oda,mori,takeda").put("ise", "oda", 2).put("ise", "mori", 2).put("ise", "takeda", 1)
    for house, province in generals.items():
        scene.put(province, house, general=True)
    assert ise(scene).ruler == ruler


def test_a_general_alone_has_no_power_and_controls_nothing():
    province = ise(Scene().put("ise", "oda", general=True))
    assert (province.power, province.ruler) == ({}, None)
