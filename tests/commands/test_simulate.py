import json
import os
import re
import signal
import subprocess
import sys
from itertools import islice

import pytest

from samurai_tui.commands import simulate as command
from tests.commands.running import samurai
from tests.support import GIVEN_RULES

SEEDED = ("simulate", "--rules", GIVEN_RULES, "--seed", 3)


def results(*options):
    outcome = samurai(*SEEDED, "--json", *options)
    assert (outcome.status, outcome.err) == (0, "")
    [answer] = outcome.answers
    return answer


def test_json_counts_games_decisions_and_wins():
    answer = results("--seats", "oda,mori,takeda", "--games", 9)
    assert answer["games"] == 9
    # Each house picks 3 cards and lays 21 tokens, at the least.
    assert answer["decisions"] > 9 * 3 * 24
    assert answer["seconds"] > 0
    assert {house: seat["who"] for house, seat in answer["seats"].items()} == dict.fromkeys(
        ("oda", "mori", "takeda"), "random"
    )
    assert sum(seat["win_rate"] for seat in answer["seats"].values()) == pytest.approx(1)


def test_solo_rivals_are_listed():
    seats = results("--solo", "easy", "--games", 2)["seats"]
    assert {house: seat["who"] for house, seat in seats.items()} == {
        "mori": "rival",
        "takeda": "rival",
        "oda": "random",
    }


def test_two_jobs_give_the_results_of_one():
    one, two = (results("--seats", "oda:novice,mori", "--games", 4, "--jobs", jobs) for jobs in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0}


def test_the_table_has_a_row_for_each_house_with_its_interval():
    outcome = samurai(*SEEDED, "--seats", "oda:novice,mori", "--games", 2)
    assert re.search(r"Oda +Novice +100\.0% +34\.2% - 100\.0% +\d+\.\d", outcome.out)
    assert re.search(r"Mori +Random +0\.0% +0\.0% - 65\.8% +\d+\.\d", outcome.out)
    assert "2 games in " in outcome.out


def test_a_human_seat_is_refused():
    outcome = samurai(*SEEDED, "--seats", "oda:human,mori", "--games", 1)
    assert (outcome.status, outcome.out) == (1, "")
    assert "human" in outcome.err


@pytest.mark.parametrize("batches", [0, 2])
def test_ctrl_c_reports_the_games_that_had_finished(monkeypatch, batches):
    def interrupted(*arguments, whole=command.simulate):
        yield from islice(whole(*arguments), batches)
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "simulate", interrupted)
    outcome = samurai(*SEEDED, "--seats", "oda,mori", "--games", 8, "--json")
    [answer] = outcome.answers
    assert (outcome.status, answer["interrupted"], answer["games"]) == (130, True, 2 * batches)
    assert outcome.err == f"Stopped after {2 * batches} of 8 games.\n"


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_every_job():
    screen, terminal = os.openpty()
    words = [*map(str, SEEDED), "--seats", "oda,mori", "--games", "1000000", "--jobs", "2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "samurai_tui", *words],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
    ) as process:
        os.close(terminal)
        shown = b""
        try:
            while not re.search(rb"00/1000000", shown):
                shown += os.read(screen, 4096)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        # The jobs share the pipe, so it ends only when they all have.
        answer = json.loads(process.communicate(timeout=60)[0])
    shown += os.read(screen, 65536)
    os.close(screen)
    assert process.returncode == 130
    assert 100 <= answer["games"] < 1000000
    assert b"Traceback" not in shown, shown.decode()


def test_textual_is_not_imported():
    code = "import sys, samurai_tui.cli as cli; cli.main(['simulate', '--games=1']); exit('textual' in sys.modules)"
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert finished.returncode == 0
    assert "1 game in " in finished.stdout
