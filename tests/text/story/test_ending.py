"""The odds of the Destiny cards, and what the ending says decided a game."""

import pytest
from pydantic import TypeAdapter

from samurai_tui.game.model.events import EraScored
from samurai_tui.game.queries.destiny import card_odds
from samurai_tui.session.ending import ending_lines, ending_of
from samurai_tui.session.history import GameHistory
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.story.destiny import last_card, odds_lines
from samurai_tui.text.story.ending import Ending
from samurai_tui.text.story.score_sheets import ScoreSheet, destiny_sheet, era_sheet
from tests.support import FIXTURES, new_game, play_randomly


def finished(name):
    return GameHistory(SaveFile.open(FIXTURES / "games" / f"{name}.json")[1].record())


def scorings(history):
    """Each era's score, with the view just after it."""
    return [(history.view(n), e.event) for n, e in enumerate(history.entries) if isinstance(e.event, EraScored)]


def test_a_tie_for_second_has_one_ranking_and_names_its_tie_break():
    history = finished("tie-for-second")
    told = ending_of(history, ["oda"])
    assert told.ranking == ("mori", "takeda", "oda")
    assert told.paragraphs[0].startswith(
        "Oda comes 3rd with 23 points, 5 behind Mori. "
        "Takeda is placed above Oda, on the same points, by provinces: 4 to 3."
    )
    assert [line.split(":")[0] for line in ending_lines(history, ["oda"])[1:4]] == ["Mori", "Takeda", "Oda"]


def test_the_last_eras_sheet_gives_the_odds_and_the_result_of_each_card():
    """Of 7 cards a region, 2 of Saikoku, 2 of Kinai, 3 of Togoku and 1 of Ezo are out. Oda has influence 8, 2, 1, 8."""
    history = finished("solo-lost-on-last-card")
    view, scored = scorings(history)[-1]
    sheet = era_sheet(history.board, view, scored)
    assert [(row.label, row.cells.get("oda"), row.cells.get("takeda")) for row in sheet.rows[-6:]] == [
        ("With Destiny so far", "60", "59"),
        ("If the last card is", None, None),
        ("▮ Ezo, 30%", "★ 68 ★", "60"),
        ("▮ Togoku, 20%", "61", "★ 66 ★"),
        ("▮ Kinai, 25%", "62", "★ 65 ★"),
        ("▮ Saikoku, 25%", "★ 68 ★", "60"),
    ]
    stakes = "The last Destiny card decides who wins: Oda with Saikoku or Ezo (55%); Takeda with Kinai or Togoku (45%)."
    assert sheet.note == stakes
    assert odds_lines(history.board, view)[:2] == [stakes, "Saikoku, 25%, would end it: Oda 68, Takeda 60, Mori 55."]


def test_the_last_card_is_turned_on_the_destiny_sheet():
    history = finished("solo-lost-on-last-card")
    sheet = destiny_sheet(history.board, history.view(-1), last_card(history.entries))
    assert (sheet.card.region, sheet.card.decisive) == ("Kinai", True)
    assert sheet.card.rows_before[-1].cells == {"oda": "60", "takeda": "59", "mori": "51"}
    assert sheet.rows[-1].cells == {"oda": "62", "takeda": "65", "mori": "56"}
    assert TypeAdapter(ScoreSheet).validate_json(TypeAdapter(ScoreSheet).dump_json(sheet)) == sheet


def test_the_ending_names_the_card_that_decided_the_game_and_blames_no_other_region():
    told = ending_of(finished("solo-lost-on-last-card"), ["oda"])
    assert told.paragraphs[0] == (
        "Oda comes 2nd with 62 points, 3 behind Takeda. "
        "The last Destiny card decided the game: Oda and Takeda stood at 60-59, and Kinai made it 62-65. "
        "Had the last card been Saikoku or Ezo (55%), Oda would have won."
    )
    assert TypeAdapter(Ending).validate_json(TypeAdapter(Ending).dump_json(told)) == told


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_are_those_of_the_deck_and_the_card_that_comes_ends_as_foretold(seed):
    game = new_game("oda", seed, solo="easy")
    history = GameHistory(play_randomly(game, seed=seed).record())
    board, end = history.board, history.view(-1)
    for (view, _scored), in_deck in zip(scorings(history), (24, 22, 20), strict=True):
        chances = {card.region: card.chance for card in card_odds(board, view)}
        assert chances == {region: (7 - shown) / in_deck for region, shown in view.destiny.items() if shown < 7}
    before, turned = card_odds(board, view), last_card(history.entries)
    assert card_odds(board, end, turned) == before
    card = next(card for card in before if card.region == turned)
    assert (card.scores, card.winners) == ({id_: house.points for id_, house in end.houses.items()}, end.winners)


def test_a_table_turns_no_card_at_the_end():
    history = GameHistory(play_randomly(new_game("oda,mori")).record())
    assert last_card(history.entries) is None
    assert all(odds_lines(history.board, view) == [] for view, _scored in scorings(history))
