"""Keys, clicks and drags become moves; a second key or click never lands on something new; a price is seen first."""

from samurai_tui.game.queries.advice import Hint, Plan
from samurai_tui.table.inputs import Act, Click, Drag, Drop, Hover, Restore, Target
from tests.support import new_game, play_randomly
from tests.table.seated import asked, moves, moving_in_kinai, province, sit, slot

KYOTO, OWARI, EDO = map(province, ("kyoto", "owari", "edo"))


def samurai(game, where):
    armies = game.view(None).provinces[where].armies.get("oda")
    return armies.samurai if armies else 0


def food(game):
    return game.view(None).houses["oda"].food


async def test_escape_steps_back_and_keeps_the_choice():
    player = await sit(game := new_game("oda"))
    await player.press("3")
    assert "choose a slot for Attack" in player.text
    await player.press("escape")
    assert (player.scene.selected, player.display.page, game.plies) == (Target("order", "attack"), None, [])


async def test_a_free_choice_is_selected_and_a_click_shows_a_price_before_paying_it():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    assert (player.scene.selected, "1 Archer 1†" in player.text) == (Target("done"), True)
    await player.send(Click(Target("room", "archer")))
    assert ("1 Bushido" in player.text, len(game.plies)) == (True, 1)
    await player.send(Click(Target("room", "archer")))
    assert moves(game)[-1] == "train archer"


async def test_a_choice_that_is_not_allowed_says_why():
    player = await sit(game := new_game("oda"))
    await player.press("enter")
    await player.click(slot(next(id_ for id_, token in game.view(None).slots.items() if token)))
    assert (player.display.alarmed, "round 1" in player.display.detail[0], game.plies) == (True, True, [])


async def test_a_province_that_cannot_be_struck_says_why():
    player = await sit(game := asked(new_game("oda"), "strike"))
    played, region = len(game.plies), game.board.region_index[game.view(None).asked.region]
    await player.click(province(next(p.id for p in game.board.provinces if p.region != region)))
    assert player.display.alarmed and len(game.plies) == played


async def test_a_selected_province_shows_what_can_still_reach_it():
    player = await sit(new_game("oda"))
    await player.play("place harvest togoku-3")
    assert "Within reach of 1 face-down token (Mori)." in player.text


async def test_three_armies_go_two_provinces_in_three_keys_and_are_undone_as_one():
    player = await sit(game := moving_in_kinai(free=6))
    await player.press(player.scene.options[KYOTO].key, "3")
    await player.press(player.scene.options[EDO].key)
    assert moves(game)[-6:] == ["move samurai kyoto owari"] * 3 + ["move samurai owari edo"] * 3
    await player.press("u")
    assert (samurai(game, "kyoto"), samurai(game, "edo")) == (3, 3)
    assert "Move 3 Samurai to Edo by Owari, 6 steps" in player.text


async def test_a_march_shows_its_path_and_price_before_it_is_paid():
    player = await sit(game := moving_in_kinai())
    await player.jump(KYOTO)
    await player.press("2")
    assert (player.scene.options[EDO].price, player.scene.options[OWARI].price) == ((1, 0), (0, 0))
    await player.jump(EDO)
    assert "Move 2 Samurai to Edo by Owari, 4 steps" in player.text and "Costs 1 Food." in player.text
    assert (player.scene.path, samurai(game, "edo")) == (("kyoto", "owari", "edo"), 3)
    await player.press("enter")
    assert (samurai(game, "edo"), food(game)) == (5, 1)


async def test_a_province_out_of_reach_says_so():
    player = await sit(moving_in_kinai())
    await player.click(KYOTO)
    await player.click(province("kitami"))
    assert "Kitami is out of reach for 1 army." in player.text


async def test_one_key_repeats_the_last_march():
    player = await sit(game := moving_in_kinai())
    await player.press("full_stop")
    assert "can be repeated" in player.text
    await player.play("move samurai kyoto harima")
    await player.send(Hover(Target("repeat")))
    assert player.display.detail[0].startswith("Move a Samurai from Kyoto to Harima: you keep control")
    await player.press("full_stop")
    assert samurai(game, "harima") == 2


async def test_a_march_that_was_undone_is_not_repeated_until_it_is_redone():
    player = await sit(game := moving_in_kinai())
    await player.play("move samurai kyoto harima")
    await player.play("move samurai kyoto owari")
    await player.press("u")
    assert "Again: Harima" in player.text
    await player.press("r")
    assert "Again: Owari" in player.text
    await player.press("u", "full_stop")
    assert (samurai(game, "harima"), samurai(game, "owari")) == (2, 0)


async def test_a_click_that_gives_up_free_steps_can_still_be_undone():
    player = await sit(game := moving_in_kinai())
    await player.click(Target("done"))
    assert (moves(game)[-1], game.held, "end your turn, or undo it" in player.text) == ("done", True, True)


async def test_the_done_button_works_after_an_army_has_been_chosen():
    player = await sit(game := moving_in_kinai())
    await player.click(KYOTO)
    await player.click(Target("done"))
    assert moves(game)[-1] == "done"


async def test_an_army_is_dragged_to_a_far_province():
    player = await sit(game := moving_in_kinai())
    await player.send(Drag(KYOTO), Drop(KYOTO, slot("kinai-2")))
    assert player.scene.chosen == ()
    await player.send(Drag(KYOTO), Drop(KYOTO, EDO))
    assert moves(game)[-2:] == ["move samurai kyoto owari", "move samurai owari edo"]


async def test_a_double_click_on_a_training_does_not_end_the_turn():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    await player.click(Target("room", "archer"))
    await player.click(Target("done"), count=2)
    assert (moves(game)[-1], game.held) == ("train archer", True)


async def test_a_number_does_only_what_it_is_written_on():
    def cover(game):
        paid = (move for move in game.legal if getattr(move, "food", 0) and move.bushido == 0)
        return next((move for move in paid if game.board.slot(move.slot).neutral == "recruit"), None)

    game = play_randomly(new_game("oda"), lambda game: cover(game) and game.view(None).houses["oda"].bushido)
    move, played, player = cover(game), len(game.plies), await sit(game)
    await player.click(Target("order", move.order))
    await player.click(slot(move.slot))
    assert "1 Pay 1♣ 2 Pay 1†" in player.text
    await player.press("1", "1")
    assert (moves(game)[played:], "recruit a Samurai" in player.text) == ([str(move)], True)


async def test_a_number_pressed_twice_in_haste_does_not_take_the_next_decisions_button():
    player = await sit(game := new_game("oda"))
    await player.jump(slot("saikoku-1"))
    await player.press("1")
    await player.press("1", hurried=True)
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
    player = await sit(game := last_free_recruit())
    had, played, place = food(game), len(game.plies), player.scene.selected
    await player.send(Click(place), Click(place, count=2))
    assert (len(game.plies), food(game)) == (played + 1, had)
    assert "Costs 1 Food." in player.text and "Again to pay" in player.text
    await player.send(Click(place))
    assert food(game) == had - 1


async def test_a_provinces_key_follows_the_same_rule():
    player = await sit(game := last_free_recruit())
    had, key = food(game), player.scene.options[player.scene.selected].key
    await player.press(key, key)
    assert "Costs 1 Food." in player.text and food(game) == had
    await player.press(key)
    assert food(game) == had - 1


async def test_again_pays_only_a_price_that_was_on_its_button():
    player = await sit(game := moving_in_kinai(free=2))
    await player.play("move samurai kyoto harima")
    await player.press("full_stop", "full_stop", hurried=True)
    assert ". Again: Harima 1♣" in player.text and food(game) == 2
    await player.press("full_stop")
    assert food(game) == 1


async def test_a_click_on_a_slot_lays_the_highlighted_order():
    player = await sit(game := new_game("oda"))
    await player.press("right")
    await player.click(slot("saikoku-1"))
    assert moves(game) == ["place move saikoku-1"]


async def test_with_the_mouse_the_slot_may_come_first():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    await player.click(Target("done"))
    last = [target for target in player.scene.options if target.kind == "slot"][-1]
    await player.click(last)
    assert "choose an order for" in player.text
    await player.click(Target("order", "build"))
    assert moves(game)[-1] == f"place build {last.id}"


async def test_pointing_at_a_province_selects_its_regions_destiny_card():
    player = await sit(game := new_game("oda,mori:novice"))
    card = [target for target in player.scene.options if target.kind == "card"][-1]
    await player.send(Hover(province(game.board.provinces[game.board.region(card.id).capital].id)))
    assert (player.scene.selected, player.display.detail[0].startswith("Pick ")) == (card, True)


async def test_a_half_made_move_is_restored_and_never_played():
    player = await sit(game := moving_in_kinai())
    played = len(game.plies)
    await player.send(Restore((KYOTO, OWARI), EDO))
    assert (player.scene.chosen, player.scene.selected, len(game.plies)) == ((KYOTO,), EDO, played)
    assert (player.scene.options[EDO].plays, player.scene.options[Target("size", "2")].plays) == (True, False)


async def test_a_hint_selects_where_its_first_army_ends_and_not_its_first_step():
    player = await sit(game := moving_in_kinai())
    steps = ("move samurai kyoto owari", "move samurai kyoto ise", "move samurai owari edo")
    player.runner.session.referee.hint = Hint(plan=Plan(moves=steps))
    await player.send(Act("hint", confirmed=True))
    assert (player.scene.selected, player.scene.path) == (EDO, ("kyoto", "owari", "edo"))
    await player.press("enter")
    assert moves(game)[-2:] == [steps[0], steps[2]]


async def test_a_long_run_of_quick_clicks_is_not_ignored_for_good():
    player = await sit(game := new_game("oda"))
    await player.play("place recruit saikoku-1")
    await player.click(Target("room", "archer"), count=7)
    assert len(game.plies) == 1
    await player.click(Target("room", "archer"), count=8)
    assert moves(game)[-1] == "train archer"


async def test_changing_the_order_keeps_the_selected_slot():
    player = await sit(new_game("oda"))
    await player.press("2")
    await player.send(Hover(slot("ezo-2")))
    await player.press("1")
    assert (player.scene.chosen, player.scene.selected) == ((Target("order", "recruit"),), slot("ezo-2"))
