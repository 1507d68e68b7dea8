"""The turn order with each house's score, and the influence in each region."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.table.inputs import Target
from samurai_tui.table.reading import player_label, score_leaders
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten
from samurai_tui.ui.board.context import PaintContext, SceneWidget

_WITH_NAMES: Final = 26  # columns
_WITH_CASTLES: Final = 30


class ScoresWidget(SceneWidget):
    """The houses in turn order, with points, projected final score and resources. The leader's score is marked."""

    def looks(self, context: PaintContext) -> object:
        return context.scene.selected_id("house"), context.scene.setup

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        view, faint = context.scene.view, Pen(context.palette.faint)
        wide = canvas.width >= _WITH_NAMES
        final = pgettext("final score", "end") if context.projections else ""
        columns = f" {_('pts')} {final:>3} {symbols.FOOD:>{1 + wide}} {symbols.BUSHIDO:>2}"
        columns += f" {symbols.CASTLE}" * (canvas.width >= _WITH_CASTLES)
        if cell_len(_("Turn order") + columns) < canvas.width:
            self.draw_heading(canvas, _("Turn order"))
        canvas.right(canvas.width, 0, [(columns, faint)])
        leaders = score_leaders(view, context.projections)
        for y, house in enumerate(view.turn_order, 1):
            canvas.mark(Region(0, y, canvas.width, 1), Target("house", house))
            end = canvas.right(canvas.width, y, self._numbers(house, house in leaders, canvas.width))
            self._draw_house(canvas, house, Region(0, y, end, 1))

    def _numbers(self, house: str, leads: bool, width: int) -> Line:
        context = self.context
        palette, held = context.palette, context.scene.view.houses[house]
        ink = Pen(palette.ink)
        points = (f"{held.points:>3}", ink._replace(bold=True))
        if context.projections:
            final = (f"{context.projections[house].final:>3}", context.cursor if leads else Pen(palette.accent))
            scores = [points, (" " * (width >= _WITH_NAMES), ink), final]
        else:
            scores = [(points[0], context.cursor) if leads else points, (" " * (3 + (width >= _WITH_NAMES)), ink)]
        castles = f"{held.castles_left:>2}" * (width >= _WITH_CASTLES)
        return [*scores, (f"{held.food:>3}{held.bushido:>3}", ink), (castles, Pen(palette.faint))]

    def _draw_house(self, canvas: Canvas, house: str, area: Region) -> None:
        context = self.context
        scene, houses, faint = context.scene, context.houses, Pen(context.palette.faint)
        selected = scene.selected == Target("house", house)
        if house == scene.view.to_act:
            canvas.write(0, area.y, symbols.POINTER, Pen(context.palette.accent, bold=True))
        if canvas.width < _WITH_NAMES:
            level = symbols.LEVELS.get(seat.who, "") if (seat := scene.setup.seat(house)) else ""
            x = canvas.write(1, area.y, houses.mark(house), houses.solid(house))
            canvas.write(
                x,
                area.y,
                symbols.POINTER_BACK if selected else level,
                context.cursor if selected else faint,
            )
            return
        x = (
            canvas.line(
                1, area.y, [houses.badge(house) if canvas.width > 34 else (houses.mark(house), houses.solid(house))]
            )
            + 1
        )
        name, player = names.house_name(context.board, house), player_label(scene.setup, house)
        labelled = (other for other in scene.view.houses if player_label(scene.setup, other))
        longest = max((cell_len(names.house_name(context.board, other)) for other in labelled), default=0)
        room, seat = area.right - x, scene.setup.seat(house)
        if seat and seat.who == "human":
            if cell_len(f"{name} {player}") > room:
                name, player = player or name, ""  # the letter still tells the house
        elif longest + cell_len(player) >= room:
            word, _space, number = player.partition(" ")
            player = word[0] + number if number else word[:3] + "."
        end = canvas.write(x, area.y, shorten(name, room), context.cursor if selected else houses.text(house))
        if end + cell_len(player) < area.right:
            canvas.write(max(end + 1, min(x + longest + 1, area.right - cell_len(player))), area.y, player, faint)


class InfluenceWidget(SceneWidget):
    """A row for each region, north at the top, and a column for each house. The most in a row is marked."""

    def looks(self, context: PaintContext) -> object:
        return context.scene.selected_id("region"), context.scene.scoring

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene, palette, houses = context.scene, context.palette, context.houses
        view = scene.view
        self.draw_heading(canvas, _("Influence"))
        left = max(cell_len(_("Influence")) + 1, 9)
        pitch = max(3, min((canvas.width - left - 5) // len(view.houses), 6))
        columns = {house: left + number * pitch for number, house in enumerate(view.turn_order)}
        canvas.write(left, 0, " " * (canvas.width - left), Pen(palette.faint))
        for house, x in columns.items():
            canvas.line(x, 0, [houses.badge(house)])
        for y, region in enumerate(reversed(context.board.regions), 1):
            target, cards = Target("region", region.id), view.destiny[region.id]
            canvas.mark(Region(0, y, canvas.width, 1), target)
            lit = scene.selected == target or (scene.scoring and scene.scoring.region == region.id)
            canvas.write(0, y, shorten(region.name, left - 1), context.cursor if lit else Pen(palette.ink))
            pen = Pen(palette.accent if cards else palette.faint, bold=bool(cards))
            canvas.right(canvas.width, y, [(f"{symbols.DESTINY}{symbols.TIMES}{cards}", pen)])
            most = max(house.influence[region.id] for house in view.houses.values())
            for house, x in columns.items():
                amount = view.houses[house].influence[region.id]
                pen = (
                    houses.solid(house)
                    if amount == most > 0
                    else Pen(houses.text(house).ink if amount else palette.faint)
                )
                canvas.write(x, y, f"{amount or symbols.EMPTY:>2} ", pen)
