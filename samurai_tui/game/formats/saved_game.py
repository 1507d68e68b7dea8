"""A game as plain data: what a save holds."""

import os
from typing import Annotated, Literal

from pydantic import Field

from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.schema import Count, Flag, Id, Model
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import MOST_HOUSES

Notation = Annotated[tuple[str, ...], Field(max_length=100_000)]
GameId = Annotated[str, Field(pattern="^[0-9a-f]{24}$")]


def new_game_id() -> str:
    """Tells a game from every other, even one with the same seed. It is no secret."""
    return os.urandom(12).hex()


class Challenge(Model):
    """Marks a game that counts toward something: a scenario of the campaign by its id, or a day's game by its date."""

    kind: Literal["scenario", "daily"]
    id: Id
    edition: Count = 1  # which of a scenario's goals judges it


class SavedGame(Model):
    """All that a game needs to go on. The snapshot is the truth; the moves serve undo and replay.

    The moves start at `origin`, `origin_moves` into the game, or else at the seed's deal. The snapshot is always at a
    decision: `held` says that the turn before it has not been handed over on screen.
    """

    id: GameId
    rules: Rules
    setup: Setup
    snapshot: Snapshot
    origin: Snapshot | None = None
    origin_moves: Count = 0
    moves: Notation = ()
    undone: Notation = ()
    held: Flag = False
    assisted: Flag = False
    known_deal: Flag = False  # somebody chose the seed
    challenge: Challenge | None = None
    early_picks: Annotated[dict[Id, Id], Field(max_length=MOST_HOUSES)] = Field(default_factory=dict)  # see `Game`
