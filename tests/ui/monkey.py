"""A seeded monkey at the keyboard, the mouse and the window. `python -m tests.ui.monkey` runs the long trial."""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from unittest.mock import patch

import pyperclip
from textual import events

from samurai_tui.faults import Fault
from samurai_tui.net.client import join
from samurai_tui.net.listening import Listener
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.language import _
from samurai_tui.ui.online import joining
from samurai_tui.ui.online.table import OnlineTableScreen
from samurai_tui.ui.terminal.input_queue import busy_nodes
from tests.net.support import hosting
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.ui.driving import CLICK, playing
from tests.ui.repainting import TerminalCopy

KEYS = [*"abcdefghijklmnopqrstuvwxyzAG0123459[é織", "full_stop", "slash", "question_mark", "space", "backspace"]
KEYS += ["tab", "shift+tab", "home", "end", "pageup", "pagedown", "delete", "f1", "f2", "f5"]
KEYS += ["comma", "left_square_bracket", *["right_square_bracket"] * 4]
KEYS += ["ctrl+p", "ctrl+s", "ctrl+y", "ctrl+z"]
KEYS += ["enter"] * 45 + ["up", "down", "left", "right"] * 9 + ["escape"] * 8
SIZES = [(80, 24), (80, 24), (81, 25), (100, 30), (113, 29), (120, 36), (200, 50), (79, 24), (30, 8), (1, 1)]
STARTS = [("oda", 0), (FIVE_HOUSES, 0), ("oda,mori:novice,takeda", 0), ("oda", 10**6), ("oda,mori", 215), None]
# Random keys seldom get as far as the review, so one start opens it.
STARTS.append(AT_THE_REVIEW := ("toyotomi", 10**6))
STARTS.append(AS_A_GUEST := ("tokugawa", 0))


@contextmanager
def fenced_in():
    """Whatever the monkey chooses or types, it stays on loopback, in its own folder and off the clipboard."""
    listen, save_as = Listener.listen, SaveFile.save_as

    async def join_on_loopback(link, *more, **options):
        if not link.startswith("http://127.0.0.1:"):
            raise Fault("It is another house's turn.")  # any will do
        return await join(link, *more, **options)

    with (
        patch.object(Listener, "listen", lambda self, _address, _port, tls=None: listen(self, "127.0.0.1", 0, tls)),
        patch.object(SaveFile, "save_as", lambda self, typed: save_as(self, typed.replace("/", "-"))),
        patch.object(joining, "join", join_on_loopback),
        patch.object(pyperclip, "copy"),
        patch.object(pyperclip, "paste"),
    ):
        yield


async def fidget(player, chance):
    """One input. Most keys are not waited for, so they pile up as keys typed ahead do."""
    app, roll = player.app, chance.random()
    if roll < 0.02 or (app.too_small and roll < 0.4):
        await player.resize(*chance.choice(SIZES))
    elif roll < 0.25:
        written = [(x, y) for y, line in enumerate(player.lines) for x, letter in enumerate(line) if letter.isalnum()]
        anywhere = chance.randrange(app.size.width), chance.randrange(app.size.height)
        x, y = chance.choice(written) if written and chance.random() < 0.8 else anywhere
        others = (events.MouseMove,), (events.MouseScrollDown,), (events.MouseScrollUp,)
        await player.mouse(CLICK if roll < 0.18 else chance.choice(others), x, y, chance.choice([1, 1, 1, 3]))
    else:
        player.type_ahead(chance.choice(KEYS))
        if roll < 0.6:
            await player.settle()


async def find_the_way_out(player):
    """From wherever the monkey has left it, the keys on the screen lead back to the main menu."""
    await player.resize(80, 24)
    for _step in range(60):
        await player.settle()
        if player.page == "Title":
            return
        rows = [row.id for menu in player.app.screen.query("Menu") for row in menu.rows]
        ways_out = ("title", "home", "leave", _("Main menu"), _("Leave the lesson"))
        if way := next((row for row in ways_out if row in rows), None):
            await player.choose(way)
        else:
            await player.press("m" if "m" in player.app.screen.active_bindings else "escape")
    raise AssertionError("\n".join(["A dead end:", *player.lines]))


async def rampage(seed, inputs):
    """Returns how often each page was on top. Every few inputs, the terminal must equal a full repaint."""
    chance, pages, start = random.Random(seed), Counter(), STARTS[seed % len(STARTS)]
    SaveFile.fresh("finished").write(play_randomly(new_game("oda")).record())
    game = start and play_randomly(new_game(start[0], seed), lambda game: len(game.plies) >= start[1])
    async with AsyncExitStack() as stack:
        stack.enter_context(fenced_in())
        opening = {"game": game}
        if start == AS_A_GUEST:
            host = await stack.enter_async_context(hosting(SaveFile.fresh("hosted").path, start[0], seed))
            table = partial(OnlineTableScreen, await join(host.link(start[0])))
            opening = {"start": lambda app: app.open_table(table)}
        player = await stack.enter_async_context(playing(**opening, pace=chance.choice(["instant", "fast"])))
        player.app.exit = lambda: None  # quitting would only cut the run short
        terminal = TerminalCopy(player.app)
        if start == AT_THE_REVIEW:
            await player.until(lambda: player.page == "Results" and not player.app.screen.revealing)
            await player.choose("review")
        for number in range(1, inputs + 1):
            await fidget(player, chance)
            pages[player.page] += 1
            if number % 5 == 0:
                # A timer or a worker may just have asked for a frame, which is not stale but on its way.
                await player.until(lambda: next(busy_nodes(player.app), None) is None)
                stale = terminal.stale_rows()
                assert stale == {}, f"on {player.page}, after {number} inputs: {stale}"
        await find_the_way_out(player)
        del player.app.exit
    return pages


def main(runs=40, inputs=500, first=0):
    pages = Counter()
    for seed in range(first, first + runs):
        with tempfile.TemporaryDirectory() as home:
            os.environ["SAMURAI_HOME"] = home
            print(f"seed {seed}", end="\r", flush=True)
            pages += asyncio.run(rampage(seed, inputs))
    print(f"{pages.total()} inputs: no crash, dead end or stale cell. By page: {dict(pages.most_common())}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
