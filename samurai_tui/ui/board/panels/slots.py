"""The era and phase, and the order slots: a row for each region."""

from collections.abc import Iterator
from typing import Final

from textual.geometry import Region

from samurai_tui.table.inputs import Target
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting, shorten
from samurai_tui.ui.board.context import PaintContext, SeaWidget
from samurai_tui.ui.board.layout import NARROWEST_SLOT, REGION_HEAD
from samurai_tui.ui.board.map.regions import lead_tags, leader_marks, region_figures
from samurai_tui.ui.board.panels.slot import SlotPainter

_WIDEST_SLOT: Final = 18


class SlotsWidget(SeaWidget):
    """North is at the top, as on the map. If not all slots fit, those near the cursor are shown."""

    unlabelled: frozenset[int] = frozenset()  # the regions whose label has no room on the map

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene, board = context.scene, context.board
        margin = int(canvas.width > REGION_HEAD + 4 * NARROWEST_SLOT)
        canvas.line(margin, 0, first_fitting(_titles(context), canvas.width - margin))
        across = max(len(region.slots) for region in board.regions)
        head = REGION_HEAD + margin
        width = min(max((canvas.width - head) // across, NARROWEST_SLOT), _WIDEST_SLOT)
        pitch = 3 if canvas.height > 3 * len(board.regions) else 2
        focus = scene.selected_id("slot") or scene.view.slot
        slot = board.slot(focus) if focus else board.slots[-1]
        rows_hidden = max(0, len(board.regions) - slot.region - max(1, (canvas.height - 1) // pitch))
        columns_hidden = max(0, slot.number - max(1, (canvas.width - head) // width)) if focus else 0
        painter = SlotPainter(context)
        for row, region in enumerate(range(len(board.regions) - 1 - rows_hidden, -1, -1)):
            y = pitch - 1 + row * pitch
            self._draw_head(canvas, region, Region(margin, y, REGION_HEAD, 2))
            for column, number in enumerate(board.regions[region].slots[columns_hidden:]):
                area = Region(head + column * width + 1, y, width - 1, 2)
                painter.draw(canvas, board.slots[number].id, area)

    def _draw_head(self, canvas: Canvas, number: int, area: Region) -> None:
        """The region's name, and under it the rivals whose next card is for it, or a label that the map lacks."""
        context = self.context
        scene, houses, region = context.scene, context.houses, context.board.regions[number]
        target = Target("region", region.id)
        pen = context.cursor if scene.selected == target else Pen(context.palette.ink, bold=True)
        canvas.mark(area, target)
        has_note = context.board.solo or self.unlabelled
        canvas.write(area.x, area.y + (not has_note), shorten(region.name, area.width), pen)
        coming = [id_ for id_, house in scene.view.houses.items() if house.next_region == region.id]
        if coming and scene.view.phase == "planning":
            marks = [(houses.mark(rival), houses.solid(rival)) for rival in coming]
            word = (" " + pgettext("a rival's next card", "next"), Pen(context.palette.faint))
            canvas.line(area.x, area.y + 1, first_fitting([[*marks, word], marks], area.width))
        elif number in self.unlabelled:
            points, gap, cards = region_figures(context, region.id)
            leader = [*leader_marks(context, region.id, 1), *lead_tags(context, region.id), gap]
            lines = [[*leader, points, gap, cards], [*leader, points, cards], [*leader, cards], leader]
            canvas.line(area.x, area.y + 1, first_fitting(lines, area.width))


def _titles(context: PaintContext) -> Iterator[Line]:
    """From the fullest to the shortest."""
    palette, view = context.palette, context.scene.view
    phase = _("Scoring") if context.scene.scoring else names.phase_name(view.phase)
    when = _("Era {era}/{eras}, round {round}").format(era=view.era, eras=context.board.eras, round=view.round)
    title = [(f" {phase} ", context.cursor), (f" {when}", Pen(palette.ink, bold=True))]
    if view.phase in ("planning", "resolution") and not context.scene.scoring:
        arrow, way = (symbols.NORTH, _("south to north")) if view.round == 1 else (symbols.SOUTH, _("north to south"))
        yield [*title, (f" {arrow} {way}", Pen(palette.faint))]
        yield [*title, (f" {arrow}", Pen(palette.faint))]
    yield title
