"""A hosted table on the screens: a pause, a Destiny card picked ahead, and the next game."""

import errno
import os
from functools import partial

import pytest

from samurai_tui.storage.saves import SaveFile
from samurai_tui.ui.online.table import OnlineTableScreen
from tests.net.support import hosting, joined, play_one, saved_moves
from tests.support import new_game, play_randomly
from tests.ui.online.test_chat import as_guest
from tests.ui.table.seated import at_table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def as_host(host, *houses):
    return at_table(start=lambda app: app.open_table(partial(OnlineTableScreen.for_host, host, houses), host.session))


def full(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


async def test_a_guest_is_told_of_a_pause_can_chat_meanwhile_and_has_its_move_played_after_it(path, monkeypatch):
    async with hosting(path, "oda") as host, as_guest(host.link("oda")) as player:
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await player.press("enter", "enter")
            await player.until(lambda: "Paused" in player.lines[-1] and "is full" in player.display.prompt)
            await player.press("comma", *"wait", "enter")
            await player.until(lambda: player.screen.client.room.chat)
        await player.until(lambda: player.mode == "choosing")
        assert len(saved_moves(path)) == 1


@pytest.mark.parametrize("tried", [False, True], ids=["waiting", "failing-there-too"])
async def test_a_host_that_cannot_save_is_offered_another_place_and_play_goes_on_by_itself(path, monkeypatch, tried):
    async with hosting(path, "oda") as host, as_host(host, "oda") as player:
        await player.press("escape")
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await player.press("enter", "enter")
            await player.until(lambda: "Save elsewhere" in player.text)
            assert "without saving" not in player.text
            if tried:
                await player.press("down", "enter", *"other", "enter")
                assert "could not be saved" in player.text and "Cancel" in player.text
        await player.until(lambda: (player.page, player.mode) == ("OnlineTable", "choosing"))


async def test_a_destiny_card_is_picked_without_waiting_and_played_in_turn(path):
    async with hosting(path) as host:
        first, second = host.session.referee.game.view(None).turn_order
        async with as_guest(host.link(second)) as player, joined(host.link(first)) as other:
            await player.press("right")
            card = player.scene.selected
            assert player.table.board.region(card.id).name in player.text and player.spot(card, button=False)
            await player.press("enter")
            await play_one(other)
            await player.until(lambda: player.scene.view.phase == "planning")
            assert saved_moves(path)[1] == f"destiny {card.id}"


async def test_the_host_plays_again_and_a_guest_follows_in_the_middle_of_a_line_of_chat(path):
    SaveFile.at(path).write(play_randomly(new_game("oda,mori")).record())
    async with hosting(path) as host, as_guest(host.link("mori")) as player:
        await player.until(lambda: player.page == "Results" and not player.app.screen.revealing)
        await player.press("comma", *"once more, ")
        keyboard = host.client(["oda"])
        await keyboard.send(keyboard.room.update.request("play_again"))
        await player.until(lambda: player.scene.view.era == 1)
        await player.press(*"quick", "enter")
        await player.until(lambda: [line.text for line in player.screen.client.room.chat][-1:] == ["once more, quick"])
        assert player.page == "OnlineTable"


async def test_the_hosts_screen_plays_again_and_goes_on_hosting(path):
    SaveFile.at(path).write(play_randomly(new_game("oda,mori")).record())
    async with hosting(path) as host, as_host(host, "oda") as player:
        link = host.link("mori")
        await player.until(lambda: player.page == "Results" and not player.app.screen.revealing)
        await player.do(player.screen.play_again)
        await player.until(lambda: player.page == "OnlineTable" and player.scene.view.era == 1)
        async with joined(link) as guest:
            assert guest.room.update.view.era == 1
