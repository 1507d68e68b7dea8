"""An order token. Face up it is solid; face down it is hatched, even when its owner may read it."""

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game import events
from samurai_tui.game.view import TokenView
from samurai_tui.text import names, symbols
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, shorten
from samurai_tui.ui.board.context import PaintContext


def token_line(context: PaintContext, token: TokenView, width: int, ground: Pen, done: bool = False) -> Line:
    """Exactly `width` cells. A token that has acted keeps only its house's letter in colour."""
    houses = context.houses
    solid, mark = houses.solid(token.house), houses.mark(token.house)
    badge = f" {mark} " if width > 12 else mark
    room = max(width - cell_len(badge), 0)
    name = shorten(names.order_name(token.order), max(room - 1, 0)) if token.order else ""
    spare = room - cell_len(name)
    if token.face_up:
        before = min(spare, 1) * (badge == mark or done)
        face = ground._replace(bold=False) if done else solid
        return [(badge, solid), (" " * before + name + " " * (spare - before), face)]
    back = Pen(houses.text(token.house).ink, context.palette.paper)
    hatch = symbols.FACE_DOWN
    return [(badge, solid), (hatch * ((spare + 1) // 2), back), (name, back), (hatch * (spare // 2), back)]


def draw_token(
    canvas: Canvas, context: PaintContext, slot: str, token: TokenView, area: Region, ground: Pen, done: bool
) -> None:
    """A token narrows to its edge and widens again as it is turned over."""
    motion = context.scene.motion
    for event in motion.events if motion else ():
        if motion and isinstance(event, events.Revealed) and event.slot == slot and not event.again:
            # When more follows in the same motion, the token turns at its start.
            turned = min(1, motion.progress * (1 if len(motion.events) == 1 else 3))
            token = token.model_copy(update={"order": event.order, "face_up": True}) if turned >= 0.5 else token
            width = max(1, round(area.width * abs(2 * turned - 1)))
            area = Region(area.x + (area.width - width) // 2, area.y, width, 1)
    canvas.line(area.x, area.y, token_line(context, token, area.width, ground, done))
