"""What opens over the map: the curtain's banner, and the inspector's card."""

from textual.geometry import Region

from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Pen, Target, shorten, wrap
from samurai_tui.ui.heraldry import CREST_HEIGHT, CREST_WIDTH, paint_crest
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic


class CurtainWidget(Scenic):
    def depends_on(self, scene: Scene) -> object:
        return scene.curtain

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        house, area = scene.view.to_act, Region(0, 0, canvas.width, canvas.height)
        if not (house and scene.curtain):
            return
        pen = scene.heraldry.solid(house)
        canvas.fill(area, pen)
        canvas.mark(area, Target("curtain"))
        paint_crest(canvas, 2, (canvas.height - CREST_HEIGHT + 1) // 2, house, pen.ink)
        x = CREST_WIDTH + 4
        lines = wrap(scene.curtain[0], canvas.width - x - 1)
        canvas.lines(x, max(0, (canvas.height - len(lines)) // 2), ([(line, pen)] for line in lines))


class InspectionWidget(Scenic):
    def depends_on(self, scene: Scene) -> object:
        return scene.inspection

    @staticmethod
    def height_for(scene: Scene, width: int) -> int:
        return 2 + sum(len(wrap(sentence, width - 4)) for sentence in scene.inspection[1:])

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not scene.inspection:
            return
        palette, (title, *sentences) = self.palette, scene.inspection
        canvas.frame(Region(0, 0, canvas.width, canvas.height), Pen(palette.accent))
        canvas.write(1, 0, f" {shorten(title, canvas.width - 4)} ", Pen(palette.accent, bold=True))
        y = 1
        for sentence in sentences:
            lines = scene.heraldry.paragraph(sentence, canvas.width - 4, Pen(palette.ink))
            if y + len(lines) >= canvas.height:
                canvas.right(
                    canvas.width - 2, canvas.height - 1, [(f" {_('more on the boards')} ", Pen(palette.faint))]
                )
                break
            y = canvas.lines(2, y, lines)
