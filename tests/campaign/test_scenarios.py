"""The scenarios, played through the session as a player would."""

import json
from pathlib import Path

import pytest

from samurai_tui.game.content.scenario import Objective
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.game import Game
from samurai_tui.session.campaign import challenge_of, goal_lines, scenario_result, scenario_session
from samurai_tui.session.opening import open_session
from samurai_tui.storage.library import latest_save, list_saves, rename_save
from samurai_tui.storage.records import load_records, note_result
from samurai_tui.storage.scenarios import load_scenarios

SCENARIOS = {scenario.id: scenario for scenario in load_scenarios()}
LINES = json.loads(Path(__file__).with_name("winning_lines.json").read_bytes())
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def started(scenario):
    game = Game(scenario.rules, scenario.setup, scenario.origin())
    game.challenge = challenge_of(scenario)
    return game


def won(scenario):
    """Every seat's moves are recorded, so the line holds whatever the computers become."""
    game = started(scenario)
    for move in LINES[scenario.id].split(", "):
        game.play(move)
    return game


def passed_up(scenario):
    """Lays the first token on offer, and uses nothing."""
    session = scenario_session(scenario)
    seat = session.seat()
    while not session.over:
        update = seat.update()
        assert seat.send(update.request("move", "done" if "done" in update.legal else update.legal[0])) is None
        session.run_on()
    session.save()
    return seat.update().view


def test_eight_scenarios_run_from_okehazama_to_sekigahara_with_every_house():
    scenarios = list(SCENARIOS.values())
    assert (len(scenarios), scenarios[0].title, scenarios[-1].title) == (8, "Okehazama", "Sekigahara")
    assert [each.year for each in scenarios] == sorted(each.year for each in scenarios)
    assert {each.player for each in scenarios} == {"oda", "toyotomi", "mori", "takeda", "tokugawa"}


@each_scenario
def test_a_scenario_is_sound_and_not_won_at_its_start(scenario):
    check_rules(scenario.rules)
    view = started(scenario).view(None)
    assert all(set(each.provinces) <= set(view.provinces) for each in (scenario.goal, *scenario.bonuses))
    assert scenario.stars(view) < 3


@each_scenario
def test_its_winning_line_earns_three_stars(scenario):
    game = won(scenario)
    assert (game.over, scenario.stars(game.view(None))) == (True, 3)


def test_the_winning_lines_use_the_dojo_sieges_and_covers():
    assert all(
        words in " ".join(LINES.values()) for words in ("recruit elite", "recruit general", "move archer", "pay")
    )


@each_scenario
def test_doing_nothing_loses(scenario):
    result = scenario_result(challenge_of(scenario), passed_up(scenario), assisted=False)
    assert (result.won, result.headline, result.lines[-1]) == (False, f"Defeat at {scenario.title}", scenario.tip)
    assert load_records()[0].campaign == {}


@pytest.mark.parametrize(
    ("objective", "count"),
    [
        ({"count": "provinces"}, 5),
        ({"count": "provinces", "provinces": ["numazu", "odawara"]}, 1),
        ({"count": "armies", "provinces": ["numazu"]}, 2 + 1),
        ({"count": "castles", "house": "hojo"}, 3),
        ({"count": "castles"}, 0),
        ({"count": "sieges"}, 0),
        ({"count": "general"}, 0),
        ({"count": "lead"}, 0),
    ],
)
def test_counts_at_the_start_of_odawara(objective, count):
    assert Objective(text="", **objective).measure(started(SCENARIOS["odawara"]).view(None), "toyotomi") == count


def test_the_goal_is_shown_with_how_it_stands():
    scenario = SCENARIOS["okehazama"]
    assert goal_lines(challenge_of(scenario), started(scenario).view(None)) == [
        "Goal: Control Okehazama (power 0 of 4)",
        "Bonus: Leave Imagawa no army in Okehazama (3 left)",
        "Bonus: Score the most points",
    ]
    assert all(line.endswith("✓") for line in goal_lines(challenge_of(scenario), won(scenario).view(None)))


@pytest.mark.parametrize(
    "challenge", [None, Challenge(kind="scenario", id="atlantis"), Challenge(kind="scenario", id="kizugawa")]
)
def test_another_game_has_no_goal(challenge):
    game = won(SCENARIOS["odawara"])
    game.challenge = challenge
    assert (goal_lines(challenge, game.view(None)), scenario_result(challenge, game.view(None), False)) == ([], None)
    assert (note_result(game), load_records()[0].campaign) == (None, {})


def test_the_best_stars_are_kept_and_help_forfeits_the_third():
    game, stars = won(SCENARIOS["okehazama"]), []
    for game.assisted in (True, False, True):
        note_result(game)
        stars.append(load_records()[0].campaign["okehazama"])
    assert (stars, load_records()[0].standings) == ([2, 3, 3], ())
    assert "no hint" in " ".join(scenario_result(game.challenge, game.view(None), assisted=True).lines)


def test_a_scenario_is_an_ordinary_save_and_a_new_try_replaces_it_unless_it_was_renamed():
    scenario = SCENARIOS["okehazama"]
    first, second = scenario_session(scenario), scenario_session(scenario)
    assert list_saves() == [first.saving.path] == [latest_save(unfinished=True)]
    record = open_session(first.saving.path).record()
    assert (record, record.challenge.id, record.assisted) == (second.record(), "okehazama", False)
    kept = rename_save(first.saving.path, "Keep this")
    assert {scenario_session(scenario).saving.path, kept} == set(list_saves())
