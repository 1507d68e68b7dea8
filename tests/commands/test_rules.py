"""`samurai rules`."""

import re
from pathlib import Path

import pytest

from samurai_tui.game.rules import Rules
from samurai_tui.game.validate.rules import read_rules
from samurai_tui.storage.rules_files import list_rules_files, load_rules
from samurai_tui.text.rules_guide import commented_copy
from tests.commands.running import samurai
from tests.support import GIVEN_RULES, given_rules, rules_data


def edited(folder, old, new):
    text = GIVEN_RULES.read_text(encoding="utf-8")
    assert old in text
    (folder / "edited.toml").write_text(text.replace(old, new), encoding="utf-8")
    return folder / "edited.toml"


def test_a_copy_goes_to_the_rules_folder_with_todays_numbers_and_overwrites_nothing():
    assert samurai("rules", "copy").status == 0
    [path] = list_rules_files()
    assert load_rules(path) == load_rules()
    assert samurai("rules", "check", path)[::2] == (0, "")
    path.write_text("edited")
    status, _, err = samurai("Rules", "COPY")
    assert (status, "already exists" in err, path.read_text()) == (1, True, "edited")


def test_a_copy_keeps_any_names_and_ids(tmp_path):
    data = rules_data()
    data["houses"]["今川"] = data["houses"].pop("oda") | {"name": 'Ima"ga\\wa 🏯 #'}
    (tmp_path / "copy").write_text(commented_copy(read_rules(data)), encoding="utf-8")
    assert load_rules(tmp_path / "copy") == read_rules(data)


def test_the_copy_and_the_docs_explain_every_key():
    schema = Rules.model_json_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model["properties"]}
    explained = " ".join(line for line in commented_copy(given_rules()).splitlines() if line.startswith(("#", "[")))
    page = (Path(__file__).parents[2] / "docs" / "own-board.md").read_text(encoding="utf-8")
    assert keys - set(re.findall(r"\w+", explained)) == set()
    assert keys - set(re.findall(r"\w+", " ".join(re.findall("`[^`\n]+`", page)))) == set()


def test_check_tries_every_setup():
    # Three difficulties; two to four houses, with and without the new region; five with it.
    assert "10 of 10" in samurai("rules", "check", GIVEN_RULES).out


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("castles = 3", "castels = 3", 1, "pieces.castels is not a known key"),
        ("hard = { card = 3", "hard = { card = 5", 1, "Solo on hard cannot be played"),
        ("base = 5", "base = 2", 1, "3 houses cannot play. destiny.base should be at least 3"),
        ('["bungo", "tosa"], ["tosa", "harima"],', "", 0, "no army can walk from a capital to tosa."),
    ],
)
def test_check_finds_mistakes(old, new, status, words, tmp_path):
    outcome = samurai("rules", "check", edited(tmp_path, old, new))
    assert (outcome.status, words in outcome.err) == (status, True)


def test_the_rules_text_takes_a_topic_and_its_numbers_from_the_file(tmp_path):
    whole = samurai("rules", "--rules", edited(tmp_path, "samurai = 16", "samurai = 41")).out
    assert "41 Samurai" in whole
    assert "Armoury" in (dojo := samurai("rules", "show", "Dojo").out)
    assert len(dojo) < len(whole) / 3
    assert samurai("rules", "xyzzy")[:2] == (1, "")
