"""Marches, jump keys, dragging and repeating, on the real screen."""

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.game import Game
from samurai_tui.players.computer import decide
from samurai_tui.ui.board.target import Target
from scripts.count_keys import shortest_keys
from tests.support import given_rules, make_setup, new_game, play_randomly, rules_data
from tests.ui.table.seated import at_table, moves

KYOTO, OWARI, EDO, HARIMA = (Target("province", id_) for id_ in ("kyoto", "owari", "edo", "harima"))


def moving_in_kinai(free=3):
    """Oda has 3 Samurai in each capital and 2 Food, and a Move order in Kinai with 2 more steps at 1 Food each."""
    data = rules_data()
    data["start"]["samurai_per_capital"], data["orders"]["move"]["free"] = 3, free
    data["placements"]["2"] = (1, 1)
    game = new_game("oda,mori:novice", rules=read_rules(data), dojo=False)
    play_randomly(game, lambda game: game.view(None).phase == "planning")
    while game.view(None).phase == "planning":
        game.play("place move kinai-1" if game.to_act == "oda" else "place harvest saikoku-1")
    return game


def samurai(game, province):
    armies = game.view(None).provinces[province].armies.get("oda")
    return armies.samurai if armies else 0


async def test_three_armies_go_two_provinces_in_three_keys_and_are_undone_as_one():
    async with at_table(game := moving_in_kinai(free=6)) as player:
        await player.press(player.scene.labels[KYOTO], "3")
        await player.press(player.scene.labels[EDO])
        assert moves(game)[-6:] == ["move samurai kyoto owari"] * 3 + ["move samurai owari edo"] * 3
        await player.press("u")
        assert (samurai(game, "kyoto"), samurai(game, "edo")) == (3, 3)
        assert "Move 3 Samurai to Edo by Owari, 6 steps" in player.text


async def test_a_march_shows_its_path_and_price_before_it_is_paid():
    async with at_table(game := moving_in_kinai()) as player:
        await player.press(player.scene.labels[KYOTO], "2")
        assert (player.scene.notes[EDO], OWARI in player.scene.notes) == ("1♣", False)
        await player.press(player.scene.labels[EDO])
        assert "Move 2 Samurai to Edo by Owari, 4 steps" in player.text and "Costs 1 Food." in player.text
        assert (player.scene.path, samurai(game, "edo")) == (("kyoto", "owari", "edo"), 3)
        await player.press("enter")
        assert (samurai(game, "edo"), game.view(None).houses["oda"].food) == (5, 1)


async def test_a_province_out_of_reach_says_so():
    async with at_table(moving_in_kinai()) as player:
        await player.click(KYOTO)
        await player.click(Target("province", "kitami"))
        assert "Kitami is out of reach for 1 army." in player.text


async def test_one_key_repeats_the_last_march():
    async with at_table(game := moving_in_kinai()) as player:
        await player.press("full_stop")
        assert "can be repeated" in player.text
        await player.play("move samurai kyoto harima")
        await player.press("full_stop")
        assert samurai(game, "harima") == 2


async def test_a_march_that_was_undone_is_not_repeated_until_it_is_redone():
    async with at_table(game := moving_in_kinai()) as player:
        await player.play("move samurai kyoto harima")
        await player.play("move samurai kyoto owari")
        await player.press("u")
        assert "Again: Harima" in player.text
        await player.press("r")
        assert "Again: Owari" in player.text
        await player.press("u", "full_stop")
        assert (samurai(game, "harima"), samurai(game, "owari")) == (2, 0)


async def test_a_click_that_gives_up_free_steps_can_still_be_undone():
    async with at_table(game := moving_in_kinai()) as player:
        await player.click(Target("done"))
        assert (moves(game)[-1], game.held, "end your turn, or undo it" in player.text) == ("done", True, True)


async def test_an_army_is_dragged_to_a_far_province():
    async with at_table(game := moving_in_kinai()) as player:
        await player.drag(KYOTO, Target("slot", "kinai-2"))
        assert player.builder.chosen == ()
        await player.drag(KYOTO, EDO)
        assert moves(game)[-2:] == ["move samurai kyoto owari", "move samurai owari edo"]


async def test_an_order_is_dragged_to_a_slot_from_its_button_or_from_the_hand():
    async with at_table(game := new_game("oda"), size=(120, 36)) as player:
        await player.drag(Target("order", "attack"), Target("slot", "saikoku-1"))
        assert moves(game) == ["place attack saikoku-1"]
        await player.press("u")
        await player.drag(Target("order", "build"), Target("slot", "saikoku-2"), from_button=False)
        assert moves(game) == ["place build saikoku-2"]


async def test_the_keys_that_are_counted_do_play_a_veterans_game():
    played = Game(given_rules(), setup := make_setup("oda"))
    while not played.over:
        played.play(decide("veteran", played.board, played.view("oda"), played.decision_number))
    async with at_table(game := Game(given_rules(), setup)) as player:
        for _kind, keys in shortest_keys(given_rules(), setup, [ply.move for ply in played.plies]):
            while player.page == "ScoreSheet":
                await player.press("enter")
            await player.press(*keys)
    assert game.view("oda") == played.view("oda")
