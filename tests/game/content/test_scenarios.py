"""The scenarios, played through the session as a player would."""

import json
import shutil
from pathlib import Path

import pytest

from samurai_tui.game.content.scenario import Objective
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.game import Game
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.players.advice.goals import goal_for
from samurai_tui.players.advice.hints import hint
from samurai_tui.players.computer import decide
from samurai_tui.session.campaign import challenge_of, goal_lines, scenario_result, scenario_session
from samurai_tui.session.opening import open_session
from samurai_tui.session.thinking import Question
from samurai_tui.storage.library import latest_save, list_saves, rename_save
from samurai_tui.storage.records import load_records, note_result
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text.story.campaign import goal_marks
from tests.game.scene import Scene
from tests.support import FIXTURES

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
    view, objectives = started(scenario).view(None), (scenario.goal, *scenario.bonuses)
    assert all({*each.provinces} <= {*view.provinces} for aim in objectives for each in aim.conditions)
    assert scenario.stars(view) == 0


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
        ({"count": "armies", "provinces": ["nirayama"]}, 2 + 1),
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
        "Goal: Take Okehazama, and leave Imagawa no army there (power 1 of 4, 3 armies too many)",
        "Bonus: Take back the fort of Marune (power 0 of 3)",
        "Bonus: Control Atsuta and Tsushima (1/2)",
    ]
    assert all(line.endswith("✓") for line in goal_lines(challenge_of(scenario), won(scenario).view(None)))


@pytest.mark.parametrize(
    "challenge",
    [
        None,
        Challenge(kind="scenario", id="atlantis"),
        Challenge(kind="scenario", id="kizugawa"),
        Challenge(kind="scenario", id="odawara", edition=99),
    ],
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


def test_a_scenario_is_an_ordinary_save_and_starting_again_replaces_it_unless_it_was_renamed():
    scenario = SCENARIOS["okehazama"]
    first, second = scenario_session(scenario), scenario_session(scenario, restart=True)
    assert list_saves() == [first.saving.path] == [latest_save(unfinished=True)]
    record = open_session(first.saving.path).record()
    assert (record, record.challenge.id, record.assisted) == (second.record(), "okehazama", False)
    kept = rename_save(first.saving.path, "Keep this")
    assert {scenario_session(scenario, restart=True).saving.path, kept} == set(list_saves())


@each_scenario
def test_it_has_the_numbers_of_the_boards(scenario):
    ours, board = scenario.rules, load_board("sengoku")
    for key in ("pieces", "power", "points", "orders", "training"):
        assert getattr(ours, key) == getattr(board, key)
    assert all(house == board.houses.get(id_, house) for id_, house in ours.houses.items())


def test_the_goals_provinces_are_marked_with_how_near_it_is():
    def marks(id_, game=started):
        return goal_marks(SCENARIOS[id_], game(SCENARIOS[id_]).view(None))

    assert marks("kawanakajima") == {"saijo": ("0/3", False), "hachiman": ("0/2", False)}  # power against 2, and 1
    assert marks("mikatagahara") == {"hamamatsu": ("1/4", False)}
    assert marks("odawara") == {"odawara": ("0/1", False)}  # the siege comes first
    assert marks("odawara", won) == {"odawara": ("", True)}


# A goal needs what its story says


def arranged(id_, **provinces):
    """The scenario's opening view, with these provinces changed."""
    view = started(SCENARIOS[id_]).view(None).model_dump()
    for province, facts in provinces.items():
        view["provinces"][province] |= facts
    return View.model_validate(view)


@pytest.mark.parametrize(
    ("id_", "lacking", "enough"),
    [
        ("okehazama", {"oda": {"samurai": 5}, "imagawa": {"samurai": 1}}, {"oda": {"samurai": 1}}),
        ("odawara", {"toyotomi": {"samurai": 9}}, {"toyotomi": {"samurai": 8, "archer": 1}}),
    ],
)
def test_outnumbering_is_neither_a_raid_nor_a_siege(id_, lacking, enough):
    scenario = SCENARIOS[id_]
    views = [arranged(id_, **{id_: {"ruler": scenario.player, "armies": armies}}) for armies in (lacking, enough)]
    assert [scenario.goal.shortfall(view, scenario.player) for view in views] == [1, 0]


def test_at_mikatagahara_no_recruit_can_reach_home():
    """Every recruit is made in Mikawa, which acts last and does not border Hamamatsu."""
    scenario = SCENARIOS["mikatagahara"]
    game = started(scenario)
    board, view = game.board, game.view("tokugawa")
    assert "recruit" not in (*view.houses["tokugawa"].tokens, *view.neutral_actions.values())
    recruits = [slot for slot, token in view.slots.items() if token and token.order == "recruit"]
    assert {board.slot(slot).region for slot in recruits} == {board.region_index["mikawa"]} == {0}
    assert view.round == 2
    assert not {*board.province("hamamatsu").neighbours} & {*board.region("mikawa").provinces}


def test_at_kizugawa_every_army_must_come_by_sea():
    game = started(SCENARIOS["kizugawa"])
    board, view = game.board, game.view(None)
    by_land = {board.province_index["honganji"]}
    for _ in board.provinces:
        by_land |= {end for border in board.land_borders if by_land & {*border} for end in border}
    for province in (board.provinces[number] for number in by_land):
        assert (province.kind == "capital", view.provinces[province.id].castle == "mori") == (False, False)
    assert view.houses["mori"].castles_left == 0


@pytest.mark.parametrize("id_", ["okehazama", "kawanakajima", "sunomata"])
def test_no_province_to_be_taken_is_one_to_recruit_in(id_):
    view = started(SCENARIOS[id_]).view(None)
    for held in (view.provinces[province] for province in SCENARIOS[id_].goal.provinces):
        assert (held.kind == "capital", held.castle, held.ruler == SCENARIOS[id_].player) == (False, None, False)


# The computers know the goal


def last_move(house):
    """The game's last token is this house's Move. Its army in Owari can take the shrine of Ise, or enter Kaga."""
    scene = Scene("oda,mori:veteran").put("owari", house, 1).put("kaga", "oda", 1 if house == "mori" else 0)
    scene.facts["destiny"] = dict.fromkeys(scene.facts["destiny"], 1)
    for each in scene.board.houses:
        scene.give(each, hand=[])
    return scene.lay("kinai-1", house, "move").begin("resolution", era=3, round_=2)


@pytest.mark.parametrize("house", ["oda", "mori"])
def test_a_hint_pursues_the_goal_and_an_opponent_resists_it(house):
    goal = Objective(text="", count="provinces", provinces=["kaga"])
    sides = {"oda": SCENARIOS["okehazama"].sides["oda"]}
    scenario = SCENARIOS["okehazama"].model_copy(update={"goal": goal, "bonuses": (), "sides": sides})
    scene = last_move(house)
    view = view_of(scene.state, house)
    plans = [hint(scene.board, view, 1, scenario=known) for known in (None, scenario)]
    assert [[deed.province for deed in each.plan.deeds] for each in plans] == [["ise"], ["kaga"]]
    assert plans[1].for_goal or house == "mori"


def test_in_a_session_the_opponents_are_told_the_goal():
    scenario = SCENARIOS["kizugawa"]
    game, moves = started(scenario), []
    for move in LINES[scenario.id].split(", "):
        if game.to_act == "oda":
            board, view = game.board, game.view("oda")
            goals = goal_for(scenario, board, "oda"), None
            asked = Question(0, "veteran", board, view, 1, challenge=game.challenge).think()
            moves.append((asked, *(decide("veteran", board, view, 1, goal=goal) for goal in goals)))
        game.play(move)
    assert all(asked == knowing for asked, knowing, _ in moves)
    assert any(asked != unaware for asked, _, unaware in moves)


# Tries that the released game began


def released(name, folder):
    return open_session(shutil.copy(FIXTURES / "scenario-tries" / f"{name}.json", folder / "try.json"))


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("okehazama-outnumbered", "Goal: Control Okehazama ✓"),
        ("mikatagahara-recruited-at-home", "Goal: Bring 4 armies home to Hamamatsu ✓"),
    ],
)
def test_a_released_win_is_still_one(name, goal, tmp_path):
    game = released(name, tmp_path).referee.game
    result = scenario_result(game.challenge, game.view(None), assisted=False)
    assert (result.won, result.lines[0], game.history_lost) == (True, goal, False)


def test_a_released_try_goes_on_with_its_own_numbers_and_goal_and_its_stars_stay(tmp_path):
    session = released("odawara-in-progress", tmp_path)
    session.save()
    game = open_session(session.saving.path).referee.game
    assert (game.board.rules.power.castle, game.board.rules.points.castle) == (3, 0)
    assert goal_lines(game.challenge, game.view(None))[0].startswith("Goal: Control Odawara (")
    note_result(won(SCENARIOS["okehazama"]))
    note_result(released("okehazama-outnumbered", tmp_path).referee.game)
    assert load_records()[0].campaign == {"okehazama": 3}
