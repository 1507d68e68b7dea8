"""Measures the screens against an empty Textual app, both in a pseudo-terminal of 120x36. Run it on an idle machine.

    python -m scripts.benchmark_screens

It needs the test extra, and Linux for a process's peak memory. The two sides take turns.
"""

import argparse
import os
import re
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from samurai_tui.storage.library import latest_save, list_saves, summarise
from samurai_tui.storage.settings import change_settings
from tests.terminal import ENTER, RIGHT, Terminal

SIZE = (120, 36)
# The least that can answer a key with a repaint.
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    keys = 0

    def compose(self):
        yield Static("help")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"help {self.keys}")

Empty().run()
"""
ONE_MODEL = """
from pydantic import BaseModel, Field

class Model(BaseModel):
    number: int = Field(0)
"""
FIVE_HOUSES = "oda,toyotomi:veteran,mori:veteran,takeda:veteran,tokugawa:master"
EXAMPLE = Path(__file__).resolve().parent.parent / "saves" / "example.json"
CROWDED = Path(__file__).resolve().parent.parent / "tests" / "ui" / "board" / "late-five-houses.json"
UP, DOWN, LEFT = b"\x1b[A", b"\x1b[B", b"\x1b[D"
ESCAPE_AT_ONCE = b"\x1b[27u"  # as kitty's protocol sends it; a bare Esc waits to see if it begins an arrow
_QUIET = 0.12
_BETWEEN_KEYS = 0.09  # so that the next key comes in the middle of any motion
_INTO_THE_FORECAST = 0.06


def first_frame(*words, code=None, showing=b"help"):
    """Seconds from starting the process until the key bar has arrived, and the words `showing` too."""
    began, output = time.perf_counter(), b""
    with Terminal(*words, size=SIZE, code=code) as terminal:
        while b"help" not in output or showing not in output:
            output += terminal.receive(10)
        return time.perf_counter() - began


def repaint(terminal, key):
    """Seconds from a key to the last output that changes the screen, or None if none does."""
    began, arrivals, ended = time.perf_counter(), [], None
    terminal.send(key)
    while chunk := terminal.receive(_QUIET if arrivals else 3 * _QUIET):
        arrivals.append((time.perf_counter() - began, chunk))
    for seconds, chunk in arrivals:
        before = terminal.cells()
        terminal.draw(chunk)
        ended = seconds if terminal.cells() != before else ended
    return ended


def first_output(terminal, key, between=_BETWEEN_KEYS):
    """Seconds from a key to the next output. Motion goes on after it, so there is no last output to wait for."""
    while terminal.receive(0):
        pass
    began = time.perf_counter()
    terminal.send(key)
    seconds = time.perf_counter() - began if terminal.receive(1) else None
    while (left := began + between - time.perf_counter()) > 0:
        terminal.receive(left)
    return seconds


def peak_memory(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def finished_games():
    return sum(summarise(path).over for path in list_saves())


def measure_start(runs):
    starts = {
        "the main menu": first_frame,
        "a new game": partial(first_frame, "play", "--seed", 1, showing=b"Satsuma"),
        "the empty app with one pydantic model": partial(first_frame, code=ONE_MODEL + EMPTY_APP),
    }
    for label, start in starts.items():
        start()  # fills the disk cache and writes the bytecode
        pairs = [(start(), first_frame(code=EMPTY_APP)) for _ in range(runs)]
        ours, empty = (1000 * median(side) for side in zip(*pairs, strict=True))
        print(f"First frame of {label}: {ours:.0f} ms against {empty:.0f} ms, {ours / empty:.2f}x", flush=True)


def measure_keys(pace, timed):
    """A whole solo game by Enter, with an arrow before each. At the instant pace an Enter includes the other turns."""
    # The forecast repaints later, by design, so a key's last output is its own only without one.
    change_settings(pace=pace, language="en", forecast=timed is not repaint)
    arrows, enters, empty = [], [], []
    with Terminal("play", "--seed", 2, size=SIZE) as game, Terminal(size=SIZE, code=EMPTY_APP) as baseline:
        game.wait_for("Planning")
        baseline.wait_for("help")
        while not summarise(latest_save()).over:
            for key, times in ((RIGHT, arrows), (ENTER, enters)):
                times.append(timed(game, key))
                empty.append(timed(baseline, key))
    report(f"Keys, {pace} pace", {"empty app": empty, "arrows": arrows, "Enter": enters})


def measure_forecast(rounds):
    """Moves the selection among the slots of a crowded game, resting on each, and then with no rest."""
    drawn, hurried, empty = [], [], []
    for order in range(rounds):
        game_file = shutil.copy(CROWDED, Path(os.environ["SAMURAI_HOME"]) / f"crowded-{order}.json")
        with Terminal("load", game_file, size=SIZE) as game, Terminal(size=SIZE, code=EMPTY_APP) as baseline:
            game.wait_for("Forecast ")
            baseline.wait_for("help")
            game.send(b"%d" % (order % 5 + 1))
            game.until(partial(tells_of_the_selection, game))
            drawn += [until_foretold(game, key) for key in (UP, RIGHT, UP, LEFT, UP, RIGHT, UP)]
            for key in (LEFT, DOWN, DOWN, DOWN):  # each comes while the one before is being worked out
                hurried.append(first_output(game, key, _INTO_THE_FORECAST))
            empty += [first_output(baseline, RIGHT, _INTO_THE_FORECAST) for _ in range(4)]
    report("Forecast", {"drawn after an arrow": drawn, "an arrow meanwhile": hurried, "empty app": empty})


def tells_of_the_selection(terminal):
    return any(words in terminal.text for words in ("This choice", ", this choice", "without this choice"))


def until_foretold(terminal, key):
    """Seconds from a key until the sentence on the new selection has arrived, which comes with its marks."""
    while terminal.read(_QUIET):
        pass
    began, arrivals = time.perf_counter(), []
    terminal.send(key)
    while chunk := terminal.receive(4 * _QUIET):
        arrivals.append((time.perf_counter() - began, chunk))
    was_gone, found = False, None
    for seconds, chunk in arrivals:
        terminal.draw(chunk)
        was_gone |= not tells_of_the_selection(terminal)
        found = found or (seconds if was_gone and tells_of_the_selection(terminal) else None)
    return found


def measure_pages(rounds):
    """Opens and closes each page of the table in turn."""
    keys = {"boards": b"\t", "score": b"f", "chronicle": b"c", "help": b"?", "menu": b"m"}
    times = {label: [] for label in ("empty app", *keys, "back")}
    with Terminal("load", EXAMPLE, size=SIZE) as game, Terminal(size=SIZE, code=EMPTY_APP) as baseline:
        game.wait_for("Total points")
        game.send(ENTER)
        game.wait_for("Satsuma")
        baseline.wait_for("help")
        for _ in range(rounds):
            for label, key in keys.items():
                times[label].append(repaint(game, key))
                times["back"].append(repaint(game, ESCAPE_AT_ONCE))
                times["empty app"].append(repaint(baseline, key))
    every = [seconds for label, side in times.items() if label != "empty app" for seconds in side]
    report("Pages", times | {"all": every})


def report(title, sides):
    for label, side in sides.items():
        times = [1000 * seconds for seconds in side if seconds]
        middle, slow = median(times), quantiles(times, n=20)[-1]
        print(f"{title}, {label}: median {middle:.1f} ms, 95th percentile {slow:.1f} ms of {len(times)}", flush=True)


def measure_memory(label, games, *setup):
    with Terminal(size=SIZE, code=EMPTY_APP) as baseline:
        baseline.wait_for("help")
        empty = peak_memory(baseline)
    peaks, before = [], finished_games()
    with Terminal("play", *setup, size=SIZE) as terminal:
        terminal.wait_for("? help")
        while len(peaks) < games:
            for _ in range(20):
                terminal.send(ENTER)
                terminal.receive(0.2)
                while terminal.receive(0.01):
                    pass
            if summarise(latest_save()).over:
                time.sleep(1)  # the final screen takes Enter, for a rematch, only after a pause
                if finished_games() - before > len(peaks):
                    peaks.append(peak_memory(terminal))
    after = ", ".join(f"{peak:.1f}" for peak in peaks)
    print(f"Peak memory, {label}: {after} MiB against {empty:.1f}, {peaks[0] / empty:.2f}x to {peaks[-1] / empty:.2f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    measures = {
        "start": lambda: measure_start(15),
        "keys": lambda: measure_keys("instant", repaint),
        "keys-in-motion": lambda: measure_keys("normal", first_output),
        "forecast": lambda: measure_forecast(10),
        "pages": lambda: measure_pages(20),
        "solo-memory": lambda: measure_memory("solo games in a row", 10),
        "table-memory": lambda: measure_memory("five houses with a master", 1, "--seats", FIVE_HOUSES),
    }
    parser.add_argument("--only", nargs="+", choices=measures, default=list(measures))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as home:
            os.environ["SAMURAI_HOME"] = home
            change_settings(pace="instant", language="en")
            measures[name]()


if __name__ == "__main__":
    main()
