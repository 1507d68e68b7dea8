"""What opens over the board: the Destiny hand, the curtain's crest, a region's score and the inspector's card."""

from textual.geometry import Region

from samurai_tui.game.model import moves
from samurai_tui.table.display import Scene
from samurai_tui.table.inputs import Target
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Canvas, Pen, shorten, wrap
from samurai_tui.ui.board.context import PaintContext, SceneWidget, SeaWidget
from samurai_tui.ui.board.houses import CREST_HEIGHT, CREST_WIDTH, paint_crest
from samurai_tui.ui.board.map.regions import region_figures


class DestinyWidget(SeaWidget):
    """The Destiny hand, laid out for the pick. Copies of a card lie in one pile."""

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        view = context.scene.view
        hand = (view.houses[view.to_act].hand if view.to_act else None) or ()
        piles = list(dict.fromkeys(hand))
        caption = wrap(_("At the end, influence in a region scores once for each card beside it."), canvas.width - 2)
        height = min(canvas.height - len(caption), 9)
        width = min(canvas.width // max(len(piles), 3), 17)
        top = (canvas.height - height - len(caption)) // 2
        for number, region in enumerate(piles):
            x = (canvas.width - width * len(piles)) // 2 + number * width
            margin = int(width > 12)
            self._draw_card(canvas, region, hand.count(region), Region(x + margin, top, width - 2 * margin, height))
        for y, line in enumerate(caption, top + height):
            canvas.centre(y, [(line, Pen(context.palette.faint))])

    def _draw_card(self, canvas: Canvas, region: str, copies: int, area: Region) -> None:
        context, target = self.context, Target("card", region)
        view, face = context.scene.view, context.palette.lands["empty"]
        assert view.to_act
        pen = context.cursor if context.scene.selected == target else Pen(face.ink, face.fill)
        canvas.fill(area, pen)
        canvas.frame(area, pen)
        canvas.mark(area, target)
        lines = [
            (context.board.region(region).name, True),
            (f"{symbols.DESTINY}{symbols.TIMES}{view.destiny[region]} → {view.destiny[region] + 1}", False),
            (_("Influence"), False),
            (str(view.houses[view.to_act].influence[region]), True),
        ]
        for y, (text, bold) in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            canvas.centre(y, [(shorten(text, area.width - 2), pen._replace(bold=bold))], area.x, area.width)
        if copies > 1:
            canvas.right(area.right - 1, area.bottom - 1, [(f"{symbols.TIMES}{copies}", pen)])
        if label := symbols.POINTER * (moves.Pick(region) in context.scene.suggestion):
            canvas.write(area.x + 1, area.y, label, context.key)


class CurtainWidget(SceneWidget):
    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        if not (house := context.scene.view.to_act):
            return
        pen = context.houses.solid(house)
        canvas.fill(canvas.area, pen)
        canvas.mark(canvas.area, Target("curtain"))
        paint_crest(canvas, 2, (canvas.height - CREST_HEIGHT + 1) // 2, house, pen.ink)
        x = CREST_WIDTH + 4
        lines = wrap(context.scene.curtain, canvas.width - x - 1)
        canvas.lines(x, max(0, (canvas.height - len(lines)) // 2), ([(line, pen)] for line in lines))


class RegionScoreWidget(SceneWidget):
    """What each house gains from the region that is being scored."""

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene, palette, houses = context.scene, context.palette, context.houses
        if not scene.scoring:
            return
        event, region = scene.scoring
        canvas.frame(canvas.area, Pen(palette.accent))
        title = (f" {shorten(names.region_name(context.board, region).upper(), 20)} ", context.cursor)
        canvas.line(2, 0, [title, (" ", Pen(palette.ink)), *region_figures(context, region), (" ", Pen(palette.ink))])
        gains = {house: score for house, score in event.houses.items() if score.influence[region]}
        top = max(1, (canvas.height - len(gains)) // 2)
        if not gains:
            canvas.centre(top, [(_("Nobody controls a province here."), Pen(palette.faint))])
        for y, house in enumerate(sorted(gains, key=lambda house: -gains[house].influence[region]), top):
            name = (" " + shorten(names.house_name(context.board, house), 9), houses.text(house))
            canvas.line(2, y, [houses.badge(house), name])
            influence = _("{count} influence").format(count=f"+{gains[house].influence[region]}")
            canvas.write(16, y, influence, Pen(palette.ink))
            if points := gains[house].regions[region]:
                canvas.right(canvas.width - 2, y, [(f" +{names.points(points)} ", context.cursor)])


class InspectionWidget(SceneWidget):
    @staticmethod
    def height_for(scene: Scene, width: int) -> int:
        return 2 + sum(len(wrap(sentence, width - 4)) for sentence in scene.inspection[1:])

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        if not context.scene.inspection:
            return
        palette, (title, *sentences) = context.palette, context.scene.inspection
        canvas.frame(canvas.area, Pen(palette.accent))
        canvas.write(1, 0, f" {shorten(title, canvas.width - 4)} ", Pen(palette.accent, bold=True))
        y = 1
        for sentence in sentences:
            lines = context.houses.paragraph(sentence, canvas.width - 4, Pen(palette.ink))
            if y + len(lines) >= canvas.height:
                more = [(f" {_('more on the boards')} ", Pen(palette.faint))]
                canvas.right(canvas.width - 2, canvas.height - 1, more)
                break
            y = canvas.lines(2, y, lines)
