"""Sends a tab random messages, on several boards, and fails if any part of the page cannot be drawn.

python -m tests.web.monkey [MESSAGES]
"""

import asyncio
import os
import random
import sys
import tempfile
from pathlib import Path
from typing import get_args
from unittest.mock import patch

from samurai_tui.net import limits
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.table.inputs import Action
from samurai_tui.web.messages import SheetName
from tests.web.support import hosting, moves_played, seated

GAMES = {
    "kyushu": ("kyushu", "oda,mori:random,takeda:random"),
    "solo": ("sengoku", "oda"),
    "archipelago": (str(Path(__file__).parent.parent / "fixtures" / "archipelago.toml"), "hojo,date:random"),
}


def message(tab, chance):
    anywhere = [target for part in ("lands", "slots", "standings", "question") for target in tab.targets(part)]
    target, offered = chance.choice(anywhere), chance.choice(tab.targets() or anywhere)
    table, lesson = chance.choice(("game", "game", "lesson", "replay", "review")), chance.choice(load_lessons()).id
    weights = [
        (14, "key", {"key": "enter"}),
        (8, "click", {"target": offered, "on_button": True}),
        (2, "tap", {"target": offered}),
        (2, chance.choice(("tap", "hover", "click")), {"target": target}),
        (1, "click", {"target": target, "inspects": True}),
        (1, "drop", {"source": offered, "target": target}),
        (3, "act", {"action": chance.choice(get_args(Action))}),
        (1, "key", {"key": chance.choice([*"123adhkm?", "escape"])}),
        (1, "open", {"sheet": chance.choice(get_args(SheetName))}),
        (0.3, "set", {"setting": "pace", "value": chance.choice(("fast", "instant"))}),
        (0.3, "set", {"setting": "language", "value": chance.choice(("en", "pt-BR"))}),
        (0.3, "visit", {"table": table, "lesson": lesson}),
    ]
    return chance.choices(weights, [weight for weight, *_message in weights])[0][1:]


async def monkey(path, game, count, seed=0):
    """Returns the moves that were played."""
    chance, (rules, seats) = random.Random(seed), GAMES[game]
    with patch.object(limits, "TAB_MESSAGES", limits.Rate(10**9, 0)):
        async with (
            hosting(path, seats, rules, hints=True) as host,
            seated(host.link(host.session.setup.humans[0]), forecast=True, reduced_motion=False) as tab,
        ):
            for _each in range(count):
                type_, fields = message(tab, chance)
                if not {"play_again", "answer:again", "a"} & {*fields.values()}:  # another game would end the tab
                    await tab.send(type_, **fields)
                    await tab.caught_up()
                    tab.received.clear()
            return moves_played(host)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAMURAI_HOME"] = home
        try:
            for name in GAMES:
                moves = asyncio.run(monkey(Path(home) / f"{name}.json", name, int([*sys.argv, 2000][1])))
                print(f"{name}: {len(moves)} moves")
        finally:
            for log in Path(home).rglob("*.log"):
                print(log.read_text())
