"""What the table says is on the screen whole, and a player's name stays text."""

import pytest

from samurai_tui.game.game import Game
from samurai_tui.game.model.setup import Seat
from samurai_tui.text.names import power_summary
from samurai_tui.ui.board.panels.dojo import DojoWidget
from tests.support import given_rules, make_setup, new_game
from tests.ui.table.seated import at_table


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("house", ["oda", "toyotomi", "mori", "takeda", "tokugawa"])
async def test_the_dojo_in_the_side_panel_spells_out_both_powers(house, language, at_leisure):
    other = "mori" if house == "oda" else "oda"
    async with at_table(new_game(f"{house},{other}:novice"), size=(120, 36), language=language) as player:
        written = " ".join(" ".join(map("".join, player.screen.query_one(DojoWidget).canvas.glyphs)).split())
        gifts = player.table.board.house(house)
        assert power_summary(gifts.elite) in written
        assert power_summary(gifts.general) in written


async def test_a_selected_province_shows_what_can_still_reach_it():
    game = new_game("oda")
    async with at_table(game, size=(120, 36)) as player:
        await player.play("place harvest togoku-3")
        assert "Within reach of 1 face-down token (Mori)." in player.text


async def test_a_name_is_text_and_wide_letters_shift_nothing():
    seats = (Seat(house="oda", name="[/ 織田\x1b[31m [b]"), Seat(house="mori"))
    async with at_table(Game(given_rules(), make_setup().model_copy(update={"seats": seats}))) as player:
        assert "Oda ([/ 織田[31m [b])" in player.text
        assert {strip.cell_length for strip in player.strips} == {80}
        named = next(line for line in player.lines if "織田" in line)
        assert len(named) == 78
