import pytest

from tests.ui.driving import playing
from tests.ui.monkey import STARTS, rampage
from tests.ui.repainting import TerminalCopy


@pytest.mark.parametrize("seed", range(len(STARTS)))
async def test_after_random_keys_clicks_and_resizes_the_terminal_equals_a_full_repaint_and_there_is_a_way_out(seed):
    assert len(await rampage(seed, 60)) > 1


async def test_a_change_that_was_not_drawn_is_noticed():
    async with playing() as player:
        await player.choose("settings")
        terminal = TerminalCopy(player.app)
        await player.press("down")
        assert terminal.stale_rows() == {}
        player.app.screen.query_one("Heading")._title = "Changed"
        ((shown, right),) = terminal.stale_rows().values()
    assert "Settings" in shown
    assert "Changed" in right
