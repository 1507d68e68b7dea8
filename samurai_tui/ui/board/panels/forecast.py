"""The forecast's caption, which says what its marks mean and which moment of the round they are of."""

from collections.abc import Iterator
from itertools import product

from samurai_tui.table.display import ForecastMarks, Mark
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting
from samurai_tui.ui.board.context import PaintContext, SeaWidget
from samurai_tui.ui.board.map.tags import bracketed, forecast_tag


class ForecastWidget(SeaWidget):
    def looks(self, context: PaintContext) -> object:
        return context.scene.forecast

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        if forecast := context.scene.forecast:
            margin = int(canvas.width > 48)
            canvas.line(margin, 0, first_fitting(self._captions(forecast), canvas.width - margin))

    def _captions(self, forecast: ForecastMarks) -> Iterator[Line]:
        """From the fullest to the shortest. Each kind of tag that is on the map is explained by one of its kind."""
        context, palette = self.context, self.context.palette
        title = _("Forecast")
        if step := forecast.step:
            title = _("Forecast after {slot}").format(slot=names.slot_name(context.board, step.slot))
            title += f" ({step.number}/{step.of})"
        line: list[tuple[str, Pen]] = [(title + "..." * forecast.partial, Pen(palette.accent, bold=True))]
        marks = [*forecast.provinces.values(), *forecast.leads.values()]
        kinds: dict[str, list[Mark]] = {
            _("likely"): [mark for mark in marks if not (mark.by_selection or mark.in_doubt)],
            _("in doubt"): [mark for mark in marks if mark.in_doubt and not mark.by_selection],
            _("this choice"): [mark for mark in marks if mark.by_selection],
        }
        faint = Pen(palette.faint)
        parts = [
            [bracketed(forecast_tag(context.houses, found[0], now=""), found[0]), (f" {meaning}", faint)]
            for meaning, found in kinds.items()
            if found
        ] or [[(_("no change is likely"), faint)]]
        for count, gap in product(range(len(parts), -1, -1), ("  ", " ")):
            yield [*line, *(span for part in parts[:count] for span in ((gap, faint), *part))]
