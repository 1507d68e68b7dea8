import re
import runpy
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.resources import asset, checkout
from samurai_tui.text.reference import rulebook
from samurai_tui.text.reference.rulebook import chapter_for, chapters, plain, search
from tests.game.games import SHIPPED_BOARDS, TEST_BOARDS, board_rules
from tests.game.scene import Scene
from tests.support import given_rules, rules_data

IDS = "overview map control setup destiny planning resolution orders dojo scoring solo secrets notation"


@pytest.fixture(params=["en", "pt-BR"])
def code(request, monkeypatch):
    monkeypatch.setattr(rulebook, "language", lambda: request.param)
    return request.param


def text_of(rules):
    return "\n".join(map(plain, chapters(rules)))


def test_the_page_in_the_docs_is_up_to_date():
    script = runpy.run_path(str(checkout() / "scripts" / "write_rules.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run scripts/write_rules.py"


@pytest.mark.parametrize("board", [*TEST_BOARDS, *SHIPPED_BOARDS])
def test_every_chapter_is_filled_from_any_rules_file(code, board):
    rules = board_rules(board)
    assert [chapter.id for chapter in chapters(rules)] == [id_ for id_ in IDS.split() if rules.solo or id_ != "solo"]
    text = text_of(rules)
    assert not re.search(r"[{}@|*#`\\]", text)
    named = [
        *rules.houses.values(),
        *rules.regions,
        *(province for region in rules.regions for province in region.provinces),
    ]
    assert all(thing.name in text for thing in named)


def test_both_languages_have_the_same_numbers_and_marks_in_each_chapter():
    def skeleton(code, mark):
        parts = asset("rules", f"{code}.md").read_text(encoding="utf-8").split("<!--")
        return [(Counter(re.findall(r"\{\{ [^|}]+|\{%.*%\}|^#+", part, re.M)), part.count(mark)) for part in parts]

    assert skeleton("en", "(ours)") == skeleton("pt-BR", "(regra da casa)")


def test_the_given_numbers():
    text = text_of(given_rules())
    for sentence in (
        "A house has 16 Samurai, 3 castles, 3 Archers, a General and 11 order tokens, 3 of them Move.",
        "The deck has 20 cards, with the same number for each region (ours). With the new region it has 35 cards.",
        "Oda. Elite: strike 1 army. General: strike 2 armies, ignoring walls.",
        "You lead Oda, Toyotomi or Tokugawa against the rivals: Mori and Takeda.",
        "Each rival gets a deck of 8, with 2 at random from each region",
        "Region: Kinai, Most: 5, Tied: 2.",
        "On Hard, a rival may reinforce any province",
    ):
        assert sentence in text


def numbers_in(data, path=()):
    if type(data) is int:
        yield path
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if key not in ("format", "at"):
                yield from numbers_in(value, (*path, key))


def test_every_number_of_the_rules_file_is_shown():
    data, paths = rules_data(), list(numbers_in(rules_data()))
    for number, (*tables, key) in enumerate(paths, 700):
        table = data
        for step in tables:
            table = table[step]
        table[key] = number
    shown = set(re.findall(r"\d+", text_of(type(given_rules()).model_validate(data))))
    decks = {("destiny", "base"): 4, ("destiny", "with_new_region"): 5}  # shown as whole decks
    assert [path for number, path in enumerate(paths, 700) if str(number * decks.get(path, 1)) not in shown] == []


def test_rules_with_no_new_region_do_not_speak_of_one():
    data = rules_data()
    del data["regions"][-1], data["map"]["sea_routes"][-2:]
    assert "new region" not in text_of(read_rules(data))


@pytest.mark.parametrize("name", ["[a](b) *c* `d`", "<b>|&amp;\\", "1. # {name}", "www.example.com", "<!-- map -->"])
def test_names_stay_text(name):
    data = rules_data()
    data["name"] = data["houses"]["oda"]["name"] = data["regions"][0]["name"] = name
    data["regions"][0]["provinces"][0]["name"] = name

    def structure(rules):
        tokens = MarkdownIt("gfm-like").parse("\n".join(chapter.markdown for chapter in chapters(rules)))
        return [(token.type, [child.type for child in token.children or ()]) for token in tokens]

    assert structure(read_rules(data)) == structure(given_rules())
    assert f"{name}, 4 points: {name}, Hizen" in text_of(read_rules(data))


def test_tables_fit_56_columns(code):
    for chapter in chapters(given_rules()):
        for table in re.findall(r"(?:^\|.*\n)+", chapter.markdown, re.M):
            rows = [row.strip("|").split("|") for row in table.splitlines()]
            assert sum(max(len(cell.strip()) for cell in column) + 3 for column in zip(*rows, strict=True)) <= 56


def test_search_ranks_titles_first_and_wants_every_word():
    assert search(given_rules(), "DOJO")[0].id == "dojo"
    assert search(given_rules(), "walls")[0].id == "control"
    assert [chapter.id for chapter in search(given_rules(), "sail  headquarters")] == ["dojo"]
    assert search(given_rules(), "dragons") == []
    assert search(given_rules(), " ") == chapters(given_rules())


def test_search_ignores_accents(monkeypatch):
    monkeypatch.setattr(rulebook, "language", lambda: "pt-BR")
    assert search(given_rules(), "PONTUACAO")[0].title == "Pontuação"


def test_the_rules_open_at_the_decision_at_hand():
    scenes = {
        "destiny": Scene().begin("destiny"),
        "planning": Scene().plan().play("place move kinai-2"),
        "dojo": Scene().plan().play("place move kinai-1"),
        "orders": Scene().order("recruit"),
        "scoring": Scene().end_era(3),
    }
    assert [chapter_for(scene.board, scene.view) for scene in scenes.values()] == list(scenes)
    solo = Scene("oda").plan()
    assert chapter_for(solo.board, solo.frames[0].view(None)) == "solo"
