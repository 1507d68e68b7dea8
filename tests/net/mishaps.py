"""Mishaps at random moments of a hosted game. After each, hosting again must serve the last move that any guest saw,
by the same links, or name the file that has it. The host and the guests are real processes. It needs Linux.

    python -m tests.net.mishaps 100
"""

import json
import os
import random
import re
import resource
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from samurai_tui.game.model.events import event_json
from samurai_tui.storage.saves import SaveFile
from tests.net.support import PATIENCE, command, host_command

HOUSES = ("oda", "mori")
MISHAPS = ("kill", "interrupt", "stop", "lost_guest", "full_disk", "read_only", "moved_folder", "moved_file", "writer")


class GameOver(Exception):
    pass


class Guest:
    """A script that answers each `legal` once it is let, and keeps the events and the pause that it was shown."""

    def __init__(self, trial, house):
        self.stack = ExitStack()
        self.process = self.stack.enter_context(command("join", trial.links[house], "--json"))
        self.events, self.errors, self.paused, self.legal = [], [], None, None
        self._trial, self._house, self._chance = trial, house, random.Random(trial.chance.random())
        self.thread = threading.Thread(target=self._read)
        self.thread.start()

    def _read(self):
        for text in self.process.stdout:
            line = json.loads(text) if text.endswith("\n") else {}
            with self._trial.changed:
                self.events += line.get("events", [])
                self.errors += [line] if "error" in line else []
                self.paused = line.get("paused")
                if view := line.get("view"):
                    self._trial.over |= view["phase"] == "over"
                    self.errors += (
                        [{"reason": "a second legal"}] if view["legal"] and (self.legal or self.paused) else []
                    )
                    self.legal = view["legal"] or self.legal
                self.answer()
                self._trial.changed.notify_all()

    def answer(self):
        trial = self._trial
        if self.legal and trial.moves_let:
            trial.moves_let -= 1
            trial.sent[self._house].append(move := self._chance.choice(self.legal))
            self.legal = None
            with suppress(BrokenPipeError):
                print(move, file=self.process.stdin, flush=True)

    def kill(self):
        self.process.kill()
        self.thread.join()
        with suppress(BrokenPipeError):
            self.stack.close()


class Trial:
    """One game. Each mishap is a method, which leaves the host running or not."""

    def __init__(self, folder, chance, stack):
        self.chance, self._stack, self._names = chance, stack, count(1)
        self.path = folder / "first" / "friday.json"
        self.path.parent.mkdir(parents=True)
        self.changed, self.moves_let, self.over = threading.Condition(), 0, False
        self.sent = {house: [] for house in HOUSES}
        self.host = self._host("--seats", "oda,mori,takeda:novice", "--seed", chance.randrange(10**6), "--port", 0)
        self.links = self.host.links
        self.guests = {house: Guest(self, house) for house in HOUSES}
        stack.callback(lambda: [guest.kill() for guest in self.guests.values()])

    def _host(self, *words):
        return self._stack.enter_context(host_command(self.path, *words, unprivileged=True))

    def _let(self, moves):
        with self.changed:
            self.moves_let = moves
            for guest in self.guests.values():
                guest.answer()

    def _wait(self, holds):
        with self.changed:
            assert self.changed.wait_for(lambda: self.over or holds(), PATIENCE), "the game has stopped"
        if self.over:
            raise GameOver

    def _play(self, moves):
        self._let(moves)
        self._wait(lambda: not self.moves_let)

    def suffer(self, mishap):
        self._play(self.chance.randint(2, 4))
        self._let(3)
        time.sleep(self.chance.uniform(0, 0.05))  # not a wait: it makes the moment random
        getattr(self, mishap)()
        self.kill()
        self._host_again()

    def _host_again(self):
        try:
            self.host = self._host()
        except AssertionError as refusal:
            self.path = Path(re.search(r"Its latest move is in (.*)", str(refusal))[1])
            self.host = self._host()
        assert self.host.links == self.links
        self.check()

    def check(self):
        """What each guest was shown is the start of the saved log, and no move was played more often than sent."""
        with self.changed:
            shown = [(guest.events[:], guest.errors) for guest in self.guests.values()]
        game = SaveFile.open(self.path)[1]
        saved = json.loads(json.dumps([event_json(event) for frame in game.frames for event in frame.entry.events]))
        assert not game.history_lost
        for events, errors in shown:
            assert events == saved[: len(events)]
            assert not [error for error in errors if error["reason"] != "stale"]
        for house in HOUSES:
            assert not Counter(str(ply.move) for ply in game.plies if ply.house == house) - Counter(self.sent[house])
        return game

    # Mishaps

    def kill(self):
        self.host.kill()
        self.host.wait()

    def interrupt(self):
        self.host.send_signal(signal.SIGTERM)
        assert self.host.wait(PATIENCE) == 0

    def stop(self):
        self.host.send_signal(signal.SIGSTOP)
        self._refused("do", self.path, "done")
        if self.chance.random() < 0.5:
            self.host.send_signal(signal.SIGCONT)
            self._play(2)

    def lost_guest(self):
        house = self.chance.choice(HOUSES)
        self.guests[house].kill()
        self.check()
        self.guests[house] = Guest(self, house)
        self._play(2)

    def full_disk(self):
        def limit(size):
            resource.prlimit(self.host.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit(self.chance.randrange(self.path.stat().st_size // 2))
        self._paused("disk is full", lambda: limit(resource.RLIM_INFINITY))

    def read_only(self):
        self.path.parent.chmod(0o555)
        try:
            self._paused("read-only", lambda: self.path.parent.chmod(0o755))
        finally:
            self.path.parent.chmod(0o755)

    def moved_folder(self):
        before = self.path

        def move(folder):
            self.path = self.path.parent.rename(folder) / before.name

        move(before.parent.with_name(f"moved-{next(self._names)}"))
        self._paused("has gone", lambda: move(before.parent))

    def moved_file(self):
        """The moved file is the one that is hosted again."""
        self.path = self.path.rename(self.path.with_stem(f"moved-{next(self._names)}"))
        self._play(3)

    def writer(self):
        words = self.chance.choice([("do", self.path, "done"), ("load", self.path, "--plain"), ("host", self.path)])
        self._refused(*words)
        self._refused("new", self.path, "--force")
        self._play(2)

    def _refused(self, *words):
        with command(*words) as writer:
            errors = writer.communicate("quit\n", PATIENCE)[1]
        assert writer.returncode == 1 and self.links["oda"] in errors, errors

    def _paused(self, cause, mend):
        """Every guest is told the cause. Then it is mended and play goes on, or else the host is stopped."""
        self._let(10)
        self._wait(lambda: all(cause in (guest.paused or "") for guest in self.guests.values()))
        self._let(0)
        self.check()
        if (ending := self.chance.choice([mend, mend, self.kill, self.interrupt])) is mend:
            mend()
            self._play(2)
        else:
            ending()


def run(folder, mishaps, seed):
    """Every kind of mishap comes once before any comes again. Returns how many of each, and in how many games."""
    chance, suffered, games, coming = random.Random(seed), Counter(), 0, []
    while suffered.total() < mishaps:
        games += 1
        with ExitStack() as stack:
            trial = Trial(folder / f"game-{games}", chance, stack)
            try:
                while suffered.total() < mishaps:
                    coming = coming or chance.sample(MISHAPS, len(MISHAPS))
                    trial.suffer(coming[-1])
                    suffered[coming.pop()] += 1
            except GameOver:
                trial.kill()
                trial._host_again()
                assert trial.check().over
    return suffered, games


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SAMURAI_HOME"] = str(Path(scratch, "home"))
        counts, played = run(Path(scratch), int(sys.argv[1]), seed=1)
    print(f"No move or link was lost in {counts.total()} mishaps, over {played} games: {dict(counts)}")
