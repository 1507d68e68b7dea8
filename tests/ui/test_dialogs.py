"""Typed and pasted text in dialogs, and chat from every page."""

import pytest
from textual.events import Paste

from samurai_tui.ui.dialogs import Dialog, TextDialog, ask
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


async def test_the_end_of_a_line_longer_than_its_field_stays_in_sight():
    async with playing() as player:
        await player.push(TextDialog("Chat", "", "so " * 40))
        await player.press("end", *"late")
        assert "so so late" in player.text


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


async def test_typed_joiners_and_new_letters_are_kept():
    words = "\U0001f9d1\u200d\U0001f373 \u0645\u06cc\u200c\u062e \U0001fa77"
    assert await answer(*words, "\u202e", "enter") == (words, [])


async def test_a_question_waits_for_the_line_and_no_notice_hides_the_field():
    answers = []
    async with playing() as player:
        page = player.app.screen
        await player.do(
            player.app.push_screen,
            TextDialog("Chat", "A line of chat that is as wide as the dialog gets, and then some.\n" * 4, "x" * 50),
            answers.append,
        )
        await player.do(ask, page, "Not saved", "", {"Wait": None})
        await player.do(player.app.tell, "long news " * 20)
        await player.until(lambda: "long news" in player.text)
        assert ("x" * 50 in player.text, "Not saved" in player.text) == (True, False)
        await player.press("enter")
        await player.until(lambda: "Not saved" in player.text)
    assert answers == ["x" * 50]


async def test_a_question_that_is_settled_while_it_waits_is_never_asked():
    async with playing() as player:
        page = player.app.screen
        await player.push(TextDialog("Chat", ""))
        await player.do(lambda: ask(page, "Not saved", "", {"Wait": None}).answer(None))
        assert player.page == "TextDialog"
        await player.press("enter")
        assert player.page == "Title"
