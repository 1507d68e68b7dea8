"""After the game: where the master, knowing only what the player knew, would have gained most, and why."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from time import sleep

from textual import work
from textual.worker import get_current_worker

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.advice import Regret
from samurai_tui.session.history import GameHistory
from samurai_tui.text import names
from samurai_tui.text.choices.advice import hint_sentences, plan_label, points_of
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.ui.menu import Row, cycle
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.navigation import OpenReplay


class ReviewScreen(MenuPage):
    DEFAULT_CSS = """
    ReviewScreen #column { width: 76; }
    ReviewScreen #note { height: 7; color: $foreground; }
    """

    def __init__(self, history: GameHistory) -> None:
        super().__init__()
        self._history, self._humans = history, history.info.setup.humans
        self._house = self._humans[0]
        self._regrets: dict[str, list[Regret]] = {}

    def on_mount(self) -> None:
        self._review(self._house)

    @work(thread=True, exclusive=True)
    def _review(self, house: str) -> None:
        worker = get_current_worker()

        def checkpoint() -> None:
            if worker.is_cancelled:
                raise CancelledError
            sleep(0)  # lets a key through

        with suppress(CancelledError):
            if house not in self._regrets:
                self._regrets[house] = self._history.review(house, checkpoint)
                self.call_later(self._reviewed, house)

    def _reviewed(self, house: str) -> None:
        regrets = self._regrets[house] if house == self._house else []
        self.reload(str(regrets[0].ply) if regrets else "")

    def heading(self) -> str:
        return _("Review")

    def intro(self) -> str:
        if self._house not in self._regrets:
            return _("The master is going over your moves...")
        if self._regrets[self._house]:
            return _("Where the master, knowing only what you knew, would have gained most:")
        return _("The master found no move to improve on.")

    def rows(self) -> Iterator[Row]:
        if len(self._humans) > 1:
            name = names.house_name(self._history.board, self._house)
            yield Row("house", _("House"), value=name, change=self._change_house)
        yield from map(self._row, self._regrets.get(self._house, ()))
        yield Row("back", _("Back"), self.action_back, divided=True)

    def _change_house(self, step: int) -> None:
        self._house = cycle(self._humans, self._house, step)
        self._review(self._house)
        self.reload()

    def _row(self, regret: Regret) -> Row:
        history, hint = self._history, regret.better
        board, view = history.board, history.view_before(regret.ply)
        assert hint.runner_up
        comment = " ".join(hint_sentences(board, view, hint))
        return Row(
            str(regret.ply),
            plan_label(board, hint.runner_up),
            lambda: self.post_message(OpenReplay(history, regret.ply, comment, parse_move(hint.move))),
            value=_("cost {points}").format(points=points_of(hint)),
            detail=phase_line(view),
            note=f"{comment} {_('Enter opens it in the replay.')}",
        )
