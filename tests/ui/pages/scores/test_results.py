"""The score sheets, the results, the chart and the review."""

import re
import threading
from datetime import date

import pytest

from samurai_tui.game.model.events import EraScored
from samurai_tui.session.campaign import scenario_result, scenario_session
from samurai_tui.session.daily import daily_session
from samurai_tui.session.ending import race
from samurai_tui.session.history import GameHistory
from samurai_tui.session.session import Session
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.table.display import Scene
from samurai_tui.text.story.destiny import last_card
from samurai_tui.text.story.ending import Projection
from samurai_tui.text.story.score_sheets import destiny_sheet, era_sheet, projected_sheets
from samurai_tui.ui.pages.scores import results, score_sheet
from samurai_tui.ui.pages.scores.boards import BoardsScreen
from samurai_tui.ui.pages.scores.results import ResultsScreen
from samurai_tui.ui.pages.scores.score_chart import ScoreChart, ScoreChartScreen
from samurai_tui.ui.pages.scores.score_sheet import ScoreSheetScreen
from tests.support import FIVE_HOUSES, FIXTURES, load_standings, new_game, play_randomly
from tests.table.seated import FakeClock
from tests.ui.driving import CLICK, at_game, playing


def finished(seats="oda"):
    return play_randomly(new_game(seats))


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_what_skips_the_reading_of_a_score_does_nothing_else(by_mouse, monkeypatch):
    monkeypatch.setattr(score_sheet, "_READING_SECONDS", 6000)
    game = finished()
    view = game.view(None)
    total = "Final score " + " ".join(str(view.houses[house].points) for house in game.board.houses)
    async with playing(pace="normal") as player:
        await player.push(ScoreSheetScreen(game.board, [destiny_sheet(game.board, view)], read_out=True))
        assert total not in player.text
        for page in ("ScoreSheet", "Title"):
            await (player.mouse(CLICK, 40, 10) if by_mouse else player.press("enter"))
            assert player.page == page
            assert (total in player.text) == (page == "ScoreSheet")


async def test_the_forecast_turns_to_destiny_and_the_boards_turn_from_house_to_house():
    game = play_randomly(new_game(FIVE_HOUSES), lambda game: len(game.plies) == 100)
    board, view = game.board, game.view(None)
    setup = game.setup.model_copy(
        update={"seats": [seat.model_copy(update={"name": "[b]Ana"}) for seat in game.setup.seats]}
    )
    first, second, *_, last = (board.house(house).name for house in view.turn_order)
    async with playing() as player:
        await player.push(ScoreSheetScreen(board, projected_sheets(board, view)))
        assert "If the era ended now" in player.text
        await player.press("tab")
        assert "Points from the eras" in player.text
        await player.push(BoardsScreen(board, Scene(setup, view)))
        assert f"House {first}" in player.text
        await player.press("right")
        assert f"House {second}: [b]Ana" in player.text
        await player.click_text(last)
        assert f"House {last}" in player.text


async def test_the_results_offer_a_rematch_and_the_same_deal_which_is_assisted():
    for choice, same in (("Rematch", False), ("The same deal", True)):
        game = new_game("oda")
        async with playing(start=played_out(Session(game, SaveFile.fresh()))) as player:
            await player.until(lambda: player.page == "Results")
            await player.click_text(choice)
            record = player.app.session.record()
            assert (record.moves, record.setup.seats) == ((), game.setup.seats)
            assert (record.setup.seed == game.setup.seed, record.assisted) == (same, same)
    assert [standing.games for standing in load_standings()[0]] == [1]


async def test_a_hammered_enter_starts_no_rematch_and_is_told_to_let_go(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(results, "get_running_loop", lambda: clock)
    async with playing(finished()) as player:
        await player.until(lambda: player.page == "Results")
        for _ in range(8):
            clock.advance(0.25)
            await player.press("enter")
        assert player.page == "Results"
        assert "Let go of the key" in player.text
        clock.advance(1)
        await player.press("enter")
        assert not player.app.session.over


def test_the_projection_has_a_point_for_every_token_and_ends_at_the_result():
    game = finished("oda,mori")
    turns = race(GameHistory(game.record()))
    # Two houses lay and carry out their tokens; those of the first round act in both.
    assert len(turns) > 3 * 2 * 2 * sum(game.board.placements)
    assert [turn.era for turn in turns] == sorted(turn.era for turn in turns)
    assert turns[-1].scores == {id_: house.points for id_, house in game.view(None).houses.items()}
    # Destiny is some half of a score: were it counted only at the end, the last step would be a leap.
    assert all(abs(turns[-1].scores[house] - turns[-2].scores[house]) < 10 for house in ("oda", "mori"))


async def test_without_colours_the_chart_is_read_from_letters(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    turns = [Projection(1 + turn // 20, {"oda": 10 + turn, "mori": 40 - turn // 2}) for turn in range(41)]
    async with playing() as player:
        await player.app.push_screen(ScoreChartScreen(new_game("oda,mori").board, turns))
        await player.settle()
        plot = player.lines[3:-4]
        lead = next(line for line in player.lines if "Lead" in line).split()[1]

    def row_of(letter, x):
        return next(y for y, line in enumerate(plot) if line[x] == letter)

    assert row_of("M", 10) < row_of("O", 10)
    assert row_of("O", 68) < row_of("M", 68)
    assert lead.replace("·", "") == "M" * lead.count("M") + "O" * lead.count("O")
    assert abs(lead.count("M") - lead.count("O")) <= 2
    assert "O  50" in plot[0]


async def test_the_review_is_of_the_seats_own_house(monkeypatch):
    reviewed = []
    monkeypatch.setattr(GameHistory, "review", lambda self, house, *rest: reviewed.append(house) or [])
    async with playing() as player:
        await player.push(ResultsScreen(finished("oda,mori").record(), ["mori"]))
        await player.choose("review")
        await player.until(lambda: reviewed)
        assert (player.page, reviewed) == ("Table", ["mori"])


def played_out(session):
    play_randomly(session._game)
    return at_game(session)


async def test_a_scenario_ends_with_its_goal_and_leads_back_to_the_campaign_or_to_another_try():
    scenario = load_scenarios()[0]
    for row, page in (("campaign", "Campaign"), ("try_again", "Table")):
        session = scenario_session(scenario)
        async with playing(start=played_out(session)) as player:
            await player.until(lambda: player.page == "Results")
            result = scenario_result(session.challenge, session._game.view(None), assisted=False)
            assert " ".join(result.headline.split()) in player.text
            assert "Goal:" in player.text
            assert "Emperor" not in player.text
            assert "Rematch" not in player.text
            await player.press("down", "up")
            await player.choose(row)
            assert player.page == page


async def test_todays_game_ends_with_a_line_to_copy():
    async with playing(start=played_out(daily_session(date(2026, 3, 2)))) as player:
        await player.until(lambda: player.page == "Results")
        assert "Samurai 2026-03-02, Easy" in player.text
        await player.click_text("Copy the result")
        assert re.fullmatch(r"Samurai 2026-03-02, Easy: (won|lost) \d+-\d+-\d+\. Streak: 1", player.app.clipboard)


async def test_a_chart_that_is_ready_only_as_the_page_closes_is_no_crash(monkeypatch):
    closing = threading.Event()
    monkeypatch.setattr(results, "race", lambda history: closing.wait(30) and race(history))
    async with playing() as player:
        await player.push(ResultsScreen(finished().record(), ["oda"]))
        await player.until(lambda: any(worker.name == "_plot" for worker in player.app.workers))
        await player.app.screen.query(ScoreChart).remove()  # a closing page loses its widgets before its workers
        closing.set()
        await player.until(lambda: not any(worker.name == "_plot" for worker in player.app.workers))
        assert player.app.crash is None


async def test_the_last_destiny_card_lies_face_down_with_its_odds_before_it_is_turned(monkeypatch):
    monkeypatch.setattr(score_sheet, "_STEP_SECONDS", 600)
    history = GameHistory(SaveFile.open(FIXTURES / "games" / "solo-lost-on-last-card.json")[1].record())
    sheet = destiny_sheet(history.board, history.view(-1), last_card(history.entries))
    async with playing(pace="normal") as player:
        await player.push(ScoreSheetScreen(history.board, [sheet], read_out=True))
        assert all(words in player.text for words in ("as it stands 51 59 60", "(55%)", "Enter skip"))
        assert not any(words in player.text for words in ("The last card is", "go on"))
        await player.press("enter")
        assert all(words in player.text for words in ("Final score 56 65 62", "The last card is Kinai", "Enter go on"))


async def test_the_columns_follow_the_ranking():
    async with playing() as player:
        await player.push(ResultsScreen(SaveFile.open(FIXTURES / "games" / "tie-for-second.json")[1].record(), ["oda"]))
        assert all(words in player.text for words in ("Oda comes 3rd", "Mori Takeda Oda"))


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_every_solo_sheet_fits_the_smallest_window(language):
    history = GameHistory(play_randomly(new_game("oda", rules=load_rules())).record())
    board, entries = history.board, history.entries
    async with playing(language=language) as player:
        scored = [(history.view(n), e.event) for n, e in enumerate(entries) if isinstance(e.event, EraScored)]
        sheets = [
            *(era_sheet(board, *each) for each in scored),
            destiny_sheet(board, history.view(-1), last_card(entries)),
        ]
        sheets[-2] = sheets[-2]._replace(note="The longest stakes take two lines. " * 4)
        for sheet in sheets:
            await player.push(ScoreSheetScreen(board, [sheet]))
            assert player.app.screen.query_one("TextScroll").max_scroll_y == 0


async def test_a_hosted_game_offers_to_play_again_and_no_game_of_ones_own():
    asked = []
    async with playing() as player:
        await player.push(ResultsScreen(finished("oda,mori").record(), ["mori"], lambda: asked.append(True)))
        assert "Rematch" not in player.text
        await player.click_text("Play again, same seats")
    assert asked == [True]


async def test_the_games_menu_opens_from_the_results():
    async with playing(finished()) as player:
        await player.until(lambda: player.page == "Results")
        await player.press("m")
        await player.until(lambda: "Take back my last turn" in player.text)
