"""What is written on a province: its name, its pieces and its ruler's letter."""

from collections.abc import Mapping
from itertools import product
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.table.display import Mark
from samurai_tui.table.inputs import Target
from samurai_tui.text import symbols
from samurai_tui.text.choices.forecast import percent
from samurai_tui.ui.board.canvas import Canvas, Pen, Span, shorten, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.map.stacks import arrange, stacks_in
from samurai_tui.ui.board.map.tags import deed_tag, forecast_tag, goal_tag, likely_pen, likely_power
from samurai_tui.ui.palette import Land

_SHORTEST_NAME: Final = 6  # cells, with the sign of its kind and an ellipsis
_BORDERS: Final = frozenset(" │┃▌▀▄I~")
_BARE: Final = frozenset(f" _─▀▄{symbols.HATCH}")


def draw_pieces(canvas: Canvas, context: PaintContext, province: str, tile: Region, land: Land) -> Region:
    """Returns the room that is left for the name."""
    scene, stacks = context.scene, stacks_in(context.scene.view, province)
    held, target = scene.view.provinces[province], Target("province", province)
    if held.power and not held.ruler:
        _hatch(canvas, tile, land)
    # Colour is never the only sign of the ruler: its letter stands by the numbers. Without colours its number has it.
    letter = context.houses.mark(held.ruler) if held.ruler and not context.palette.colourless else ""
    rows, beside_name = arrange(context.houses, stacks, land, tile.size, cell_len(letter))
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
    return room


def _hatch(canvas: Canvas, tile: Region, land: Land) -> None:
    for y in tile.line_range:
        for x in tile.column_range:
            if canvas.glyphs[y][x] == " ":
                canvas.write(x, y, symbols.HATCH, Pen(land.line, land.fill))


def draw_likely_power(canvas: Canvas, context: PaintContext, power: Mapping[str, int], tile: Region) -> None:
    """In place of a province's pieces, at a step of the forecast's timeline."""
    below = tile.shrink((1, 0, 0, 0))
    canvas.fill(below, likely_pen(context.houses, None))
    canvas.centre(
        below.y + (below.height - 1) // 2, likely_power(context.houses, power, below.width), below.x, below.width
    )


def draw_name(canvas: Canvas, context: PaintContext, province: str, room: Region, land: Land, lit: bool) -> None:
    """With its key and its tags. `lit` puts it on a plate."""
    scene, target, about = context.scene, Target("province", province), context.board.province(province)
    pen = _name_pen(context, province, land, lit)
    plain = pen._replace(underline=False)
    kind = symbols.KINDS.get(scene.view.provinces[province].resource or about.kind, "")
    needed, key = cell_len(kind + about.name), (context.key_of(target), context.key)
    tags, mark = _tags(context, province, plain), scene.forecast and scene.forecast.provinces.get(province)
    wanted = needed
    if scene.selected == target:
        canvas.fill(room, plain)
    if mark and (mark.by_selection or not mark.in_doubt) and not scene.option_ids("province"):
        room, pen = _draw_banner(canvas, context, province, mark, room, needed)
        plain, wanted = pen, room.width  # other tags keep off it if they can
    elif mark:
        tags.append(forecast_tag(context.houses, mark))
    for tag in tags:
        room = _place_tag(canvas, target, tag, room, wanted)
    spare = room.width - needed
    if spare < width_of([key]):  # the key goes on the border, where it hides nothing
        canvas.mark(Region(x := canvas.right(room.x, room.y, [key]), room.y, room.x - x, 1), target)
        key = ("", pen)
    spare -= width_of([key])
    news = symbols.CHANGED * (province in scene.changed and spare > 0 and not (tags or scene.forecast))
    spare -= len(news)
    name, space = shorten(about.name, max(cell_len(about.name) + min(spare, 0), 1)), [(" ", plain)]
    line = [key, *space * (spare > 2), (kind, plain), *space * (spare > 3), (name, pen), (news, plain)]
    canvas.centre(room.y, [*line, *space * (spare > 2)], room.x, room.width)


def _draw_banner(
    canvas: Canvas, context: PaintContext, province: str, mark: Mark, room: Region, needed: int
) -> tuple[Region, Pen]:
    """A bar across the name's line that ends in the forecast. Returns the room and the pen for the name.

    Where the name would be cut short, the forecast goes on bare land beside the bar, if there is any.
    """
    tag, pen = forecast_tag(context.houses, mark)
    if not mark.in_doubt and room.width > needed + len(f"{tag} {percent(mark.chance)}") + 2 * mark.by_selection:
        tag += f" {percent(mark.chance)}"
    opening, tag = ("[", tag + "]") if mark.by_selection else ("", tag)
    target = Target("province", province)
    for spill, way in product(range(3), (1, -1)):  # over the border, and then over its own bare land
        x = room.right if way > 0 else room.x - 1
        is_own = canvas.target_at(x, room.y) == target or not spill
        is_apart = not canvas.area.contains(x + way, room.y) or canvas.target_at(x + way, room.y) in (target, None)
        is_free = canvas.area.contains(x, room.y) and canvas.glyphs[room.y][x] in _BORDERS
        # It touches a neighbour's name only where its own could not be made out otherwise.
        wanted = needed if is_apart else min(needed, _SHORTEST_NAME)
        if is_own and is_free and room.width < wanted + len(opening + tag):
            room = room.grow((0, int(way > 0), 0, int(way < 0)))
    canvas.fill(room, pen)
    canvas.mark(room, target)
    if room.width < needed + len(opening + tag) and _write_on_bare_land(canvas, target, (opening + tag, pen), room):
        return room, pen
    start, end = canvas.write(room.x, room.y, opening, pen), canvas.right(room.right, room.y, [(tag, pen)])
    return Region(start, room.y, end - start, 1), pen


def _name_pen(context: PaintContext, province: str, land: Land, lit: bool) -> Pen:
    scene, palette, target = context.scene, context.palette, Target("province", province)
    is_option = target in scene.options
    if scene.selected == target or (province == scene.origin and not palette.colourless):
        return context.cursor
    if lit or is_option:
        return Pen(palette.land_ink, palette.plate, bold=True, underline=is_option or palette.colourless)
    return Pen(land.ink, land.fill, bold=not (scene.option_ids("province") if palette.colourless else land.dark))


def _tags(context: PaintContext, province: str, pen: Pen) -> list[Span]:
    """What goes with a province's name, the most pressing first."""
    scene, board, target = context.scene, context.board, Target("province", province)
    ruler = scene.view.provinces[province].ruler
    if scene.scoring:
        is_scored = board.regions[board.province(province).region].id == scene.scoring.region
        return [("+1", pen)] if is_scored and ruler else []
    tags = []
    if target in scene.options and (price := scene.options[target].price.tag):
        tags.append((price, context.key))
    elif province == scene.origin and scene.selected != target:
        tags.append((symbols.LEAVING, pen))
    if target in scene.goal:
        tags.append(goal_tag(context.houses, scene.goal[target]))
    return tags + [deed_tag(context.houses, deed) for deed in scene.deeds if deed.province == province]


def _place_tag(canvas: Canvas, target: Target, tag: Span, room: Region, needed: int) -> Region:
    """After the name, or else on bare land near it. Returns the room that is left for the name.

    On a full tile, a price or a house's letter takes the end of the name, and any other tag is cut to its first sign.
    """
    (text, pen), width = tag, width_of([tag])
    if room.width - width < needed:
        if _write_on_bare_land(canvas, target, tag, room):
            return room
        if width > 1 and not (text[0].isdigit() or text[-1].isalpha()):
            return _place_tag(canvas, target, (text[0], pen), room, needed)
    canvas.write(room.right - width, room.y, *tag)
    return room.shrink((0, width, 0, 0))


def _write_on_bare_land(canvas: Canvas, target: Target, tag: Span, name: Region) -> bool:
    """Above or below a province's name. False if there is no room."""
    width = width_of([tag])
    columns = [*range(name.right - width, name.x - 2, -1), name.right - width + 1]  # the border last
    for y, x in product((name.y - 1, name.y + 1, name.y + 2), columns):
        if _is_bare(canvas, target, x, y, width):
            canvas.write(x, y, *tag)
            return True
    return False


def _is_bare(canvas: Canvas, target: Target, x: int, y: int, width: int) -> bool:
    """Whether some cells are a province's own, with no piece or word on them. The blank of a count is bold."""
    cells = range(x, x + width)
    return all(
        canvas.target_at(x, y) == target and canvas.glyphs[y][x] in _BARE and not canvas.pens[y][x].bold for x in cells
    )


def draw_cursor(canvas: Canvas, context: PaintContext, province: str, tile: Region) -> None:
    for x, sign in ((tile.x - 1, symbols.POINTER), (tile.right, symbols.POINTER_BACK)):
        canvas.write(x, tile.y, sign, context.cursor)
        canvas.mark(Region(x, tile.y, 1, 1), Target("province", province))
