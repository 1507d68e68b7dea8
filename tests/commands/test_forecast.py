import os
import subprocess
import sys

import pytest

from samurai_tui.game.model.terms import ORDERS
from tests.commands.running import samurai, started, view


@pytest.fixture
def game(tmp_path):
    """Oda is to lay its second token, and Mori has laid one or two."""
    path = started(tmp_path, "--seats", "oda,mori:veteran")
    while len([token for token in view(path)["slots"].values() if token]) < 2 or not _lays(path):
        assert samurai("do", path, view(path, "oda")["legal"][-1], "--json").status == 0
    return path


def _lays(path):
    return view(path)["pending"][-1]["action"] == "place"


def test_it_prints_the_chances_of_each_province_and_hidden_token_and_never_writes(game):
    before, seen = game.read_bytes(), view(game, "oda")
    for move in ([], [seen["legal"][0]], seen["legal"][0].split()):
        [answer] = samurai("forecast", game, "--as", "oda", *move, "--json").answers
        assert (list(answer), list(answer["provinces"])) == (["provinces", "tokens"], list(seen["provinces"]))
        assert {house for chances in answer["provinces"].values() for house in chances} <= {"oda", "mori", "none"}
        assert [sum(chances.values()) for chances in answer["provinces"].values()] == pytest.approx([1] * 20)
        hidden = [slot for slot, token in seen["slots"].items() if token and token["house"] == "mori"]
        assert {slot: tuple(odds) for slot, odds in answer["tokens"].items()} == dict.fromkeys(hidden, ORDERS)
    assert game.read_bytes() == before


def test_in_plain_text_it_is_two_or_three_sentences(game):
    move = view(game, "oda")["legal"][0]
    assert len(samurai("forecast", game, "--as", "Oda").out.splitlines()) in (2, 3)
    assert samurai("forecast", game, "--as", "oda", move).out.startswith("This choice ")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["oda", "build ise"], "token"),
        (["mori", "place move ezo-1"], "turn"),
        (["takeda"], "akeda"),
        (["oda", "x"], "x"),
    ],
)
def test_a_wrong_move_or_house_is_named(game, words, cause):
    outcome = samurai("forecast", game, "--json", "--as", *words)
    assert (bool(outcome.status), outcome.out, cause in outcome.err) == (True, "", True)


def test_another_process_with_another_hash_seed_prints_the_same(game):
    words = ["forecast", str(game), "--as", "oda", view(game, "oda")["legal"][0], "--json"]
    command, env = [sys.executable, "-m", "samurai_tui", *words], os.environ | {"PYTHONHASHSEED": "4242"}
    assert subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout == samurai(*words).out
