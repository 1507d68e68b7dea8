"""Over seeded random games in every mode, everything gets a plain sentence that fits its place."""

import random
import re
import tomllib

import pytest

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.queries.view import EVERYONE
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.choices.previews import preview_sentences
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.choices.refusals import refusal_sentence
from samurai_tui.text.reference import inspection, report
from samurai_tui.text.reference.provinces import inspect_province, province_line
from samurai_tui.text.reference.rulebook import chapter_for, chapters
from samurai_tui.text.story import ledger
from samurai_tui.text.story.chronicle import tell
from samurai_tui.text.story.ending import verdict
from tests.support import FIVE_HOUSES, FIXTURES, new_game, rules_data

MODES = {
    "easy": {"seats": "oda", "solo": "easy"},
    "normal": {"seats": "toyotomi"},
    "hard": {"seats": "tokugawa", "solo": "hard"},
    "two houses, no Dojo": {"seats": "mori,takeda", "dojo": False},
    "five houses": {"seats": FIVE_HOUSES},
}


def check(line, longest):
    assert 0 < len(line) <= longest, line
    assert re.fullmatch(r"[\w .,:;'\"()?+-]+", line), line
    assert not re.search(r"\b(None|False|True)\b|\w  |\.\.| [.,]", line), line


def check_view(board, view, chance, slack):
    check(prompt(board, view), 78 + slack)
    province, slot, region = (chance.choice(things).id for things in (board.provinces, board.slots, board.regions))
    check(province_line(board, view, province, room=78), 88 + slack)
    for line in (
        *inspect_province(board, view, province),
        *inspection.inspect_slot(board, view, slot),
        *inspection.inspect_house(board, view, chance.choice(board.houses)),
        *inspection.inspect_track(board, view, region),
        *report.score_lines(board, view),
        *verdict(board, view, view.viewer),
        *filter(None, report.board_lines(board, view)),
    ):
        check(line, 156 + slack)
    assert all(min(ledger.earned(view, house)) >= 0 for house in board.houses)


def check_game(game, slack=0, previews=1, frame_step=19):
    """Previews and frames are sampled, since each costs milliseconds."""
    board, chance, earlier = game.board, random.Random(0), ["nonsense"]
    while not game.over:
        view, legal = game.view(chance.choice([game.to_act, None, EVERYONE])), sorted(game.legal, key=str)
        check(prompt(board, view), 78 + slack)
        labels = {move_label(board, move) for move in legal}
        assert len(labels) == len(legal)
        check(max(labels, key=len), 60 + slack)
        for move in chance.sample(legal, min(previews, len(legal))):
            for sentence in preview_sentences(board, view, move):
                check(sentence, 146 + slack)  # two lines of an 80-column screen
        for move in chance.choices(earlier, k=5):
            if illegal := game.refusal(move):
                check(refusal_sentence(board, view, illegal), 140 + slack)
        earlier.append(chance.choice(legal))
        game.play(earlier[-1], hold=True)
        if game.held and chance.random() < 0.2:
            check(prompt(board, game.view(None)), 78 + slack)
        game.end_turn()
    for event in (event for frame in game.frames for event in frame.events):
        if line := tell(board, event):
            check(line, 156 + slack)
        else:
            assert event.kind in ("done", "power", "idle")
    ids = {chapter.id for chapter in chapters(board.rules)}
    for frame in game.frames[::frame_step] + game.frames[-6:]:
        view = frame.view(chance.choice([*board.houses, None, EVERYONE]))
        check_view(board, view, chance, slack)
        assert chapter_for(board, view) in ids


@pytest.mark.parametrize("mode", MODES)
def test_the_given_board(mode):
    check_game(new_game(**MODES[mode]))


def test_every_legal_move_of_a_game_has_its_preview():
    check_game(new_game("oda", seed=2), previews=1000)


def test_rules_with_zeros_for_numbers():
    data = rules_data()
    data["power"]["army"] = data["pieces"]["archers"] = data["orders"]["harvest"]["food"] = 0
    for order in ("recruit", "move", "attack"):
        data["orders"][order]["free"] = 0
    data["houses"]["oda"]["elite"]["amount"] = 0
    data["training"]["elite"]["food"] = 0
    check_game(new_game("oda,mori", rules=read_rules(data)))


@pytest.mark.parametrize("solo", [False, True])
def test_another_board(solo):
    rules = read_rules(tomllib.loads((FIXTURES / "archipelago.toml").read_text(encoding="utf-8")))
    seats = rules.solo_houses[0] if solo else ",".join(list(rules.houses)[:3])
    check_game(new_game(seats, rules=rules), slack=20)
