"""The review of a finished game: what the master finds, and the table that shows it."""

from functools import cache
from unittest import mock

import pytest
from pydantic import TypeAdapter

from samurai_tui.game.model.moves import parse_move
from samurai_tui.players.advice.review import review
from samurai_tui.session.history import GameHistory
from samurai_tui.table.display import Display
from samurai_tui.table.inputs import Typed
from samurai_tui.table.review import ReviewTable
from tests.support import given_rules, new_game, play_randomly
from tests.table.seated import FakeClock, Player, settings


@cache
def careless_game():
    return play_randomly(new_game("oda,mori", seed=4, rules=given_rules().model_copy(update={"eras": 1})))


@cache
def regrets_of(house):
    with mock.patch("samurai_tui.players.advice.review._CANDIDATES", 5 if house == "oda" else 2):
        return review(careless_game(), house)


async def reviewing(houses=("oda",), options=None, **changes):
    history, clock = GameHistory(careless_game().record()), FakeClock()
    history.review = lambda house, checkpoint: regrets_of(house)
    player = Player(ReviewTable(history, houses, settings(**changes), clock=clock, **options or {}), clock)
    assert "going over your moves" in player.text
    await player.table.reviewed()
    return player


def test_the_houses_own_decisions_are_ranked_by_points_lost():
    game, regrets = careless_game(), regrets_of("oda")
    losses = [regret.better.points for regret in regrets]
    assert len(losses) >= 3
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] > 0
    for regret in regrets:
        plies = game.plies[regret.ply : regret.ply + len(regret.played.moves)]
        assert [(ply.house, str(ply.move)) for ply in plies] == [("oda", move) for move in regret.played.moves]
        assert regret.view == game.view_before(regret.ply, "oda")
        assert regret.better.plan != regret.played
        game.fork(regret.ply).play_together(regret.better.plan.moves)


def test_no_made_up_token_is_shown_face_up():
    for regret in regrets_of("oda"):
        hidden = [slot for slot, token in regret.view.slots.items() if token and token.order is None]
        for stage in (*regret.as_played, *regret.as_advised):
            assert all(stage.after.slots[slot].order is None for slot in hidden)


async def test_it_plays_what_was_done_and_then_what_was_better_and_says_why():
    player = await reviewing(pace="normal")
    regret, start = player.table.regrets[0], len(player.displays) - 1
    assert [choice.label for choice in player.display.choices][:1] == [f"-{round(regret.better.points)}pt"]
    assert all(words in player.text for words in ("lost.", "You chose", "Better was", '": it'))
    assert player.clock.alarms == []
    await player.press("enter")
    player.clock.advance(60)
    shown = player.displays[start:]
    plans = [display.scene.suggestion for display in shown if display.scene.suggestion]
    assert plans == [tuple(map(parse_move, plan.moves)) for plan in (regret.played, regret.better.plan)]
    ends = [display.scene.view for display in shown if "likely end" in display.prompt]
    assert ends == [regret.as_played[-1].after, regret.as_advised[-1].after]
    assert ends[0].provinces != ends[1].provinces
    assert any(display.scene.motion for display in shown)
    assert '": it' in player.display.detail[0]
    adapter = TypeAdapter(Display)
    assert adapter.validate_json(adapter.dump_json(player.display)).detail == player.display.detail


async def test_keys_and_buttons_choose_a_decision_and_it_can_be_tried_again():
    player = await reviewing()
    await player.press("down", "down", "up")
    assert player.table.number == 1
    await player.press("3", "right", "left")
    assert (player.table.number, player.scene.view) == (2, player.table.regrets[2].view)
    await player.click(player.display.choices[0].target)
    await player.press("p")
    assert (player.display.page.kind, player.notices[0][:10]) == ("play_on", "Better was")
    record = player.table.play_on().record()
    assert (record.moves, record.assisted) == (careless_game().record().moves[: player.table.regrets[0].ply], True)


@pytest.mark.parametrize(("houses", "first", "others"), [(["mori"], "mori", False), ([], "oda", True)])
async def test_a_seat_reviews_its_own_moves_and_a_watcher_anyones(houses, first, others):
    player = await reviewing(houses, {"can_play_on": False})
    assert player.table.regrets == regrets_of(first)
    await player.press("p", "n")
    await player.table.reviewed()
    assert (player.display.page, player.table.house != first) == (None, others)


async def test_read_aloud_it_tells_the_whole_ranking():
    player = await reviewing(options={"spoken": True}, pace="normal")
    heading, *lines = player.narration
    assert (heading.startswith("The costliest decisions of Oda"), player.clock.alarms) == (True, [])
    assert [line[:6] for line in lines] == [f"{n + 1}. Era" for n in range(len(regrets_of("oda")))]
    assert all("You chose" in line and "Better was" in line for line in lines)
    await player.send(Typed("2"))
    assert player.table.number == 1
