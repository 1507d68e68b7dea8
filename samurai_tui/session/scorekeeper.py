"""What one game leaves in the player's own files: its place under Continue, how far its deal was seen, its result."""

from pathlib import Path
from typing import Final, get_args

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game, Ply
from samurai_tui.game.model.position import Position
from samurai_tui.game.model.terms import Phase
from samurai_tui.storage import recent
from samurai_tui.storage.records import deal_of, note_result, was_dealt_here

_PHASES: Final = get_args(Phase)


class Scorekeeper:
    """Marks the game as assisted if a copy or a fork of it has been played further. Nothing here raises."""

    def __init__(self, game: Game) -> None:
        self._game, self._deal = game, deal_of(game)
        self._progress = _progress(game.view(None))
        self._opened_over, self._opened_at = game.over, _last_ply(game)
        self._mark_if_looked_into()

    def note_saved(self, path: Path, record: SavedGame) -> None:
        """Call it once `record` is on disk, from any thread: noted sooner, a kill would leave the file behind."""
        self._mark_if_looked_into()
        if not record.held:  # its snapshot stands after a turn that can still be undone
            self._progress = max(self._progress, _progress(record.snapshot))
        recent.note_played(path, {self._deal: self._progress})

    def count_result(self) -> Fault | None:
        """Counts a game that was played to its end here. Returns what the player should be told."""
        game = self._game
        # By identity, since a turn that is taken back and played again was played here.
        moved_here = _last_ply(game) is not self._opened_at
        if game.over and (moved_here or (not self._opened_over and was_dealt_here(game))):
            return note_result(game)
        return None

    def _mark_if_looked_into(self) -> None:
        game = self._game
        is_scenario = game.challenge and game.challenge.kind == "scenario"  # it is meant to be tried again
        if not (is_scenario or game.over) and recent.furthest_seen(self._deal) > self._progress:
            game.assisted = True


def note_watched(game: Game) -> None:
    """A replay shows the deal as far as its game has gone."""
    recent.note_seen({deal_of(game): _progress(game.view(None))})


def _last_ply(game: Game) -> Ply | None:
    return game.plies[-1] if game.plies else None


def _progress(position: Position) -> recent.Progress:
    return position.era, position.round, _PHASES.index(position.phase), position.turn
