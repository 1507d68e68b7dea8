"""The campaign, today's game and the records on screen."""

import shutil
from datetime import date

import pytest

from samurai_tui.session import daily
from samurai_tui.session.campaign import scenario_session
from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.records import load_records, note_result
from samurai_tui.text.language import _
from tests.game.content.test_scenarios import SCENARIOS, each_scenario, won
from tests.session.test_daily import play
from tests.support import FIXTURES, new_game, play_randomly
from tests.ui.driving import at_game, at_page, playing


@each_scenario
async def test_enter_alone_loses(scenario):
    session = scenario_session(scenario)
    async with playing(start=at_game(session)) as player:
        await player.until(lambda: f"Goal: {scenario.goal.text}" in player.text)
        await player.until(lambda: player.page == "Results" or player.type_ahead("enter"))
        await player.until(lambda: f"Defeat at {scenario.title}" in player.text)
    assert load_records()[0].campaign == {}


@each_scenario
async def test_the_whole_map_and_every_objective_are_in_sight_in_the_smallest_window(scenario):
    async with playing(start=at_game(scenario_session(scenario))) as player:
        await player.until(lambda: "Goal:" in player.text)
        texts = [each.name for each in scenario.rules.provinces] + [each.text for each in scenario.bonuses]
        assert [text for text in texts if text not in player.text] == []


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_every_briefing_fits_the_smallest_window(language):
    async with playing(start=at_page("campaign"), language=language) as player:
        for scenario in SCENARIOS.values():
            briefing, last_word = player.app.screen.query_one("VerticalScroll"), _(scenario.tip).split()[-1]
            await player.until(lambda word=last_word: word in player.text)
            assert briefing.max_scroll_y == 0
            await player.press("down")


async def test_the_campaign_goes_on_after_the_last_win_and_offers_a_try_in_progress():
    note_result(won(SCENARIOS["okehazama"]))
    async with playing(start=at_page("campaign")) as player:
        assert all(words in player.text for words in ("★ 3/24", "Okehazama ★★★", "Kawanakajima, 1561"))
        await player.press("enter")
        await player.until(lambda: player.page == "Table")
        first = player.app.session
    begun = play(first, moves=1).record()
    for choice, same in (("Play on", True), ("Start again", False)):
        async with playing(start=at_page("campaign")) as player:
            assert "In progress" in player.text
            await player.press("enter")
            await player.choose(choice)
            await player.until(lambda: player.page == "Table")
            assert (player.app.session.record().moves[: len(begun.moves)] == begun.moves) == same


async def test_todays_game_is_played_once_and_then_gives_a_line_to_copy(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 25))
    async with playing(start=at_page("daily")) as player:
        assert (load_records()[0].daily, "Daily streak: 0 days" in player.text) == ({}, True)
        await player.press("enter")
        await player.until(lambda: player.page == "Table")
    play(daily.daily_session())
    async with playing(start=at_page("daily")) as player:
        await player.choose("copy")
        assert player.app.clipboard.startswith("Samurai 2026-12-25, Normal: lost")
        await player.press("enter")
        assert all(words in player.text for words in (player.app.clipboard, "Daily streak: 1 day", "for practice"))


async def test_the_records_show_progress_best_scores_and_replays():
    shutil.copytree(FIXTURES / "format_1" / "settings", settings_folder())
    note_result(play_randomly(new_game("oda,mori:veteran")))
    async with playing(start=at_page("records"), ascii=False) as player:
        assert "Tokugawa · · 0/1 · · · ·" in player.text
        await player.press("left")
        await player.until(lambda: "Solo, Hard Tokugawa 1 0 19" in player.text)
        await player.click_text("Past games")
        await player.until(lambda: "Rise of Tokugawa, 2 houses, Veteran" in player.text)
        await player.press("enter")
        await player.until(lambda: "Replay, step 1" in player.text)
        await player.press("escape")
        load_records()[0].games[0].replay.unlink()
        await player.press("enter")
        assert "no such file" in player.text


async def test_todays_game_left_open_past_midnight_plays_the_new_days_deal(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 25))
    async with playing(start=at_page("daily")) as player:
        monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 26))
        await player.press("enter")
        assert player.app.session.challenge.id == "2026-12-26"


async def test_a_won_battle_offers_the_next():
    game = won(SCENARIOS["okehazama"])
    async with playing(game) as player:
        await player.until(lambda: player.page == "Results")
        await player.click_text("Next: Kawanakajima")
        assert player.app.session.challenge.id == "kawanakajima"
