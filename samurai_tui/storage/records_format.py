"""What the records file holds: wins and best scores, past games, the campaign's stars and the daily games."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from samurai_tui.game.model.schema import Name
from samurai_tui.game.model.terms import DIFFICULTIES, WHOS, Difficulty, Who
from samurai_tui.storage.files.folders import replays_folder
from samurai_tui.storage.files.json_store import LenientModel
from samurai_tui.words import folded

Count = Annotated[int, Field(ge=0, le=10**9)]
Stars = Annotated[int, Field(ge=0, le=3)]


class Standing(LenientModel):
    """How humans have done with one house in one kind of game. `houses` counts the rivals too.

    `opponents` is the strongest computer at a table. A shared win counts as a win.
    """

    house: Name
    solo: Difficulty | None
    houses: Count
    opponents: Who | None = None
    assisted: bool = False
    games: Count = 0
    wins: Count = 0
    best: Count = 0

    @property
    def kind(self) -> tuple[int, int, int, str, bool]:
        """Orders solo from easy to hard, then tables from small to large; by house within each."""
        return (
            DIFFICULTIES.index(self.solo) if self.solo else len(DIFFICULTIES),
            self.houses,
            WHOS.index(self.opponents or "human"),
            folded(self.house),
            self.assisted,
        )


class Score(LenientModel):
    house: Name
    points: Count = 0
    human: bool = False
    won: bool = False


class PastGame(LenientModel):
    """`scores` run from the best down. `challenge` is the id of a scenario, or the date of a daily game."""

    id: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    finished_at: AwareDatetime
    kind: Literal["game", "scenario", "daily"] = "game"
    challenge: str = ""
    board: str = ""
    solo: Difficulty | None = None
    opponents: Who | None = None
    scores: tuple[Score, ...] = ()
    stars: Stars = 0
    assisted: bool = False

    @property
    def replay(self) -> Path:
        """A save of the finished game."""
        return replays_folder() / f"{self.id}.json"


class Attempt(LenientModel):
    """The first try at a day's game. It has `scores`, from the best down, once it is finished.

    `game` is the id in its save. Format 2 had none.
    """

    game: str = ""
    scores: tuple[Score, ...] = ()
    assisted: bool = False

    def awaits(self, game: str) -> bool:
        """Whether the result of the game with this id is still to come."""
        return not self.scores and self.game in ("", game)

    @property
    def won(self) -> bool:
        return any(score.human and score.won for score in self.scores)


class PlayerStats(LenientModel):
    """The player's records. Every list runs from the oldest.

    Three hold fingerprints: `deals` of the deals seen, `finished` of the games counted, and `counted_deals` of the
    deals that have had their result since they were last dealt.
    """

    standings: tuple[Standing, ...] = ()
    deals: tuple[str, ...] = ()
    finished: tuple[str, ...] = ()
    counted_deals: tuple[str, ...] = ()
    games: tuple[PastGame, ...] = ()
    campaign: dict[str, Stars] = Field(default_factory=dict)
    daily: dict[date, Attempt] = Field(default_factory=dict)
