"""Chat at a hosted table: typed words are never commands, and none of them is lost."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from textual.events import Paste

from samurai_tui.net.client import join
from samurai_tui.ui.online.table import OnlineTableScreen
from tests.net.support import hosting, joined, saved_moves
from tests.ui.table.seated import at_table


@asynccontextmanager
async def as_guest(link, **settings):
    client = await join(link)
    async with at_table(start=lambda app: app.open_table(partial(OnlineTableScreen, client)), **settings) as player:
        yield player


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def said(client):
    return [line.text for line in client.room.chat]


@pytest.mark.parametrize("words", ["well played", "be quick"])
async def test_a_line_typed_while_anothers_move_is_shown_is_said_and_plays_nothing(path, words):
    async with hosting(path, "oda") as host, as_guest(host.link("oda"), pace="slow") as player:
        assert (player.mode, ", chat" in player.lines[-1]) == ("playback", True)
        player.type_ahead("comma", *words, "enter")
        await player.until(lambda: said(player.screen.client) == [words])
        assert (player.app.return_code, saved_moves(path)) == (None, [])


@pytest.mark.parametrize("page", [[], ["f"], ["c"], ["m"], ["question_mark"], ["f2"]], ids=str)
async def test_the_comma_opens_the_chat_on_every_page_and_an_arrow_leaves_the_keys_to_it(path, page):
    async with hosting(path) as host, as_guest(host.link("oda")) as player:
        await player.press(*page)
        before = player.page
        await player.press("comma", "down", *"quick?", "enter")
        await player.until(lambda: said(player.screen.client) == ["quick?"])
        assert (player.app.return_code, player.page) == (None, before)


async def test_pasted_lines_are_joined_and_too_long_a_line_is_cut_short_with_a_sign(path):
    async with hosting(path) as host, as_guest(host.link("oda")) as player:
        for text in ("one\ntwo", "x" * 201):
            await player.press("comma")
            player.app.post_message(Paste(text))
            await player.press("enter")
        await player.until(lambda: said(player.screen.client) == ["one two", "x" * 200])
        assert "Cut short" in player.text


async def test_a_draft_stays_after_escape_and_while_the_host_is_away(path):
    async with hosting(path) as host, as_guest(host.link("oda")) as player:
        await player.press("comma", *"are", "escape", "comma", *" you")
        await host.stop()
        await player.until(lambda: player.screen.client.room.disconnected)
        await player.press("enter", "comma", *" there")
        assert player.app.screen.field.value == "are you there"


async def test_unread_chat_is_marked_on_every_page_and_in_the_title_until_it_is_read(path, monkeypatch):
    titles = []
    async with hosting(path) as host, as_guest(host.link("oda")) as player, joined(host.link("mori")) as other:
        monkeypatch.setattr(player.app, "set_window_title", titles.append)
        other.say("hello")
        await player.until(lambda: "1 unread" in player.lines[-1])
        await player.press("f")
        other.say("anyone?")
        await player.until(lambda: "2 unread" in player.lines[-1])
        assert titles[-1].startswith("(2) ")
        await player.press("comma")
        other.say("there you are")
        await player.until(lambda: "there you are" in str(player.app.screen.query_one("Static").content))
        assert not [toast for toast in player.app._notifications if "there you are" in toast.message]
        await player.press("escape")
        assert "unread" not in player.text and not titles[-1].startswith("(")
