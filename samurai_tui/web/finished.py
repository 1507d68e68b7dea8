"""What is worked out once a game is over: its history, and the chart of its scores.

All tabs share the results, and one thread makes them, so that a crowd of watchers holds up nobody.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final, NamedTuple

from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.session.ending import race
from samurai_tui.session.history import GameHistory
from samurai_tui.text.story.ending import Projection
from samurai_tui.web.geography import path

CHART: Final = 310 + 170j  # the size of its plot
_LINE_HEIGHT: Final = 16
_THREAD: Final = ThreadPoolExecutor(1, "finished")


class ScoreLine(NamedTuple):
    house: str
    path: str
    score: int
    label_y: int


class Chart(NamedTuple):
    lines: list[ScoreLine]
    eras: dict[int, int]  # where each starts
    most: int


class FinishedGame(NamedTuple):
    history: GameHistory
    chart: Chart


_latest: list[FinishedGame] = []  # of the last game to end


async def finished_game(record: SavedGame) -> FinishedGame:
    def work() -> FinishedGame:
        if not (_latest and _latest[0].history.record == record):
            history = GameHistory(record)
            _latest[:] = [FinishedGame(history, _chart(race(history)))]
        return _latest[0]

    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)


def _chart(turns: Sequence[Projection]) -> Chart:
    most = max(1, *(score for turn in turns for score in turn.scores.values()))
    xs = [CHART.real * number / max(1, len(turns) - 1) for number in range(len(turns))]
    lines, label_y = [], -_LINE_HEIGHT
    for house, score in turns[-1].scores.items():
        points = [complex(x, CHART.imag * (1 - turn.scores[house] / most)) for x, turn in zip(xs, turns, strict=True)]
        label_y = max(round(points[-1].imag), label_y + _LINE_HEIGHT)
        lines.append(ScoreLine(house, path(points), score, label_y))
    return Chart(lines, {turn.era: round(x) for x, turn in reversed(list(zip(xs, turns, strict=True)))}, most)
