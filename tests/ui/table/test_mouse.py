"""Clicks, double clicks and drags on the real screen."""

from samurai_tui.table.inputs import Target
from tests.support import new_game
from tests.table.seated import moving_in_kinai
from tests.ui.driving import CLICK
from tests.ui.table.seated import at_table, moves

KYOTO, EDO = Target("province", "kyoto"), Target("province", "edo")


async def test_a_free_choice_is_selected_and_a_click_shows_a_price_before_paying_it():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        assert player.scene.selected == Target("done")
        assert "1 Archer 1†" in player.text
        await player.hover(Target("room", "elite"))  # its button, which brings the Dojo into sight
        room = player.spot(Target("room", "archer"), button=False)
        await player.mouse(CLICK, *room)
        assert "1 Bushido" in player.text
        assert len(game.plies) == 1
        await player.mouse(CLICK, *room)
        assert moves(game)[-1] == "train archer"


async def test_anything_is_inspected_by_cursor_or_hover():
    async with at_table(new_game("oda"), size=(120, 36)) as player:
        await player.hover(Target("province", "kyoto"))
        assert "Kyoto" in player.display.detail[0]
        await player.click(Target("province", "kyoto"), button=3)
        assert "Ise, Harima, Owari and Kaga" in " ".join(player.scene.inspection)
        for title in ("Slot Saikoku 1", "Mori, a rival", "Influence in Saikoku"):
            await player.press("tab")
            assert title in player.text
        await player.press("escape")
        assert "lay an order token" in player.text


async def test_a_double_click_on_a_training_does_not_end_the_turn():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.double_click(player.spot(Target("room", "archer")))
        assert (moves(game)[-1], game.held) == ("train archer", True)


async def test_a_double_click_that_skips_a_turn_chooses_nothing():
    async with at_table(game := new_game("oda"), pace="slow") as player:
        await player.double_click(player.spot(Target("slot", "saikoku-1")))
        assert (game.plies, player.mode) == ([], "choosing")


async def test_a_click_on_a_slot_lays_the_highlighted_order():
    async with at_table(game := new_game("oda")) as player:
        await player.press("right")
        await player.mouse(CLICK, *player.spot(Target("slot", "saikoku-1")))
        assert moves(game) == ["place move saikoku-1"]


async def test_an_army_is_dragged_to_a_far_province():
    async with at_table(game := moving_in_kinai()) as player:
        await player.drag(KYOTO, Target("slot", "kinai-2"))
        assert player.scene.chosen == ()
        await player.drag(KYOTO, EDO)
        assert moves(game)[-2:] == ["move samurai kyoto owari", "move samurai owari edo"]


async def test_an_order_is_dragged_to_a_slot_from_its_button_or_from_the_hand():
    async with at_table(game := new_game("oda"), size=(120, 36)) as player:
        await player.drag(Target("order", "attack"), Target("slot", "saikoku-1"))
        assert moves(game) == ["place attack saikoku-1"]
        await player.press("u")
        await player.drag(Target("order", "build"), Target("slot", "saikoku-2"), from_button=False)
        assert moves(game) == ["place build saikoku-2"]


async def test_the_done_button_works_once_an_army_is_chosen():
    async with at_table(game := moving_in_kinai()) as player:
        await player.click(KYOTO)
        await player.click(Target("done"))
        assert moves(game)[-1] == "done"
