from samurai_tui.text.reference.report import board_lines, score_lines
from samurai_tui.text.story.ending import verdict
from tests.game.scene import Scene


def contest():
    """Oda: Kinai 5 and a shrine 2, with 2 influence under 3 cards. Mori: Ezo 3, with 1 influence under no card."""
    scene = Scene().hold("oda", "ise harima").hold("mori", "oshima")
    scene.facts["destiny"]["kinai"] = 3
    return scene


def judged(scene, house):
    return verdict(scene.board, scene.end_era(3).view, house)


def test_the_board_has_every_province_slot_and_house():
    scene = contest().lay("kinai-2", "mori").plan()
    lines = board_lines(scene.board, scene.view)
    kinai = lines.index("Kinai: 5 points for the most provinces, 3 Destiny cards.")
    assert lines[0] == "Era 1, round 1: Planning. Turn order: Oda, Mori."
    assert lines[kinai + 1 : kinai + 3] == [
        "  Ise (shrine) is Oda's. Power: Oda 1.",
        "  Harima (Bushido) is Oda's. Power: Oda 1.",
    ]
    assert lines[kinai + 7] == "  Slot kinai-2 (recruit 1 Samurai): Mori's token, face down."
    assert "Oda: 0 points, 2 provinces, 2 Food, 2 Bushido." in lines
    assert sum(line.startswith("  Slot ") for line in lines) == 16


def test_if_the_era_ended_now():
    scene = contest().give("oda", points=2).plan()
    assert score_lines(scene.board, scene.view)[:5] == [
        "If era 1 of 3 ended now:",
        "Oda would finish on 15: 2 so far, 7 this era and 6 from Destiny.",
        "  Points this era: Kinai 5, shrines 2.",
        "  Influence gained: Kinai 2.",
        "  Full harvest: 1 Bushido.",
    ]


def test_an_era_just_scored_is_not_counted_twice():
    scene = contest().end_era()
    assert score_lines(scene.board, scene.frames[0].view(None)) == [
        "The score after era 1:",
        "Oda: 7 points (regions 5, shrines 2).",
        "Mori: 3 points (regions 3).",
    ]


def test_the_final_score():
    scene = contest().end_era(3)
    assert score_lines(scene.board, scene.view)[:2] == [
        "Final score:",
        "Oda: 13 points (regions 5, shrines 2, Destiny 6).",
    ]


def test_why_a_house_lost():
    assert judged(contest().give("mori", points=4), "mori") == [
        "Mori comes 2nd with 7 points, 6 behind Oda.",
        "Oda scored more from Destiny (6 to 0), regions (5 to 3) and shrines (2 to 0).",
        "Mori scored more from powers (4 to 0).",
        "In Kinai, Oda had influence 2 to 0, times 3 Destiny cards: a gap of 6 points.",
    ]


def test_with_no_house_the_verdict_is_the_winners():
    assert judged(contest(), None)[0] == "Oda wins with 13 points, 10 ahead of Mori."


def test_a_tie_broken_by_provinces():
    assert judged(contest().give("mori", points=10), "mori")[:2] == [
        "Mori comes 2nd with 13 points, level with Oda.",
        "Oda is placed above Mori, on the same points, by provinces: 2 to 1.",
    ]


def test_a_tie_broken_by_resources():
    assert judged(Scene().give("mori", food=3), "mori") == [
        "Mori wins with 0 points, level with Oda.",
        "Mori is placed above Oda, on the same points and provinces, by resources: 5 to 4.",
    ]


def test_a_shared_victory():
    assert judged(Scene(), "mori") == [
        "Oda and Mori share the victory, level on 0 points, on provinces and on resources."
    ]


def test_no_verdict_before_the_end():
    scene = Scene().plan()
    assert verdict(scene.board, scene.view, "oda") == ["The game is not over yet."]
