"""The command `review`, once a game is over."""

from samurai_tui.commands.process.streams import say
from samurai_tui.faults import Fault
from samurai_tui.session.history import GameHistory
from samurai_tui.storage.settings import Settings
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Typed
from samurai_tui.text.language import _
from samurai_tui.text.plain.sentences import how_to_go_on


class Review:
    def __init__(self, game: GameTable) -> None:
        self._game = game
        self._history: GameHistory | None = None  # it keeps the master's work

    async def tell(self, number: str) -> None:
        """Says the costliest decisions. With the number of one, saves a new game that stands just before it."""
        from samurai_tui.table.review import ReviewTable

        if not (record := self._game.update.record):
            raise Fault("A game can be reviewed once it is over.")
        if not (self._history and self._history.record == record):
            self._history = GameHistory(record)
        review = ReviewTable(self._history, self._game.info.houses, Settings, spoken=True)
        review.open(lambda display: None)
        await review.reviewed()
        if number.strip() in (str(each) for each in range(1, len(review.regrets) + 1)):
            review.handle(Typed(number.strip()))
            (session := review.play_on()).save()
            assert session.saving
            say(how_to_go_on(session.saving.path))
        else:
            retry = _("To try again from one of them, type review and its number.")
            say(*review.display.narration, *[retry] * bool(review.regrets))
