"""Computers' moves and hints, thought out in a thread so that the screen never freezes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move
from samurai_tui.game.view import View

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

T = TypeVar("T")


class Counsel:
    """One question at a time. A thread gets a view and nothing of the game, which only the screen's thread changes."""

    def __init__(self, app: "SamuraiApp", game: Game) -> None:
        self._app, self._game = app, game
        self._question: object | None = None

    @property
    def busy(self) -> bool:
        return self._question is not None

    def cancel(self) -> None:
        self._question = None

    def decide(self, then: Callable[[Move], None]) -> None:
        from samurai_tui.players.daimyo import decide

        board, seat = self._game.board, self._game.setup.seat(self._game.to_act)
        assert seat
        self._ask(lambda view, seed: decide(seat.who, board, view, seed), then)

    def hint(self, then: Callable[[Move, str], None]) -> None:
        from samurai_tui.players.advice import hint
        from samurai_tui.text.advice import hint_sentence

        def advise(view: View, seed: int) -> tuple[Move, str]:
            advice = hint(board, view, seed)
            return advice.move, hint_sentence(board, view, advice.move, advice.reasons)

        board = self._game.board
        self._ask(advise, lambda advice: then(*advice))

    def _ask(self, think: Callable[[View, int], T], then: Callable[[T], None]) -> None:
        from samurai_tui.players.daimyo import decision_seed

        def answer(result: T) -> None:
            if self._question is question:
                self._question = None
                then(result)

        game = self._game
        assert game.to_act
        view, seed = game.view(game.to_act), decision_seed(game.setup.seed, game.to_act, game.decision_number)
        self._question = question = object()
        self._app.in_background(lambda: think(view, seed), answer)
