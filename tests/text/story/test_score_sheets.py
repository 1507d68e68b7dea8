from samurai_tui.text.story.recap import setbacks
from samurai_tui.text.story.score_sheets import destiny_sheet
from tests.game.scene import Scene
from tests.support import new_game, play_randomly


def cells(sheet, house):
    return {row.label: row.cells.get(house) for row in sheet.rows}


def test_destiny_is_counted_by_region_with_what_the_era_would_add():
    scene = Scene().hold("oda", "kyoto ise").give("oda", influence={"kinai": 3, "ezo": 1}, points=4)
    scene.facts["destiny"]["kinai"] = 2
    sheet = destiny_sheet(scene.board, scene.plan().view)
    # Kinai: (3 + 2) × 2 cards. The era would give Kinai's 5 points and the shrine's 2.
    assert cells(sheet, "oda") == {
        "Ezo ▮×0": "(1)",
        "Togoku ▮×0": "",
        "Kinai ▮×2": "+10 (5)",
        "Saikoku ▮×0": "",
        "Influence × Destiny cards": "+10",
        "Points from the eras": "11",
        "Final score, as it stands": "21",
    }
    assert "4 more Destiny cards" in sheet.note


def test_the_last_solo_card_is_announced_and_the_final_count_adds_up():
    game = play_randomly(new_game("oda"), lambda game: game.view(None).era == 3)
    assert "1 more Destiny card will" in destiny_sheet(game.board, game.view(None)).note
    view = play_randomly(game).view(None)
    sheet = destiny_sheet(game.board, view)
    assert "more Destiny" not in sheet.note
    assert all(cells(sheet, house)["Final score"] == str(facts.points) for house, facts in view.houses.items())


def test_a_house_is_told_what_it_lost():
    scene = Scene().hold("oda", "ise owari").put("ise", "mori", 1).put("kyoto", "mori", 1)
    scene.order("move", "mori").play("move samurai kyoto owari")
    assert setbacks(scene.board, scene.frames, "oda") == "Since your last move you have lost Owari."
    scene.play("move samurai owari kyoto")
    assert setbacks(scene.board, scene.frames, "oda") == ""
