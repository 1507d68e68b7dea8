"""The Portuguese catalogue is whole and safe to format, and its sentences agree and fit."""

import json
import re
from collections import Counter
from string import Formatter

import polib
import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.text import names
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.choices.refusals import NOTATION, refusal_sentence
from samurai_tui.text.language import LANGUAGES, _, explain, set_language
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.symbols import to_ascii
from scripts import messages
from tests.commands.running import samurai, started
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.text.test_whole_games import check_game

REMEDY = "run python scripts/messages.py, and translate what it lists"


@pytest.fixture(scope="module")
def english():
    return messages.english()


@pytest.fixture(scope="module", params=messages.CATALOGUES, ids=lambda path: path.stem)
def catalogue(request):
    return polib.pofile(str(request.param), encoding="utf-8", check_for_duplicates=True)


@pytest.fixture
def portuguese():
    set_language("pt-BR")


def pairs(catalogue):
    """Each English text with its translation; a plural message gives two."""
    for entry in catalogue:
        if entry.msgid_plural:
            yield entry.msgid, entry.msgstr_plural.get(0, "")
            yield entry.msgid_plural, entry.msgstr_plural.get(1, "")
        else:
            yield entry.msgid, entry.msgstr


def placeholders(text):
    """Those of `str.format`, and those of `%` in argparse's own messages."""
    fields = {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}
    return fields, Counter(re.findall(r"%(?:\(\w+\))?[srd]", text))


def test_every_language_has_a_catalogue():
    assert {path.stem for path in messages.CATALOGUES} == LANGUAGES.keys() - {"en"}


def test_messages_are_found_wherever_they_are_written(english):
    assert ("order", "Recruit") in english
    assert english[None, "{count} point"].msgid_plural == "{count} points"
    assert (None, "pts") in english, "inside an f-string"
    assert any(text.startswith("Another program has changed") for _context, text in english), "a subclass of Fault"
    assert (None, "Only an Archer can besiege.") in english, "a lesson's detour"


def test_no_message_is_missing_or_obsolete(catalogue, english):
    found = {(*messages.key(entry), entry.msgid_plural) for entry in catalogue}
    assert found == {(*key, entry.msgid_plural) for key, entry in english.items()}, REMEDY
    assert not catalogue.obsolete_entries(), REMEDY


def test_every_message_is_translated_in_every_form(catalogue):
    assert [text for text, translation in pairs(catalogue) if not translation.strip()] == [], REMEDY
    assert [entry.msgid for entry in catalogue.fuzzy_entries()] == []
    assert [entry.msgid for entry in catalogue if entry.msgstr_plural.keys() - {0, 1}] == []


def test_placeholders_are_those_of_the_english(catalogue):
    """Even one that a caller passes today is refused if the English lacks it, since nothing keeps it passed."""
    assert [pair for pair in pairs(catalogue) if pair[1] and placeholders(pair[0]) != placeholders(pair[1])] == []


def test_options_are_those_of_the_english(catalogue):
    options = re.compile(r"--[a-z-]+").findall
    assert [pair for pair in pairs(catalogue) if pair[1] and options(pair[0]) != options(pair[1])] == []


def test_every_letter_has_an_ascii_form(catalogue):
    assert [text for _english, text in pairs(catalogue) if to_ascii(text).count("?") != text.count("?")] == []


def test_merging_adds_drops_and_keeps():
    old = polib.POFile()
    old += [
        polib.POEntry(msgid="gone", msgstr="sumiu"),
        polib.POEntry(msgid="kept", msgstr="ficou", tcomment="A note."),
        polib.POEntry(msgid="one", msgid_plural="many", msgstr_plural={0: "um", 1: "muitos"}),
    ]
    wanted = [
        polib.POEntry(msgid="new"),
        polib.POEntry(msgid="kept"),
        polib.POEntry(msgid="one", msgid_plural="several", msgstr_plural={0: "", 1: ""}),
    ]
    new, kept, reworded = messages.merged(old, {messages.key(entry): entry for entry in wanted})
    assert (new.msgid, new.msgstr) == ("new", "")
    assert (kept.msgstr, kept.tcomment) == ("ficou", "A note.")
    assert reworded.fuzzy and reworded.msgstr_plural[1] == "muitos"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        (names.points, ["0 pontos", "1 ponto", "2 pontos"]),
        (names.samurai, ["0 Samurais", "1 Samurai", "2 Samurais"]),
        (names.destiny_cards, ["0 Cartas de Destino", "1 Carta de Destino", "2 Cartas de Destino"]),
        (lambda count: names.goods(count, count), ["nada", "1 de Comida e 1 de Bushido", "2 de Comida e 2 de Bushido"]),
    ],
)
def test_plurals(portuguese, phrase, expected):
    assert [phrase(count) for count in range(3)] == expected


def test_a_verb_agrees_with_its_count(portuguese):
    game = new_game()
    for left, words in ((2, "(faltam 2 nesta Rodada)"), (1, "(falta 1 nesta Rodada)")):
        while not (game.view(None).asked.action == "place" and game.view(None).houses[game.to_act].to_lay == left):
            game.play(min(game.legal, key=str))
        assert words in prompt(game.board, game.view(None))


def test_articles_and_genders(portuguese):
    game = new_game("oda")
    labels = [move_label(game.board, parse_move(f"recruit {piece} kyoto")) for piece in ("archer", "general")]
    assert labels == ["Recrutar um Arqueiro em Kyoto", "Recrutar o General em Kyoto"]
    assert [names.ordinal(number) for number in (1, 2, 3, 11)] == ["1º", "2º", "3º", "11º"]
    play_randomly(game, until=lambda game: game.view(None).asked.action == "train")
    refusal = refusal_sentence(game.board, game.view("oda"), game.refusal(parse_move("train general from elite")))
    assert refusal == "O Arsenal de Oda está vazio: o General é treinado a partir de um Elite que espera ali."


def test_a_fault_and_its_cause(portuguese):
    fault = Fault("{file} cannot be opened. {cause}", file="a.json", cause=Fault("It is a folder. Name a file."))
    assert explain(fault) == "Não foi possível abrir a.json. É uma pasta. Indique um arquivo."


def test_the_help_names_commands_that_work(portuguese):
    commands = [plain.command_named(re.match(r"\w+", line)[0]) for line in plain.help_lines()[1:]]
    set_language("en")
    assert commands == [re.match(r"\w+", line)[0] for line in plain.help_lines()[1:]]


def test_only_the_blanks_of_the_notation_are_translated(portuguese):
    words = re.compile(r"[a-z]+").findall
    assert [words(_(form)) for form in NOTATION.values()] == [words(form) for form in NOTATION.values()]


def test_the_usage_line_is_whole():
    assert samurai("new", "--help", "--lang", "pt-BR").out.startswith("uso: samurai new ARQUIVO [OPÇÕES]\n")


def test_names_fit_a_slot(portuguese):
    neutrals = ("food", "bushido", "recruit", "move", "strike")
    assert max(map(len, map(names.order_name, ORDERS))) <= 9
    assert max(map(len, map(names.neutral_name, neutrals))) <= 8


@pytest.mark.parametrize("seats", ["tokugawa", FIVE_HOUSES])
def test_sentences_fit_as_the_english_do(portuguese, seats):
    check_game(new_game(seats), frame_step=60)


def test_json_and_notation_are_the_same_in_both_languages(tmp_path):
    moves = ["place attack kinai-1", "place attack nowhere-1", "done", "done", "place move kinai-3"]
    outcomes = []
    for language in LANGUAGES:
        path = started(tmp_path, "--seats", "oda", "--lang", language)
        played = samurai("do", path, "-", "--json", "--lang", language, typed="\n".join(moves))
        shown = samurai("show", path, "--as", "oda", "--json", "--lang", language)
        legal = re.findall(r"place \w+ \w+-\d", samurai("show", path, "--as", "oda", "--lang", language).out)
        outcomes.append((played.answers, shown.answers, json.loads(path.read_bytes())["moves"], legal))
    assert outcomes[0] == outcomes[1]
    assert moves[0] in outcomes[1][2]
