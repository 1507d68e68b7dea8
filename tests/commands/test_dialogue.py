"""`samurai do FILE -` without --json."""

import re

import pytest

from samurai_tui.commands.plain.choices import Choices, Shortlist
from samurai_tui.storage.library import list_saves
from samurai_tui.storage.records import load_standings
from samurai_tui.storage.saves import SaveFile
from tests.commands.running import samurai, started, view
from tests.support import GIVEN_RULES, new_game, play_randomly


def talk(path, *lines):
    return samurai("do", path, "-", typed="".join(f"{line}\n" for line in lines))


def game_in(path):
    return SaveFile.open(path)[1]


def moves_in(path):
    return [str(ply.move) for ply in game_in(path).plies]


def test_numbers_alone_play_a_whole_game_in_plain_sentences_and_it_is_recorded(tmp_path):
    path = started(tmp_path)
    status, out, _ = talk(path, *["1"] * 140, "score", "board", "rules", "look oda", "hint")
    assert (status, game_in(path).over, out.isascii()) == (0, True, True)
    assert "Final score:" in out
    assert not re.search(r"[|*#]|--|\x1b", out)
    [standing] = load_standings()[0]
    assert (standing.games, standing.assisted, standing.best) == (1, False, view(path)["houses"]["oda"]["points"])


def test_every_legal_move_has_one_number_or_pair_of_numbers():
    def check(game):
        choices, reached = Choices(game.board, game.view(game.to_act), game.legal), []
        for choice in choices.offered:
            choices.open(choice if isinstance(choice, Shortlist) else None)
            reached += choices.offered if isinstance(choice, Shortlist) else [choice]
        assert sorted(reached, key=str) == sorted(game.legal, key=str)

    assert play_randomly(new_game("oda,mori"), until=check).over


def test_a_token_is_laid_in_two_steps(tmp_path):
    path = started(tmp_path)
    out = talk(path, "1", "back", "Attack", "preview 4", "4.").out
    assert "3. Attack, 3 tokens left" in out
    assert "4. Kinai 1: gain 1 Bushido." in out
    assert "again in round 2" in out
    assert moves_in(path) == ["place attack kinai-1"]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("HELP", "look NAME"),
        ("look  KYOTO", "Borders Ise, Harima, Owari and Kaga."),
        ("look kinai 2", "Slot Kinai 2"),
        ("look kinai", "Kyoto (capital)"),
        ("look oda", "Barracks 8"),
        ("board", "Slot ezo-3"),
        ("score", "ended now"),
        ("secrets", "3 Attack"),
        ("rules", "Covering"),
        ("rules dojo", "Armoury"),
    ],
)
def test_questions_are_answered_and_change_nothing(line, answer, tmp_path):
    path = started(tmp_path)
    before = path.read_bytes()
    status, out, err = talk(path, line)
    assert (status, answer in out, err, path.read_bytes()) == (0, True, "", before)


def test_mistakes_are_explained_and_quit_stops_reading(tmp_path):
    path = started(tmp_path)
    mistakes = {"0": "1 to 5", "hlep": '"help"', "look kyto": '"kyoto"', "look": "such as", "rules xyzzy": "The Dojo"}
    mistakes |= {"undo": "no move to undo", "preview": "number", "9" * 5000: "1 to 5", "build edo": "not asked"}
    status, _, err = talk(path, *mistakes, "quit", "place attack kinai-1")
    assert [words in line for words, line in zip(mistakes.values(), err.splitlines(), strict=True)] == [True] * 9
    assert (status, moves_in(path)) == (0, [])


def test_undo_is_free_within_a_turn_and_assisted_beyond_it(tmp_path):
    path = started(tmp_path)
    talk(path, "place attack kinai-1", "undo")
    assert (moves_in(path), game_in(path).assisted) == ([], False)
    assert "assisted" in talk(path, "place attack kinai-1", "done", "undo").out
    assert (moves_in(path), game_in(path).assisted) == ([], True)


def test_a_hint_names_a_legal_move_and_marks_the_game(tmp_path):
    path = started(tmp_path)
    [move] = re.findall("type: (.*)", talk(path, "place attack kinai-1", "hint").out)
    assert (move in view(path, "oda")["legal"], game_in(path).assisted) == (True, True)


def test_a_deal_seen_before_is_assisted(tmp_path):
    for name in ("first", "again"):
        samurai("new", tmp_path / name, "--seed", 5, "--rules", GIVEN_RULES)
    assert [game_in(tmp_path / name).assisted for name in ("first", "again")] == [False, True]


def test_secrets_wait_for_ready_and_for_each_house_anew(tmp_path):
    path = started(tmp_path, "--seats", "oda,mori")
    first, second = view(path)["turn_order"]
    probes = ["", "", "1", "choices", "back", "secrets", "hint", "preview 1", "board", f"look {second}", "destiny x"]
    secret = re.compile(r"Pick |destiny [a-z]|Destiny hand")

    _, out, err = talk(path, *probes)
    assert (secret.search(out + err), moves_in(path), f"Pass to {first.title()}" in out) == (None, [], True)
    assert "Destiny hand" in talk(path, "ready", "secrets").out

    _, out, err = talk(path, "ready", "1", *probes, "undo")
    before, curtain, later = out.partition(f"Pass to {second.title()}")
    assert ("1. Pick" in before, bool(curtain), secret.search(later + err)) == (True, True, None)
    assert (len(moves_in(path)), "handed over" in err) == (1, True)


def test_a_move_in_full_needs_no_ready(tmp_path):
    path = started(tmp_path, "--seats", "oda,mori")
    move = view(path, view(path)["to_act"])["legal"][0]
    talk(path, move)
    assert moves_in(path) == [move]


@pytest.mark.parametrize("rescue", [[], ["save Rescued"]])
def test_when_saving_fails_the_game_goes_on_and_can_be_saved_elsewhere(rescue, tmp_path, monkeypatch):
    path = started(tmp_path)

    def lines():
        path.write_text("another program's")
        yield from ["place attack kinai-1", *rescue, "done"]

    monkeypatch.setattr("samurai_tui.commands.streams.typed_lines", lines)
    status, _, err = talk(path)
    assert (status, "save NAME" in err, path.read_text()) == (0 if rescue else 1, True, "another program's")
    assert [len(moves_in(copy)) for copy in list_saves() if copy != path] == [2]


def test_a_choice_is_taken_by_its_words_and_an_order_is_previewed_before_its_slot(tmp_path):
    path = started(tmp_path)
    _, out, _ = talk(path, "preview 3", "lay attack on kinai 1")
    assert "Strike 2 enemy armies" in out
    assert moves_in(path) == ["place attack kinai-1"]
