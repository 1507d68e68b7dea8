"""Signals, crashes, colours and locales, on the real program in a pseudo-terminal."""

import re
import signal

import pytest

from samurai_tui.storage.files.folders import log_path
from samurai_tui.storage.library import latest_save
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import change_settings
from tests.support import FIVE_HOUSES, GIVEN_RULES

pytest.importorskip("termios")

from tests.terminal import CTRL_C, ENTER, RIGHT, Terminal
from tests.ui.kills import kill_on_screen

SOLO = ("play", "--seed", 1, "--rules", GIVEN_RULES)
FIVE = (*SOLO, "--seats", FIVE_HOUSES)
CRASHING = """
import sys
from samurai_tui import cli
from samurai_tui.ui.table.screen import TableScreen

def crash(self, page):
    secret = "".join(["hidden", "card"])
    raise ZeroDivisionError

TableScreen.open_page = crash
sys.exit(cli.main())
"""
EMBEDDED = """
import gc, signal, sys
from samurai_tui import cli

def settings():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)]
    return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), sys.getswitchinterval(), handlers

before = settings()
cli.main()
print("As before:", settings() == before)
"""


@pytest.fixture(autouse=True)
def no_waiting():
    change_settings(pace="instant")


def lay_a_token(terminal):
    terminal.wait_for("lay an order token")
    terminal.send(ENTER * 2)
    terminal.wait_for("train one Samurai")


def saved_moves():
    return [str(ply.move) for ply in SaveFile.open(latest_save())[1].plies]


@pytest.mark.parametrize("ending", [CTRL_C, b"q", signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=repr)
def test_however_it_is_ended_the_game_is_saved_and_the_terminal_restored(ending):
    with Terminal(*SOLO) as terminal:
        lay_a_token(terminal)
        (terminal.send if isinstance(ending, bytes) else terminal.process.send_signal)(ending)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert "samurai load" in " ".join(terminal.last_words)
    assert saved_moves() == ["place recruit saikoku-1"]


@pytest.mark.parametrize("pace", ["instant", "fast"])
def test_a_lost_connection_ends_the_program_with_the_game_saved(pace):
    change_settings(pace=pace)
    with Terminal(*SOLO) as terminal:
        lay_a_token(terminal)
        terminal.send(ENTER)
        terminal.until(lambda: "train one Samurai" not in terminal.text)
        terminal.hang_up()
        assert terminal.process.wait(30) == 0
    assert saved_moves() == ["place recruit saikoku-1", "done"]
    assert not log_path().exists()


def test_a_program_that_calls_main_gets_its_collector_and_signals_back():
    with Terminal(*SOLO, code=EMBEDDED) as terminal:
        lay_a_token(terminal)
        terminal.send(b"q")
        terminal.wait_for_exit()
        assert terminal.last_words[-1] == "As before: True"


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_costs_at_most_one_decision(seed, tmp_path):
    assert kill_on_screen(tmp_path, seed).whole


def test_a_crash_saves_and_prints_two_lines_with_no_secret():
    with Terminal(*SOLO, code=CRASHING) as terminal:
        lay_a_token(terminal)
        terminal.send(b"\t")
        assert terminal.wait_for_exit() == 70
        assert terminal.restored
        assert terminal.last_words == [
            "Sorry, the game has crashed. It is saved: `samurai load` goes on with it.",
            f"The details are in {log_path()}",
        ]
    log = log_path().read_text(encoding="utf-8")
    assert "ZeroDivisionError" in log
    assert "hiddencard" not in log + terminal.output.decode()
    assert saved_moves() == ["place recruit saikoku-1"]


def badges(terminal):
    """How each house's letter looks in the turn order."""
    terminal.until(lambda: terminal.text.count(" 0 0 2 2") == 5)
    rows = [terminal.screen.buffer[y] for y in range(20) if re.search(r" 0  2  2 ?$", terminal.screen.display[y])]
    return {row[x].data: (row[x].fg, row[x].bg) for row in rows for x in range(65, 70) if row[x].data.isupper()}


@pytest.mark.parametrize(
    ("variables", "forbidden"),
    [
        ({}, None),
        ({"COLORFGBG": "0;15"}, None),
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"COLORTERM": None, "COLORFGBG": "0;15"}, rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb"[34]8;[25];"),
    ],
    ids=["truecolour", "light", "256", "light 256", "16"],
)
def test_the_houses_stay_distinct_in_the_colours_that_the_terminal_has(variables, forbidden):
    with Terminal(*FIVE, **variables) as terminal:
        found = badges(terminal)
    assert set(found) == set("OYMTK")
    assert len({fill for _ink, fill in found.values()}) == 5
    assert not (forbidden and re.search(forbidden, terminal.output))


def test_with_no_color_there_is_none_and_each_house_has_its_letter():
    with Terminal(*FIVE, NO_COLOR="1") as terminal:
        assert badges(terminal) == dict.fromkeys("OYMTK", ("default", "default"))
        terminal.send(b"?")
        terminal.wait_for("Before round 1")
    assert not re.search(rb"\x1b\[[0-9;]*\b([349][0-8]|10[0-7])[;m]", terminal.output)


@pytest.mark.parametrize(
    ("variables", "typed", "name"),
    [
        ({"LC_ALL": "C"}, "João".encode(), "João"),
        ({"PYTHONIOENCODING": "cp1252"}, b"Jo\xe3o", "João"),
        ({"PYTHONIOENCODING": "ascii"}, b"Jo\xe3o", "Jo\ufffdo"),
    ],
    ids=["C", "cp1252", "ascii"],
)
def test_a_locale_that_is_not_utf8_gets_ascii_and_its_letters_do_no_harm(variables, typed, name):
    change_settings(forecast=False)  # its mark comes at no fixed moment, and cuts the name short
    with Terminal(*SOLO, "--lang", "en", **variables) as terminal:
        lay_a_token(terminal)
        assert "*Ishikari" in terminal.text
        terminal.send(b"s")
        terminal.wait_for("Give it a name")
        terminal.send(typed + b" e Maria" + ENTER)
        terminal.wait_for("Saved in")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0
    assert terminal.output.isascii()
    assert SaveFile.open(latest_save())[0].name == f"{name} e Maria"


def test_a_resize_keeps_a_half_made_choice_even_through_a_window_too_small():
    with Terminal(*SOLO) as terminal:
        terminal.wait_for("lay an order token")
        terminal.send(b"3" + RIGHT)
        terminal.wait_for("Lay Attack on Saikoku 2")
        terminal.resize(50, 12)
        terminal.wait_for("needs 80 columns and 24 rows")
        terminal.resize(130, 40)
        terminal.wait_for("Chronicle")
        terminal.wait_for("Lay Attack on Saikoku 2")


def test_a_held_enter_typed_ahead_plays_a_whole_game():
    with Terminal(*SOLO) as terminal:
        terminal.wait_for("lay an order token")
        terminal.send(ENTER * 700)
        terminal.wait_for("Emperor of Japan")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0
    assert SaveFile.open(latest_save())[1].over
