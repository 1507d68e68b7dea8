"""Choosing, undoing and looking about, at the table."""

import random
import threading

import pytest

from samurai_tui.players import daimyo
from samurai_tui.storage.library import latest_save
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.names import power_summary
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play.cursor import step_cursor
from tests.support import new_game, play_randomly
from tests.ui.driving import arrows_to, playing


def moves(game):
    return [str(ply.move) for ply in game.plies]


def asked(game, action, **facts):
    def there(game):
        pending = game.view(None).asked
        return pending.action == action and all(getattr(pending, key) == value for key, value in facts.items())

    return play_randomly(game, there)


async def test_escape_steps_back_and_keeps_the_choice():
    async with playing(game := new_game("oda")) as player:
        await player.press("3")
        assert "choose a slot for Attack" in player.text
        await player.press("escape")
        assert player.table.scene.selected == Target("order", "attack")
        assert not game.plies


async def test_the_enter_that_skips_a_rivals_turn_chooses_nothing():
    async with playing(game := new_game("oda"), pace="slow") as player:
        assert player.table.playing
        await player.press("enter")
        assert not player.table.playing
        assert (game.plies, player.table.chooser.chosen) == ([], ())


async def test_a_rivals_turn_is_shown_with_its_card_lit():
    async with playing(game := new_game("oda"), pace="slow") as player:
        await player.until(lambda: "draws a card showing" in player.text)
        placed = next(frame.event for frame in game.frames if frame.event.kind == "place")
        assert player.table.scene.spotlight == set(placed.card)


async def test_a_free_choice_is_selected_and_a_click_shows_a_price_before_paying_it():
    async with playing(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        assert player.table.scene.selected == Target("done")
        await player.click(Target("room", "archer"))
        assert "1 Bushido" in player.text
        assert len(game.plies) == 1
        await player.click(Target("room", "archer"))
        assert moves(game)[-1] == "train archer"


async def test_a_choice_that_is_not_allowed_says_why():
    async with playing(game := new_game("oda")) as player:
        await player.press("enter")
        taken = next(slot for slot, token in game.view(None).slots.items() if token)
        await player.click(Target("slot", taken))
        assert player.table.scene.alarmed
        assert "round 1" in player.table.scene.detail[0]
        assert not game.plies


async def test_a_turn_is_undone_and_redone_until_it_is_ended_also_after_loading():
    async with playing(new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.play("train elite")
        assert "end your turn, or undo it" in player.text
    save, game = SaveFile.open(latest_save())
    async with playing(game, save=save) as player:
        await player.press("u", "u", "u")
        assert moves(game) == []
        await player.press("r", "r", "enter")
        assert moves(game) == ["place recruit saikoku-1", "train elite"]
        await player.press("u")
        assert len(game.plies) == 2
        assert not game.assisted


async def test_taking_back_a_turn_marks_the_game_as_assisted():
    async with playing(game := new_game("oda"), confirm_turns=False) as player:
        before = game.view("oda")
        await player.play("place recruit saikoku-1")
        await player.play("train elite")
        assert "lay an order token" in player.text
        await player.press("t")
        assert "will count as assisted" in player.text
        await player.press("enter")
        assert game.view("oda") == before
    assert SaveFile.open(latest_save())[1].assisted


async def test_a_hint_selects_the_masters_move_and_says_why():
    game = asked(new_game("oda"), "strike")
    seed = daimyo.decision_seed(game.setup.seed, "oda", game.decision_number)
    best, played = daimyo.decide("master", game.board, game.view("oda"), seed), len(game.plies)
    async with playing(game) as player:
        await player.press("h")
        await player.until(lambda: "Hint:" in player.text)
        await player.press("enter")
    assert game.plies[played].move == best
    assert game.assisted


async def test_the_screen_answers_and_can_be_quit_while_a_computer_thinks(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(daimyo, "decide", lambda *question: release.wait())
    try:
        async with playing(new_game("mori:master,oda")) as player:
            assert "Mori is thinking" in player.text
            await player.press("f")
            assert "If the era ended now" in player.text
            player.type_ahead("ctrl+c")
            await player.until(lambda: player.app._exit)
    finally:
        release.set()


async def test_anything_is_inspected_by_cursor_or_hover():
    async with playing(new_game("oda"), size=(120, 36)) as player:
        await player.hover(Target("province", "kyoto"))
        assert "Kyoto" in player.table.scene.detail[0]
        await player.click(Target("province", "kyoto"), button=3)
        assert "Ise, Harima, Owari and Kaga" in " ".join(player.table.scene.inspection)
        for title in ("Slot Saikoku 1", "Mori, a rival", "Influence in Saikoku"):
            await player.press("tab")
            assert title in player.text
        await player.press("escape")
        assert "lay an order token" in player.text


async def test_inspecting_goes_on_while_a_computer_ends_the_phase(monkeypatch):
    def last_placing(game):
        view = game.view(None)
        return view.phase == "planning" and view.turn == 8

    release, decide = threading.Event(), daimyo.decide
    monkeypatch.setattr(daimyo, "decide", lambda *question: release.wait() and decide(*question))
    async with playing(play_randomly(new_game("oda,mori:novice"), last_placing)) as player:
        await player.press("i")
        release.set()
        await player.until(lambda: player.page == "Resolution" and "Inspecting" in player.text)


async def test_help_opens_at_the_rule_for_the_decision_and_searches():
    async with playing(asked(new_game("oda"), "train")) as player:
        await player.press("question_mark")
        assert player.app.screen.topic == "dojo"
        await player.press("slash", *"besiege")
        await player.until(lambda: player.app.screen.topic == "control")
        await player.until(lambda: "Add up each house's power" in player.text)


async def test_every_action_is_in_the_command_palette():
    async with playing(new_game("oda")) as player:
        page = player.app.screen
        assert len(list(player.app.get_system_commands(page))) > len(player.table.scene.actions)
        await player.press("ctrl+p", *"era ended")
        await player.until(lambda: "See the score if" in player.text and "Save the game" not in player.text)
        await player.press("enter")
        await player.until(lambda: player.page == "Forecast")


def test_an_arrow_goes_its_own_way_on_the_map_and_every_choice_is_in_reach():
    board = new_game().board
    around_kyoto = [Target("province", id_) for id_ in ("ise", "harima", "owari", "kaga")]
    assert [step_cursor(board, around_kyoto, around_kyoto[0], dx, 0).id for dx in (-1, 1)] == ["harima", "owari"]
    chance = random.Random(1)
    for _ in range(100):
        options = [Target("province", id_) for id_ in chance.sample(list(board.province_index), 5)] + [Target("done")]
        assert set(arrows_to(board, options, chance.choice(options))) == set(options)


async def test_a_key_that_cannot_act_now_says_why():
    async with playing(new_game("oda")) as player:
        await player.press("u")
        assert "undo stays inside a turn" in player.text


async def test_keys_typed_ahead_into_the_command_palette_close_only_the_palette():
    async with playing(new_game("oda")) as player:
        await player.press("ctrl+p")
        player.type_ahead("pageup", "pagedown", "enter", "enter", "escape", "escape")
        await player.until(lambda: player.page != "Commands")
        assert player.table.planning in player.app.screen_stack


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("house", ["oda", "toyotomi", "mori", "takeda", "tokugawa"])
async def test_the_dojo_in_the_side_panel_spells_out_both_powers(house, language, clock):
    other = "mori" if house == "oda" else "oda"
    async with playing(new_game(f"{house},{other}:novice"), size=(120, 36), language=language) as player:
        written = " ".join(" ".join(map("".join, player.app.screen.panel.canvas.glyphs)).split())
        gifts = player.table.board.house(house)
        assert power_summary(gifts.elite) in written
        assert power_summary(gifts.general) in written


async def test_the_house_that_thinks_is_the_one_shown_to_act(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(daimyo, "decide", lambda *question: release.wait())
    game = play_randomly(new_game("oda,mori:master"), lambda game: game.to_act == "mori" and len(game.plies) > 2)
    try:
        async with playing(game) as player:
            assert "M Mori is thinking" in player.text
            assert player.table.scene.view.to_act == "mori"
    finally:
        release.set()
