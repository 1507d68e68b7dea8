"""Settings and records."""

import json
import shutil
import subprocess
import sys
from datetime import date, timedelta

import pytest

from samurai_tui.faults import Fault
from samurai_tui.session.scorekeeper import Scorekeeper
from samurai_tui.storage import records
from samurai_tui.storage.files.folders import replays_folder, settings_folder
from samurai_tui.storage.recent import recent_saves
from samurai_tui.storage.records import load_records, note_deal, note_result
from samurai_tui.storage.records_format import Attempt, PlayerStats, Score
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import (
    SeatChoice,
    Settings,
    SetupChoices,
    change_settings,
    load_settings,
    read_settings,
)
from tests.support import FIXTURES, load_standings, new_game, play_randomly

DAMAGE = [b"", b"\xff\0\xfe", b"[]", b'{"format": 1, "pace": 7, "standings": 7}', b'{"format": 1', b'{"\\ud800": 1}']


def put(name, content):
    settings_folder().mkdir(parents=True, exist_ok=True)
    (settings_folder() / name).write_bytes(content)
    return settings_folder() / name


def finished():
    return SaveFile.open(FIXTURES / "format_1" / "saves" / "solo-hard-over.json")[1]


def test_settings_start_as_defaults_and_are_kept(home):
    assert load_settings() == (Settings(), None)
    assert not home.exists()
    change_settings(**dict(chosen := Settings(language="pt-BR", lessons_done=("dojo",))))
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
    assert Scorekeeper(finished()).count_result() is None
    [standing], fault = load_standings()
    assert (standing.house, standing.solo, standing.games, fault) == ("Tokugawa", "hard", 1, None)


def test_format_2_settings_records_and_recent_games_open(home):
    shutil.copytree(FIXTURES / "format_2" / "settings", settings_folder())
    (settings, fault), (loaded, other) = load_settings(), load_records()
    assert (settings.solo_setup.difficulty, settings.table_setup.seats[0].name, fault) == ("hard", "Ana", None)
    assert ([game.kind for game in loaded.games], other) == (["daily", "game", "scenario"], None)
    assert (loaded.campaign, [len(attempt.scores) for attempt in loaded.daily.values()]) == ({"okehazama": 3}, [0, 3])
    assert recent_saves()[0] == home / "mikatagahara.json"


def test_format_1_records_keep_all_they_hold_as_they_become_format_3():
    shutil.copytree(FIXTURES / "format_1" / "settings", settings_folder())
    before, game = load_records()[0], new_game()
    note_deal(game)
    note_result(play_randomly(game))
    assert json.loads((settings_folder() / "records.json").read_bytes())["format"] == 3
    now = load_records()[0]
    assert (now.standings[:1], now.deals[:1], now.finished[:1]) == (before.standings, before.deals, before.finished)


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
    assert (read_settings()[0], note_deal(new_game())) == (Settings(), False)
    assert [path.read_bytes() for path in paths] == [b"{", b"{"]


CHOSEN = Settings(language="pt-BR", theme="light", reduced_motion=True, lessons_done=("dojo",))


def edited(**changes):
    document = {"format": 1, **CHOSEN.model_dump(exclude_defaults=True)} | changes
    return json.dumps({key: value for key, value in document.items() if value is not ...}).encode()


@pytest.mark.parametrize(
    "content",
    [
        *(edited(language=name) for name in ("pt-br", " PT_BR ", "pt", "pt_BR.UTF-8", "Português (Brasil)")),
        *(edited(theme=name) for name in ("Light", "light.", "ｌｉｇｈｔ")),
        *(edited(reduced_motion=value) for value in ("True", "yes", 1)),
        *(edited(format=number) for number in ("1", 1.0, ...)),
        edited(reduced_motion=..., **{"Reduced motion": True}),
        edited(lessons_done=[" dojo "]),
        b"// mine\n" + edited().replace(b"]", b",]"),
    ],
)
def test_settings_forgive_spelling(content):
    put("settings.json", content)
    assert load_settings() == (CHOSEN, None)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (edited(pace="brisk"), "pace should be one of 'slow', 'normal', 'fast', 'instant', not 'brisk'"),
        (edited(ascii=None), "ascii should be true or false"),
        (edited(colour="red"), "colour is not a known key"),
        (edited(THEME="dark"), "THEME is not a known key"),
        (edited(format=None), "format should be"),
        (edited(lessons_done=[1, "dojo", None]), "lessons_done[3] should be text"),
        (edited(solo_setup={"dojo": False}), "solo_setup.board is missing"),
        (edited().replace(b"{", b'{"theme": "dark", '), "theme is given twice"),
    ],
)
def test_a_wrong_setting_is_named_and_costs_only_itself(content, named):
    path = put("settings.json", content)
    for settings, fault in (read_settings(), load_settings()):
        assert (settings, named in str(fault), str(path) in str(fault)) == (CHOSEN, True, True)
    assert (load_settings(), path.with_name("settings-damaged.json").read_bytes()) == ((CHOSEN, None), content)


def test_a_wrong_record_is_named_and_costs_only_itself():
    row = {"house": "Oda", "solo": "easy", "houses": 3, "games": 4, "wins": 2, "best": 50}
    rows = [row | {"solo": "Hard ", "games": "7"}, row | {"house": None, "best": []}, row | {"wins": "two"}]
    put("records.json", json.dumps({"standings": rows, "campaign": {"a": 9, "b": 2}, "daily": {"x": {}}}).encode())
    loaded, fault = load_records()
    assert [(s.solo, s.games, s.wins, s.best) for s in loaded.standings] == [("hard", 7, 2, 50), ("easy", 4, 0, 50)]
    assert (loaded.campaign, loaded.daily) == ({"b": 2}, {})
    assert all(key in str(fault) for key in ("standings[2].house", "standings[3].wins", "campaign.a", "daily.x"))


def test_a_change_keeps_the_other_keys():
    path = put("settings.json", edited())
    assert change_settings(pace="fast") is None
    change_settings(solo_setup=(choices := SetupChoices(board="sengoku", seats=(SeatChoice(house="oda"),))))
    assert load_settings() == (CHOSEN.model_copy(update={"pace": "fast", "solo_setup": choices}), None)
    assert json.loads(path.read_bytes())["format"] == 3


def test_what_the_menu_reads_imports_none_of_the_rules():
    code = "import sys, samurai_tui.storage.settings, samurai_tui.storage.recent; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    parts = {name.rpartition(".")[2] for name in modules if name.startswith("samurai_tui.game.")}
    assert parts <= {"model", "schema", "terms"}


def test_past_games_keep_their_replays_until_they_leave_the_list(monkeypatch):
    monkeypatch.setattr(records, "MOST_PAST_GAMES", 2)
    games = [play_randomly(new_game("oda,mori:novice", seed)) for seed in range(3)]
    for game in (*games, games[2]):
        note_result(game)
    listed = load_records()[0].games
    assert [SaveFile.open(past.replay)[1].record() for past in listed] == [game.record() for game in games[1:]]
    assert set(replays_folder().iterdir()) == {past.replay for past in listed}
    houses = games[2].view(None).houses
    assert {(s.house, s.points, s.human) for s in listed[1].scores} == {
        ("Oda", houses["oda"].points, True),
        ("Mori", houses["mori"].points, False),
    }


def test_a_result_is_kept_even_when_the_records_were_damaged():
    put("records.json", b"{")
    assert "records-damaged.json" in str(note_result(finished()))
    assert len(load_standings()[0]) == 1


def test_a_newer_format_is_not_overwritten():
    paths = [put(name, b'{"format": 99}') for name in ("settings.json", "records.json")]
    assert load_settings()[0] == Settings()
    assert all("Upgrade" in str(fault) for fault in (load_settings()[1], load_standings()[1], note_result(finished())))
    assert not note_deal(new_game())
    with pytest.raises(Fault, match="Upgrade"):
        change_settings(language="en")
    assert [path.read_bytes() for path in paths] == [b'{"format": 99}'] * 2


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


def test_what_the_game_writes_it_reads_after_thirty_years_of_daily_games():
    scores = [Score(house=house, points=50, human=house == "Oda") for house in ("Oda", "Mori", "Takeda")]
    days = {date(2026, 1, 1) + timedelta(day): Attempt(game="0" * 24, scores=scores) for day in range(11_000)}
    records._FILE.update(lambda _: PlayerStats(daily=days, campaign={"okehazama": 3}))
    assert note_result(finished()) is None
    loaded, fault = load_records()
    assert (len(loaded.daily), loaded.campaign, len(loaded.games), fault) == (11_000, {"okehazama": 3}, 1, None)
