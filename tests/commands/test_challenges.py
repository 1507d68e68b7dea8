"""Scenarios and today's game, from the command line."""

import re

import pytest

from samurai_tui.session.daily import today
from samurai_tui.storage.library import latest_save, list_saves
from samurai_tui.storage.save_format import read_save
from samurai_tui.storage.scenarios import load_scenarios
from tests.commands.running import samurai


def test_a_scenario_tells_its_story_goal_and_result_in_words(monkeypatch):
    scenario = load_scenarios()[0]
    status, out, _ = samurai("play", "--scenario", 1, "--plain", typed="1\n" * 100)
    assert (status, "Emperor" in out) == (0, False)
    assert out.index(scenario.story) < out.index(f"Goal: {scenario.goal.text}") < out.index("1. ")
    assert re.search(rf"Defeat at {scenario.title}\nGoal: {scenario.goal.text} .*\(not met\)", out)
    monkeypatch.setattr(type(scenario), "stars", lambda *_: 2)
    assert f"Victory at {scenario.title}. Stars: 2 of 3." in samurai("show", latest_save()).out


def test_todays_game_goes_on_where_it_stopped_and_ends_with_a_line_to_share():
    assert samurai("play", "--daily", "--plain", typed="1\n1\n").status == 0
    first_try = latest_save()
    assert str(first_try) in samurai("load", "--plain", typed="quit").out
    out = samurai("play", "--daily", "--plain", typed="1\n" * 200).out
    assert re.search(rf"Samurai {today()}, \w+: (won|lost) \d+-\d+-\d+\. Streak: 1", out)
    assert latest_save() == first_try


def test_with_no_terminal_the_first_try_is_not_used_up(home):
    assert (samurai("play", "--daily").status, home.exists()) == (1, False)


@pytest.mark.parametrize(
    "words", [["--daily", "--seed", 0], ["--daily", "--scenario", 1], ["--scenario", 1, "--no-dojo"]]
)
def test_they_take_no_other_setup(words):
    status, _, err = samurai("play", "--plain", *words)
    assert (status, "only one of" in err) == (2, True)


def test_a_scenario_that_does_not_exist_is_refused():
    assert f"from 1 to {len(load_scenarios())}" in samurai("play", "--plain", "--scenario", 99).err


def test_a_scenarios_try_goes_on_until_a_restart_is_asked_for():
    samurai("play", "--scenario", 1, "--plain", typed="1\n" * 4)
    [path] = list_saves()
    begun = path.read_bytes()
    status, _, err = samurai("play", "--scenario", 1, "--plain", typed="quit")
    assert (status, "--restart" in err, list_saves(), path.read_bytes()) == (0, True, [path], begun)
    moves = len(read_save(path).record.moves)
    samurai("play", "--scenario", 1, "--plain", "--restart", typed="quit")
    assert (list_saves(), len(read_save(path).record.moves) < moves) == ([path], True)
    assert samurai("play", "--plain", "--restart").status == 2


def test_a_finished_try_is_kept():
    samurai("play", "--scenario", 1, "--plain", typed="1\n" * 100)
    finished = (path := latest_save()).read_bytes()
    samurai("play", "--scenario", 1, "--plain", typed="quit")
    assert (len(list_saves()), path.read_bytes()) == (2, finished)
