"""From the main menu to the Emperor, by keys and by mouse."""

import gc
import random
import re
from collections import Counter

import pytest
from textual.strip import Strip

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.board import Board
from samurai_tui.session.session import Session
from samurai_tui.storage.library import latest_save, list_saves
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.saves import SaveFile
from samurai_tui.table.curtain import LIFT
from samurai_tui.ui.board.context import SceneWidget
from tests.support import FIVE_HOUSES, FIXTURES, load_standings, new_game, rules_data
from tests.ui.table.seated import at_table


def short_game(seats, **options):
    """Fewer tokens a round at a table, since each costs many keys. Solo games are played at full length."""
    data = rules_data()
    data["placements"] |= dict.fromkeys("234", (2, 1)) | {"5": (1, 1)}
    return new_game(seats, rules=read_rules(data), **options)


async def play_to_the_end(player, decide):
    """Returns the pages that were seen."""
    pages = set()
    for _ in range(4000):
        await player.until_asked()
        pages.add(player.lines[0].split()[0] if player.page == "Table" else player.page)
        if player.page == "Results":
            return pages
        await decide()
    raise AssertionError("The game does not end.")


async def test_enter_alone_plays_a_solo_game_from_the_menu_and_it_is_saved_and_recorded(at_leisure):
    async with at_table(pace="normal") as player:
        await player.press("enter", "enter")
        pages = await play_to_the_end(player, lambda: player.press("enter"))
        await player.until(lambda: "Emperor" in player.text or "share the throne" in player.text)
        view = player.table.update.view
    assert pages - {"Game"} == {"Planning", "Resolution", "Scoring", "ScoreSheet", "Results"}
    assert len(list_saves()) == 1
    assert SaveFile.open(latest_save())[1].view("oda") == view
    [standing], _fault = load_standings()
    assert (standing.house, standing.solo, standing.games, standing.assisted) == ("Oda", "normal", 1, False)


async def test_enter_alone_plays_a_hot_seat_game_with_a_computer_at_the_table(at_leisure):
    async with at_table(game := short_game("oda,mori,takeda:veteran", dojo=False), size=(120, 36)) as player:
        await play_to_the_end(player, lambda: player.press("enter"))
        assert {ply.house for ply in game.plies} == {"oda", "mori", "takeda"}


@pytest.mark.parametrize(
    ("seats", "language", "size"),
    [(FIVE_HOUSES, "pt-BR", (80, 24)), ("tokugawa", "pt-BR", (80, 24)), ("oda,mori", "en", (80, 24))],
)
async def test_the_mouse_alone_plays_a_game_and_no_word_is_clipped(seats, language, size, at_leisure, clipped):
    chance = random.Random(1)

    async def click_something():
        if player.page == "ScoreSheet":
            await player.click_text("Enter")
        elif player.scene.curtain:
            await player.click(LIFT)
        else:
            display, selected = player.display, player.scene.selected
            # Where rows are short, the forecast may stand in for the preview of passing, or of an empty slot.
            is_free = selected.kind == "done" or (selected.kind == "slot" and not player.scene.view.slots[selected.id])
            wordings = (*display.detail[:1], *display.forecast[: int(is_free)])
            assert any(" ".join(words.split()) in player.text for words in wordings)
            await player.click(chance.choice([*player.scene.options]))

    async with at_table(game := short_game(seats), size=size, language=language, confirm_turns=False) as player:
        await play_to_the_end(player, click_something)
    # On a full tile, a price or the ruler's letter may take the end of the province's name.
    names = [province.name for province in game.board.provinces]
    cut_words = {word for line in clipped for word in re.findall(r"[A-Z]?[a-zà-ú]*(?=…)", line) or [line]}
    assert not {word for word in cut_words if word and (len(word) < 4 or not any(n.startswith(word) for n in names))}


async def test_a_widget_that_skips_a_repaint_is_never_left_behind(at_leisure):
    chance = random.Random(2)

    async def choose_something():
        for widget in (widget for widget in player.app.screen.query(SceneWidget) if widget.display and widget.size):
            shown = widget.canvas
            widget.repaint()
            assert (shown.glyphs, shown.pens) == (widget.canvas.glyphs, widget.canvas.pens), widget
        await player.press(*["left"] * chance.randrange(2), "enter")

    async with at_table(new_game("oda"), size=(120, 36), confirm_turns=False) as player:
        await play_to_the_end(player, choose_something)


async def test_games_that_were_left_hold_no_memory(at_leisure):
    async def kept_after_a_game(player):
        await player.do(player.app.open_game, Session(new_game("oda"), SaveFile.fresh()))
        await player.press("enter", "tab", "escape")
        await player.do(player.app.go_home)
        await player.until(lambda: player.page == "Title")
        await player.until(lambda: not player.app._timers)  # the app frees closed screens a moment later
        gc.collect()
        return Counter(type(thing) for thing in gc.get_objects() if issubclass(type(thing), Board | Strip))

    async with at_table() as player:
        _warming_up, second, _third, fourth = [await kept_after_a_game(player) for _ in range(4)]
    assert fourth <= second


async def test_another_board_draws_and_plays(at_leisure):
    rules = load_rules(FIXTURES / "archipelago.toml")
    first, second, *_others = rules.houses
    async with at_table(game := new_game(f"{first},{second}:novice", rules=rules)) as player:
        await play_to_the_end(player, lambda: player.press("enter"))
        assert game.over
