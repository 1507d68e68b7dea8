"""A house's Dojo: a pagoda with a room on each floor."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.view import HouseView, View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten, width_of
from samurai_tui.ui.play.offers import TRAINEES
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic

_FLOORS: Final = ("general", "elite", "archer", "barracks")
PAGODA_HEIGHT: Final = 8
FLAT_HEIGHT: Final = 5


class DojoWidget(Scenic):
    """With the room it has eaves between the floors; the untrained pieces and the powers go underneath."""

    def __init__(self, classes: str = "", notes: int = 0) -> None:
        super().__init__(classes)
        self.house: str | None = None  # None follows the scene
        self._notes = notes

    def reads(self, view: View) -> object:
        players = [house for house in view.houses.values() if not house.rival]
        return view.turn_order, [(house.dojo, house.general, house.archers_untrained) for house in players]

    def depends_on(self, scene: Scene) -> object:
        return scene.among("room"), scene.me

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        trainers = [house for house in scene.view.turn_order if not scene.view.houses[house].rival]
        house = self.house or (scene.me if scene.me in trainers else trainers[0])
        assert house
        storeyed = canvas.height - self._notes >= PAGODA_HEIGHT
        y = max(0, canvas.height - self._notes - PAGODA_HEIGHT - 2) // 2 if self.at_sea else 0
        width = min(canvas.width, 52)
        left = (canvas.width - width) // 2
        taper = min((width - 36) // 6, 2) if storeyed else 0
        eaves = 3 if width >= 42 else 1
        for floor, room in enumerate(_FLOORS):
            inset = left + max(taper, 0) * (len(_FLOORS) - 1 - floor)
            span = canvas.width - 2 * inset
            if storeyed or not floor:
                self._draw_roof(canvas, inset, y, span)
                y += 1
            self._draw_room(canvas, scene, house, room, Region(inset + eaves, y, span - 2 * eaves, 1))
            y += 1
        title = _("Dojo of {house}").format(house=shorten(names.house_name(scene.board, house), 14))
        top = y - (PAGODA_HEIGHT if storeyed else FLAT_HEIGHT)
        canvas.centre(top, [(f" {title} ", scene.heraldry.solid(house))])
        if storeyed and canvas.height - y > self._notes:
            canvas.write(left + 1, y, "▀" * (width - 2), Pen(self.palette.roof))
            y += 1
        for note in self._written_notes(scene, house, width - 1):
            if y + len(note) <= canvas.height:
                y = canvas.lines(left + 1, y, note)

    def _draw_roof(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        slope = "▄" * (width // 8)
        canvas.write(x, y, f"▀{slope}{'█' * (width - 2 - 2 * len(slope))}{slope}▀", Pen(self.palette.roof))

    def _draw_room(self, canvas: Canvas, scene: Scene, house: str, room: str, area: Region) -> None:
        palette, target = self.palette, Target("room", room)
        choosing = any(lit.kind == "room" for lit in scene.lit)
        pen = Pen(palette.land_ink, (palette.dim if choosing else palette.land)[0])
        if scene.selected == target:
            pen = self.cursor()
        elif target in scene.lit:
            pen = Pen(palette.land_ink, palette.lit[0])
        canvas.fill(area, pen)
        canvas.write(area.x, area.y, "▌", Pen(palette.timber, pen.fill))
        canvas.write(area.right - 1, area.y, "▐", Pen(palette.timber, pen.fill))
        end = area.right - 1
        if piece := next((piece for piece in TRAINEES if piece == room), None):
            cost = scene.board.rules.training.of(piece)
            price = price_tag(cost.food, cost.bushido)
            named = f"{names.piece_name(piece)} {price}"
            fits = cell_len(names.room_name(room)) + cell_len(named) + 5 <= area.width
            end = canvas.right(end, area.y, [(named if fits else price, pen)])
            canvas.mark(area, target)
        x = canvas.write(
            area.x + 1,
            area.y,
            names.room_name(room),
            pen._replace(underline=target in scene.lit and palette.colourless),
        )
        count: int = getattr(scene.view.houses[house].dojo, room)
        figures = (
            symbols.SAMURAI * count if count <= min(end - x - 2, 6) else f"{symbols.SAMURAI}{symbols.TIMES}{count}"
        )
        canvas.write(x + 1, area.y, figures, scene.heraldry.solid(house))

    def _written_notes(self, scene: Scene, house: str, width: int) -> list[list[Line]]:
        """Each is shown whole, or not at all."""
        palette, gifts = self.palette, scene.board.house(house)
        untrained = self._untrained(scene.view.houses[house])
        if not self._notes:
            return [[untrained]]
        notes = [[untrained]] if width_of(untrained) <= width else []
        for piece, house_power in (("elite", gifts.elite), ("general", gifts.general)):
            power = (
                f"{names.piece_name('elite' if piece == 'elite' else 'general')}: {names.power_summary(house_power)}"
            )
            notes.append(scene.heraldry.paragraph(power, width, Pen(palette.faint)))
        return notes

    def _untrained(self, house: HouseView) -> Line:
        general = house.general is None and not house.dojo.general
        archers = [names.archers(house.archers_untrained)] if house.archers_untrained else []
        pieces = ", ".join(archers + [names.piece_name("general")] * general) or symbols.EMPTY
        return [(_("Untrained:") + " ", Pen(self.palette.faint)), (pieces, Pen(self.palette.ink))]
