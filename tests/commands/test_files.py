"""`new`, `show` and `do`, as scripts use them."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.snapshot import thaw
from samurai_tui.game.game import Game
from samurai_tui.game.model.events import Event
from samurai_tui.game.queries.view import View
from samurai_tui.storage.library import delete_save, rename_save
from samurai_tui.storage.rules_files import with_ranks
from samurai_tui.storage.saves import SaveFile
from tests.commands.running import samurai, started, view
from tests.storage.samples import after, saved, without_id
from tests.support import FIVE_HOUSES, GIVEN_RULES, given_rules, load_standings, new_game, play_randomly


def setup_in(path):
    setup = SaveFile.open(path)[1].setup
    return [f"{seat.house}:{seat.who}" for seat in setup.seats], setup.solo, setup.new_region, setup.dojo


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], (["oda:human"], "normal", False, True)),
        (["--seats", "tokugawa", "--no-dojo"], (["tokugawa:human"], "normal", False, False)),
        (["--SOLO", " Hard\r"], (["oda:human"], "hard", False, True)),
        (["--seats= Mori , ODA : Random,", "--New-Region"], (["mori:human", "oda:random"], None, True, True)),
        (["--seats", FIVE_HOUSES], ([f"{house}:human" for house in FIVE_HOUSES.split(",")], None, True, True)),
    ],
)
def test_setup_options(options, expected, tmp_path):
    assert setup_in(started(tmp_path, *options)) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--solo", "easy", "--new-region"], "--new-region"),
        (["--solo", "easy", "--seats", "oda,toyotomi"], "one seat"),
        (["--solo", "brutal"], "easy, normal, hard"),
        (["--seats", "mori"], "rival"),
        (["--seats", "oda,oda"], "two seats"),
        (["--seats", "oda,[/]"], "no house [/]"),
        (["--seats", "oda:wizard"], "no player wizard"),
        (["--seats", ""], "1 to 5"),
        (["--seats", FIVE_HOUSES + ",oda"], "1 to 5"),
        (["--seed", "1.5"], "whole number"),
        (["--seed", "9" * 65], "64 digits"),
        (["--rules", "missing.toml"], "missing.toml"),
    ],
)
def test_a_wrong_setup_is_refused_and_writes_nothing(options, cause, tmp_path):
    status, out, err = samurai("new", tmp_path / "game.json", *options)
    assert (status in (1, 2), out, list(tmp_path.iterdir())) == (True, "", [])
    assert cause in err


@pytest.mark.parametrize("seed", [0, -7, 10**64 - 1])
def test_any_seed_is_kept(seed, tmp_path):
    assert SaveFile.open(started(tmp_path, seed=seed))[1].setup.seed == seed


def test_new_refuses_to_overwrite_without_force(tmp_path):
    (path := tmp_path / "notes").write_text("mine")
    status, out, err = samurai("new", path)
    assert (status, out, "--force" in err, path.read_text()) == (1, "", True, "mine")
    assert samurai("new", path, "--force").status == 0
    assert view(path)["to_act"] == "oda"


def test_new_answers_with_the_events_and_the_view_of_the_first_human(tmp_path):
    [answer] = samurai("new", tmp_path / "g", "--seed", 1, "--rules", GIVEN_RULES, "--json").answers
    placed = [event for event in answer["events"] if event["kind"] == "place"]
    assert [event["house"] for event in placed] == answer["view"]["turn_order"][:2]
    assert [len(event["card"]) for event in placed] == [3, 3]
    assert answer["view"] == view(tmp_path / "g", "oda")
    assert len(answer["view"]["legal"]) == 5 * (12 - 2)


def test_with_no_human_new_plays_to_the_end(tmp_path):
    shown = view(started(tmp_path, "--seats", "oda:random,mori:random"))
    assert (shown["phase"], shown["to_act"], bool(shown["winners"])) == ("over", None, True)


def test_show_keeps_secrets_from_all_but_their_house(tmp_path):
    path = started(tmp_path, "--seats", "oda,mori")
    public = view(path)
    own = view(path, f" {public['to_act'].upper()}")
    assert (public["legal"], [house["hand"] for house in public["houses"].values()]) == ([], [None, None])
    assert [name for name, house in own["houses"].items() if house["hand"]] == [public["to_act"]]
    assert own["legal"]
    for nobody in ("*", "takeda", ""):
        assert samurai("show", path, "--as", nobody)[:2] == (1, "")


def test_new_and_do_print_no_secrets_at_a_table_of_humans(tmp_path):
    path = tmp_path / "g"
    outputs = [samurai("new", path, "--seats", "oda,mori").out, samurai("show", path).out]
    first = view(path, view(path)["to_act"])
    assert first["legal"][0] in samurai("show", path, "--as", first["to_act"]).out
    outputs += [samurai("do", path, "destiny ezoo").err, samurai("do", path, first["legal"][0]).out]
    assert not any(re.search(r"destiny [a-z]|Destiny hand", text) for text in outputs)
    assert "--as" in outputs[-1]


def test_a_whole_game_by_arguments_or_by_lines_gives_an_answer_a_move(tmp_path):
    game = play_randomly(new_game("oda"))
    game.known_deal = True
    moves = [ply.move for ply in game.plies]
    by_arguments = samurai("do", started(tmp_path), *moves, "--json")
    assert by_arguments == samurai("do", path := started(tmp_path), "-", "--json", typed="\n".join(map(str, moves)))
    answers = by_arguments.answers
    assert [answer["view"]["viewer"] for answer in answers] == ["oda"] * (len(moves) - 1) + [None]
    assert answers[-1]["events"][-1]["kind"] == "over"
    assert without_id(SaveFile.open(path)[1]) == without_id(game)
    assert load_standings() == ([], None)


def test_one_refused_argument_plays_nothing_and_prints_no_answer(tmp_path):
    path = started(tmp_path)
    before = path.read_bytes()
    status, out, err = samurai("do", path, "place attack kinai-1", "done", "place atack kinai-3", "--json")
    assert (status, out, path.read_bytes()) == (1, "", before)
    assert '"place attack kinai-3"' in err
    assert "in quotes" in samurai("do", path, "place", "attack", "kinai-1").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_typed_lines_are_forgiven_and_a_refusal_reads_on(encoding, tmp_path):
    typed = f"\r\n  PLACE  Attack\tKinai-1 \r\n\r\nbuild edo\r\n{'x' * 25_000}\r\nDone".encode(encoding)
    status, _, err = outcome = samurai("do", started(tmp_path), "-", "--json", typed=typed)
    assert (status, err) == (0, "")
    assert ["error" in answer for answer in outcome.answers] == [False, True, True, False]


def test_each_move_is_saved_before_the_next_line_is_read_and_a_conflict_stops_it(tmp_path, monkeypatch):
    path = started(tmp_path)

    def lines():
        yield "place attack kinai-1"
        assert json.loads(path.read_bytes())["moves"] == ["place attack kinai-1"]
        assert samurai("do", path, "train elite").status == 0
        yield "done"
        raise AssertionError

    monkeypatch.setattr("samurai_tui.commands.do.typed_lines", lines)
    outcome = samurai("do", path, "-", "--json")
    assert (outcome.status, outcome.answers[1]["reason"]) == (1, "not_saved")
    assert json.loads(path.read_bytes())["moves"][-1] == "train elite"


def test_a_held_turn_is_handed_over_first():
    game = after(0, "oda")
    game.play("place attack kinai-1")
    game.play("done", hold=True)
    path = saved(game).path
    [answer] = samurai("do", path, view(path, "oda")["legal"][0], "--json").answers
    placers = [event["house"] for event in answer["events"] if event["kind"] == "place"]
    assert placers[:3] == answer["view"]["turn_order"]


def test_a_computer_that_is_to_act_plays_first():
    game = new_game("oda,mori:random")
    path = saved(play_randomly(game, until=lambda game: game.to_act == "mori")).path
    before = path.read_bytes()
    shown = view(path, "oda")
    assert (shown["to_act"], path.read_bytes()) == ("oda", before)
    assert samurai("do", path, shown["legal"][0]).status == 0


def test_a_lost_history_is_told(tmp_path):
    path = started(tmp_path)
    path.write_bytes(path.read_bytes().replace(b'"moves": []', b'"moves": ["done"]'))
    assert "undo and replay start here" in samurai("do", path, "place attack kinai-1").err
    assert samurai("show", path).err == ""


def test_the_docs_name_every_event_and_every_key_of_a_view():
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    for event in get_args(Event):
        [row] = re.findall(rf"^\| `{event.kind}` \| (.*?) \|", page.partition("### Events")[2], re.MULTILINE)
        assert re.findall(r"`(\w+)`", row) == list(event.__slots__)
    schema = View.model_json_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model["properties"]}
    assert {key for key in keys if f"`{key}`" not in page} == set()


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], ["human", "veteran", "veteran"]), (["--seats", "oda,mori:novice"], ["human", "novice"])],
)
def test_on_a_board_with_no_solo_game_one_seat_plays_against_computers(options, expected, tmp_path):
    seats, solo, *_ = setup_in(started(tmp_path, "--rules", "Kyushu", *options))
    assert ([seat.partition(":")[2] for seat in seats], solo) == (expected, None)
    assert "no solo game" in samurai("new", tmp_path / "other", "--rules", "kyushu", "--solo", "easy").err


def test_a_fresh_seed_is_too_wide_to_guess(tmp_path):
    for name in "ab":
        samurai("new", tmp_path / name, "--json")
    assert max(SaveFile.open(tmp_path / name)[1].setup.seed for name in "ab") > 2**48


def test_a_hosted_game_is_shown_and_nothing_else_touches_it(tmp_path):
    path = started(tmp_path, "--seats", "oda,mori")
    save, game = SaveFile.open(path)
    save.hold(game.record())
    before, move = path.read_bytes(), str(game.legal[0])
    try:
        for words in (["do", move], ["do", move, "--json"], ["do", "-"], ["load", "--plain"], ["new", "--force"]):
            status, out, err = samurai(words[0], path, *words[1:])
            assert (status, out, "hosted" in err) == (1, "", True)
        for change in (delete_save, lambda path: rename_save(path, "other")):
            with pytest.raises(Fault, match="hosted"):
                change(path)
        assert samurai("show", path).status == 0
    finally:
        save.release()
    assert path.read_bytes() == before
    assert samurai("do", path, move).status == 0


def test_a_rank_implies_hard_and_is_kept_in_the_save_with_its_handicaps(tmp_path):
    record = SaveFile.open(started(tmp_path, "--rank", 7))[1].record()
    assert (record.setup.solo, record.setup.rank, len(record.rules.ranks)) == ("hard", 7, 10)
    wrong = (["--rank", 11], ["--rank", 0], ["--rank", 1, "--solo", "easy"], ["--rank", 1, "--seats", "oda,mori"])
    assert [samurai("new", tmp_path / "other", *words).status for words in wrong] == [2, 2, 1, 1]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_position_of_a_game_at_the_last_rank_opens(seed):
    game = new_game("oda", seed, with_ranks(given_rules()), solo="hard", rank=10)
    assert play_randomly(game, until=lambda game: not thaw(game.board, game.record().snapshot), seed=seed).over
    assert not Game.restore(game.record()).history_lost
