"""Wins and best scores."""

from rich.cells import set_cell_size

from samurai_tui.game.terms import Difficulty
from samurai_tui.storage.records import load_standings
from samurai_tui.storage.records_format import Standing
from samurai_tui.text import names
from samurai_tui.text.language import _, explain, ngettext
from samurai_tui.ui.canvas import Canvas, Line, Pen, shorten, wrap
from samurai_tui.ui.screens.page import centred
from samurai_tui.ui.screens.reading import ReadingPage


def mode_name(difficulty: Difficulty | None, houses: int) -> str:
    if difficulty:
        return _("Solo, {difficulty}").format(difficulty=names.difficulty_name(difficulty))
    return ngettext("{count} house", "{count} houses", houses).format(count=houses)


class RecordsScreen(ReadingPage):
    def __init__(self) -> None:
        super().__init__()
        self._standings, self._fault = load_standings()

    def paint(self, canvas: Canvas) -> None:
        palette = self.palette
        room = self.paint_frame(canvas, _("Records"))
        area = centred(room, 76, room.height)
        lines: list[Line] = []
        if self._fault:
            lines += [[(line, Pen(palette.alert))] for line in [*wrap(explain(self._fault), area.width), ""]]
        if self._standings:
            heading = _columns(_("Game"), _("House"), _("Played"), _("Wins"), _("Best"), "")
            lines += [[(heading, Pen(palette.accent, bold=True))]]
            lines += [[(_row(s), Pen(palette.faint if s.assisted else palette.ink))] for s in self._standings]
            note = _("An assisted game had a hint, a take-back or a deal seen before.")
        else:
            note = _("No game has been finished yet. Your wins and best scores will be kept here.")
        lines += [[(line, Pen(palette.faint))] for line in ["", *wrap(note, area.width)]]
        self.paint_lines(canvas, area, lines)


def _row(standing: Standing) -> str:
    mode = mode_name(standing.solo, standing.houses)
    if standing.opponents:
        mode += f", {names.who_name(standing.opponents)}"
    numbers = map(str, (standing.games, standing.wins, standing.best))
    return _columns(mode, standing.house, *numbers, _("assisted") if standing.assisted else "")


def _columns(mode: str, house: str, *rest: str) -> str:
    *numbers, remark = rest
    left = set_cell_size(mode, 22) + set_cell_size(shorten(house, 13), 14)
    return left + "".join(number.rjust(9) for number in numbers) + f"  {remark}"
