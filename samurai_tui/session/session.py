"""A game in play, with its seats, its save and its place in the records."""

import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame, new_game_id
from samurai_tui.game.game import Game
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import Who
from samurai_tui.session.referee import Referee
from samurai_tui.session.scorekeeper import Scorekeeper
from samurai_tui.session.seat import ClientSeat
from samurai_tui.session.thinking import ChooseMove
from samurai_tui.storage.links import HostedLinks, last_hosting
from samurai_tui.storage.saves import SaveFile, refuse_if_hosted


class Saving:
    """A session's file, and whether writing it works. Any thread may write: an older `version` is passed over."""

    def __init__(self, file: SaveFile, version: int | None, on_written: Callable[[Path, SavedGame], None]) -> None:
        """`version` is what the file already holds; None if it has not been written yet."""
        self._on_written = on_written
        self.file = file
        self.fault: Fault | None = None  # why the last write failed
        self.version = version
        self._lock = threading.Lock()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def name(self) -> str:
        return self.file.name

    def write(self, record: SavedGame, version: int) -> Fault | None:
        with self._lock:
            if self.version is not None and version < self.version:
                return None
            try:
                self.file.write(record)
            except Fault as fault:
                self.fault = fault
            else:
                self.fault, self.version = None, version
                self._on_written(self.path, record)
            return self.fault

    def release(self) -> None:
        with self._lock:
            self.file.release()

    def move_to(self, file: SaveFile, record: SavedGame, version: int) -> None:
        """Goes on in another file. If that cannot be written, raises a Fault and stays in the old one."""
        with self._lock:
            file.write(record)
            self.file, self.fault, self.version = file, None, version
            self._on_written(self.path, record)


class Session:
    """It does nothing by itself: a command calls `run_on` and `save`, and on an event loop a `Runner` does.

    With no `file` it is never saved. With `records`, it is counted in the player's records once it is over.
    """

    def __init__(
        self,
        game: Game,
        file: SaveFile | None = None,
        *,
        saved: bool = False,
        records: bool = True,
        choose: ChooseMove | None = None,
    ) -> None:
        self._game, self.records = game, records
        self._keeper = Scorekeeper(game) if records and game.setup.humans else None
        self.referee = Referee(game, choose)
        self.game_id, self.board, self.challenge = game.id, game.board, game.challenge
        self.saving = Saving(file, self.referee.changes if saved else None, self._note_written) if file else None
        self._counted_at: int | None = None
        self.notices: list[Fault] = []  # about the records, for the player

    @classmethod
    def forked(cls, path: Path, records: bool) -> "Session":
        """Makes a copy of a save a game of its own, in the same file. Its deal is the other's, so it is assisted."""
        file, game = SaveFile.open(path)
        if last_hosting(game.id).file == os.path.realpath(path):
            refuse_if_hosted(path)
        game.id, game.assisted = new_game_id(), True
        session = cls(game, file, records=records)
        session.save()
        return session

    @property
    def setup(self) -> Setup:
        return self._game.setup

    @property
    def over(self) -> bool:
        return self._game.over

    def record(self) -> SavedGame:
        """The whole game, secrets included."""
        return self._game.record()

    def seat(self, houses: Iterable[str] | None = None, curtain: bool = True) -> ClientSeat:
        """By default, one keyboard for all the humans."""
        return ClientSeat(self.referee, self.setup.humans if houses is None else tuple(houses), curtain)

    def stand_in(self, house: str, who: Who | None) -> None:
        self.referee.stand_in(house, who)

    def run_on(self) -> None:
        """Hands over a held turn, and lets the computers move or give the hint that was asked for."""
        was_saved = not self.unsaved
        self.referee.hand_over()
        if was_saved and not self.over:  # a save already stands after a held turn, so opening it need write nothing
            self._note_saved()
        while question := self.referee.question():
            self.referee.answer(question, question.think())

    # Saving

    @property
    def unsaved(self) -> bool:
        return self.saving is not None and self.saving.version != self.referee.changes

    def _note_saved(self) -> None:
        if self.saving:
            self.saving.version = self.referee.changes

    def return_to(self, earlier: Referee) -> None:
        """Takes back a change that could not be written. `earlier` is a copy of the referee, as the file has it."""
        self.referee.return_to(earlier)
        self._note_saved()

    def save_job(self) -> Callable[[], Fault | None]:
        """A function that writes the game as it stands now. Any thread may call it."""
        assert self.saving
        return partial(self.saving.write, self.record(), self.referee.changes)

    def save(self) -> None:
        """Raises a Fault if the game cannot be written."""
        if self.saving and (fault := self.save_job()()):
            raise fault
        self.count_result()

    def hold(self, anyway: bool = False) -> HostedLinks:
        """For hosting: makes this program the game's one writer, until `release`. Raises a Fault."""
        assert self.saving
        if not os.path.lexists(self.saving.path):  # a new game, or the example's copy
            self.save()
        return self.saving.file.hold(self.record(), anyway)

    def release(self) -> None:
        assert self.saving
        self.saving.release()

    def save_as(self, typed: str) -> None:
        """Goes on under a name or at a path, or raises a Fault. The old file stays, as a point to come back to."""
        assert self.saving
        self.saving.move_to(self.saving.file.save_as(typed), self.record(), self.referee.changes)

    def save_before_exit(self) -> Fault | None:
        """Before leaving: saves what is unsaved, if need be in a new file of the saves folder."""
        self.count_result()
        saving = self.saving
        if saving and (self.unsaved or (saving.fault and not os.path.lexists(saving.path))) and self.save_job()():
            try:
                saving.move_to(saving.file.in_saves_folder(), self.record(), self.referee.changes)
            except Fault as fault:
                return fault
        return None

    # Records

    def note_played(self) -> None:
        """Makes this the game that Continue opens."""
        if self.saving and self.saving.path.exists():
            self._note_written(self.saving.path, self.record())

    def _note_written(self, path: Path, record: SavedGame) -> None:
        if self._keeper:
            self._keeper.note_saved(path, record)

    def count_result(self) -> None:
        """Puts a finished game in the records, once."""
        if self._keeper and self.over and self._counted_at != self.referee.changes:
            self._counted_at = self.referee.changes
            if fault := self._keeper.count_result():
                self.notices.append(fault)

    @property
    def has_notices(self) -> bool:
        return bool(self.notices or (self.saving and self.saving.file.notices))

    def take_notices(self) -> list[Fault]:
        notices, self.notices = self.notices, []
        while self.saving and self.saving.file.notices:
            notices.append(self.saving.file.notices.pop(0))
        return notices
