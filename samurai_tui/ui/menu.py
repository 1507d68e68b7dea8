"""A list of rows to choose from, some of which hold a value that left and right change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.actions import CHOOSE

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """Enter runs `choose`, or else `change(1)`. Left and right run `change` with -1 and 1."""

    id: str
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    change: Callable[[int], object] | None = None
    note: str = ""  # explains the row while it is highlighted
    badge: Content = field(default_factory=Content)  # before the label
    detail: str = ""  # a second line
    divided: bool = False  # from the row above


class Menu(OptionList):
    """`rows` is asked again after each choice or change, and by `reload`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        CHOOSE,
        Binding("left", "change(-1)", show=False),
        Binding("right", "change(1)", show=False),
    ]
    DEFAULT_CSS = """
    Menu, Menu:focus { border: none; padding: 0; background: $background; background-tint: transparent; }
    Menu > .option-list--option-highlighted { color: $block-cursor-foreground; }
    Menu > .option-list--separator { color: $rule; }
    """

    def __init__(self, rows: Callable[[], Iterable[Row]], start: str = "", *, follows_mouse: bool = True) -> None:
        super().__init__()
        self._source, self._follows_mouse = rows, follows_mouse
        self.rows: list[Row] = []
        self.reload(start)

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self.rows[self.highlighted]

    def reload(self, highlight: str = "") -> None:
        """The highlight stays on its row, unless it is given the id of another."""
        wanted, place, scroll = highlight or (self.row and self.row.id), self.highlighted or 0, self.scroll_y
        self.rows = list(self._source())
        options: list[Option | None] = []
        for row in self.rows:
            options += [None] * row.divided + [Option(_RowVisual(row, self._is_highlighted), row.id)]
        self.set_options(options)
        self.scroll_y = scroll
        self.highlighted = next((number for number, row in enumerate(self.rows) if row.id == wanted), place)
        if not highlight and self.is_mounted:  # the wheel may have left the highlight out of sight
            self.scroll_to(y=scroll, animate=False, immediate=True)

    def _is_highlighted(self, row: Row) -> bool:
        return row is self.row

    def commands(self) -> list[SystemCommand]:
        """The rows that can be chosen, for the command palette."""
        return [SystemCommand(row.label, row.note, row.choose) for row in self.rows if row.choose]

    def action_select(self) -> None:
        if (row := self.row) and self.screen.is_active:
            if row.choose:
                row.choose()
            elif row.change:
                self.action_change(1)

    def action_change(self, step: int) -> None:
        if self.row and self.row.change:
            self.row.change(step)
            self.reload()
        elif step > 0:
            self.action_cursor_down()
        else:
            self.action_cursor_up()

    def on_click(self, event: events.Click) -> None:
        number = event.style.meta.get("option")
        if number is None or number >= len(self.rows):
            event.prevent_default()
        elif event.style.meta.get("previous"):
            event.prevent_default()
            self.highlighted = number
            self.action_change(-1)
        elif not self._follows_mouse and number != self.highlighted:
            event.prevent_default()
            self.highlighted = number

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._follows_mouse and (number := event.style.meta.get("option")) is not None:
            self.highlighted = number


class _RowVisual(Visual):
    """The label at the left and the value at the right, with a pointer while it is highlighted."""

    def __init__(self, row: Row, is_highlighted: Callable[[Row], bool]) -> None:
        self._row, self._is_highlighted = row, is_highlighted

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1 + bool(self._row.detail)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        row = self._row
        return Content.assemble(row.badge, row.label, row.value).cell_length + (10 if row.change else 6)

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        row, highlighted = self._row, self._is_highlighted(self._row)
        left = Content.assemble(
            f"{symbols.POINTER if highlighted else ' '} ", row.badge, " " * bool(row.badge), row.label
        )
        right = Content(row.value).truncate(max(width // 2, width - left.cell_length - 7), ellipsis=True)
        if row.change:
            previous = Content(f" {symbols.POINTER_BACK} ").stylize(Style.from_meta({"previous": True}))
            right = previous + right + f" {symbols.POINTER}"
        detail = Content(f"  {row.detail}").truncate(width, ellipsis=True, pad=True)
        if not highlighted:
            right, detail = right.stylize("$accent" if row.change else "$faint"), detail.stylize("$faint")
        elif style.background and style.background.ansi == -1:  # no colours, and OptionList drops CSS's `reverse`
            style += Style(reverse=True)
        room = width - right.cell_length - 1
        line = left.truncate(room - bool(right), ellipsis=True).truncate(room, pad=True) + right + " "
        lines = [line, detail] if row.detail else [line]
        return [each.render_strips(width, 1, style, options)[0] for each in lines]


def cycle(values: Sequence[T], value: T, step: int) -> T:
    """The next value or the one before, wrapping round."""
    return values[(values.index(value) + step) % len(values)]


def on_or_off(value: bool) -> str:
    return _("On") if value else _("Off")
