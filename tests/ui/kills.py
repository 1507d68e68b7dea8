"""Kills the screens at a random moment of a game in which Enter is held down."""

import random
import time

from samurai_tui.storage.saves import SaveFile
from tests.storage.kills import Kill
from tests.support import new_game, play_randomly
from tests.terminal import ENTER, Terminal

# The real program, which also leaves a byte in a file for each decision.
COUNTING = """
import os, sys
from samurai_tui import cli
from samurai_tui.session.referee import Referee

tally, carry_out = os.open(os.environ["TALLY"], os.O_WRONLY | os.O_APPEND), Referee.carry_out

def counted(self, request):
    before = len(self.game.plies)
    refusal = carry_out(self, request)
    os.write(tally, b"." * (len(self.game.plies) - before))
    return refusal

Referee.carry_out = counted
sys.exit(cli.main())
"""


def kill_on_screen(folder, seed):
    """`whole`: the save opens at the last decision made, or at the one before."""
    chance = random.Random(seed)
    start, tally, path = chance.randrange(60), folder / "tally", folder / "game" / "game.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    tally.write_bytes(b"")
    game = play_randomly(new_game("oda"), lambda game: len(game.plies) == start)
    SaveFile.at(path, overwrite=True).write(game.record())
    with Terminal("load", path, code=COUNTING, TALLY=str(tally)) as terminal:
        terminal.wait_for("Era")
        terminal.send(ENTER * 200)
        terminal.until(lambda: tally.stat().st_size)
        time.sleep(chance.uniform(0, 0.15))
        terminal.process.kill()
    _, reopened = SaveFile.open(path)
    behind = start + tally.stat().st_size - len(reopened.plies)
    # A decision may be saved just before it is counted.
    return Kill(not reopened.history_lost and abs(behind) <= 1, mid_write=len(list(path.parent.iterdir())) > 1)
