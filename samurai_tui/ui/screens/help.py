"""Help: the keys, the legend, and the rules with contents and search."""

from collections.abc import Sequence
from typing import Final

from textual import events
from textual.containers import VerticalScroll
from textual.geometry import Region, Size
from textual.widget import Widget
from textual.widgets import Input, Markdown

from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.text.plain import folded
from samurai_tui.text.rulebook import chapter_for, chapters, search
from samurai_tui.ui.canvas import Canvas, Pen, Target, wrap
from samurai_tui.ui.heraldry import Heraldry
from samurai_tui.ui.legend import key_lines, legend_lines
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.dialogs import type_into
from samurai_tui.ui.screens.reading import ReadingPage
from samurai_tui.ui.widgets.menu import turned
from samurai_tui.ui.widgets.painted import place

_PAINTED: Final = ("keys", "legend")


class HelpScreen(ReadingPage):
    """In a game it opens at the rule for the decision at hand, with that game's numbers."""

    def __init__(self, scene: Scene | None, topic: str | None) -> None:
        super().__init__()
        self._rules = scene.board.rules if scene else load_rules()
        self._houses = list(scene.board.houses if scene else self._rules.houses)
        self._chapters = {chapter.id: chapter for chapter in chapters(self._rules)}
        self.topic = topic or (chapter_for(scene.board, scene.view) if scene else "keys")
        self._topics = self._all_topics()
        self._field = Input(placeholder=f"/ {_('search')}", max_length=60, classes="placed")
        self._text = Markdown(open_links=False)
        self._scroller = VerticalScroll(self._text, classes="placed popup", can_focus=False)
        self._rendered = ""
        self._contents = self._body = Region()

    def _all_topics(self) -> dict[str, str]:
        return {"keys": _("Keys"), "legend": _("Legend")} | {id_: page.title for id_, page in self._chapters.items()}

    def parts(self) -> Sequence[Widget]:
        return [self.sheet, self._field, self._scroller]

    def actions(self) -> Sequence[str]:
        return ("next_topic", "scroll", "search", "back", "go_on")

    def on_mount(self) -> None:
        self.redraw()

    def place_parts(self, room: Size) -> None:
        super().place_parts(room)
        width = min(room.width - 1, 124)
        x, side = (room.width - width + 1) // 2, 21 if room.width < 100 else 30
        self._contents = Region(x, 4, side, room.height - 5)
        self._body = Region(x + side + 1, 2, width - side - 1, room.height - 4)
        place(self._field, Region(x, 2, side, 1))
        self.redraw()

    def redraw(self) -> None:
        is_chapter = self.topic in self._chapters and self.topic in self._topics
        place(self._scroller, self._body.grow((0, 0, 1, 0)) if is_chapter else Region())
        if is_chapter and self._rendered != self.topic and self._text.is_mounted:
            self._rendered = self.topic
            self._text.update(self._chapters[self.topic].markdown)
            self._scroller.scroll_home(animate=False)
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        palette, body = self.palette, self._body.shrink((0, 1, 0, 1))
        self.paint_frame(canvas, _("Help"))
        self._paint_contents(canvas)
        if not self._topics:
            canvas.write(body.x, body.y, _("No rule mentions that."), Pen(palette.faint))
        elif self.topic == "keys":
            self.paint_lines(canvas, body, key_lines(palette, body.width))
        elif self.topic == "legend":
            heraldry = Heraldry({house: self._rules.houses[house] for house in self._houses}, palette)
            self.paint_lines(canvas, body, legend_lines(heraldry, self._houses, palette, body.width))

    def _paint_contents(self, canvas: Canvas) -> None:
        area, palette = self._contents, self.palette
        rows = [
            (id_, line, not n)
            for id_, title in self._topics.items()
            for n, line in enumerate(wrap(title, area.width - 2))
        ]
        last = max((number for number, row in enumerate(rows) if row[0] == self.topic), default=0)
        for y, (id_, line, first) in zip(area.line_range, rows[max(0, last + 1 - area.height) :], strict=False):
            selected = id_ == self.topic
            pen = Pen(palette.cursor_ink, palette.cursor, bold=True) if selected else Pen(palette.ink, palette.paper)
            canvas.fill(Region(area.x, y, area.width, 1), pen)
            canvas.write(
                area.x, y, f"{symbols.POINTER if selected and first else ' '}{'' if first else ' '}{line}", pen
            )
            canvas.mark(Region(area.x, y, area.width, 1), Target("topic", id_))

    def take_key(self, event: events.Key) -> bool:
        if self.focused is not self._field:
            return super().take_key(event)
        if event.key in ("enter", "escape", "up", "down", "tab"):
            self.set_focus(None)
            if event.key == "escape":
                self._field.clear()
            return True
        return type_into(self._field, event)

    def on_input_changed(self) -> None:
        query = self._field.value.strip()
        self._topics = {id_: title for id_, title in self._all_topics().items() if folded(query) in folded(title)}
        if query:
            self._topics |= {page.id: page.title for page in search(self._rules, query)}
        if query and self._topics:
            self.topic = next(iter(self._topics))
        self.redraw()

    def move(self, dx: int, dy: int) -> None:
        if dy:
            self.wheel(2 * dy)
        elif self.topic in self._topics:
            self.topic, self.top = turned(list(self._topics), self.topic, dx), 0

    def wheel(self, lines: int) -> None:
        if self.topic in _PAINTED:
            super().wheel(lines)
        else:
            self._scroller.scroll_relative(y=lines, animate=False)

    def click(self, target: Target | None) -> None:
        if target and target.kind == "topic":
            self.topic, self.top = target.id, 0

    def do_next_topic(self) -> None:
        self.move(1, 0)

    def do_scroll(self) -> None:
        self.move(0, 1)

    def do_search(self) -> None:
        self.set_focus(self._field)
