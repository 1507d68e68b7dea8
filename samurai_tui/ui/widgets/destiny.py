"""The Destiny hand, laid out for the pick."""

from textual.geometry import Region

from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Pen, Target, shorten, wrap
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic


class DestinyWidget(Scenic):
    def depends_on(self, scene: Scene) -> object:
        return scene.among("card")

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        view, palette = scene.view, self.palette
        hand = (view.houses[view.to_act].hand if view.to_act else None) or ()
        caption = wrap(_("At the end, influence in a region scores once for each card beside it."), canvas.width)
        height = min(canvas.height - len(caption), 9)
        width = min(canvas.width // max(len(hand), 3), 17)
        top = (canvas.height - height - len(caption)) // 2
        for number, region in enumerate(hand):
            x = (canvas.width - width * len(hand)) // 2 + number * width
            selected = scene.selected == Target("card", region) and hand.index(region) == number
            self._draw_card(canvas, scene, region, Region(x + 1, top, width - 2, height), selected)
        for y, line in enumerate(caption, top + height):
            canvas.centre(y, [(line, Pen(palette.faint))])

    def _draw_card(self, canvas: Canvas, scene: Scene, region: str, area: Region, selected: bool) -> None:
        palette, view, number = self.palette, scene.view, scene.board.region_index[region]
        assert view.to_act
        pen = self.cursor() if selected else Pen(palette.land_ink, palette.land[number % len(palette.land)])
        canvas.fill(area, pen)
        canvas.frame(area, pen)
        canvas.mark(area, Target("card", region))
        lines = [
            (shorten(scene.board.region(region).name, area.width - 2), True),
            (f"{symbols.DESTINY}{symbols.TIMES}{view.destiny[region]} → {view.destiny[region] + 1}", False),
            (_("Influence"), False),
            (str(view.houses[view.to_act].influence[region]), True),
        ]
        for y, (text, bold) in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            canvas.centre(y, [(text, pen._replace(bold=bold))], area.x, area.width)
