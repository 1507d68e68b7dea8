"""`samurai do FILE -` without --json."""

import re

import pytest

from samurai_tui.storage.library import list_saves
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import change_settings
from tests.commands.running import samurai, started, view
from tests.storage.samples import saved
from tests.support import GIVEN_RULES, load_standings, new_game, play_randomly


def talk(path, *lines):
    return samurai("do", path, "-", typed="".join(f"{line}\n" for line in lines))


def game_in(path):
    return SaveFile.open(path)[1]


def moves_in(path):
    return [str(ply.move) for ply in game_in(path).plies]


def test_numbers_alone_play_a_whole_game_in_plain_sentences_and_it_is_recorded(tmp_path):
    change_settings(forecast=False)
    path = started(tmp_path)
    status, out, _ = talk(path, *["1"] * 140, "score", "board", "rules", "look oda", "hint", "review", "review 1")
    assert (status, game_in(path).over, out.isascii()) == (0, True, True)
    assert "Final score:" in out and "type review and its number" in out
    [retry] = (game_in(other) for other in list_saves() if other != path)
    assert (retry.assisted, retry.over, moves_in(path)[: len(retry.plies)]) == (
        True,
        False,
        [str(p.move) for p in retry.plies],
    )
    assert not re.search(r"[|*#]|--|\x1b", out)
    [standing] = load_standings()[0]
    assert (standing.games, standing.assisted, standing.best) == (1, False, view(path)["houses"]["oda"]["points"])


def test_after_a_typo_at_the_second_step_its_own_choices_are_asked_again(tmp_path):
    out = talk(started(tmp_path), "3", "foo").out
    assert (out.count("lay an order token"), out.count("1. Saikoku 1")) == (1, 2)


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

    monkeypatch.setattr("samurai_tui.commands.process.streams.typed_lines", lines)
    status, _, err = talk(path)
    assert (status, "save NAME" in err, path.read_text()) == (0 if rescue else 1, True, "another program's")
    assert [len(moves_in(copy)) for copy in list_saves() if copy != path] == [2]


def test_a_choice_is_taken_by_its_words_and_an_order_is_previewed_before_its_slot(tmp_path):
    path = started(tmp_path)
    _, out, _ = talk(path, "preview 3", "lay attack on kinai 1")
    assert "Strike 2 enemy armies" in out
    assert moves_in(path) == ["place attack kinai-1"]


def test_a_save_goes_to_a_path_when_its_own_disk_fails(tmp_path, monkeypatch):
    path, elsewhere = started(tmp_path), tmp_path / "other" / "x.json"
    elsewhere.parent.mkdir()

    def lines():
        path.write_text("another program's")
        yield from ["place attack kinai-1", f"save {elsewhere}", "done"]

    monkeypatch.setattr("samurai_tui.commands.process.streams.typed_lines", lines)
    status, out, _ = talk(path)
    assert (status, f"saved in {elsewhere}" in out, len(moves_in(elsewhere))) == (0, True, 2)


def hot_seat(until):
    return saved(play_randomly(new_game("oda,mori"), until=until)).path


def test_secrets_in_resolution_come_only_after_a_curtain_that_names_the_house():
    path = hot_seat(lambda game: game.view(None).phase == "resolution")
    _, out, err = talk(path, "ready", "secrets")
    assert not re.search("Destiny hand|Tokens left|face down", out + err)
    assert out.splitlines()[-1].startswith(f"Pass to {view(path)['to_act'].title()}. Type ready")
    assert "Destiny hand" in talk(path, "secrets", "ready").out


def test_undoing_a_placing_does_not_name_its_order_before_ready():
    path = hot_seat(lambda game: game.can_undo and str(game.plies[-1].move).startswith("place"))
    moves = moves_in(path)
    _, undone, curtain = talk(path, "undo").out.rpartition("The last move is undone.\n")
    assert (bool(undone), curtain.startswith("Pass to"), curtain.count("\n")) == (True, True, 1)
    assert moves_in(path) == moves[:-1]


def test_the_forecast_comes_before_a_token_is_laid_and_in_full_when_it_is_asked_for(tmp_path):
    before, _, asked = talk(started(tmp_path), "forecast").out.partition("Oda: lay an order token")
    assert "to change hands" in before and "to change hands" in asked
    assert (before.count("Its odds:"), asked.count("Its odds:")) == (0, 2)


def test_a_new_game_opens_briefly(tmp_path):
    change_settings(forecast=False)
    path = tmp_path / "g"
    opened = samurai("new", path, "--seed", 1).out
    assert len(opened.partition("lay an order token")[0].split()) < 20
    assert len(talk(path).out.partition("lay an order token")[0].split()) < 80


def test_portuguese_words_play_whole_or_a_step_at_a_time(tmp_path):
    path = started(tmp_path)
    lines = "mover\nkinai 1\ntreinar um Arqueiro\npôr Atacar em Saikoku 1\nencerrar turno\n"
    _, out, err = samurai("do", path, "-", "--lang", "pt-BR", typed=lines)
    assert (err, "depois" in out) == ("", False)
    assert samurai("do", path, "Pôr Coletar em Togoku 2", "--lang", "pt-BR").status == 0
    assert moves_in(path) == [
        *("place move kinai-1", "train archer", "place attack saikoku-1", "done", "place harvest togoku-2")
    ]


@pytest.fixture
def marching(tmp_path):
    """Oda resolves Move in Kinai: 3 free steps, and 2 more at 1 Food each. Both houses have 2 Samurai a capital."""
    game = new_game("oda,mori")
    orders = {"oda": ["move kinai-1", "move kinai-2", "move kinai-3", "build kinai-4"]}
    orders["mori"] = ["attack ezo-1", "attack ezo-2", "attack ezo-3", "build ezo-4"]
    while game.view(None).phase != "resolution":
        asked = game.view(None).asked.action
        game.play(
            game.legal[0]
            if asked == "destiny"
            else f"place {orders[game.to_act].pop(0)}"
            if asked == "place"
            else "done"
        )
    return saved(game).path


def played_by(path, *lines):
    before = len(moves_in(path))
    outcome = talk(path, *lines)
    return moves_in(path)[before:], outcome.out + outcome.err


def test_a_step_says_who_holds_its_destination(marching):
    out = talk(marching, "move samurai kyoto ise", "from kyoto", "from ise").out
    assert "Kaga (empty)." in out
    assert "Ise (held by Oda with power 1)." in out
    assert "Kyoto (held by Mori with power 2)." in out


def test_a_free_march_is_walked_at_once_and_undone_whole(marching):
    assert played_by(marching, "march kyoto edo")[0] == ["move samurai kyoto owari", "move samurai owari edo"]
    moves, out = played_by(marching, "move to kyoto from edo", "1", "undo")
    assert (moves, "The march is undone." in out) == ([], True)


def test_a_march_that_costs_is_heard_before_it_is_paid(marching):
    moves, out = played_by(marching, "march two from kyoto to edo")
    assert (moves, "to Edo (tied at power 2). 4 steps, through Owari, for 1 Food." in out) == ([], True)
    moves, _ = played_by(marching, "march 2 kyoto edo", "1")
    assert moves == ["move samurai kyoto owari"] * 2 + ["move samurai owari edo"] * 2
    assert view(marching)["houses"]["oda"]["food"] == 1


@pytest.mark.parametrize("line", ["march 3 kyoto ise", "move kyoto teshio", "march archer kyoto edo"])
def test_an_impossible_march_plays_nothing(line, marching):
    moves, out = played_by(marching, line)
    assert (moves, "No such march" in out) == ([], True)


def test_a_rivals_turn_is_one_sentence_and_details_has_the_rest(tmp_path):
    path = started(tmp_path)
    change_settings(forecast=False)
    _, _, out = talk(path, "place attack kinai-1", "done", "details").out.partition("3. End turn.\n")
    brief, _, rest = out.partition("Oda: lay")
    assert [line.split()[0] for line in brief.splitlines()] == [house.title() for house in view(path)["turn_order"][:2]]
    assert ("draws a card" in brief, rest.count("draws a card")) == (False, 2)
