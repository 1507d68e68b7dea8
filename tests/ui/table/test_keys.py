"""Keys on the real screen: the key bar, the pages that they open, and keys typed ahead."""

import asyncio
import threading
from functools import partial

import pytest

from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Question
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Target
from samurai_tui.ui.table.screen import TableScreen
from tests.support import new_game, play_randomly
from tests.ui.table.seated import asked, at_table, moves


@pytest.fixture
def release(monkeypatch):
    """Computers think until it is set, or they are cancelled."""
    event, think = threading.Event(), Question.think

    def slowly(question, checkpoint):
        while not event.wait(0.01):
            checkpoint()
        return think(question, checkpoint)

    monkeypatch.setattr(Question, "think", slowly)
    yield event
    event.set()


async def test_the_screen_answers_and_can_be_quit_while_a_computer_thinks(release):
    async with at_table(new_game("mori:master,oda")) as player:
        assert "Mori is thinking" in player.text
        await player.press("f")
        assert "If the era ended now" in player.text
        player.type_ahead("ctrl+c")
        await player.until(lambda: player.app.return_code is not None)


async def test_help_opens_at_the_rule_for_the_decision_and_searches():
    async with at_table(asked(new_game("oda"), "train")) as player:
        await player.press("question_mark")
        assert player.app.screen.topic == "dojo"
        await player.press("slash", *"besiege")
        await player.until(lambda: player.app.screen.topic == "control")
        await player.until(lambda: "Add up each house's power" in player.text)


async def test_every_action_is_in_the_command_palette():
    async with at_table(new_game("oda")) as player:
        page = player.app.screen
        assert len(list(page.commands())) >= len(
            player.display.actions - {"select", "erase", "up", "down", "left", "right"}
        )
        await player.press("ctrl+p", *"era ended")
        await player.until(lambda: "See the score if" in player.text and "Save the game" not in player.text)
        await player.press("enter")
        await player.until(lambda: "If the era ended now" in player.text)


async def test_keys_typed_ahead_into_the_command_palette_close_only_the_palette():
    async with at_table(new_game("oda")) as player:
        await player.press("ctrl+p")
        player.type_ahead("pageup", "pagedown", "enter", "enter", "escape", "escape")
        await player.until(lambda: player.page != "CommandPalette")
        assert player.screen in player.app.screen_stack


async def test_escape_never_undoes_a_move_and_backspace_does():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.press("escape")
        assert (player.page, len(game.plies)) == ("Dialog", 1)
        await player.press("escape", "backspace")
        assert not game.plies


async def test_the_enter_that_skips_a_rivals_turn_chooses_nothing():
    async with at_table(game := new_game("oda"), pace="slow") as player:
        assert player.mode == "playback"
        await player.press("enter")
        assert player.mode == "choosing"
        assert (game.plies, player.scene.chosen) == ([], ())


@pytest.mark.parametrize(("key", "page"), [("f", "ScoreSheet"), ("m", "Dialog"), ("question_mark", "Help")])
async def test_a_key_on_the_key_bar_does_what_the_bar_says_during_playback(key, page):
    async with at_table(new_game("oda"), pace="slow", size=(120, 36)) as player:
        assert player.mode == "playback"
        assert f" {key.replace('question_mark', '?')} " in player.lines[-1]
        await player.press(key)
        assert player.page == page


async def test_a_click_on_the_key_bar_does_what_its_key_does():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.click_text("undo", beside="help")
        assert not game.plies


async def test_a_finished_game_opens_at_its_results():
    async with at_table(play_randomly(new_game("oda"))) as player:
        await player.until(lambda: player.page == "Results")


class Distant:
    """A client whose requests wait for the `line` to be set."""

    def __init__(self, client):
        self._client, self.info, self.open, self.close = client, client.info, client.open, client.close
        self.line = asyncio.Event()

    async def send(self, request):
        await self.line.wait()
        return await self._client.send(request)


def far_from_the_game():
    """Oda is to lay the first token."""
    game = play_randomly(new_game("oda,mori"), lambda game: game.view(None).phase == "planning")
    client = Distant(Runner(Session(game, records=False)).client(["oda"]))
    return game, client, lambda app: app.open_table(partial(TableScreen, partial(GameTable, client)))


async def test_keys_typed_while_an_answer_is_on_its_way_keep_their_order():
    game, client, start = far_from_the_game()
    async with at_table(start=start) as player:
        player.type_ahead("3", *player.key_of(Target("slot", "saikoku-1")), "2", "enter")
        while not player.table.busy:
            await asyncio.sleep(0)
        client.line.set()
        await player.until(lambda: "Waiting for Mori." in player.text)
    assert moves(game)[-2:] == ["place attack saikoku-1", "train elite"]


async def test_while_no_answer_comes_only_moves_wait_and_a_guest_has_nothing_to_save():
    _game, _client, start = far_from_the_game()
    async with at_table(start=start) as player:
        await player.press("enter", "enter", "1", "s", "m")
        assert player.mode == "sending"
        assert "Settings" in player.text and "Save" not in player.text
