"""Previews and projections, worked out from a view."""

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.preview import preview, projected_scores
from samurai_tui.game.queries.view import view_of
from tests.game.scene import Scene


def test_a_preview_tells_the_change_of_control_and_of_points():
    scene = Scene().hold("oda", "ise").hold("mori", "ise").order("attack")
    seen = preview(scene.board, view_of(scene.state, "oda"), parse_move("strike mori samurai ise"))
    assert [event.kind for event in seen.events] == ["strike", "control"]
    assert (seen.after.provinces["ise"].ruler, seen.influence) == ("oda", 1)
    assert seen.final == {"oda": 5 + 2, "mori": 0}


def test_a_forecast_counts_this_eras_influence_with_the_cards_revealed():
    scene = Scene().hold("oda", "ise kaga").give("oda", points=3, influence={"kinai": 1})
    scene.facts["destiny"]["kinai"] = 2
    oda = projected_scores(scene.board, scene.plan().view)["oda"]
    assert (oda.era.points, oda.destiny, oda.final) == (5 + 2, 3 * 2, 3 + 7 + 6)
