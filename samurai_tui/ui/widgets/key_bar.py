"""The line of keys at the foot of a page."""

from collections.abc import Sequence

from textual.geometry import Region

from samurai_tui.text.language import _
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, width_of
from samurai_tui.ui.palette import Palette


def paint_keys(canvas: Canvas, palette: Palette, actions: Sequence[str]) -> None:
    """On the last row: as many actions as fit, most useful first, and always help at the right."""
    y = canvas.height - 1
    canvas.fill(Region(0, y, canvas.width, 1), Pen(palette.ink, palette.raised))

    def key(action: str) -> Line:
        shown, label = ACTIONS[action].shown, _(ACTIONS[action].label)
        return [(shown, Pen(palette.accent, bold=True)), (f" {label}", Pen(palette.ink))]

    x, end = 1, canvas.width - 1
    if "help" in actions:
        end = canvas.right(end, y, key("help"))
        canvas.mark(Region(end, y, canvas.width - end, 1), Target("action", "help"))
    for action in actions:
        line = key(action)
        if action != "help" and x + width_of(line) < end - 1:
            canvas.mark(Region(x, y, width_of(line), 1), Target("action", action))
            x = canvas.line(x, y, line) + 2
