"""A game as plain data: what a save holds."""

from typing import Annotated, Literal

from pydantic import Field

from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.schema import Count, Flag, Id, Model
from samurai_tui.game.model.setup import Setup

Notation = Annotated[tuple[str, ...], Field(max_length=100_000)]


class Challenge(Model):
    """Marks a game that counts toward something: a scenario of the campaign by its id, or a day's game by its date."""

    kind: Literal["scenario", "daily"]
    id: Id


class SavedGame(Model):
    """All that a game needs to go on. The snapshot is the truth; the moves serve undo and replay.

    The moves start at `origin`, `origin_moves` into the game, or else at the seed's deal. The snapshot is always at a
    decision: `held` says that the turn before it has not been handed over on screen.
    """

    rules: Rules
    setup: Setup
    snapshot: Snapshot
    origin: Snapshot | None = None
    origin_moves: Count = 0
    moves: Notation = ()
    undone: Notation = ()
    held: Flag = False
    assisted: Flag = False
    challenge: Challenge | None = Field(default=None, exclude_if=lambda challenge: challenge is None)
