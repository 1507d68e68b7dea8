"""What is written on a province: its name, its pieces and its ruler's letter."""

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.table.inputs import Target
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Canvas, Pen, Span, shorten, width_of
from samurai_tui.ui.board.context import PaintContext
from samurai_tui.ui.board.map.stacks import arrange, stacks_in
from samurai_tui.ui.palette import Land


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


def draw_name(canvas: Canvas, context: PaintContext, province: str, room: Region, land: Land, lit: bool) -> None:
    """`lit` puts it on a plate."""
    scene, palette, target = context.scene, context.palette, Target("province", province)
    is_option = target in scene.options
    pen = Pen(land.ink, land.fill, bold=not land.dark)
    if scene.selected == target or (province == scene.origin and not palette.colourless):
        pen = context.cursor
    elif lit or is_option:
        pen = Pen(palette.land_ink, palette.plate, bold=True, underline=is_option or palette.colourless)
    elif palette.colourless:
        pen = pen._replace(bold=not scene.option_ids("province"))
    about = context.board.province(province)
    kind = symbols.KINDS.get(scene.view.provinces[province].resource or about.kind, "")
    sign, key = (kind, pen._replace(underline=False)), (context.key_of(target), context.key)
    price = scene.options[target].price.tag if is_option else ""
    note = price or _own_note(context, province)
    tail = [(note, context.key if price else pen._replace(underline=False))]
    spare = room.width - cell_len(sign[0] + about.name + note)
    if spare < 0 and (note == symbols.CHANGED or _write_under(canvas, room, tail[0])):
        tail, spare = [], spare + cell_len(note)
    if spare < width_of([key]):  # the key goes on the border, where it hides nothing
        canvas.mark(Region(x := canvas.right(room.x, room.y, [key]), room.y, room.x - x, 1), target)
        key = ("", pen)
    spare -= width_of([key])
    name = shorten(about.name, max(cell_len(about.name) + min(spare, 0), 1))
    space = [(" ", pen._replace(underline=False))]
    line = [
        key,
        *space * (spare > 2),
        sign,
        *space * (spare > 3),
        (name, pen),
        *space * (spare > 4 and bool(note)),
        *tail,
    ]
    if pen.fill != land.fill and scene.selected == target:
        canvas.fill(room, pen)
    canvas.centre(room.y, [*line, *space * (spare > 2)], room.x, room.width)


def _write_under(canvas: Canvas, room: Region, note: Span) -> bool:
    """Puts a note in the corner under a name that it would cut short. False if pieces stand there."""
    x, y = room.right - width_of([note]), room.y + 1
    is_free = set(canvas.glyphs[y][x : room.right]) <= {" ", symbols.HATCH}
    if is_free:
        canvas.write(x, y, *note)
    return is_free


def draw_cursor(canvas: Canvas, context: PaintContext, province: str, tile: Region) -> None:
    for x, sign in ((tile.x - 1, symbols.POINTER), (tile.right, symbols.POINTER_BACK)):
        canvas.write(x, tile.y, sign, context.cursor)
        canvas.mark(Region(x, tile.y, 1, 1), Target("province", province))


def _own_note(context: PaintContext, province: str) -> str:
    scene = context.scene
    if scene.scoring:
        scored = context.board.regions[context.board.province(province).region].id == scene.scoring.region
        return "+1" if scored and scene.view.provinces[province].ruler else ""
    if province == scene.origin and scene.selected_id("province") != province:
        return symbols.LEAVING
    return symbols.CHANGED if province in scene.changed else ""
