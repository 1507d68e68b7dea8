"""Points as a table by source: when an era or the game ends, and as they would be if the era ended now."""

from collections.abc import Sequence
from typing import Final

from rich.cells import set_cell_size
from textual import events as input_events
from textual.geometry import Region

from samurai_tui.text import names, symbols
from samurai_tui.text.score_sheets import ScoreSheet, forecast_sheets
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten, wrap
from samurai_tui.ui.heraldry import CREST_HEIGHT, CREST_WIDTH, paint_crest
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.page import centred
from samurai_tui.ui.screens.reading import ReadingPage
from samurai_tui.ui.widgets.menu import turned

_LABEL: Final = 26
_ROW_SECONDS: Final = 0.3


class _ScoreTable(ReadingPage):
    """`revealed` counts the rows whose numbers are shown."""

    ACTIONS = ("go_on", "help")

    def __init__(self, scene: Scene, table: ScoreSheet) -> None:
        super().__init__()
        self._scene, self._table, self.revealed = scene, table, len(table.rows)

    def paint(self, canvas: Canvas) -> None:
        scene, room = self._scene, self.paint_frame(canvas, self._table.title)
        houses = scene.board.houses
        crested = room.width >= _LABEL + (CREST_WIDTH + 2) * len(houses) and room.height >= len(self._table.rows) + 16
        column = CREST_WIDTH + 2 if crested else min((room.width - _LABEL) // len(houses), 14)
        width = max(_LABEL + column * len(houses), 60)
        lines = self._lines(column, width)
        top = (CREST_HEIGHT + 1) * crested
        area = centred(room, width, len(lines) + top)
        canvas.mark(room, Target("action", "go_on"))
        for number, house in enumerate(houses if crested else ()):
            paint_crest(canvas, area.x + _LABEL + number * column, area.y, house, scene.heraldry.colours(house).text)
        self.paint_lines(canvas, Region(area.x, area.y + top, area.width, area.height - top), lines)

    def _lines(self, column: int, width: int) -> list[Line]:
        board, heraldry, palette = self._scene.board, self._scene.heraldry, self.palette
        heads = [(" " * _LABEL, Pen(palette.ink))]
        for house in board.houses:
            name = shorten(names.house_name(board, house), column - 1).center(column - 1)
            heads += [(name, heraldry.solid(house)), (" ", Pen(palette.ink))]
        lines: list[Line] = [heads]
        for number, row in enumerate(self._table.rows):
            if row.ruled:
                lines.append([("─" * (_LABEL + column * len(board.houses) - 1), Pen(palette.rule))])
            shown = number < self.revealed
            label = set_cell_size(shorten(row.label, _LABEL), _LABEL)
            line = [(label, Pen(palette.ink if shown else palette.faint, bold=row.strong))]
            for house in board.houses if shown else ():
                text = str(row.cell(house)) or symbols.EMPTY
                quiet = Pen(palette.ink if text[0] not in ("(", symbols.EMPTY) else palette.faint)
                line.append((text.center(column - 1) + " ", heraldry.text(house) if row.strong else quiet))
            lines.append(line)
        return lines + [[(line, Pen(palette.faint))] for line in ["", *wrap(self._table.note, width)]]


class ScoringScreen(_ScoreTable):
    """The ceremony: the rows are read out one by one. A key first finishes the reading, and does nothing else."""

    def __init__(self, scene: Scene, table: ScoreSheet) -> None:
        super().__init__(scene, table)
        self._alarm = Alarm(self.samurai)
        settings = self.samurai.settings
        if not settings.reduced_motion and settings.pace != "instant":
            self.revealed = 0
            self._alarm.set(_ROW_SECONDS, self._reveal)

    def _reveal(self) -> None:
        self.revealed += 1
        if self.revealed < len(self._table.rows):
            self._alarm.set(_ROW_SECONDS, self._reveal)
        self.redraw()

    def _skip(self) -> bool:
        skipped, self.revealed = self._alarm.is_set, len(self._table.rows)
        self._alarm.stop()
        if skipped:
            self.redraw()
        return skipped

    def take_key(self, event: input_events.Key) -> bool:
        return self._skip() or super().take_key(event)

    def take_click(self, target: Target | None, event: input_events.Click) -> None:
        if not self._skip():
            super().take_click(target, event)

    def on_unmount(self) -> None:
        self._alarm.stop()


class ForecastScreen(_ScoreTable):
    """The era's points, and on a second page the count of Destiny."""

    def __init__(self, scene: Scene) -> None:
        self._tables = forecast_sheets(scene.board, scene.view)
        super().__init__(scene, self._tables[0])

    def actions(self) -> Sequence[str]:
        return ("go_on", *["other_table"] * (len(self._tables) > 1), "help")

    def do_other_table(self) -> None:
        self._table = turned(self._tables, self._table, 1)
        self.revealed, self.top = len(self._table.rows), 0
