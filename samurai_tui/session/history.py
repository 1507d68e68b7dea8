"""A game to look back on: its replay, its review, and playing on from any point of it."""

from functools import cached_property
from pathlib import Path

from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.advice import Regret
from samurai_tui.game.queries.view import EVERYONE, View
from samurai_tui.session.opening import fresh_seed
from samurai_tui.session.scorekeeper import note_watched
from samurai_tui.session.seat import game_info
from samurai_tui.session.session import Session
from samurai_tui.session.thinking import Checkpoint
from samurai_tui.storage.records import note_deal
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.scenarios import scenario_of


class GameHistory:
    """A finished game shows everything. An unfinished one shows what its one human saw, or else what is public."""

    @classmethod
    def open(cls, path: Path) -> "GameHistory":
        """The game in a save, even one that is being hosted. Raises a Fault that names the file."""
        game = SaveFile.open(path)[1]
        note_watched(game)
        return cls(game.record())

    def __init__(self, record: SavedGame, session: Session | None = None) -> None:
        """If a `session` has just finished this very game, its history is read in place of a second copy."""
        self.record = record
        just_played = session is not None and session.over and session.record() == record
        self._game = game = session.referee.game if session and just_played else Game.restore(record)
        self.board, self.over, self.assisted = game.board, game.over, game.assisted
        self.info = game_info(game, game.setup.humans)
        self.moves_played = len(game.plies)
        self.starts_midway = game.starts_midway
        self._viewer = EVERYONE if game.over else game.setup.lone_human
        self._reviews: dict[str, list[Regret]] = {}

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(frame.entry for frame in self._game.frames)

    def view(self, entry: int) -> View:
        """The position after an entry."""
        return self._game.frames[entry].view(self._viewer)

    def view_before(self, ply: int) -> View:
        """The position in which a move was chosen."""
        return self._game.view_before(ply, self._viewer)

    def review(self, house: str, checkpoint: Checkpoint = lambda: None) -> list[Regret]:
        """Only for a finished game, since it names moves that were secret."""
        from samurai_tui.players.advice.review import review

        assert self.over
        if house not in self._reviews:
            scenario = scenario_of(self._game.challenge, self._game.view(None))
            self._reviews[house] = review(self._game, house, checkpoint, scenario)
        return self._reviews[house]

    @property
    def deals_anew(self) -> bool:
        """Whether playing on must deal the secrets again: the real game still keeps them from these very players."""
        return not self.over and len(self._game.setup.humans) > 1

    def play_on(self, moves: int) -> Session:
        """A new, assisted game that stands where this one did after so many moves."""
        game = self._game.fork(moves)
        if self.deals_anew:
            game = game.redealt(fresh_seed())
        return Session(game, SaveFile.fresh())

    def same_deal(self) -> Session:
        """A new game from this one's deal. It is assisted, since the deal is known."""
        game = Game(self.record.rules, self.record.setup)
        game.assisted = True
        note_deal(game)
        return Session(game, SaveFile.fresh())
