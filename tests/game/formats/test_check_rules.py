"""A wrong rules file or set-up gets a message that names the key and what it should be."""

import json

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.board import Board
from tests.game.games import edited
from tests.support import FIVE_HOUSES, make_setup, rules_data

GIVEN = json.dumps(rules_data())


def read(changes):
    return read_rules(edited(json.loads(GIVEN), changes))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "Upgrade"),
        ({"pieces.samurai": "16"}, "pieces.samurai should be a whole number, not '16'"),
        ({"pieces.samurai": True}, "pieces.samurai should be a whole number"),
        ({"power.castle": -1}, "power.castle should be at least 0"),
        ({"points.siege": ...}, "points.siege is missing"),
        ({"points.siege": ..., "points.seige": 1}, "points.seige is not a known key, and points.siege is missing"),
        ({"houses.oda.elite.power": "fly"}, "houses.oda.elite.power should be one of 'strike', 'storm'"),
        ({"houses.oda.mark": "M"}, "houses.*.mark has M twice"),
        ({"regions.#1.slots.#2": "build"}, "regions[2].slots[3] should be one of"),
        ({"regions.#1.id": "Kin ai"}, "regions[2].id should be one lower-case word"),
        ({"regions.#1.id": "ezo"}, "regions.id has ezo twice"),
        ({"regions.#1.provinces.#0.id": "edo"}, "regions.provinces.id has edo twice"),
        (
            {"regions.#1.provinces.#0.kind": "capital"},
            'regions[2].provinces (kinai) should have one of kind = "capital"',
        ),
        ({"regions.#4.provinces.#0.kind": "shrine"}, 'at least two of kind = "resource"'),
        ({"regions.#1.provinces.#0.at": [6, 6]}, "The at of ise and harima overlap"),
        ({"map.sea_routes.#0": ["aki", "atlantis"]}, "map.sea_routes names atlantis"),
        ({"map.sea_routes.#0": ["aki", "aki"]}, "joins aki to itself"),
        ({"solo.rivals": ["mori", "hojo"]}, "solo.rivals names hojo"),
        ({"start.samurai_per_capital": 4}, "start.samurai_per_capital should be at most 3"),
        ({"placements.3": ...}, "placements.3 is missing"),
        ({"placements.2": [7, 5]}, "placements.2 lays 12 tokens an era"),
        ({"pieces.orders.recruit": 0, "pieces.orders.attack": 2}, "placements.solo lays 5 tokens an era"),
        ({"placements.4": [5, 1]}, "should have 20 slots, not 16"),
        ({"placements.4": [3, 3]}, "placements.4 could leave a house with no slot"),
        ({"placements.solo": [5, 1]}, "should have 15 solo_slots, not 12"),
    ],
)
def test_a_wrong_rules_file(changes, message):
    with pytest.raises(Fault) as refusal:
        read(changes)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("seats", "options", "changes", "message"),
    [
        ("oda,hojo", {}, {}, "There is no house hojo"),
        ("oda,oda", {}, {}, "oda has two seats"),
        ("mori", {}, {}, "mori is a rival"),
        ("oda", {"solo": None}, {}, "2 to 5 houses"),
        ("oda", {"new_region": True}, {}, "without the new region"),
        ("oda,mori", {"solo": "easy"}, {}, "one seat"),
        (FIVE_HOUSES, {"new_region": False}, {}, "Five houses need the new region"),
        (FIVE_HOUSES, {}, {"regions.#4.new_region": False}, "no region with new_region"),
        ("oda,mori,takeda", {}, {"destiny.base": 2}, "destiny.base should be at least 3"),
        ("oda", {}, {"solo.difficulty.normal.card": 5}, "solo.difficulty.normal.card makes only 1"),
    ],
)
def test_a_wrong_set_up(seats, options, changes, message):
    with pytest.raises(Fault) as refusal:
        Board(read(changes), make_setup(seats, **options))
    assert message in str(refusal.value)


@pytest.mark.parametrize(("houses", "placements"), [("4", (4, 3)), ("2", (4, 4)), ("2", (1, 7)), ("3", (5, 0))])
def test_placements_that_always_leave_a_slot_are_accepted(houses, placements):
    assert read({f"placements.{houses}": placements}).placements[houses] == placements
