"""After the game: where the master, knowing only what the player knew, would have gained most."""

from functools import partial

from samurai_tui.game.game import Game
from samurai_tui.game.moves import DONE
from samurai_tui.players.advice import Regret, review
from samurai_tui.text import names
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import _
from samurai_tui.text.prompts import phase_line
from samurai_tui.ui.canvas import Canvas, Pen, wrap
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.page import MenuPage, centred
from samurai_tui.ui.widgets.menu import Menu, Row, turned


class ReviewScreen(MenuPage):
    def __init__(self, game: Game, scene: Scene) -> None:
        super().__init__()
        self._game, self._scene = game, scene
        self._house = game.setup.humans[0]
        self._rows_by_house: dict[str, list[Row] | None] = {}
        self._left = False
        self.menu = Menu(self._rows)
        self._study()

    def _study(self) -> None:
        def cancelled() -> bool:
            return self._left or not app.is_running

        app, house = self.samurai, self._house
        if house not in self._rows_by_house:
            self._rows_by_house[house] = None
            app.in_background(partial(review, self._game, house, cancelled), partial(self._studied, house))

    def _studied(self, house: str, regrets: list[Regret]) -> None:
        if not self._left:
            self._rows_by_house[house] = [self._row(regret) for regret in regrets]
            self.redraw()

    def on_unmount(self) -> None:
        self._left = True

    def _row(self, regret: Regret) -> Row:
        board, gain = self._game.board, names.points(max(1, round(regret.gain)))
        played, better = (
            _("Pass") if move == DONE else move_label(board, move) for move in (regret.played, regret.better)
        )
        comment = _("Played: {played}. The master: {better}, for about {gain} more.").format(
            played=played, better=better, gain=gain
        )
        watch = partial(self.samurai.open_replay, self._game, regret.ply, comment)
        when = phase_line(self._game.view_before(regret.ply, None))
        return Row(
            str(regret.ply),
            played,
            watch,
            value=_("cost {points}").format(points=gain),
            note=f"{when} {comment} {_('Enter opens it in the replay.')}",
        )

    def _turn_house(self, way: int) -> None:
        self._house = turned(self._game.setup.humans, self._house, way)
        self._study()

    def _rows(self) -> list[Row]:
        rows = [*(self._rows_by_house[self._house] or ()), Row("back", _("Back"), self.close, gap=True)]
        if len(self._game.setup.humans) > 1:
            name = names.house_name(self._game.board, self._house)
            rows.insert(0, Row("house", _("House"), value=name, turn=self._turn_house))
        return rows

    def paint(self, canvas: Canvas) -> None:
        area = centred(self.paint_frame(canvas, _("Review")), 76, 16)
        rows = self._rows_by_house[self._house]
        if rows is None:
            text = _("The master is going over your moves...")
        elif rows:
            text = _("Where the master, knowing only what you knew, would have gained most:")
        else:
            text = _("The master found no move to improve on.")
        canvas.lines(area.x, area.y, ([(line, Pen(self.palette.accent))] for line in wrap(text, area.width)))
        self.paint_menu(canvas, area.shrink((3, 0, 0, 0)))
