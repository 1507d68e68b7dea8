"""What the records file holds: wins and best scores, past games, the campaign's stars and the daily games."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from samurai_tui.game.model.schema import Name
from samurai_tui.game.model.terms import DIFFICULTIES, MOST_RANKS, WHOS, Difficulty, Who
from samurai_tui.storage.files.folders import replays_folder
from samurai_tui.storage.files.json_store import LenientModel
from samurai_tui.user_text import folded

Count = Annotated[int, Field(ge=0, le=10**9)]
Rank = Annotated[int, Field(ge=0, le=MOST_RANKS)]  # above `hard`; 0 is none
Stars = Annotated[int, Field(ge=0, le=3)]


class Standing(LenientModel):
    """How humans have done with one house in one kind of game. `houses` counts the rivals too.

    `opponents` is the strongest computer at a table. A shared win counts as a win.
    """

    house: Name
    solo: Difficulty | None
    rank: Rank = 0
    houses: Count
    opponents: Who | None = None
    assisted: bool = False
    games: Count = 0
    wins: Count = 0
    best: Count = 0

    @property
    def kind(self) -> tuple[int, int, int, int, str, bool]:
        """Orders solo from easy to the last rank, then tables from small to large; by house within each."""
        return (
            DIFFICULTIES.index(self.solo) if self.solo else len(DIFFICULTIES),
            self.rank,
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
    rank: Rank = 0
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
    ranks: dict[Name, Rank] = Field(default_factory=dict)  # by house, the highest won while it was open

    def highest_rank_won(self, house: str) -> int | None:
        """For a house's name. 0 is an unassisted win on `hard`, and None not even that."""
        on_hard = (each for each in self.standings if each.solo == "hard" and not (each.rank or each.assisted))
        won = [0 for each in on_hard if each.wins and folded(each.house) == folded(house)]
        return max([*won, *(rank for name, rank in self.ranks.items() if folded(name) == folded(house))], default=None)

    def highest_open_rank(self, house: str) -> int:
        won = self.highest_rank_won(house)
        return 0 if won is None else min(won + 1, MOST_RANKS)
