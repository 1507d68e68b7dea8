"""What is written on the map: each province's name and pieces, and each region's label."""

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.standings import region_leaders
from samurai_tui.text import symbols
from samurai_tui.text.language import pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting, shorten, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.scene import Target
from samurai_tui.ui.board.stacks import Stack, chip_rows, figure_rows, packed_row, stacks_in
from samurai_tui.ui.palette import Land


def draw_province(canvas: Canvas, context: PaintContext, province: str, tile: Region, land: Land, lit: bool) -> None:
    """`lit` puts the name on a plate."""
    scene, stacks = context.scene, stacks_in(context.scene.view, province)
    held, target = scene.view.provinces[province], Target("province", province)
    if held.power and not held.ruler:
        _hatch(canvas, tile, land)
    # Colour is never the only sign of the ruler: its letter stands by the numbers. Without colours its number has it.
    letter = context.houses.mark(held.ruler) if held.ruler and not context.palette.colourless else ""
    rows, beside_name = _pieces(context, stacks, tile, land, cell_len(letter)) if stacks else ([], [])
    width = max(map(width_of, rows), default=0)
    spare = tile.width - width
    at_foot = letter + " " * (spare > cell_len(letter)) if letter and spare >= cell_len(letter) else ""
    left = tile.x + max((spare + cell_len(at_foot) - (spare > 3)) // 2, cell_len(at_foot)) if spare >= 0 else tile.x - 1
    for y, row in enumerate(rows, tile.bottom - len(rows)):
        canvas.line(left, y, row)
        canvas.mark(Region(left, y, width, 1), target)
    corner = Pen(land.ink, land.fill)
    if at_foot:
        x, y = left - cell_len(at_foot), tile.bottom - 1
        canvas.write(x, y, letter, corner._replace(underline=canvas.pens[y][x].underline))
    beside_name = [*beside_name, ("" if at_foot else letter, corner)]
    room = Region(tile.x, tile.y, tile.width - width_of(beside_name), 1)
    canvas.line(room.right, tile.y, beside_name)
    _draw_name(canvas, context, province, room, land, lit)
    if scene.selected == target:
        for x, sign in ((tile.x - 1, symbols.POINTER), (tile.right, symbols.POINTER_BACK)):
            canvas.write(x, tile.y, sign, context.cursor)
            canvas.mark(Region(x, tile.y, 1, 1), target)


def _hatch(canvas: Canvas, tile: Region, land: Land) -> None:
    for y in tile.line_range:
        for x in tile.column_range:
            if canvas.glyphs[y][x] == " ":
                canvas.write(x, y, symbols.HATCH, Pen(land.line, land.fill))


def _pieces(
    context: PaintContext, stacks: list[Stack], tile: Region, land: Land, corner: int
) -> tuple[list[Line], Line]:
    """The lines under the name, and what is left over to go beside it. No house's number is ever left out.

    They leave `corner` cells free if they can. If they must, they take the column of the border to the west.
    """
    figures = list(figure_rows(context, stacks, land, tile.height - 1)) if tile.height > 2 else []
    chips = [[row] for row in chip_rows(context, stacks, land)]
    rooms = (tile.width - 2 * corner, tile.width - corner, tile.width, tile.width + 1)
    # Tall figures matter more than a free corner, which the name's line has too.
    for ways, room in [(figures, tile.width), *((chips, room) for room in rooms)]:
        if rows := next((rows for rows in ways if width_of(rows[-1]) <= room), None):
            return rows, []
    rows_of = [packed_row(context, stacks[:count], land) for count in range(1, len(stacks) + 1)]
    count = max(1, sum(width_of(row) <= tile.width + 1 for row in rows_of))
    first, rest = rows_of[count - 1], packed_row(context, stacks[count:], land)
    return ([first, rest], []) if rest and tile.height > 2 else ([first], rest)


def _draw_name(canvas: Canvas, context: PaintContext, province: str, room: Region, land: Land, lit: bool) -> None:
    scene, palette, target = context.scene, context.palette, Target("province", province)
    is_option = target in scene.options
    pen = Pen(land.ink, land.fill, bold=not land.dark)
    if scene.selected == target or (province == scene.origin and not palette.colourless):
        pen = context.cursor
    elif lit or is_option:
        pen = Pen(palette.land_ink, palette.plate, bold=True, underline=is_option or palette.colourless)
    elif palette.colourless:
        pen = pen._replace(bold=not scene.option_ids("province"))
    about = scene.board.province(province)
    kind = symbols.KINDS.get(scene.view.provinces[province].resource or about.kind, "")
    sign = (scene.labels[target], context.key) if target in scene.labels else (kind, pen._replace(underline=False))
    note = scene.notes.get(target) or _own_note(context, province)
    tail = [(note, context.key if target in scene.notes else pen._replace(underline=False))]
    spare = room.width - cell_len(sign[0] + about.name + note)
    if spare < 0 and note == symbols.CHANGED:
        tail, spare = [], spare + 1
    name = shorten(about.name, max(cell_len(about.name) + min(spare, 0), 1))
    space = [(" ", pen._replace(underline=False))]
    line = [*space * (spare > 2), sign, *space * (spare > 3), (name, pen), *space * (spare > 4 and bool(note)), *tail]
    if pen.fill != land.fill and scene.selected == target:
        canvas.fill(room, pen)
    canvas.centre(room.y, [*line, *space * (spare > 2)], room.x, room.width)


def _own_note(context: PaintContext, province: str) -> str:
    scene = context.scene
    if scene.scoring:
        scored = scene.board.regions[scene.board.province(province).region].id == scene.scoring.region
        return "+1" if scored and scene.view.provinces[province].ruler else ""
    if province == scene.origin and scene.selected_id("province") != province:
        return symbols.LEAVING
    return symbols.CHANGED if province in scene.changed else ""


def region_figures(context: PaintContext, region: str) -> Line:
    """Its points, and the Destiny cards that multiply influence there."""
    palette, cards = context.palette, context.scene.view.destiny[region]
    points = pgettext("points, in two letters", "{count}pt").format(count=context.scene.board.region(region).points)
    multiplier = Pen(palette.accent, bold=True) if cards else Pen(palette.faint)
    return [
        (points, Pen(palette.ink)),
        (" ", Pen(palette.ink)),
        (f"{symbols.DESTINY}{symbols.TIMES}{cards}", multiplier),
    ]


def leader_marks(context: PaintContext, region: str, width: int) -> Line:
    """The letter of each house that leads a region, or a sign of the tie if they do not fit."""
    houses, faint = context.houses, Pen(context.palette.faint)
    leaders = region_leaders(context.scene.board, context.scene.view, region)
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
    name = shorten(scene.board.region(region).name.upper(), room - 2)
    marks = leader_marks(context, region, room - cell_len(name) - 1)
    if marks[0][0] == symbols.TIE:
        marks = leader_marks(context, region, room - cell_len(name))
    gap = " " * (cell_len(name) + width_of(marks) < room)
    canvas.fill(area, Pen(palette.ink, palette.sea))
    canvas.mark(area, target)
    x = canvas.line(area.x, area.y, [(name, pen), (gap, Pen(palette.ink)), *marks])
    canvas.line(*((x + 1, area.y) if area.height == 1 else (area.x, area.y + 1)), figures)
