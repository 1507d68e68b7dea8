"""Settings and records."""

import shutil

import pytest

from samurai_tui.faults import Fault
from samurai_tui.storage.folders import settings_folder
from samurai_tui.storage.records import load_standings, note_deal, note_result
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import Settings, load_settings, peek_settings, save_settings
from tests.support import FIXTURES, new_game, play_randomly

DAMAGE = [b"", b"\xff\0\xfe", b"[]", b'{"format": 1, "pace": 7, "standings": 7}', b'{"format": 1', b"{}"]


def put(name, content):
    settings_folder().mkdir(parents=True, exist_ok=True)
    (settings_folder() / name).write_bytes(content)
    return settings_folder() / name


def finished():
    return SaveFile.open(FIXTURES / "format_1" / "saves" / "solo-hard-over.json")[1]


def test_settings_start_as_defaults_and_are_kept(home):
    assert load_settings() == (Settings(), None)
    assert not home.exists()
    save_settings(chosen := Settings(language="pt-BR", lessons_done=("dojo",)))
    assert load_settings() == (chosen, None)


def test_format_1_settings_and_records_open():
    shutil.copytree(FIXTURES / "format_1" / "settings", settings_folder())
    settings, fault = load_settings()
    assert (settings.theme, settings.confirm_turns, settings.lessons_done, fault) == (
        "light",
        False,
        ("control",),
        None,
    )
    assert note_deal(finished())
    assert note_result(finished()) is None
    [standing], fault = load_standings()
    assert (standing.house, standing.solo, standing.games, fault) == ("Tokugawa", "hard", 1, None)


@pytest.mark.parametrize("content", DAMAGE)
@pytest.mark.parametrize(
    ("stem", "load", "default"), [("settings", load_settings, Settings()), ("records", load_standings, [])]
)
def test_a_damaged_file_is_reported_once_and_kept_aside(content, stem, load, default):
    for kept in (f"{stem}-damaged.json", f"{stem}-damaged-2.json"):
        path = put(f"{stem}.json", content)
        loaded, fault = load()
        assert (loaded, kept in str(fault), path.with_name(kept).read_bytes()) == (default, True, content)
        assert load() == (default, None)


def test_what_cannot_tell_the_player_leaves_a_damaged_file_alone():
    paths = [put("settings.json", b"{"), put("records.json", b"{")]
    assert (peek_settings(), note_deal(new_game())) == (Settings(), False)
    assert [path.read_bytes() for path in paths] == [b"{", b"{"]


def test_a_result_is_kept_even_when_the_records_were_damaged():
    put("records.json", b"{")
    assert "records-damaged.json" in str(note_result(finished()))
    assert len(load_standings()[0]) == 1


def test_a_newer_format_is_not_overwritten():
    paths = [put(name, b'{"format": 2}') for name in ("settings.json", "records.json")]
    assert load_settings()[0] == Settings()
    assert all("Upgrade" in str(fault) for fault in (load_settings()[1], load_standings()[1], note_result(finished())))
    assert not note_deal(new_game())
    with pytest.raises(Fault, match="Upgrade"):
        save_settings(Settings())
    assert [path.read_bytes() for path in paths] == [b'{"format": 2}'] * 2


def test_a_folder_that_cannot_be_written_stops_nothing(home):
    home.touch()
    assert (load_settings(), load_standings(), note_deal(new_game())) == ((Settings(), None), ([], None), False)
    assert "cannot be written" in str(note_result(finished()))


def test_a_deal_is_seen_again_whichever_house_is_led():
    games = [new_game("oda", 1), new_game("oda", 2), new_game("oda,mori", 1), new_game("toyotomi", 1)]
    assert [note_deal(game) for game in games] == [False, False, False, True]


def test_results_add_up_once_each_by_house_and_kind_of_game():
    games = [play_randomly(new_game("oda,mori:novice,takeda:veteran", seed)) for seed in range(3)]
    games[2].assisted = True
    for game in [*games, *games, new_game()]:
        assert note_result(game) is None
    ends = [game.view(None) for game in games]
    unaided, assisted = load_standings()[0]
    assert (unaided.house, unaided.solo, unaided.houses, unaided.opponents) == ("Oda", None, 3, "veteran")
    assert (unaided.games, unaided.wins) == (2, sum("oda" in end.winners for end in ends[:2]))
    assert unaided.best == max(end.houses["oda"].points for end in ends[:2])
    assert (assisted.assisted, assisted.games, assisted.best) == (True, 1, ends[2].houses["oda"].points)
