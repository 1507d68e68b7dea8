"""A link, as people really paste or type it."""

import pytest
from textual.events import Paste

from samurai_tui.storage.links import joined_games
from tests.net.support import hosting
from tests.ui.driving import at_page, playing

INVITATIONS = [
    "Quer jogar?\r\n{link}\r\n",
    "The rules: http://127.0.0.1:1/rules\n" + "Do come and play. " * 200 + "Your seat: {link}.",
]


@pytest.mark.parametrize("in_field", [False, True])
@pytest.mark.parametrize("invitation", INVITATIONS, ids=["two lines", "long"])
async def test_the_link_is_found_in_an_invitation(invitation, in_field, tmp_path):
    async with hosting(tmp_path / "game.json") as host, playing(start=at_page("join")) as player:
        await player.press(*["enter"] * in_field)
        await player.post(Paste(invitation.format(link=host.link("mori"))))
        await player.press(*["enter"] * in_field)
        await player.until(lambda: player.page == "OnlineTable" and joined_games())
        assert [game.link for game in joined_games()] == [host.link("mori")]


async def test_words_typed_on_the_page_go_into_the_field():
    async with playing(start=at_page("join")) as player:
        await player.press(*"quick")
        assert player.app.screen.field.value == "quick"
