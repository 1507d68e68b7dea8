"""`samurai rules`."""

import random
import re
import tomllib
from pathlib import Path

import pytest
import tomlkit

from samurai_tui.game.formats.check_map import similar_islands
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.model.rules_file import Map, ProvinceRules, Rules
from samurai_tui.storage.rules_files import BOARDS, list_rules_files, load_board, load_rules
from samurai_tui.text.reference.rules_chart import chart
from samurai_tui.text.reference.rules_copy import commented_copy
from tests.commands.running import samurai
from tests.game.games import TEST_BOARDS, board_rules
from tests.storage.test_mutations import places
from tests.support import GIVEN_RULES, given_rules, new_game, rules_data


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


@pytest.mark.parametrize("board", [*TEST_BOARDS, *BOARDS])
def test_a_copy_of_any_board_reads_back_the_same(board):
    assert read_rules(tomllib.loads(commented_copy(board_rules(board)))) == board_rules(board)


@pytest.mark.parametrize("board", BOARDS)
def test_a_board_that_ships_has_no_warning(board):
    assert samurai("rules", "check", board)[::2] == (0, "")


def test_a_board_goes_by_its_name_unless_a_file_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kyushu").mkdir()
    (tmp_path / "sengoku").write_bytes(GIVEN_RULES.read_bytes())
    (tmp_path / "classic").write_text("not rules")
    assert load_rules(Path("KYUSHU")).name == load_rules(Path("kyushu")).name == "Kyushu"
    assert load_rules(Path("sengoku")) == given_rules()
    assert load_rules() == load_board("classic")
    assert "The boards are classic, sengoku, kyushu." in samurai("rules", "--rules", "sengoko").err


def test_check_lists_the_borders():
    lines = samurai("rules", "check", GIVEN_RULES).out.splitlines()
    assert {"  bungo: satsuma, hizen; by sea tosa, aki", "  kyoto: ise, harima, owari, kaga"} <= set(lines)


def test_numbered_islands_are_not_taken_for_slips():
    data = rules_data()
    for number, region in enumerate(data["regions"]):
        for province in region["provinces"]:
            province["island"] = f"island {number}"
    assert similar_islands(read_rules(data)) == []


def test_a_saved_game_with_a_digit_for_a_mark_still_opens():
    record = new_game().record().model_dump(mode="json")
    record["rules"]["houses"]["oda"]["mark"] = "1"
    assert Game.restore(SavedGame.model_validate(record)).board.house("oda").mark == "1"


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
        ('"honshu", at = [7, 6]', '"Honshu", at = [7, 6]', 0, "kyoto has no neighbour"),
        ('"honshu", at = [7, 6]', '"Honshu", at = [7, 6]', 0, '"Honshu" (kyoto) is not the same island as "honshu"'),
        ('"honshu", at = [13, 4]', '"honshū ", at = [13, 4]', 0, '"honshū " (mutsu) is not the same island'),
        ('"hokkaido", at = [14, 3]', '"hokaido", at = [14, 3]', 0, '"hokaido" (tokachi) is not the same island'),
        ('["teshio", "maoka"], ["kitami", "aniwa"],', "", 0, "joins maoka, aniwa, esutoru, shisuka to the rest"),
        ("format = 1", "format = 1\neras = 4", 0, "the hands are empty after era 3"),
        ('colour = "red"', 'colour = "Teal"', 0, 'colour is "teal", so it gets a colour that is free'),
        ('mark = "O"', 'mark = "1"', 1, "houses.oda.mark should be a letter, not '1'"),
        ('mark = "O"', 'mark = "+"', 1, "houses.oda.mark should be a letter, not '+'"),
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


def test_a_colour_may_be_in_any_case(tmp_path):
    assert samurai("rules", "check", edited(tmp_path, '"purple"', '"Purple"'))[::2] == (0, "")


def test_check_lists_every_fault_at_once_and_invents_none(tmp_path):
    slips = {
        ("castles = 3", "castels = 3"): "pieces.castels is not a known key, and pieces.castles is missing.",
        ('kind = "shrine"', 'kind = "temple"'): "kind should be one of",
        ("siege = 1", 'siege = "one"'): "points.siege should be a whole number",
        ('mark = "O"', 'mark = "M"'): "houses.*.mark has M twice",
        ("at = [7, 6]", "at = [6, 6]"): "kyoto overlap",
        ('["bungo", "tosa"]', '["bungo", "tossa"]'): "map.sea_routes names tossa",
        ('["teshio", "maoka"]', '["teshio", "moaka"]'): "map.sea_routes names moaka",
        ("hard = { card = 3", "hard = { card = 5"): "Solo on hard cannot be played",
    }
    text = GIVEN_RULES.read_text(encoding="utf-8").replace('colour = "red"', 'colour = "teal"')
    for old, new in slips:
        text = text.replace(old, new, 1)
    (path := tmp_path / "slips.toml").write_text(text, encoding="utf-8")
    status, out, err = samurai("rules", "check", path)
    heading, *faults, warning = err.splitlines()
    assert (status, out, heading, "teal" in warning) == (1, "", f"{path} has 8 faults:", True)
    assert [sum(words in fault for fault in faults) for words in slips.values()] == [1] * 8


def test_check_survives_any_wrong_value(tmp_path):
    chance, statuses = random.Random(1), []
    for _ in range(60):
        data = rules_data()
        for _ in range(4):
            container, key = chance.choice([*places(data)][: chance.choice([40, 200, None])])
            container[key] = chance.choice([True, -1, 1.5, "", "x", [], [[]], {}, {"a": {}}])
        (tmp_path / "odd").write_text(tomlkit.dumps(data), encoding="utf-8")
        statuses.append(samurai("rules", "check", tmp_path / "odd").status)
    assert set(statuses) == {1}


def test_the_map_shows_which_tiles_share_a_border():
    def province(name, kind, island, *at):
        return ProvinceRules(id=name.lower(), name=name, kind=kind, island=island, at=at)

    provinces = (
        province("North", "shrine", "a", 1, 0),
        province("West", "resource", "a", 0, 1),
        province("京都", "capital", "a", 2, 1),
        province("Isle", "plain", "b", 4, 1),
    )
    region = given_rules().regions[0].model_copy(update={"id": "ezo", "provinces": provinces})
    rules = given_rules().model_copy(update={"regions": (region,), "map": Map(sea_routes=())})
    assert chart(rules, 80)[:-1] == [
        "    ~~~~~~~~~",
        "    ~ North ~",
        "    ~ ^ezo  ~",
        "~~~~--------~~~~~~~~~~~~~",
        "~ West  | 京都  ~ Isle  ~",
        "~  ezo  | *ezo  ~ .ezo  ~",
        "~~~~~~~~~~~~~~~~~~~~~~~~~",
    ]


@pytest.mark.parametrize("board", BOARDS)
def test_the_map_of_a_board_that_ships_fits_80_columns_in_ascii(board):
    lines = chart(load_board(board), 80)
    assert "\n".join(lines) in samurai("rules", "check", board, "--ascii").out
    assert max(map(len, lines)) <= 80
