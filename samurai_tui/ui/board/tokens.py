"""An order token. Face up it is solid; face down it is hatched, with a dark window where its owner may read it."""

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.model import events
from samurai_tui.game.queries.view import TokenView
from samurai_tui.text import names, symbols
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten
from samurai_tui.ui.board.context import PaintContext


def token_line(context: PaintContext, token: TokenView, width: int, done: bool = False) -> Line:
    """Exactly `width` cells. A token that has acted keeps only its house's letter in colour."""
    houses, palette = context.houses, context.palette
    solid, mark = houses.solid(token.house), houses.mark(token.house)
    name = shorten(names.order_name(token.order), width - cell_len(mark)) if token.order else ""
    badge = f" {mark} " if width > max(11, cell_len(name) + 4) or (width > 3 and not name) else mark
    spare = width - cell_len(badge + name)
    if token.face_up:
        indent = min(spare, 1) * (badge == mark or done)
        face = Pen(palette.faint, palette.slot) if done else solid
        return [(badge, solid), (" " * indent + name + " " * (spare - indent), face)]
    colours = houses.colours(token.house)
    back = Pen("default", "default") if palette.colourless else Pen(colours.on_fill, colours.fill)
    before, after = symbols.FACE_DOWN * ((spare + 1) // 2), symbols.FACE_DOWN * (spare // 2)
    return [(badge, solid), (before, back), (name, Pen(colours.text, palette.paper)), (after, back)]


def draw_token(canvas: Canvas, context: PaintContext, slot: str, area: Region, done: bool) -> None:
    """The token on a slot, if any. One that is being laid slides in, and one that is being revealed turns over."""
    token, motion = context.scene.view.slots[slot], context.scene.motion
    if token and token.order and cell_len(names.order_name(token.order)) >= area.width:
        area = area.grow((0, 0, 0, 1))  # a long word takes the gap before its slot
    happenings, progress = motion or ((), 0)
    # When more follows in the same motion, the token is done with at its start.
    progress = min(1, progress * (1 if len(happenings) == 1 else 3))
    for event in happenings:
        if isinstance(event, events.Placed) and event.slot == slot:
            token = TokenView(house=event.house, order=None, round=1, face_up=False)
            area = Region(area.x, area.y, max(1, round(area.width * progress)), 1)
        elif token and isinstance(event, events.Revealed) and event.slot == slot and not event.again:
            token = token.model_copy(update={"order": event.order, "face_up": True}) if progress >= 0.5 else token
            width = max(1, round(area.width * abs(2 * progress - 1)))
            area = Region(area.x + (area.width - width) // 2, area.y, width, 1)
    if token:
        canvas.line(area.x, area.y, token_line(context, token, area.width, done))
