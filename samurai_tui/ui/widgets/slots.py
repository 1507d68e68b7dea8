"""The order slots: for Planning a board to lay tokens on, and for Resolution the line of orders as they are read."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region, Size

from samurai_tui.game import events
from samurai_tui.game.board import Board
from samurai_tui.game.view import TokenView, View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic

_LABEL: Final = 8
_SLOT: Final = 10
_WIDEST_SLOT: Final = 16


def slots_size(board: Board) -> Size:
    """The least room for all the slots. It also serves the Dojo and the Destiny hand, which open in their place."""
    across = max(len(region.slots) for region in board.regions)
    return Size(_LABEL + _SLOT * max(across, 4), max(2 * len(board.regions), 8))


class SlotsBase(Scenic):
    """North is at the top, as on the map. If not all slots fit, those near the cursor are shown."""

    def depends_on(self, scene: Scene) -> object:
        turning = scene.motion if scene.motion and isinstance(scene.motion.event, events.Revealed) else None
        return scene.among("slot", "track"), turning

    def rows(self, canvas: Canvas, scene: Scene, top: int, pitch: int, height: int) -> None:
        board = scene.board
        across = max(len(region.slots) for region in board.regions)
        label = _LABEL + 2 * (canvas.width >= _LABEL + 2 + (_SLOT + 1) * across)
        width = min(max((canvas.width - label) // across, _SLOT), _WIDEST_SLOT)
        focus = scene.selected.id if scene.selected and scene.selected.kind == "slot" else scene.view.slot
        slot = board.slot(focus) if focus else board.slots[-1]
        rows_hidden = max(0, len(board.regions) - slot.region - (canvas.height - top + pitch - height) // pitch)
        columns_hidden = max(0, slot.number - (canvas.width - label) // width) if focus else 0
        for row, region in enumerate(range(len(board.regions) - 1 - rows_hidden, -1, -1)):
            y = top + row * pitch
            self._draw_label(canvas, scene, region, Region(0, y, label, height))
            for column, number in enumerate(board.regions[region].slots[columns_hidden:]):
                area = Region(label + column * width + 1, y, width - 1, height)
                canvas.mark(area, Target("slot", board.slots[number].id))
                self.draw_slot(canvas, scene, board.slots[number].id, area, row + column)

    def _draw_label(self, canvas: Canvas, scene: Scene, number: int, area: Region) -> None:
        palette, region = self.palette, scene.board.regions[number]
        target = Target("track", region.id)
        pen = Pen(palette.land_ink, palette.land[number % len(palette.land)], bold=True)
        pen = self.cursor() if scene.selected == target else pen
        canvas.fill(area, pen)
        canvas.mark(area, target)
        canvas.centre(area.y, [(shorten(region.name, area.width), pen)], area.x, area.width)
        if area.height > 1:
            plain, heraldry = pen._replace(bold=False), scene.heraldry
            way = symbols.NORTH if scene.view.round == 1 else symbols.SOUTH
            coming = [id_ for id_, house in scene.view.houses.items() if house.next_region == region.id]
            line = [(heraldry.mark(rival), heraldry.solid(rival)) for rival in coming] or [(way, plain)]
            cards = f" {symbols.DESTINY}{symbols.TIMES}{scene.view.destiny[region.id]}"
            canvas.centre(area.y + 1, [*line, (cards, plain)], area.x, area.width)

    def draw_slot(self, canvas: Canvas, scene: Scene, slot: str, area: Region, shade: int) -> None:
        raise NotImplementedError

    def draw_token(self, canvas: Canvas, scene: Scene, slot: str, token: TokenView, area: Region) -> None:
        """A token narrows to its edge and widens again as it is turned over. Face down, it is in lower case."""
        order, motion, area = token.order, scene.motion, _widened(area, token)
        if (
            motion
            and isinstance(motion.event, events.Revealed)
            and motion.event.slot == slot
            and not motion.event.again
        ):
            order = order if motion.progress >= 0.5 else None
            width = max(1, round(area.width * abs(2 * motion.progress - 1)))
            area = Region(area.x + (area.width - width) // 2, area.y, width, area.height)
        pen, mark = scene.heraldry.solid(token.house), scene.heraldry.mark(token.house)
        face = names.order_name(order) if order else symbols.HIDDEN
        face = face.lower() if not token.face_up else face
        canvas.fill(area, pen)
        if cell_len(face) < area.width:
            x = canvas.write(area.x + (area.width > _SLOT), area.y, mark, pen) + (cell_len(face) + 1 < area.width)
            canvas.write(x, area.y, face, pen._replace(bold=False))


class SlotsWidget(SlotsBase):
    """Each slot is its number and neutral action, with its token underneath."""

    def reads(self, view: View) -> object:
        return view.round, view.slot, view.destiny, [house.next_region for house in view.houses.values()], view.slots

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        self.rows(canvas, scene, 0, 3 if canvas.height >= 3 * len(scene.board.regions) - 1 else 2, 2)

    def draw_slot(self, canvas: Canvas, scene: Scene, slot: str, area: Region, shade: int) -> None:
        palette, target, token = self.palette, Target("slot", slot), scene.view.slots[slot]
        selected, choosing = scene.selected == target, any(lit.kind == "slot" for lit in scene.lit)
        pen = Pen(palette.faint if choosing else palette.ink, palette.slot[shade % len(palette.slot)])
        if selected:
            pen = self.cursor()
        elif target in scene.lit:
            pen = Pen(palette.ink, palette.slot_lit[shade % len(palette.slot_lit)])
        canvas.fill(area, pen)
        about = scene.board.slot(slot)
        number = symbols.POINTER if selected and palette.colourless else str(about.number)
        x = canvas.write(area.x + (area.width > _SLOT), area.y, number, pen._replace(bold=True))
        marked = target in scene.lit and palette.colourless
        canvas.write(x + 1, area.y, names.neutral_name(about.neutral), pen._replace(underline=marked))
        if token:
            self.draw_token(canvas, scene, slot, token, Region(area.x, area.y + 1, area.width, 1))
        else:
            canvas.write(x + 1, area.y + 1, symbols.POINTER if selected else symbols.EMPTY, pen)


class ResolutionWidget(SlotsBase):
    """The order being carried out and the uses it has left, above the tokens that are done and still to come."""

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        regions = len(scene.board.regions)
        pitch = 2 if canvas.height >= 2 * regions + 4 else 1
        top = min(max(canvas.height - pitch * regions + pitch - 1, 3), 5)
        self._draw_order(canvas, scene, Region(0, int(top > 4), canvas.width, 2))
        self.rows(canvas, scene, top, pitch, 1)

    def _draw_order(self, canvas: Canvas, scene: Scene, area: Region) -> None:
        view, palette = scene.view, self.palette
        token = view.slots[view.slot] if view.slot else None
        if not (view.slot and token and token.order):
            return
        pen = scene.heraldry.solid(token.house)
        canvas.fill(area, Pen(palette.ink, palette.slot[0]))
        canvas.fill(Region(0, area.y, area.width, 1), pen)
        house = shorten(scene.heraldry.leader(token.house), area.width - 26)
        canvas.write(1, area.y, f"{house}: {names.order_name(token.order)}", pen)
        canvas.right(area.width - 1, area.y, [(shorten(names.slot_name(scene.board, view.slot), 13), pen)])
        canvas.line(1, area.y + 1, self._uses(scene))

    def _uses(self, scene: Scene) -> Line:
        palette = self.palette
        order = next((pending for pending in scene.view.pending if pending.source == "order"), None)
        if order is None:
            return []
        line = [(_("Free") + " ", Pen(palette.faint)), (_pips(order.free) or "0", Pen(palette.accent, bold=True))]
        if order.extra and order.pay:
            price = price_tag(int(order.pay == "food"), int(order.pay == "bushido"))
            line += [("   " + _("At {price}").format(price=price) + " ", Pen(palette.faint))]
            line += [(_pips(order.extra), Pen(palette.ink))]
        return line

    def draw_slot(self, canvas: Canvas, scene: Scene, slot: str, area: Region, shade: int) -> None:
        palette, board, view, token = self.palette, scene.board, scene.view, scene.view.slots[slot]
        quiet = Pen(palette.faint, palette.slot[shade % len(palette.slot)])
        canvas.fill(area, quiet)
        passed = board.resolution_order(view.round).index(board.slot_index[slot]) < view.turn and slot != view.slot
        own = _widened(area, token) if token else area
        if token and passed and token.order:
            x = canvas.write(own.x, area.y, scene.heraldry.mark(token.house), scene.heraldry.solid(token.house))
            name = names.order_name(token.order)
            canvas.write(x, area.y, symbols.TICK + name, quiet)
        elif token:
            self.draw_token(canvas, scene, slot, token, area)
        else:
            canvas.write(area.x, area.y, f"{board.slot(slot).number} {symbols.EMPTY}", quiet)
        if slot == view.slot or scene.selected == Target("slot", slot):
            canvas.write(own.x + (own.width <= _SLOT), area.y, symbols.POINTER, self.cursor())


def _widened(area: Region, token: TokenView) -> Region:
    """A long word takes the gap before its slot."""
    return area.grow((0, 0, 0, 1)) if token.order and cell_len(names.order_name(token.order)) + 2 > area.width else area


def _pips(count: int) -> str:
    return " ".join(symbols.SAMURAI * count) if count <= 5 else f"{symbols.SAMURAI}{symbols.TIMES}{count}"
