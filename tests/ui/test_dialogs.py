"""Typed and pasted text in dialogs, and chat from every page."""

import pytest
from textual.events import Paste

from samurai_tui.ui.dialogs import Dialog, TextDialog
from tests.support import new_game, play_randomly
from tests.ui.driving import playing


async def answer(*inputs, **options):
    """What a text dialog answers after these keys and pastes, and the notices that it gave."""
    answers = []
    async with playing() as player:
        await player.do(player.app.push_screen, TextDialog("Title", "Text", **options), answers.append)
        for each in inputs:
            await (player.press(each) if isinstance(each, str) else player.post(each))
        assert player.app.return_code is None
        return *answers, [notice.message for notice in player.app._notifications]


@pytest.mark.parametrize("pasted", ["well\nplayed", "well\r\n\r\nplayed\r\n", "well \rplayed", "well\tplayed"])
async def test_pasted_lines_are_joined(pasted):
    assert await answer(Paste(pasted), "enter") == ("well played", [])


async def test_what_is_too_long_is_cut_short_with_one_notice():
    notice = "Cut short: there is room for 200 characters."
    assert await answer("a", Paste("b" * 200), "c", "enter") == ("a" + "b" * 199, [notice])
    assert await answer(Paste("b" * 200), "enter") == ("b" * 200, [])


@pytest.mark.parametrize("key", ["down", "up", "tab", "shift+tab", "pagedown"])
async def test_no_key_takes_the_keyboard_from_the_field(key):
    assert await answer(key, *"be quick?", "enter") == ("be quick?", [])


async def test_the_arrows_still_reach_cancel():
    assert await answer("a", "down", "enter") == (None, [])


async def test_a_dialog_that_comes_up_midway_takes_no_word_as_a_command():
    answers = []
    async with playing() as player:
        await player.do(player.app.push_screen, TextDialog("Chat", ""), answers.append)
        await player.press(*"be")
        await player.do(lambda: player.app.push_screen(Dialog("News")))
        await player.press("space", *"quick")
        assert "News" in player.text
        await player.press("enter", "enter")
    assert answers == ["be quick"]


async def test_a_word_typed_as_the_window_shrinks_does_not_quit():
    async with playing() as player:
        await player.push(TextDialog("Chat", ""))
        await player.resize(60, 20)
        await player.press("q")
        assert player.app.return_code is None


@pytest.mark.parametrize(
    "keys", ["", "question_mark", "down down down enter", "escape f", "escape b", "escape c", "escape m"]
)
async def test_chat_opens_on_every_page_while_there_is_one(keys):
    said = []
    async with playing(play_randomly(new_game("oda"))) as player:
        await player.until(lambda: player.page == "Results")
        assert "chat" not in player.lines[-1]
        player.app.chat = lambda: player.app.push_screen(TextDialog("Chat", ""), said.append)
        await player.press(*keys.replace("down down down enter", "down down down enter").split())
        page = player.page
        await player.press("comma", *"again?", "enter")
        assert (said, player.page) == (["again?"], page)
