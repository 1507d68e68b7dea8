"""A game in play, with its seats, its save and its place in the records."""

from collections.abc import Callable, Iterable
from functools import partial

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.model.terms import Who
from samurai_tui.session.referee import Referee
from samurai_tui.session.saving import Saving
from samurai_tui.session.seat import ClientSeat
from samurai_tui.session.thinking import ChooseMove
from samurai_tui.storage import recent
from samurai_tui.storage.records import note_result
from samurai_tui.storage.saves import SaveFile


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
        self._game, self._records = game, records
        self.referee = Referee(game, choose)
        self.board, self.setup, self.challenge = game.board, game.setup, game.challenge
        self.saving = Saving(file, self.referee.changes if saved else None, self.note_played) if file else None
        self._counted_at: int | None = None
        self.notices: list[Fault] = []  # about the records, for the player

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
        self.referee.hand_over()
        while question := self.referee.question():
            self.referee.answer(question, question.think())

    # Saving

    @property
    def unsaved(self) -> bool:
        return self.saving is not None and self.saving.version != self.referee.changes

    def save_job(self) -> Callable[[], Fault | None]:
        """A function that writes the game as it stands now. Any thread may call it."""
        assert self.saving
        return partial(self.saving.write, self.record(), self.referee.changes)

    def save(self) -> None:
        """Raises a Fault if the game cannot be written."""
        if self.saving and (fault := self.save_job()()):
            raise fault
        self.count_result()

    def save_as(self, typed: str) -> None:
        """Goes on under a name or at a path, or raises a Fault. The old file stays, as a point to come back to."""
        assert self.saving
        self.saving.move_to(self.saving.file.save_as(typed), self.record(), self.referee.changes)

    def save_before_exit(self) -> Fault | None:
        """Before leaving: saves what is unsaved, if need be in a new file of the saves folder."""
        self.count_result()
        if self.saving and self.unsaved and self.save_job()():
            try:
                self.saving.move_to(SaveFile.fresh(self.saving.name), self.record(), self.referee.changes)
            except Fault as fault:
                return fault
        return None

    # Records

    def note_played(self) -> None:
        """Makes this the game that Continue opens."""
        if self._records and self.setup.humans and self.saving and self.saving.path.exists():
            recent.note_played(self.saving.path)

    def count_result(self) -> None:
        """Puts a finished game in the records, once."""
        if self._records and self.over and self._counted_at != self.referee.changes:
            self._counted_at = self.referee.changes
            if fault := note_result(self._game):
                self.notices.append(fault)

    def take_notices(self) -> list[Fault]:
        notices, self.notices = self.notices, []
        return notices
