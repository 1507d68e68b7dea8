"""The map shows what the rules say: provinces touch exactly where they have a border, and a route joins the others."""

import re
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.web.geography import geography

ARCHIPELAGO = Path(__file__).parent.parent / "fixtures" / "archipelago.toml"


def points(path):
    return [complex(int(x), int(y)) for x, y in re.findall(r"(-?\d+),(-?\d+)", path)]


def is_inside(point, outline):
    edges = [(a, b) for a, b in pairwise(outline) if (a.imag > point.imag) != (b.imag > point.imag)]
    return sum(a.real + (b - a).real * (point - a).imag / (b - a).imag > point.real for a, b in edges) % 2 == 1


@pytest.fixture(scope="module", params=["sengoku", "kyushu", ARCHIPELAGO], ids=lambda board: Path(board).stem)
def drawn(request):
    rules = load_rules(Path(request.param))
    seats = tuple(Seat(house=house) for house in list(rules.houses)[:2])
    board = Board(rules, Setup(seats=seats, seed=1, new_region=any(region.new_region for region in rules.regions)))
    shapes = geography(board)
    return board, shapes, [points(shapes.outlines[province.id]) for province in board.provinces]


def test_provinces_touch_only_at_land_borders_and_routes_join_the_rest(drawn):
    board, shapes, outlines = drawn
    centres = list(shapes.centres.values())
    near = [pair for pair in combinations(range(len(outlines)), 2) if abs(centres[pair[0]] - centres[pair[1]]) < 260]
    touching = {(a, b) for a, b in near if min(abs(p - q) for p in outlines[a] for q in outlines[b]) < 6}
    ends = ([points(route.path)[end] for end in (0, -1)] for route in shapes.routes)
    joined = {tuple(n for n, outline in enumerate(outlines) if any(is_inside(e, outline) for e in two)) for two in ends}
    adjacent = {(a, b) for a, province in enumerate(board.provinces) for b in province.neighbours if a < b}
    assert touching <= {tuple(sorted(pair)) for pair in board.land_borders}
    assert touching | joined == adjacent


def test_each_centre_is_in_its_own_province_alone_and_each_label_is_at_sea(drawn):
    _board, shapes, outlines = drawn
    for number, centre in enumerate(shapes.centres.values()):
        assert [n for n, outline in enumerate(outlines) if is_inside(centre, outline)] == [number]
    x, y, width, height = shapes.box
    for label in shapes.labels.values():
        assert not any(is_inside(label + side, outline) for side in (-50, 0, 50) for outline in outlines)
        assert x < label.real < x + width and y < label.imag < y + height
