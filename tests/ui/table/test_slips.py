"""A second key or click never lands on something new, and a price is seen before it is paid."""

from samurai_tui.ui.board.target import Target
from tests.support import new_game, play_randomly
from tests.ui.driving import CLICK
from tests.ui.table.seated import asked, at_table, moves
from tests.ui.table.test_marching import moving_in_kinai


async def test_a_double_click_on_a_training_does_not_end_the_turn():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.double_click(player.spot(Target("room", "archer")))
        assert (moves(game)[-1], game.held) == ("train archer", True)


def covering_a_recruit_slot():
    """Oda, with both resources, may cover an enemy on a slot that offers a recruit."""

    def cover(game):
        paid = (move for move in game.legal if getattr(move, "food", 0) and move.bushido == 0)
        return next((move for move in paid if game.board.slot(move.slot).neutral == "recruit"), None)

    game = play_randomly(new_game("oda"), lambda game: cover(game) and game.view(None).houses["oda"].bushido)
    return game, cover(game)


async def test_a_number_does_only_what_it_is_written_on():
    game, cover = covering_a_recruit_slot()
    played = len(game.plies)
    async with at_table(game) as player:
        await player.click(Target("order", cover.order))
        await player.click(Target("slot", cover.slot))
        assert "1 Pay 1♣ 2 Pay 1†" in player.text
        await player.press("1", "1")
        assert moves(game)[played:] == [str(cover)]
        assert "recruit a Samurai" in player.text


async def test_a_number_pressed_twice_in_haste_does_not_take_the_next_decisions_button():
    async with at_table(game := new_game("oda")) as player:
        await player.press(player.scene.labels[Target("slot", "saikoku-1")])
        player.type_ahead("1", "1", hurried=True)
        await player.settle()
        assert moves(game) == ["place recruit saikoku-1"]
        await player.press("1")
        assert moves(game)[-1] == "train archer"


def last_free_recruit():
    def there(game):
        view = game.view(None)
        only_samurai = {getattr(move, "piece", "samurai") for move in game.legal} == {"samurai"}
        return (view.asked.action, view.asked.free) == ("recruit", 1) and view.houses["oda"].food and only_samurai

    return play_randomly(new_game("oda", dojo=False), there)


async def test_the_second_click_on_a_province_shows_the_price_and_only_the_third_pays():
    game = last_free_recruit()
    food, played = game.view(None).houses["oda"].food, len(game.plies)
    async with at_table(game) as player:
        spot = player.spot(player.scene.selected)
        await player.double_click(spot)
        assert (len(game.plies), game.view(None).houses["oda"].food) == (played + 1, food)
        assert "Costs 1 Food." in player.text and "Again to pay" in player.text
        await player.mouse(CLICK, *spot)
        assert game.view(None).houses["oda"].food == food - 1


async def test_a_jump_key_follows_the_same_rule():
    game = last_free_recruit()
    food = game.view(None).houses["oda"].food
    async with at_table(game) as player:
        key = player.scene.labels[player.scene.selected]
        await player.press(key, key)
        assert "Costs 1 Food." in player.text and game.view(None).houses["oda"].food == food
        await player.press(key)
        assert game.view(None).houses["oda"].food == food - 1


async def test_again_pays_only_a_price_that_was_on_its_button():
    game = moving_in_kinai(free=2)
    food = game.view(None).houses["oda"].food
    async with at_table(game) as player:
        await player.play("move samurai kyoto harima")
        player.type_ahead("full_stop", "full_stop", hurried=True)
        await player.settle()
        assert ". Again: Harima 1♣" in player.text and game.view(None).houses["oda"].food == food
        await player.press("full_stop")
        assert game.view(None).houses["oda"].food == food - 1


async def test_a_click_on_a_slot_lays_the_highlighted_order():
    async with at_table(game := new_game("oda")) as player:
        await player.press("right")
        await player.mouse(CLICK, *player.spot(Target("slot", "saikoku-1")))
        assert moves(game) == ["place move saikoku-1"]


async def test_with_the_mouse_the_slot_may_come_first():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.click(Target("done"))
        slot = player.builder.options[-1]
        await player.click(slot)
        assert "choose an order for" in player.text
        await player.click(Target("order", "build"))
        assert moves(game)[-1] == f"place build {slot.id}"


async def test_a_double_click_that_skips_a_turn_chooses_nothing():
    async with at_table(game := new_game("oda"), pace="slow") as player:
        await player.double_click(player.spot(Target("slot", "saikoku-1")))
        assert (game.plies, player.builder.chosen) == ([], ())


async def test_a_province_that_cannot_be_struck_says_why():
    async with at_table(game := asked(new_game("oda"), "strike")) as player:
        played, region = len(game.plies), game.board.region_index[game.view(None).asked.region]
        await player.click(Target("province", next(p.id for p in game.board.provinces if p.region != region)))
        assert player.display.alarmed and len(game.plies) == played
