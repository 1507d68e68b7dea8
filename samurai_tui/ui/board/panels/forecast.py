"""The forecast's caption, which says what its marks mean and which moment of the round they are of."""

from collections.abc import Iterator

from samurai_tui.table.display import ForecastMarks
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, width_of
from samurai_tui.ui.board.context import PaintContext, SeaWidget
from samurai_tui.ui.board.map.tags import bracketed, deed_tag, forecast_tag, likely_pen


class ForecastWidget(SeaWidget):
    def looks(self, context: PaintContext) -> object:
        return context.scene.forecast, context.scene.deeds

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        if not (forecast := context.scene.forecast):
            return
        title, step = _("Forecast"), forecast.step
        if step:
            title = _("Forecast after {slot}").format(slot=names.slot_name(context.board, step.slot))
            title += f" ({step.number}/{step.of})"
        margin, y = int(canvas.width > 48), 0
        x = canvas.write(margin, y, title + "..." * forecast.partial, Pen(context.palette.accent, bold=True)) + 2
        for meaning in self._meanings(forecast):
            if x + width_of(meaning) > canvas.width and y + 1 < canvas.height:
                x, y = margin, y + 1
            if x + width_of(meaning) <= canvas.width:
                x = canvas.line(x, y, meaning) + 2

    def _meanings(self, forecast: ForecastMarks) -> Iterator[Line]:
        """Explains each kind of sign that is on the map by one of its kind, the least obvious first."""
        context, houses, faint = self.context, self.context.houses, Pen(self.context.palette.faint)
        marks = forecast.provinces.values()
        sure = [mark for mark in marks if not mark.in_doubt]
        if forecast.power:
            yield [(symbols.ROUGHLY, likely_pen(houses, None)), (f" {_('power')}", faint)]
        for deed in {bool(deed.victim): deed for deed in context.scene.deeds}.values():
            sign, pen = deed_tag(houses, deed)
            yield [(sign[0], pen), (f" {_('struck') if deed.victim else _('arrives')}", faint)]
        if mark := next((mark for mark in marks if mark.by_selection), None):
            yield [bracketed((" ", forecast_tag(houses, mark)[1]), mark), (f" {_('this choice')}", faint)]
        for mark in sorted({bool(mark.house): mark for mark in sure}.values(), key=lambda mark: bool(mark.house)):
            house = names.house_name(context.board, mark.house) if mark.house else _("nobody")
            yield [forecast_tag(houses, mark._replace(by_selection=False)), (f" {house}", faint)]
        if len(sure) < len(marks):
            yield [(symbols.DOUBT, likely_pen(houses, None)), (f" {_('in doubt')}", faint)]
        if not (marks or forecast.step):
            yield [(_("no change is likely"), faint)]
