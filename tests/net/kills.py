"""Kills the host and its guests at random moments, and checks that every acknowledged move is in the save, once.

python -m tests.net.kills 100
"""

import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from samurai_tui.game.model.events import event_json
from samurai_tui.storage.saves import SaveFile
from tests.net.support import PATIENCE, command, host_command

HOUSES = ("oda", "mori")


class Guest:
    """A script that answers each `legal`, and keeps what it sent and the events that it was shown."""

    def __init__(self, link, sent, chance):
        self.stack = ExitStack()
        self.process = self.stack.enter_context(command("join", link, "--json"))
        self.events, self.errors, self.sent, self._chance = [], [], sent, chance
        self.thread = threading.Thread(target=self._play)
        self.thread.start()

    def _play(self):
        with suppress(BrokenPipeError):
            for text in self.process.stdout:
                line = json.loads(text) if text.endswith("\n") else {}
                self.events += line.get("events", [])
                self.errors += [line] if "error" in line else []
                if legal := line.get("view", {}).get("legal"):
                    self.sent.append(self._chance.choice(legal))
                    print(self.sent[-1], file=self.process.stdin, flush=True)

    def kill(self):
        self.process.kill()
        self.thread.join()
        with suppress(BrokenPipeError):
            self.stack.close()


def check(path, guests, sent):
    """What each guest was shown is the start of the saved log, and no move was played more often than it was sent."""
    shown = [(guest.events[:], guest.errors) for guest in guests]
    game = SaveFile.open(path)[1]
    saved = json.loads(json.dumps([event_json(event) for frame in game.frames for event in frame.entry.events]))
    assert not game.history_lost
    for events, errors in shown:
        assert events == saved[: len(events)]
        assert not [error for error in errors if error["reason"] != "stale"]
    for house in HOUSES:
        assert not Counter(str(ply.move) for ply in game.plies if ply.house == house) - Counter(sent[house])
    return game


def kill_in_one_game(path, kills, chance):
    """Returns whom it killed, which is fewer than `kills` if the game ends first."""
    victims, sent = [], {house: [] for house in HOUSES}
    words = ("--seats", "oda,mori,takeda:novice", "--seed", chance.randrange(10**6), "--port", 0)
    with ExitStack() as stack:
        host = stack.enter_context(host_command(path, *words))
        guests = {house: Guest(host.links[house], sent[house], random.Random(chance.random())) for house in HOUSES}
        stack.callback(lambda: [guest.kill() for guest in guests.values()])
        while len(victims) < kills:
            moves, deadline = sum(map(len, sent.values())), time.monotonic() + PATIENCE
            while sum(map(len, sent.values())) < moves + 3:
                assert time.monotonic() < deadline, "the game has stopped"
                if any(guest.process.poll() == 0 for guest in guests.values()):
                    assert check(path, guests.values(), sent).over
                    return victims
                time.sleep(0.001)
            time.sleep(chance.uniform(0, 0.05))
            victims.append(victim := "host" if len(victims) % 2 == 0 else chance.choice(HOUSES))
            if victim == "host":
                host.kill()
                host.wait()
                check(path, guests.values(), sent)
                host = stack.enter_context(host_command(path))
            else:
                guests[victim].kill()
                check(path, guests.values(), sent)
                guests[victim] = Guest(host.links[victim], sent[victim], random.Random(chance.random()))
    return victims


def kill(folder, kills, seed):
    chance, victims, games = random.Random(seed), [], 0
    while len(victims) < kills:
        games += 1
        victims += kill_in_one_game(folder / f"game-{games}.json", kills - len(victims), chance)
    return Counter(victims), games


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SAMURAI_HOME"] = scratch
        killed, played = kill(Path(scratch), int(sys.argv[1]), seed=1)
    print(f"No acknowledged move was lost in {played} games. Killed: {dict(killed)}")
