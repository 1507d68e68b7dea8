"""The weights learnt from self-play. `scripts/tune.py` writes them to `assets/weights.json`."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final, Literal

from samurai_tui.game.board import Board
from samurai_tui.game.state import State
from samurai_tui.game.terms import ERAS
from samurai_tui.resources import asset

Mode = Literal["duel", "table", "solo"]
Features = list[tuple[str, float]]
Terms = Mapping[str, float]

STAGES: Final = 2 * ERAS
WEIGHTS_FILE: Final = "weights.json"


def stage_of(state: State) -> int:
    """The rounds already played."""
    return 2 * state.era + state.round - 3


def mode_of(board: Board) -> Mode:
    return "solo" if board.solo else "duel" if len(board.houses) == 2 else "table"


def weigh(terms: Terms, features: Iterable[tuple[str, float]]) -> float:
    # Not `sum`, whose rounding of floats changed in Python 3.12.
    total = 0.0
    for name, amount in features:
        total += terms.get(name, 0.0) * amount
    return total


class Odds:
    """How many more times a house can expect to score something, by its situation there.

    `now[threat]` is the chance at the end of this era, and `later[stage]` adds the eras after it.
    """

    def __init__(self, now: list[list[float]], later: list[list[float]]) -> None:
        self.by_stage = [
            [[one + other for one, other in zip(row, ahead, strict=True)] for row in now] for ahead in later
        ]
        self.by_stage += [now] * (STAGES - len(later))


class Weights:
    """For one kind of game. The lists are by stage, and the terms are in units of an average province's worth."""

    def __init__(self, learnt: Mapping[str, Any], mode: Mode) -> None:
        own, rival = learnt[mode], learnt["rival"]
        # By whether the house is a solo rival.
        self.provinces = [Odds(**role["provinces"]).by_stage for role in (own, rival)]
        self.regions = [Odds(**role["regions"]).by_stage for role in (own, rival)]
        self.assets: list[Terms] = own["assets"]  # what a house has at the end of that round
        self.placing: list[Terms] = own["placing"]
        self.training: list[Terms] = own["training"]


@cache
def learnt_weights(mode: Mode) -> Weights:
    return Weights(json.loads(asset(WEIGHTS_FILE).read_text(encoding="utf-8")), mode)
