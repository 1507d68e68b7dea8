"""Copying a link or a result."""

import pyperclip
import pytest

from samurai_tui.ui.pages import copying
from samurai_tui.ui.pages.copying import CopyScreen
from tests.ui.driving import playing

LINK = "http://127.0.0.1:7268/" + "0123456789abcdef" * 2


def no_clipboard(text):
    raise pyperclip.PyperclipException


async def test_the_text_goes_to_both_clipboards_and_the_mouse_is_given_back(clipboard, monkeypatch):
    written = []
    monkeypatch.setattr(copying, "write_to_terminal", lambda app, sequence: written.append(sequence))
    async with playing() as player:
        await player.push(CopyScreen("Link", LINK))
        await player.until(lambda: "Copied to this computer's clipboard." in player.text)
        assert (clipboard, player.app.clipboard) == ([LINK], LINK)
        await player.press("enter")
        assert written == ["\x1b[?1000l\x1b[?1003l", "\x1b[?1000h\x1b[?1003h"]


@pytest.mark.parametrize("copy", [no_clipboard, lambda text: None], ids=["none", "fails silently"])
async def test_without_a_clipboard_nothing_is_claimed_and_the_text_has_a_line_of_its_own(copy, monkeypatch):
    monkeypatch.setattr(pyperclip, "copy", copy)
    async with playing() as player:
        await player.push(CopyScreen("Link", LINK))
        await player.until(lambda: "no clipboard" in player.text)
        assert "Copied" not in player.text
        assert LINK in map(str.rstrip, player.lines)
