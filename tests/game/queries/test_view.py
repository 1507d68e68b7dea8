"""What front ends ask of a view, so that they need no copy of a rule."""

from samurai_tui.game.queries.view import power_parts
from tests.game.scene import Scene


def test_destiny_points_are_influence_times_cards():
    scene = Scene().give("oda", influence={"kinai": 4, "ezo": 2})
    scene.facts["destiny"].update(kinai=3, togoku=2)
    view = scene.plan().view
    assert view.destiny_points("oda") == {"saikoku": 0, "kinai": 12, "togoku": 0, "ezo": 0}
    assert view.destiny_points("oda", {"kinai": 1, "togoku": 2}) == {"saikoku": 0, "kinai": 15, "togoku": 4, "ezo": 0}


def test_power_by_piece():
    scene = Scene().put("ise", "oda", 3, 1, castle=True).put("ise", "mori", 1, 2).put("kaga", "mori", 0, 1).plan()
    assert power_parts(scene.board, scene.view, "ise", "oda") == (3, 1, 2)
    assert power_parts(scene.board, scene.view, "ise", "mori") == (1, 4, 0)
    assert power_parts(scene.board, scene.view, "kaga", "mori") == (0, 1, 0)
    assert power_parts(scene.board, scene.view, "kaga", "oda") == (0, 0, 0)


def test_who_may_be_covered():
    scene = Scene("oda,mori,takeda").lay("kinai-1", "mori").lay("kinai-2", "takeda").lay("kinai-3", "oda")
    assert scene.plan().view.coverable_slots("oda") == []
    view = scene.lay("kinai-4", "mori", round_=2).give("takeda", covered=True).plan(2).view
    bans = [view.cover_ban(view.slots[f"kinai-{number}"], "oda") for number in (1, 2, 3, 4)]
    assert bans == [None, "covered_already", None, "round_two_token"]
    assert view.cover_ban(view.slots["kinai-2"], "takeda") is None
    assert view.coverable_slots("oda") == ["kinai-1"]
    assert [view.open_to_cover(house) for house in ("mori", "takeda")] == [True, False]
