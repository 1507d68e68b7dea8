"""Files as people pass them on, and files that must be refused."""

import json
import os
import re
import sys

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.storage.rules_files import LARGEST_RULES, load_rules
from samurai_tui.storage.save_format import LARGEST_SAVE
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.reference.rules_copy import commented_copy
from tests.storage.samples import after, largest_rules_data, sample_bytes, sample_document, without_id
from tests.support import GIVEN_RULES, given_rules, new_game

SPELLINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "two-boms": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be-bom": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "padded": lambda text: f"\n\n  {text}\n\n\x1a".encode(),
    "cp1252-comment": lambda text: "# Ação, “já”\n".encode("cp1252") + text.encode(),
    "shift-jis-comment": lambda text: text.encode() + "\n# 表示".encode("shift-jis"),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
    "indented": lambda text: text.replace("\n", "\n\t").encode(),
}


def written(folder, content):
    path = folder / "Jogo de sábado (1).TXT"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(read, path):
    before = path.read_bytes()
    with pytest.raises(Fault) as caught:
        read(path)
    message = str(caught.value)
    assert path.read_bytes() == before
    assert str(path) in message and "\n" not in message and len(message) < 400
    return message


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_saves_and_rules_open_however_they_are_spelt(spell, tmp_path):
    save, game = SaveFile.open(written(tmp_path, spell(sample_bytes().decode())))
    assert (save.name, without_id(game)) == ("Ōsaka 大阪", without_id(after(12, "oda")))
    save.write(game.record())
    assert load_rules(written(tmp_path, spell(GIVEN_RULES.read_text(encoding="utf-8")))) == given_rules()


@pytest.mark.parametrize("seats", ["oda", "takeda,oda,mori"])
def test_reordered_keys_change_nothing(seats, tmp_path):
    def reversed_keys(pairs):
        return dict(reversed(pairs))

    text = json.dumps(json.loads(sample_bytes(seats), object_pairs_hook=reversed_keys), indent=8)
    _, game = SaveFile.open(written(tmp_path, text))
    assert not game.history_lost
    assert game.view("oda").model_dump_json() == after(12, seats).view("oda").model_dump_json()


EDITS = {
    "hash-after-a-value": lambda text: text.replace(",\n", ', # the "first\n', 1).replace(",\n", ", /* # */\n", 1),
    "comments": lambda text: "// Mine\n" + text.replace('"setup":', '/* the\n"seats" */ "setup":'),
    "trailing-commas": lambda text: text.replace("\n}", ",\n}").replace('"]', '", ]'),
    "whole-numbers-with-a-point": lambda text: re.sub(r'(": \d+)(?=[,}])', r"\1.0", text),
    "the-same-key-and-value-twice": lambda text: text.replace('"format": 3,', '"format": 3, "format": 3,', 1),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_a_save_opens_as_people_and_tools_leave_json(edit, tmp_path):
    text = sample_bytes().decode().replace("Ōsaka", "a//b #1, ]")
    save, game = SaveFile.open(written(tmp_path, edit(text)))
    assert (save.name, without_id(game)) == ("a//b #1, ] 大阪", without_id(after(12, "oda")))


def changed(*keys, to):
    document = place = sample_document()
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = to
    return json.dumps(document)


BAD_SAVES = {
    "empty": (lambda: "", "is empty"),
    "blank": (lambda: "\ufeff \r\n", "is empty"),
    "zeros": (lambda: bytes(4096), "is empty"),
    "cut-off": (lambda: sample_bytes()[:5000], "cut off"),
    "cut-in-a-letter": (lambda: sample_bytes()[: sample_bytes().index("大".encode()) + 1], "cut off"),
    "cut-utf-16": (lambda: sample_bytes().decode().encode("utf-16")[:5001], "cut off"),
    "mistyped": (lambda: sample_bytes().replace(b'"setup":', b'"setup"'), "not valid JSON at line 7"),
    "ansi": (lambda: sample_bytes().replace("Ōsaka".encode(), "ação".encode("cp1252")), "Line 4 has a letter"),
    "twice": (lambda: sample_bytes().replace(b'"held"', b'"held": true, "held"'), "held is given twice"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not a saved game"),
    "prose": (lambda: "Dear Oda,", "not a saved game"),
    "list": (lambda: "[1]", "not a saved game"),
    "other-json": (lambda: '{"format": 1, "name": "left-pad"}', "not a saved game"),
    "rules-file": (GIVEN_RULES.read_bytes, "not a saved game"),
    "newer": (lambda: '{"format": 99, "all": "new"}', "Upgrade"),
    "newer-rules": (lambda: changed("rules", "format", to=99), "Upgrade"),
    "format-true": (lambda: changed("format", to=True), "format should be"),
    "17-samurai": (lambda: changed("snapshot", "houses", "oda", "dojo", "barracks", to=17), "Samurai"),
    "unknown-province": (lambda: changed("snapshot", "provinces", "atlantis", to={}), "atlantis"),
    "nothing-pending": (lambda: changed("snapshot", "pending", to=[]), "pending"),
    "negative": (lambda: changed("snapshot", "houses", "oda", "food", to=-1), "oda.food should be at least 0"),
    "large": (lambda: b" " * (LARGEST_SAVE + 1), "limit of 16 MiB"),
    "deep": (lambda: '{"a":' + "[" * 99_000, "nested"),
    "deep-and-whole": (lambda: '{"a":' * 17 + "1" + "}" * 17, "nested"),
    "many-values": (lambda: '{"a":[' + "0," * 400_001 + "0]}", "more than 400000 values"),
    "many-tables": (lambda: '{"a":[' + "{}," * 20_000 + "0]}", "more than 400000 values"),
    "many-mistakes": (lambda: changed("snapshot", "winners", to=[0] * 6000), "Thousands"),
    "long-number": (lambda: '{"format":' + "9" * 65 + "}", "64 digits"),
    "endless-number": (lambda: '{"format":' + "9" * 5000 + "}", "a number of more than"),
    "long-text": (lambda: changed("snapshot", "to_act", to="a" * 10_001), "to_act"),
}


@pytest.mark.parametrize(("make", "cause"), BAD_SAVES.values(), ids=BAD_SAVES)
def test_a_bad_save_gets_one_message_and_is_left_untouched(make, cause, tmp_path):
    assert cause in refusal(SaveFile.open, written(tmp_path, make()))


def given(old, new):
    return GIVEN_RULES.read_text(encoding="utf-8").replace(old, new, 1)


BAD_RULES = {
    "empty": (lambda: "", "is empty"),
    "cut-off": (lambda: given("", "").rpartition('"kitami"')[0], "cut off"),
    "mistyped": (lambda: given("samurai = 16", "samurai 16"), "line 9"),
    "hard-space": (lambda: given("samurai = 16", "samurai\u00a0= 16"), "special space or quote (U+00A0)"),
    "curly-quote": (lambda: given('"Oda"', "“Oda”"), "special space or quote (U+201C)"),
    "ansi": (lambda: "# é\n".encode("cp1252") + b'name = "#S\xe3o"', "Line 2 has a letter that is not in UTF-8"),
    "twice": (lambda: given("archers = 3", "samurai = 3"), "Line 10 sets a key a second time"),
    "wrong-kind": (lambda: given("samurai = 16", 'samurai = "16"'), "pieces.samurai should be a whole number"),
    "newer": (lambda: given("format = 1", "format = 99"), "Upgrade"),
    "a-save": (sample_bytes, "not valid TOML at line 1"),
    "large": (lambda: b"#" * (LARGEST_RULES + 1), "limit of 1 MiB"),
    "deep": (lambda: "a = " + "[" * 9000, "nested"),
    "deep-tables": (lambda: "a = " + "{a=" * 5000, "nested"),
    "dotted": (lambda: "a" + ' . "a"' * 9000 + " = 1", "nested"),
    "many-values": (lambda: "a = [" + "0," * 400_001 + "]", "more than 400000 values"),
    "long-number": (lambda: "format = " + "9" * 5000, "64 digits"),
    "long-hexadecimal": (lambda: "format = 0x" + "f" * 900, "64 digits"),
}


@pytest.mark.parametrize(("make", "cause"), BAD_RULES.values(), ids=BAD_RULES)
def test_a_bad_rules_file_gets_one_message(make, cause, tmp_path):
    assert cause in refusal(load_rules, written(tmp_path, make()))


@pytest.mark.parametrize("read", [SaveFile.open, load_rules])
def test_what_is_not_a_file_is_refused_without_waiting(read, tmp_path):
    causes = {tmp_path: "is a folder", tmp_path / "missing": "no such file"}
    if sys.platform != "win32":
        os.mkfifo(tmp_path / "pipe")
        causes[tmp_path / "pipe"] = "pipe or a device"
    for path, cause in causes.items():
        with pytest.raises(Fault, match=cause):
            read(path)


def test_a_history_that_no_longer_replays_leaves_the_snapshot(tmp_path):
    _, game = SaveFile.open(written(tmp_path, changed("moves", 3, to="build atlantis")))
    assert game.history_lost
    assert game.view("oda") == after(12, "oda").view("oda")


def test_the_largest_board_fits_the_limits(tmp_path):
    rules = read_rules(largest_rules_data())
    assert load_rules(written(tmp_path, commented_copy(rules).encode("utf-16"))) == rules
    record = new_game("oda", rules=rules).record()
    SaveFile.at(tmp_path / "largest").write(record.model_copy(update={"origin": record.snapshot}))
    assert len(SaveFile.open(tmp_path / "largest")[1].board.provinces) == 18 * 24
