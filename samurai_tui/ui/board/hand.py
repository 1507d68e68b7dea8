"""What the player holds: order tokens, Destiny cards and castles."""

from collections import Counter

from textual.geometry import Region

from samurai_tui.game.terms import ORDERS
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting, shorten, width_of
from samurai_tui.ui.board.context import PaintContext, SceneWidget
from samurai_tui.ui.board.scene import Target


class HandWidget(SceneWidget):
    """A line of tokens over a line of cards and castles, under a heading if there is a line for one."""

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene = context.scene
        house = scene.me or scene.view.to_act
        if house is None:
            return
        margin = int(canvas.width > 50)
        if canvas.height > 2:
            name = shorten(names.house_name(scene.board, house), 14)
            self.draw_heading(canvas, _("Hand of {house}").format(house=name), margin)
        area = Region(margin, canvas.height - 2, canvas.width - 2 * margin, 1)
        self._draw_tokens(canvas, house, area)
        holdings = (self._holdings(house, letters, worded) for letters, worded in ((12, True), (12, False), (3, False)))
        canvas.line(area.x, area.y + 1, first_fitting(holdings, area.width))
        canvas.mark(Region(0, area.y + 1, canvas.width, 1), Target("house", house))

    def _draw_tokens(self, canvas: Canvas, house: str, area: Region) -> None:
        context = self.context
        held, palette = context.scene.view.houses[house], context.palette
        if held.tokens is None:
            backs = (
                " ".join(symbols.FACE_DOWN * 2 for _token in range(held.tokens_left)),
                Pen(context.houses.text(house).ink),
            )
            count = (_("Tokens left: {tokens}.").format(tokens=held.tokens_left), Pen(palette.faint))
            canvas.line(area.x, area.y, first_fitting([[count, (" ", count[1]), backs], [count]], area.width))
            return
        counts = Counter(held.tokens)
        for pad, letters in ((" ", 12), ("", 12), ("", 4), ("", 3), ("", 2)):
            labels = {
                order: f"{pad}{names.order_name(order)[:letters]} {counts[order]}{pad}"
                for order in ORDERS
                if counts[order]
            }
            if sum(len(label) + 1 for label in labels.values()) <= area.width + 1:
                break
        x = area.x
        for order, label in labels.items():
            target = Target("order", order)
            pen = context.cursor if context.scene.selected == target else Pen(palette.ink, palette.raised)
            canvas.mark(Region(x, area.y, width_of([(label, pen)]), 1), target)
            x = canvas.write(x, area.y, label, pen) + 1

    def _holdings(self, house: str, letters: int, worded: bool) -> Line:
        context = self.context
        scene, palette, held = context.scene, context.palette, context.scene.view.houses[house]
        ink, faint, sign = Pen(palette.ink), Pen(palette.faint), Pen(palette.accent)
        castles = names.castles(held.castles_left) if worded else f"{symbols.TIMES}{held.castles_left}"
        line = [context.houses.badge(house), (f" {symbols.CASTLE}{' ' * worded}", sign), (castles, ink)]
        if held.hand is None and held.cards_in_hand:
            line += [(f"  {symbols.DESTINY * held.cards_in_hand}", sign)]
        for card in held.hand or ():
            line += [(f"{' ' * worded} {symbols.DESTINY}", sign), (scene.board.region(card).name[:letters], ink)]
        if worded and not held.rival and scene.view.phase == "planning" and scene.view.round == 2:
            line += [("  " + _("Next cover: {price}").format(price=held.cover_price), faint)]
        return line
