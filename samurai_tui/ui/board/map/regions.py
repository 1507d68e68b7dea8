"""A region's label: its name, who leads it, its points and its Destiny cards."""

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from samurai_tui.game.queries.standings import region_leaders
from samurai_tui.table.inputs import Target
from samurai_tui.text import symbols
from samurai_tui.text.language import pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.map.tags import forecast_tag, goal_tag


def region_figures(context: PaintContext, region: str) -> Line:
    """Its points, and the Destiny cards that multiply influence there."""
    palette, cards = context.palette, context.scene.view.destiny[region]
    points = pgettext("points, in two letters", "{count}pt").format(count=context.board.region(region).points)
    multiplier = Pen(palette.accent, bold=True) if cards else Pen(palette.faint)
    return [
        (points, Pen(palette.ink)),
        (" ", Pen(palette.ink)),
        (f"{symbols.DESTINY}{symbols.TIMES}{cards}", multiplier),
    ]


def lead_tags(context: PaintContext, region: str) -> Line:
    """Who is likely to lead a region, or a doubt if another house is likeliest; and the scenario's goal there."""
    scene, tags = context.scene, []
    if scene.forecast and (mark := scene.forecast.leads.get(region)):
        is_challenged = mark.house and [mark.house] != region_leaders(context.board, scene.view, region)
        if is_challenged or mark.by_selection or not mark.in_doubt:
            tags.append(forecast_tag(context.houses, mark))
    if goal := scene.goal.get(Target("region", region)):
        tags.append(goal_tag(context.houses, goal))
    return tags


def leader_marks(context: PaintContext, region: str, width: int) -> Line:
    """The letter of each house that leads a region, or a sign of the tie if they do not fit."""
    houses, faint = context.houses, Pen(context.palette.faint)
    leaders = region_leaders(context.board, context.scene.view, region)
    if not leaders:
        return [(symbols.EMPTY, faint)]
    marks = [(houses.mark(house), houses.solid(house)) for house in leaders]
    tied = [span for mark in marks for span in ((symbols.TIE, faint), mark)][1:]
    badge = [[houses.badge(leaders[0])]] if len(leaders) == 1 else []
    return first_fitting([*badge, tied, marks, [(symbols.TIE, faint)]], width)


def draw_region_label(canvas: Canvas, context: PaintContext, region: str, area: Region) -> None:
    scene, palette, target = context.scene, context.palette, Target("region", region)
    scored = scene.scoring and scene.scoring.region == region
    pen = (
        context.cursor if scored or scene.selected in (target, Target("card", region)) else Pen(palette.ink, bold=True)
    )
    figures = region_figures(context, region)
    room = area.width - (width_of(figures) + 1 if area.height == 1 else 0)
    name, tags = context.board.region(region).name.upper(), lead_tags(context, region)
    room -= width_of(tags)
    # The name gives way before those who lead now do.
    least = max(len(region_leaders(context.board, scene.view, region)), 1) if tags else 1
    if cell_len(name) + 1 + least > room and cell_len(name) > 4:
        name = set_cell_size(name, max(room - least - 2, 3)).rstrip() + "."
    gap = (" ", Pen(palette.ink))
    marks = leader_marks(context, region, max(room - cell_len(name) - 1 - bool(tags), least))
    marks = [*marks, *[gap] * bool(tags and cell_len(name) + 1 + width_of(marks) < room), *tags]
    canvas.fill(area, Pen(palette.ink, palette.sea))
    canvas.mark(area, target)
    x = canvas.line(area.x, area.y, [(name, pen), gap, *marks])
    canvas.mark(Region(area.x, area.y, x - area.x, 1), target)
    canvas.line(*((x + 1, area.y) if area.height == 1 else (area.x, area.y + 1)), figures)
