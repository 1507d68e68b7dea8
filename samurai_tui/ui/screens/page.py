"""The base of our screens.

The app hands each key straight to the page on top, so keys that are held down or typed ahead are taken one at a
time, in order, and never by a page that has been left.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, ClassVar, Final, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import var
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from samurai_tui.text.language import _
from samurai_tui.ui.actions import ACTIONS, ARROWS
from samurai_tui.ui.canvas import Canvas, Pen, Target, wrap
from samurai_tui.ui.palette import Palette
from samurai_tui.ui.widgets.key_bar import paint_keys
from samurai_tui.ui.widgets.menu import Menu
from samurai_tui.ui.widgets.painted import Painted, Sheet, filtered

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

SMALLEST: Final = Size(80, 24)

Command = tuple[str, str, Callable[[], object]]  # a title, a note, and what it runs


@lru_cache(maxsize=1)
def _ground(width: int, palette: Palette) -> Strip:
    return Canvas(width, 1, Pen(palette.ink, palette.paper)).strip(0)


class RoomNotice(Painted):
    def paint(self, canvas: Canvas) -> None:
        message = _(
            "The game needs {columns} columns and {rows} rows, and has {width} and {height}. Enlarge the window."
        )
        text = message.format(columns=SMALLEST.width, rows=SMALLEST.height, width=canvas.width, height=canvas.height)
        lines = wrap(text, canvas.width - 2)
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(y, [(line, Pen(self.palette.ink))])


class Page(Screen[None]):
    """A subclass lists its `actions`, and has a `do_NAME` method for each."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    ACTIONS: ClassVar[tuple[str, ...]] = ("back", "help")
    virtual_size = var(Size(0, 0), init=False)  # as for `Painted`

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=f"old {classes}")
        self.ready = asyncio.Event()
        self.sheet = Sheet(self.paint)
        self._room_notice = RoomNotice()
        self._styled_for = self.app.theme

    @property
    def samurai(self) -> "SamuraiApp":
        return cast("SamuraiApp", self.app)

    @property
    def palette(self) -> Palette:
        return self.samurai.palette

    @property
    def room(self) -> Size:
        """The size to lay out for, which is never below the smallest."""
        return Size(max(self.app.size.width, SMALLEST.width), max(self.app.size.height, SMALLEST.height))

    def parts(self) -> Sequence[Widget]:
        return [self.sheet]

    def compose(self) -> ComposeResult:
        self.lay_out()
        yield from self.parts()
        yield self._room_notice

    def on_mount(self) -> None:
        self.ready.set()

    def on_unmount(self) -> None:
        self._styles_cache.clear()  # Textual keeps it long after the screen, with every line that it drew

    def on_resize(self) -> None:
        self.lay_out()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = self._styled_for != self.app.theme  # nothing else changes a page's styles
        self._styled_for = self.app.theme
        self.resumed()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for the ground in every frame, though the parts hide nearly all of it."""
        if self.has_class("-dialog"):
            return super().render_lines(crop)
        return filtered(self.app, [_ground(crop.width, self.palette)]) * crop.height

    def resumed(self) -> None:
        self.lay_out()
        self.redraw()

    def lay_out(self) -> None:
        self._room_notice.place(self.app.size.region if self.samurai.too_small else None)
        self.place_parts(self.room)

    def place_parts(self, room: Size) -> None:
        self.sheet.place(room.region)

    def paint(self, canvas: Canvas) -> None:
        """For a page that is one sheet."""

    def redraw(self) -> None:
        for part in self.parts():
            if isinstance(part, Painted):
                part.repaint()

    def paint_frame(self, canvas: Canvas, title: str) -> Region:
        """The title and the keys. Returns the space between them."""
        palette = self.palette
        canvas.fill(Region(0, 0, canvas.width, 1), Pen(palette.rule), "─")
        canvas.line(2, 0, [("  ", Pen(palette.ink, palette.sun)), (f" {title} ", Pen(palette.accent, bold=True))])
        paint_keys(canvas, palette, self.actions())
        return Region(2, 2, canvas.width - 4, canvas.height - 4)

    def actions(self) -> Sequence[str]:
        """What can be done now, most useful first."""
        return self.ACTIONS

    def perform(self, action: str) -> None:
        getattr(self, f"do_{action}")()

    def commands(self) -> list[Command]:
        """For the command palette."""
        return [(_(ACTIONS[name].help), ACTIONS[name].shown, partial(self.perform, name)) for name in self.actions()]

    def take_key(self, event: events.Key) -> bool:
        """False leaves the key to the widget that has the focus."""
        key = event.key.lower()
        if action := next((action for action in self.actions() if key in ACTIONS[action].keys), None):
            self.perform(action)
        elif key in ARROWS:
            self.move(*ARROWS[key])
        elif key in ("pageup", "pagedown"):
            self.wheel(10 if key == "pagedown" else -10)
        self.redraw()
        return True

    def take_click(self, target: Target | None, event: events.Click) -> None:
        if target and target.kind == "action":
            if target.id in self.actions():
                self.perform(target.id)
        else:
            self.click(target)
        self.redraw()

    def move(self, dx: int, dy: int) -> None:
        """An arrow key."""

    def click(self, target: Target | None) -> None:
        """A click on anything but the key bar."""

    def hover(self, target: Target | None) -> None:
        """The mouse has moved."""

    def wheel(self, lines: int) -> None:
        """The mouse wheel, or a page key."""

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def do_back(self) -> None:
        self.close()

    def do_help(self) -> None:
        self.samurai.open_help()

    def do_quit(self) -> None:
        self.samurai.leave()


class MenuPage(Page):
    """A page that is mostly one menu."""

    ACTIONS: ClassVar[tuple[str, ...]] = ("choose", "back", "help")
    menu: Menu

    def commands(self) -> list[Command]:
        return [(row.label, row.note, row.choose) for row in self.menu.rows() if row.choose] + super().commands()

    def move(self, dx: int, dy: int) -> None:
        self.menu.move(dx, dy)

    def do_choose(self) -> None:
        self.menu.choose()

    def click(self, target: Target | None) -> None:
        self.menu.click(target)

    def hover(self, target: Target | None) -> None:
        selected = self.menu.selected
        self.menu.hover(target)
        if self.menu.selected != selected:
            self.redraw()

    def paint_menu(self, canvas: Canvas, area: Region) -> None:
        """The menu, with the selected row's note under it."""
        height = min(self.menu.height, area.height - 4)
        self.menu.paint(canvas, self.palette, Region(area.x, area.y, area.width, height))
        note = wrap(self.menu.row.note, area.width - 2)
        canvas.lines(area.x + 2, area.y + height + 1, ([(line, Pen(self.palette.faint))] for line in note))


def centred(room: Size | Region, width: int, height: int) -> Region:
    area = room.region if isinstance(room, Size) else room
    width, height = min(width, area.width), min(height, area.height)
    return Region(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)
