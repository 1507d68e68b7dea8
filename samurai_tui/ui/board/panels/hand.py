"""What the player holds: order tokens, Destiny cards and castles."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from samurai_tui.game.model.terms import ORDERS
from samurai_tui.table.display import Scene
from samurai_tui.table.inputs import Target
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten, width_of
from samurai_tui.ui.board.context import PaintContext, SeaWidget


class _Item(NamedTuple):
    line: Line
    target: Target


class HandWidget(SeaWidget):
    """Tokens, then cards and castles, on two lines. A third line goes to a heading."""

    def looks(self, context: PaintContext) -> object:
        return context.scene.selected_id("order"), _is_laying(context.scene)

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene = context.scene
        house = scene.me or scene.view.to_act
        if house is None:
            return
        margin = int(canvas.width > 48)
        width, top = canvas.width - 2 * margin, int(canvas.height > 2)
        if top:
            name = shorten(names.house_name(context.board, house), 14)
            self.draw_heading(canvas, _("Hand of {house}").format(house=name), margin)
        rows = next((rows for rows in self._arrangements(house, width) if len(rows) <= canvas.height - top), [])
        for y, row in enumerate(rows, top):
            x = margin
            for line, target in row:
                canvas.mark(Region(x, y, width_of(line), 1), target)
                x = canvas.line(x, y, line) + 1

    def _arrangements(self, house: str, width: int) -> Iterator[list[list[_Item]]]:
        """From the roomiest to the tightest. The tokens are the first to be left out."""
        for pad, spelt in product((" ", ""), (True, False)):
            tokens, holdings = self._tokens(house, pad), self._holdings(house, pad, spelt)
            yield _flow(tokens, width) + _flow(holdings, width)
        yield _flow(tokens + holdings, width)
        yield _flow(holdings, width)[: min(self.size.height, 2)]

    def _tokens(self, house: str, pad: str) -> list[_Item]:
        context = self.context
        held, palette = context.scene.view.houses[house], context.palette
        if held.tokens is None:
            backs = f"{symbols.FACE_DOWN * 3} {symbols.TIMES}{held.tokens_left}"
            return [_Item([context.houses.badge(house), (backs, Pen(palette.faint))], Target("house", house))]
        items: list[_Item] = []
        if self.size.height < 3 and _is_laying(context.scene):
            return items  # the prompt is showing them
        for order in sorted(set(held.tokens), key=ORDERS.index):
            target = Target("order", order)
            pen = (
                context.cursor
                if context.scene.selected == target
                else Pen(context.houses.text(house).ink, palette.paper)
            )
            count = (f"{symbols.TIMES if pad else ' '}{held.tokens.count(order)}{pad}", pen)
            items.append(_Item([(f"{pad}{names.order_name(order)}{pad}", pen), count], target))
        return items

    def _holdings(self, house: str, pad: str, spelt: bool) -> list[_Item]:
        context, scene, palette = self.context, self.context.scene, self.context.palette
        held, face = scene.view.houses[house], palette.lands["empty"]
        cards = [f"{symbols.DESTINY}{context.board.region(card).name}" for card in held.hand or ()]
        if held.hand is None:
            cards = [symbols.DESTINY] * held.cards_in_hand
        castles = f" {names.castles(held.castles_left)}" if spelt else f"{symbols.TIMES}{held.castles_left}"
        lines = [[(f"{pad}{symbols.CASTLE}{castles}{pad}", self.context.houses.solid(house))]]
        lines += [[(f"{pad}{card}{pad}", Pen(face.ink, face.fill))] for card in cards]
        if pad and not held.rival and scene.view.phase == "planning" and scene.view.coverable_slots(house):
            lines.append([(_("Next cover: {price}").format(price=held.cover_price), Pen(palette.faint))])
        return [_Item(line, Target("house", house)) for line in lines]


def _is_laying(scene: Scene) -> bool:
    return bool(scene.option_ids("order") or scene.option_ids("slot"))


def _flow(items: list[_Item], width: int) -> list[list[_Item]]:
    """Fills rows with whole items, a space apart."""
    rows: list[list[_Item]] = []
    for item in items:
        if rows and sum(width_of(other.line) + 1 for other in rows[-1]) + width_of(item.line) <= width:
            rows[-1].append(item)
        else:
            rows.append([item])
    return rows
