"""The main menu, the settings, and what all pages share: the key bar, dialogs and the command palette."""

import pytest
from textual import events

from samurai_tui.storage.files.folders import settings_folder
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import load_settings
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.dialogs import Dialog
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.ui.driving import Player, playing
from tests.ui.test_snapshots import picture


async def test_the_main_menu_is_short_and_reaches_everything():
    SaveFile.fresh().write(new_game("oda").record())
    async with playing() as player:
        menu = player.app.screen.menu
        assert len(menu.rows) == 10
        assert {"continue", "solo", "table", "campaign", "daily", "lessons"} < {row.id for row in menu.rows}
        await player.choose("online")
        assert [row.id for row in menu.rows] == ["host", "join", "back"]
        await player.press("escape")
        assert menu.row.id == "online"
        await player.choose("saves", "records")
        assert player.page == "Records"


async def test_a_new_player_is_pointed_to_the_lessons_and_the_rules():
    async with playing() as player:
        await player.click_text("New? Start here", beside="Lessons")
        await player.choose("rules")
        assert player.app.screen.topic == "overview"
    async with playing(lessons_done=("control",)) as player:
        assert "Start here" not in player.text


async def test_pointing_highlights_a_row_and_explains_it():
    async with playing() as player:
        await player.mouse([events.MouseMove], *player.find("Settings"), button=0)
        assert "▸ Settings" in player.text
        assert "Language, theme, pace and more." in player.text


async def test_settings_act_at_once_and_are_kept():
    async with playing() as player:
        await player.click_text("Settings")
        await player.press("down", "left", *["down"] * 4, "enter")
        assert player.app.palette.name == "light"
        assert "".join(player.lines).isascii()
        await player.click_text("English")
        assert "Idioma" in player.text
        assert "Esc voltar" in player.text
        await player.press("escape")
        assert "Sair" in player.text
        assert "".join(player.lines).isascii()
    settings = load_settings()[0]
    assert (settings.theme, settings.ascii, settings.language) == ("light", True, "pt-BR")


async def test_a_click_on_the_left_arrow_takes_the_value_before():
    async with playing(pace="normal") as player:
        await player.click_text("Settings")
        await player.click_text("◂", beside="Pace")
        assert player.app.settings.pace == "slow"


async def test_damaged_settings_are_told_and_kept_and_the_game_starts():
    settings_folder().mkdir(parents=True)
    (settings_folder() / "settings.json").write_text("[/")
    async with SamuraiApp().run_test(notifications=True) as pilot:
        player = Player(pilot)
        await player.until(lambda: any("is kept as" in note.message for note in pilot.app._notifications))
    assert (settings_folder() / "settings-damaged.json").read_text() == "[/"


async def test_a_wrong_setting_is_named_on_the_screen_and_costs_only_itself():
    settings_folder().mkdir(parents=True)
    (settings_folder() / "settings.json").write_text('{"format": 1, "pace": "brisk", "theme": "light"}')
    async with SamuraiApp(language="en").run_test(notifications=True) as pilot:
        await Player(pilot).until(lambda: any("pace" in str(toast.render()) for toast in pilot.app.query("Toast")))
        assert (pilot.app.settings.pace, pilot.app.palette.name) == ("normal", "light")


async def test_the_key_bar_can_be_clicked():
    async with playing() as player:
        await player.click_text("lessons", beside="quit")
        assert player.page == "Lessons"
        await player.click_text("Esc back")
        assert player.page == "Title"


@pytest.mark.parametrize(
    "keys",
    ["", "l", "l question_mark", "enter", "up up up enter enter"],
)
@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
async def test_q_quits_on_every_page_at_any_size(keys, size):
    async with playing() as player:
        await player.press(*keys.split())
        await player.resize(*size)
        player.app.exit = lambda: quits.append(True)
        quits = []
        await player.press("q")
        del player.app.exit
    assert quits == [True]


async def test_q_quits_from_a_dialog():
    async with playing() as player:
        await player.app.push_screen(Dialog("Title"))
        player.type_ahead("q")
        await player.until(lambda: player.app.return_code == 0)


async def test_a_small_window_says_so_and_takes_no_key_until_it_is_enlarged():
    async with playing(size=(70, 20)) as player:
        assert "needs 80 columns and 24 rows, and has 70 and 20" in player.text
        await player.press("enter")
        await player.resize(80, 24)
        assert player.page == "Title"
        assert "Enlarge" not in player.text


async def test_a_dialog_shows_its_words_as_they_are_and_the_page_behind_it_goes_on_changing():
    async with playing(size=(120, 36)) as player:
        await player.app.workers.wait_for_complete()
        title, answers = player.app.screen, []
        player.app.push_screen(Dialog("[b]Title", "[/] text", {"a": "[red]One", "b": "Two"}), answers.append)
        title.query_one("#note").update("Behind the dialog")
        await player.until(lambda: "Behind the dialog" in player.text)
        assert all(words in player.text for words in ("[b]Title", "[/] text", "[red]One"))
        await player.press("down", "enter")
    assert answers == ["b"]


async def test_the_command_palette_runs_the_pages_commands_and_none_of_textuals():
    async with playing() as player:
        await player.press("ctrl+p", "pagedown", *"screenshot")
        await player.until(lambda: "No command matches." in player.text)
        await player.press("pageup", "escape", "ctrl+p", *"records")
        await player.until(
            lambda: "Saves and records" in player.text and "Face Mori" not in " ".join(player.lines[:-2])
        )
        await player.press("enter")
        await player.until(lambda: player.page == "Records")


@pytest.mark.parametrize("language", ["en", "pt-BR"])
async def test_no_word_of_a_menu_is_clipped(language, clipped):
    async with playing(play_randomly(new_game(FIVE_HOUSES)), language=language) as player:
        await player.until(lambda: player.page == "Results")
        await player.choose("map")
        await player.press("tab", "right", "escape", "f", "escape", "c", "escape", "m", "escape", "s", "escape")
        await player.press("enter")
        await player.choose("home")
        await player.press(*["down"] * 10)
        for page in ("solo", "table", "lessons", "load", "records"):
            await player.do(player.app.open_page, page)
            await player.press(*["down", "right"] * 10, "escape")
        await player.choose("settings")
        await player.press("down", *["down", "right"] * 5, "escape", "question_mark", *["right"] * 17)
    assert not clipped


@pytest.mark.parametrize("change", [{"theme": "light"}, {"language": "pt-BR"}, {"ascii": True}], ids=str)
@pytest.mark.parametrize("seats", [None, "oda"])
async def test_a_page_under_the_settings_follows_them(seats, change):
    async with playing(seats and new_game(seats), (120, 36)) as player:
        await player.do(player.app.open_page, "settings")
        player.app.change_settings(**change)
        await player.press("escape")
        await player.until_forecast()
        changed_midway = picture(player.strips)
        assert player.app.screen.styles.background.hex.lower() == player.app.palette.paper
    async with playing(seats and new_game(seats), (120, 36), **{"theme": "auto"} | change) as player:
        await player.until_forecast()
        assert picture(player.strips) == changed_midway


async def test_a_passed_lesson_is_ticked_and_the_next_is_highlighted():
    first, second, *_ = load_lessons()
    async with playing() as player:
        await player.press("l", "enter")
        await player.do(player.app.note_lesson, first.id)
        await player.do(player.app.pop_screen)
        assert player.app.screen.menu.row.id == second.id
        assert player.text.count("✓") == 1
    assert load_settings()[0].lessons_done == (first.id,)


async def test_a_lessons_number_opens_it():
    async with playing() as player:
        await player.press("l", "9")
        assert player.app.screen.table.lesson == load_lessons()[8]
