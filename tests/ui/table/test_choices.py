"""Choosing, undoing and looking about, at the table."""

import threading

import pytest

from samurai_tui.players import computer
from samurai_tui.session.thinking import Question
from samurai_tui.storage.library import latest_save
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.names import power_summary
from samurai_tui.ui.board.panels.dojo import DojoWidget
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.display import Mode
from tests.support import new_game, play_randomly
from tests.ui.driving import CLICK
from tests.ui.table.seated import asked, at_table, moves


async def test_escape_steps_back_and_keeps_the_choice():
    async with at_table(game := new_game("oda")) as player:
        await player.press("3")
        assert "choose a slot for Attack" in player.text
        await player.press("escape")
        assert player.scene.selected == Target("order", "attack")
        assert not game.plies


async def test_the_enter_that_skips_a_rivals_turn_chooses_nothing():
    async with at_table(game := new_game("oda"), pace="slow") as player:
        assert player.mode is Mode.PLAYBACK
        await player.press("enter")
        assert player.mode is Mode.CHOOSING
        assert (game.plies, player.builder.chosen) == ([], ())


async def test_a_rivals_turn_is_shown_with_its_card_lit():
    async with at_table(game := new_game("oda"), pace="slow") as player:
        await player.until(lambda: "lays a token on" in player.text)
        placed = next(frame.event for frame in game.frames if frame.event.kind == "place")
        assert player.scene.spotlight == set(placed.card)


async def test_a_free_choice_is_selected_and_a_click_shows_a_price_before_paying_it():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        assert player.scene.selected == Target("done")
        assert "1 Archer 1†" in player.text
        room = player.spot(Target("room", "archer"), button=False)
        await player.mouse(CLICK, *room)
        assert "1 Bushido" in player.text
        assert len(game.plies) == 1
        await player.mouse(CLICK, *room)
        assert moves(game)[-1] == "train archer"


async def test_a_choice_that_is_not_allowed_says_why():
    async with at_table(game := new_game("oda")) as player:
        await player.press("enter")
        taken = next(slot for slot, token in game.view(None).slots.items() if token)
        await player.click(Target("slot", taken))
        assert player.display.alarmed
        assert "round 1" in player.display.detail[0]
        assert not game.plies


async def test_a_turn_is_undone_and_redone_until_it_is_ended_also_after_loading():
    async with at_table(new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.play("train elite")
        assert "end your turn, or undo it" in player.text
    save, game = SaveFile.open(latest_save())
    async with at_table(game, save=save) as player:
        await player.press("u", "u", "u")
        assert moves(game) == []
        await player.press("r", "r", "enter")
        assert moves(game) == ["place recruit saikoku-1", "train elite"]
        await player.press("u")
        assert len(game.plies) == 2
        assert not game.assisted


async def test_taking_back_a_turn_marks_the_game_as_assisted():
    async with at_table(game := new_game("oda"), confirm_turns=False) as player:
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
    seed = computer.decision_seed(game.setup.seed, "oda", game.decision_number)
    best, played = computer.decide("master", game.board, game.view("oda"), seed), len(game.plies)
    async with at_table(game) as player:
        await player.press("h")
        assert "will count as assisted" in player.text
        await player.press("escape")
        assert not game.assisted
        await player.press("h", "enter")
        await player.until(lambda: "Hint:" in player.text)
        assert player.scene.suggestion == (best,)
        await player.press("h")
        assert player.page == "Table"
        await player.press("enter")
    assert game.plies[played].move == best
    assert game.assisted


@pytest.fixture
def release(monkeypatch):
    """Computers think until it is set, or they are cancelled."""
    event, think = threading.Event(), Question.think

    def slowly(question, checkpoint):
        while not event.wait(0.01):
            checkpoint()
        return think(question, checkpoint)

    monkeypatch.setattr(Question, "think", slowly)
    yield event
    event.set()


async def test_the_screen_answers_and_can_be_quit_while_a_computer_thinks(release):
    async with at_table(new_game("mori:master,oda")) as player:
        assert "Mori is thinking" in player.text
        await player.press("f")
        assert "If the era ended now" in player.text
        player.type_ahead("ctrl+c")
        await player.until(lambda: player.app.return_code is not None)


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


async def test_inspecting_goes_on_while_a_computer_ends_the_phase(release):
    def last_placing(game):
        view = game.view(None)
        return view.phase == "planning" and view.turn == 8

    async with at_table(play_randomly(new_game("oda,mori:novice"), last_placing)) as player:
        await player.press("i")
        release.set()
        await player.until(lambda: "Resolution" in player.text and "Inspecting" in player.text)


async def test_help_opens_at_the_rule_for_the_decision_and_searches():
    async with at_table(asked(new_game("oda"), "train")) as player:
        await player.press("question_mark")
        assert player.app.screen.topic == "dojo"
        await player.press("slash", *"besiege")
        await player.until(lambda: player.app.screen.topic == "control")
        await player.until(lambda: "Add up each house's power" in player.text)


async def test_every_action_is_in_the_command_palette():
    async with at_table(new_game("oda")) as player:
        page = player.app.screen
        assert len(list(page.commands())) >= len(player.display.actions - {"select"})
        await player.press("ctrl+p", *"era ended")
        await player.until(lambda: "See the score if" in player.text and "Save the game" not in player.text)
        await player.press("enter")
        await player.until(lambda: "If the era ended now" in player.text)


async def test_a_key_that_cannot_act_now_says_why():
    async with at_table(new_game("oda")) as player:
        await player.press("u")
        assert "undo stays inside a turn" in player.text


async def test_keys_typed_ahead_into_the_command_palette_close_only_the_palette():
    async with at_table(new_game("oda")) as player:
        await player.press("ctrl+p")
        player.type_ahead("pageup", "pagedown", "enter", "enter", "escape", "escape")
        await player.until(lambda: player.page != "CommandPalette")
        assert player.table in player.app.screen_stack


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("house", ["oda", "toyotomi", "mori", "takeda", "tokugawa"])
async def test_the_dojo_in_the_side_panel_spells_out_both_powers(house, language, clock):
    other = "mori" if house == "oda" else "oda"
    async with at_table(new_game(f"{house},{other}:novice"), size=(120, 36), language=language) as player:
        written = " ".join(" ".join(map("".join, player.table.query_one(DojoWidget).canvas.glyphs)).split())
        gifts = player.scene.board.house(house)
        assert power_summary(gifts.elite) in written
        assert power_summary(gifts.general) in written


async def test_the_house_that_thinks_is_the_one_shown_to_act(release):
    game = play_randomly(new_game("oda,mori:master"), lambda game: game.to_act == "mori" and len(game.plies) > 2)
    async with at_table(game) as player:
        assert "M Mori is thinking" in player.text
        assert player.scene.view.to_act == "mori"


async def test_escape_never_undoes_a_move_and_backspace_does():
    async with at_table(game := new_game("oda")) as player:
        await player.play("place recruit saikoku-1")
        await player.press("escape")
        assert (player.page, len(game.plies)) == ("Dialog", 1)
        await player.press("escape", "backspace")
        assert not game.plies


async def test_a_selected_province_shows_what_can_still_reach_it():
    game = new_game("oda")
    async with at_table(game, size=(120, 36)) as player:
        await player.play("place harvest togoku-3")
        assert "Within reach of 1 face-down token (Mori)." in player.text


async def test_the_last_destiny_card_is_played_unasked():
    game = play_randomly(new_game("oda,mori:novice"), lambda game: (game.view(None).era, game.to_act) == (3, "oda"))
    [card], played = game.view("oda").houses["oda"].hand, len(game.plies)
    async with at_table(game) as player:
        await player.press("enter")
        await player.until(lambda: "lay an order token" in player.text)
    assert moves(game)[played] == f"destiny {card}"
