"""A seeded monkey at the keyboard, the mouse and the window. `python -m tests.ui.monkey` runs the long trial."""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter

from textual import events

from samurai_tui.storage.saves import SaveFile
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.widgets.painted import Painted
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.ui.driving import playing

KEYS = [key for action in ACTIONS.values() for key in action.keys] + [*"123459[é織"] + ["shift+tab", "f5"]
KEYS += ["enter"] * 45 + ["up", "down", "left", "right"] * 9 + ["escape"] * 5
SIZES = [(80, 24), (80, 24), (81, 25), (100, 30), (113, 29), (120, 36), (200, 50), (79, 24), (30, 8), (1, 1)]
STARTS = [("oda", 0), (FIVE_HOUSES, 0), ("oda,mori:novice,takeda", 0), ("oda", 10**6), ("oda,mori", 215), None]
# Random keys seldom get as far as the review, so one start opens it.
STARTS.append(AT_THE_REVIEW := ("toyotomi", 10**6))


async def fidget(player, chance):
    """One input. Most are not waited for, so they pile up as keys typed ahead do."""
    app, roll = player.app, chance.random()
    if roll < 0.02 or (app.too_small and roll < 0.4):
        await player.resize(*chance.choice(SIZES))
    elif roll < 0.25:
        widgets = [widget for widget in app.screen.query(Painted) if widget.area]
        areas = [area.translate(w.area.offset) for w in widgets for area, _target in w.canvas.targets]
        area = chance.choice([*areas, app.size.region])
        x, y = area.x + chance.randrange(max(area.width, 1)), area.y + chance.randrange(max(area.height, 1))
        click, others = (events.MouseDown, events.MouseUp), (events.MouseMove, events.MouseScrollDown)
        kinds = click if roll < 0.18 else (chance.choice(others),)
        await player.mouse(kinds, min(x, app.size.width - 1), min(y, app.size.height - 1), chance.choice([1, 1, 1, 3]))
    else:
        player.type_ahead(chance.choice(KEYS))
        if roll < 0.6:
            await player.settle()


async def find_the_way_out(player):
    """From wherever the monkey has left it, the keys on the screen lead back to the main menu."""
    await player.resize(80, 24)
    for _ in range(200):
        await player.settle()
        if player.page == "Title":
            return
        rows = [row.id for row in player.app.screen.menu.rows()] if hasattr(player.app.screen, "menu") else []
        if way := next((row for row in ("title", "home", "leave") if row in rows), None):
            await player.click(Target("row", way))
        else:
            await player.press("m" if "menu" in getattr(player.app.screen, "actions", tuple)() else "escape")
    raise AssertionError("\n".join(["A dead end:", *player.lines]))


async def rampage(seed, inputs):
    """Returns how often each page was on top."""
    chance, pages, start = random.Random(seed), Counter(), STARTS[seed % len(STARTS)]
    SaveFile.fresh("finished").write(play_randomly(new_game("oda")).record())
    game = start and play_randomly(new_game(start[0], seed), lambda game: len(game.plies) >= start[1])
    async with playing(game, pace=chance.choice(["instant", "fast"])) as player:
        player.app.exit = lambda: None  # quitting would only cut the run short
        if start == AT_THE_REVIEW:
            await player.click(Target("row", "review"))
        for _ in range(inputs):
            await fidget(player, chance)
            pages[player.page] += 1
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
    print(f"{pages.total()} inputs, no crash and no dead end. By page: {dict(pages.most_common())}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
