"""A house's Dojo: a pagoda with a room on each floor."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.model import moves
from samurai_tui.game.model.terms import Trainee
from samurai_tui.table.inputs import Target
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten
from samurai_tui.ui.board.context import PaintContext, SceneWidget

# From the top; the Barracks are below them.
_TRAINING_FLOORS: Final[tuple[Trainee, ...]] = ("general", "elite", "archer")
_STOREYED_HEIGHT: Final = 8


class DojoWidget(SceneWidget):
    """With the room it has eaves between the floors. The house's powers and untrained pieces go underneath."""

    def looks(self, context: PaintContext) -> object:
        return context.scene.selected_id("room"), context.scene.option_ids("room"), context.scene.suggestion

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene = context.scene
        trainers = [house for house in scene.view.turn_order if not scene.view.houses[house].rival]
        house = next(house for house in (scene.me, scene.view.to_act, trainers[0]) if house and house in trainers)
        width = min(canvas.width - 2 * (canvas.width > 38), 52)
        notes = self._notes(house, width)
        storeyed = canvas.height >= _STOREYED_HEIGHT + sum(map(len, notes[:2]))  # the powers come first
        left = (canvas.width - width) // 2
        taper = max(0, min((width - 34) // 6, 2)) if storeyed else 0
        eaves, y = 2 if width >= 40 else 1, 0
        for floor, piece in enumerate((*_TRAINING_FLOORS, None)):
            inset = left + taper * (len(_TRAINING_FLOORS) - floor)
            span = canvas.width - 2 * inset
            if storeyed or not floor:
                self._draw_roof(canvas, inset, y, span)
                y += 1
            self._draw_room(canvas, house, piece, Region(inset + eaves, y, span - 2 * eaves, 1))
            y += 1
        title = _("Dojo of {house}").format(house=shorten(names.house_name(context.board, house), 14))
        canvas.centre(0, [(f" {title} ", context.houses.solid(house))])
        for note in notes:
            if y + len(note) <= canvas.height:
                y = canvas.lines(left, y, note)

    def _draw_roof(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        slope = "▄" * (width // 8)
        roof = f"▀{slope}{'█' * (width - 2 - 2 * len(slope))}{slope}▀"
        canvas.write(
            x, y, roof if self.context.palette.half_cells else f"/{'=' * (width - 2)}\\", Pen(self.context.palette.roof)
        )

    def _draw_room(self, canvas: Canvas, house: str, piece: Trainee | None, area: Region) -> None:
        context, room = self.context, piece or "barracks"
        scene, palette, target = context.scene, context.palette, Target("room", room)
        wall = (palette.dim_lands if scene.option_ids("room") else palette.lands)["empty"]
        pen = Pen(wall.ink, wall.fill)
        if scene.selected == target:
            pen = context.cursor
        elif target in scene.options:
            pen = Pen(palette.land_ink, palette.plate)
        canvas.fill(area, pen)
        canvas.write(area.x, area.y, "▌", Pen(palette.timber, pen.fill))
        canvas.write(area.right - 1, area.y, "▐", Pen(palette.timber, pen.fill))
        end = area.right - 1
        count: int = getattr(scene.view.houses[house].dojo, room)
        title = names.room_name(room)
        if piece:
            cost = context.board.rules.training.of(piece)
            price = price_tag(cost.food, cost.bushido)
            named = f"{names.piece_name(piece)} {price}"
            fits = cell_len(title + named) + min(count, 3) + 4 <= area.width
            title = title if fits else names.piece_name(piece)
            end = canvas.right(end, area.y, [(named if fits else price, pen)])
            canvas.mark(area, target)
        x = canvas.write(area.x + 1, area.y, title, pen._replace(underline=target in scene.options))
        figures = symbols.SAMURAI * count if count <= end - x - 2 else f"{symbols.SAMURAI}{symbols.TIMES}{count}"
        canvas.write(x + 1, area.y, figures, context.houses.solid(house))
        if any(isinstance(move, moves.Train) and move.piece == piece for move in scene.suggestion):
            canvas.write(area.x, area.y, symbols.POINTER, context.key)

    def _notes(self, house: str, width: int) -> list[list[Line]]:
        """Each is shown whole, or not at all."""
        context = self.context
        rules, held = context.board.house(house), context.scene.view.houses[house]
        untrained = [names.archers(held.archers_untrained)] if held.archers_untrained else []
        untrained += [names.piece_name("general")] * (held.general is None and not held.dojo.general)
        notes = [
            f"{names.piece_name('elite')}: {names.power_summary(rules.elite)}",
            f"{names.piece_name('general')}: {names.power_summary(rules.general)}",
            *[f"{_('Untrained:')} {', '.join(untrained)}"] * bool(untrained),
        ]
        return [context.houses.paragraph(note, width, Pen(context.palette.faint)) for note in notes]
