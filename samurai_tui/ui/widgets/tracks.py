"""The turn order with the score track, and the influence tracks."""

from textual.geometry import Region

from samurai_tui.game.view import View
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.canvas import Canvas, Pen, Target, shorten
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic

NARROWEST_SCORES = 13
_WITH_FINAL_SCORES = 26


class ScoresWidget(Scenic):
    """The houses in turn order, with points, Food and Bushido. Names and the score track show as room allows."""

    def depends_on(self, scene: Scene) -> object:
        return scene.among("house")

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        palette, view = self.palette, scene.view
        if canvas.width >= 32:
            self.heading(canvas, _("Turn order"))
        coming = scene.forecasts if canvas.width >= _WITH_FINAL_SCORES else None
        final = f" {pgettext('final score', 'end'):>3}" if coming else ""
        columns = f" {_('pts'):>3}{final} {symbols.FOOD:>2} {symbols.BUSHIDO:>2}"
        canvas.right(canvas.width, 0, [(columns, Pen(palette.faint))])
        for y, house in enumerate(view.turn_order, 1):
            self._draw_house(canvas, scene, house, y, f" {coming[house].final:>3}" if coming else "")

    def _draw_house(self, canvas: Canvas, scene: Scene, id_: str, y: int, final: str) -> None:
        palette, heraldry, house = self.palette, scene.heraldry, scene.view.houses[id_]
        canvas.mark(Region(0, y, canvas.width, 1), Target("house", id_))
        if id_ == scene.view.to_act:
            canvas.write(0, y, symbols.POINTER, Pen(palette.accent, bold=True))
        numbers = [
            (f"{house.points:>3}", Pen(palette.ink, bold=True)),
            (final, Pen(palette.accent)),
            (f" {house.food:>2} {house.bushido:>2}", Pen(palette.ink)),
        ]
        end = canvas.right(canvas.width, y, numbers)
        x = canvas.line(1, y, [heraldry.badge(id_)]) + 1
        if end - x < 8:
            return
        name = shorten(names.house_name(scene.board, id_), 8 if end - x < 24 else 12)
        canvas.write(x, y, name, self.cursor() if scene.selected == Target("house", id_) else heraldry.text(id_))
        x += 9 if end - x < 24 else 13
        if end - x > 4:
            most = max(20, *(other.points for other in scene.view.houses.values()))
            length = round((end - x - 1) * house.points / most)
            canvas.line(
                x, y, [("━" * length, heraldry.text(id_)), (symbols.EMPTY * (end - x - 1 - length), Pen(palette.rule))]
            )


class InfluenceWidget(Scenic):
    """A track for each region, north at the top, with the Destiny cards that multiply it."""

    def reads(self, view: View) -> object:
        return view.destiny, [house.influence for house in view.houses.values()]

    def depends_on(self, scene: Scene) -> object:
        return scene.among("track")

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        palette, view = self.palette, scene.view
        self.heading(canvas, _("Influence"))
        canvas.right(canvas.width, 0, [(f" {_('Destiny')}", Pen(palette.faint))])
        most = max(8, *(amount for house in view.houses.values() for amount in house.influence.values()))
        for y, region in enumerate(reversed(scene.board.regions), 1):
            target, cards = Target("track", region.id), view.destiny[region.id]
            canvas.mark(Region(0, y, canvas.width, 1), target)
            canvas.write(0, y, shorten(region.name, 8), self.cursor() if scene.selected == target else Pen(palette.ink))
            pen = Pen(palette.accent if cards else palette.faint, bold=bool(cards))
            end = canvas.right(canvas.width, y, [(f"{symbols.DESTINY}{symbols.TIMES}{cards}", pen)]) - 1
            canvas.write(9, y, "┄" * (end - 9), Pen(palette.rule))
            self._draw_markers(canvas, scene, region.id, Region(9, y, end - 9, 1), most)

    def _draw_markers(self, canvas: Canvas, scene: Scene, region: str, track: Region, most: int) -> None:
        """Markers that would overlap stand side by side."""
        ranked = sorted(((house.influence[region], id_) for id_, house in scene.view.houses.items()), reverse=True)
        markers = [(amount, id_, f"{scene.heraldry.mark(id_)}{amount}") for amount, id_ in ranked if amount]
        free, behind = track.right, sum(len(text) for _amount, _id, text in markers)
        for amount, id_, text in markers:
            behind -= len(text)
            free = max(min(track.x + (track.width - 2) * amount // most, free - len(text)), track.x + behind)
            canvas.write(free, track.y, text, scene.heraldry.solid(id_))


class ForecastWidget(Scenic):
    """What each house would score if the era ended now."""

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        palette, view = self.palette, scene.view
        if not (forecasts := scene.forecasts):
            return
        self.heading(canvas, _("If the era ended now"))
        canvas.mark(Region(0, 0, canvas.width, canvas.height), Target("action", "forecast"))
        for y, house in enumerate(view.turn_order, 1):
            coming = forecasts[house]
            x = canvas.line(1, y, [scene.heraldry.badge(house)])
            canvas.write(x + 1, y, f"+{names.points(coming.era.points)}", Pen(palette.ink))
            influence = _("{count} influence").format(count=f"+{sum(coming.era.influence.values())}")
            canvas.right(canvas.width, y, [(influence, Pen(palette.ink))])
