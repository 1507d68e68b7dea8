"""An era's points as a table by source: at its end, and as they would be if it ended now."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from rich.cells import set_cell_size
from textual import events as input_events
from textual.geometry import Region

from samurai_tui.game.events import EraScore, EraScored
from samurai_tui.game.terms import ERAS
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.ledger import outlook
from samurai_tui.text.report import score_lines
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten, wrap
from samurai_tui.ui.heraldry import CREST_HEIGHT, CREST_WIDTH, paint_crest
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.offers import price_tag
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.page import centred
from samurai_tui.ui.screens.reading import ReadingPage

_LABEL: Final = 26
_ROW_SECONDS: Final = 0.3


class ScoreRow(NamedTuple):
    label: str
    cell: Callable[[str], object]  # for each house
    strong: bool = False
    ruled: bool = False


def _era_rows(scene: Scene, scores: Mapping[str, EraScore]) -> list[ScoreRow]:
    def region_row(region: str) -> ScoreRow:
        def cell(house: str) -> str:
            won, held = scores[house].regions[region], scores[house].influence[region]
            return f"+{won} ({held})" if won else f"({held})" if held else ""

        land = scene.board.region(region)
        return ScoreRow(_("{region}, worth {points}").format(region=shorten(land.name, 14), points=land.points), cell)

    def gain(amount: int) -> str:
        return f"+{amount}" if amount else ""

    points = scene.board.rules.points
    return [
        *(region_row(region.id) for region in reversed(scene.board.regions)),
        ScoreRow(_("Shrines, {points} each").format(points=points.shrine), lambda house: gain(scores[house].shrines)),
        ScoreRow(_("Sieges, {points} an Archer").format(points=points.siege), lambda house: gain(scores[house].sieges)),
        ScoreRow(_("Points this era"), lambda house: f"+{scores[house].points}", strong=True, ruled=True),
        ScoreRow(_("Influence gained"), lambda house: gain(sum(scores[house].influence.values()))),
        ScoreRow(_("Full harvest"), lambda house: price_tag(scores[house].food, scores[house].bushido)),
    ]


class _ScoreTable(ReadingPage):
    ACTIONS = ("go_on", "help")

    def __init__(self, scene: Scene, title: str, rows: list[ScoreRow]) -> None:
        super().__init__()
        self._scene, self._heading, self._rows = scene, title, rows
        self.revealed = len(rows)

    def paint(self, canvas: Canvas) -> None:
        scene, room = self._scene, self.paint_frame(canvas, self._heading)
        houses = scene.view.turn_order
        crested = room.width >= _LABEL + (CREST_WIDTH + 2) * len(houses) and room.height >= len(self._rows) + 16
        column = CREST_WIDTH + 2 if crested else min((room.width - _LABEL) // len(houses), 14)
        width = _LABEL + column * len(houses)
        lines = self._table(column, max(width, 60))
        top = (CREST_HEIGHT + 1) * crested
        area = centred(room, max(width, 60), len(lines) + top)
        canvas.mark(room, Target("action", "go_on"))
        for number, house in enumerate(houses if crested else ()):
            paint_crest(
                canvas, area.x + _LABEL + number * column + 1, area.y, house, scene.heraldry.colours(house).text
            )
        self.paint_lines(canvas, Region(area.x, area.y + top, area.width, area.height - top), lines)

    def _table(self, column: int, width: int) -> list[Line]:
        scene, palette, houses = self._scene, self.palette, self._scene.view.turn_order
        heads = [
            span
            for house in houses
            for span in (
                (
                    shorten(names.house_name(scene.board, house), column - 1).center(column - 1),
                    scene.heraldry.solid(house),
                ),
                (" ", Pen(palette.ink)),
            )
        ]
        lines: list[Line] = [[(" " * _LABEL, Pen(palette.ink)), *heads]]
        for number, row in enumerate(self._rows):
            if row.ruled:
                lines.append([("─" * (_LABEL + column * len(houses) - 1), Pen(palette.rule))])
            shown = number < self.revealed
            line = [(set_cell_size(row.label, _LABEL), Pen(palette.ink if shown else palette.faint, bold=row.strong))]
            for house in houses if shown else ():
                text = str(row.cell(house)) or symbols.EMPTY
                quiet = Pen(palette.ink if text[0] not in ("(", symbols.EMPTY) else palette.faint)
                line.append((text.center(column - 1) + " ", scene.heraldry.text(house) if row.strong else quiet))
            lines.append(line)
        note = _(
            "In brackets: provinces controlled. Most provinces wins a region, and a tie wins half. Each province also "
            "gives 1 influence there, which scores at the end of the game for each Destiny card."
        )
        return lines + [[(line, Pen(palette.faint))] for line in ["", *wrap(note, width)]]


class ScoringScreen(_ScoreTable):
    """The ceremony: the rows are read out one by one. A key first finishes the reading, and does nothing else."""

    def __init__(self, scene: Scene, scored: EraScored) -> None:
        total = ScoreRow(_("Total points"), lambda house: scene.view.houses[house].points, strong=True, ruled=True)
        title = _("Era {era} of {eras} ends").format(era=scored.era, eras=ERAS)
        super().__init__(scene, title, [*_era_rows(scene, scored.houses), total])
        self._alarm = Alarm(self.samurai)
        settings = self.samurai.settings
        if not settings.reduced_motion and settings.pace != "instant":
            self.revealed = 0
            self._alarm.set(_ROW_SECONDS, self._reveal)

    def _reveal(self) -> None:
        self.revealed += 1
        if self.revealed < len(self._rows):
            self._alarm.set(_ROW_SECONDS, self._reveal)
        self.redraw()

    def _skip(self) -> bool:
        skipped, self.revealed = self._alarm.is_set, len(self._rows)
        self._alarm.stop()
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
    def __init__(self, scene: Scene) -> None:
        self._coming = coming = outlook(scene.board, scene.view)
        rows = []
        if coming:
            rows = _era_rows(scene, {house: forecast.era for house, forecast in coming.items()})
            rows += [
                ScoreRow(_("Points so far"), lambda house: scene.view.houses[house].points, ruled=True),
                ScoreRow(_("Influence × Destiny cards"), lambda house: f"+{coming[house].destiny}"),
                ScoreRow(_("Final score, as it stands"), lambda house: coming[house].final, strong=True),
            ]
        super().__init__(scene, _("If the era ended now") if coming else _("The score"), rows)

    def _table(self, column: int, width: int) -> list[Line]:
        if self._coming:
            return super()._table(column, width)
        scene, pen = self._scene, Pen(self.palette.ink)
        return [
            line for text in score_lines(scene.board, scene.view) for line in scene.heraldry.paragraph(text, width, pen)
        ]
