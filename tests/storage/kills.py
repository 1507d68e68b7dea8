"""Kills the real program at a random moment of a game."""

import random
import subprocess
import sys
import time
from functools import cache
from typing import NamedTuple

from samurai_tui.storage.saves import SaveFile
from tests.support import new_game, play_randomly


class Kill(NamedTuple):
    whole: bool
    mid_write: bool


@cache
def _moves(seats):
    return [str(ply.move) for ply in play_randomly(new_game(seats)).plies]


def kill_at_random(path, seed):
    """`whole`: the save opens at the last move that was answered, or at the one that was being played."""
    chance = random.Random(seed)
    seats = chance.choice(["oda", "oda,mori,takeda"])
    moves, game = _moves(seats), new_game(seats)
    stop = chance.randrange(len(moves) - 8)
    for move in moves[:stop]:
        game.play(move)
    path.parent.mkdir(exist_ok=True)
    SaveFile.at(path, overwrite=True).write(game.record())

    command = [sys.executable, "-m", "samurai_tui", "do", str(path), "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdin.write("".join(f"{move}\n" for move in moves[stop:]).encode())
        program.stdin.flush()
        assert program.stdout.readline()
        time.sleep(chance.uniform(0, 0.03))
        program.kill()
        answered = stop + 1 + program.stdout.read().count(b"\n")

    _, reopened = SaveFile.open(path)
    played = [str(ply.move) for ply in reopened.plies]
    whole = not reopened.history_lost and played in (moves[:answered], moves[: answered + 1])
    return Kill(whole, mid_write=len(list(path.parent.iterdir())) > 1)
