"""The weights learnt from self-play. `scripts/tune.py` writes them to `assets/weights.json`."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final, Literal

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.state import State
from samurai_tui.resources import asset

Mode = Literal["duel", "table", "solo"]
Features = list[tuple[str, float]]
Terms = Mapping[str, float]

# Weights are learnt for the last three eras of a game. Any before those are played like the first of them.
LEARNT_ERAS: Final = 3
STAGES: Final = 2 * LEARNT_ERAS

WEIGHTS_FILE: Final = asset("weights.json")


def stage_of(state: State) -> int:
    """The round, counted from 0 so that the game's last is always `STAGES - 1`."""
    return STAGES - 2 * min(LEARNT_ERAS, eras_left(state)) + state.round - 1


def stage_before(state: State) -> int:
    """The stage of the round before this one."""
    stage = stage_of(state)
    return stage - 1 if stage else 1


def eras_left(state: State) -> int:
    """This one included."""
    return state.board.eras + 1 - state.era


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
        # At the end of that round: `assets` price what a house has, and `evaluation` weighs its whole position.
        self.evaluation = [_for_both_pieces(terms) for terms in own["evaluation"]]
        self.assets = [_for_both_pieces(terms) for terms in own["assets"]]
        self.training = [_for_both_pieces(terms) for terms in own["training"]]
        self.placing: list[Terms] = own["placing"]


def _for_both_pieces(terms: Terms) -> Terms:
    """A power that was only seen on an Elite weighs the same on a General, and the other way round."""
    other = {"elite": "general", "general": "elite"}
    named = [(*name.partition(" ")[::2], weight) for name, weight in terms.items()]
    return {f"{other[piece]} {rest}": weight for piece, rest, weight in named if piece in other and rest} | dict(terms)


def learnt_weights(board: Board) -> Weights:
    return _read(mode_of(board))


@cache
def _read(mode: Mode) -> Weights:
    return Weights(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")), mode)
