"""The foot of the table: what is asked, the buttons, and what the selected choice would bring."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from samurai_tui.text import symbols
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.curtain import LIFT
from samurai_tui.ui.table.display import Choice, Display

_MOST_CHOICES: Final = 12
_LONGEST_NAME: Final = 16


def _show(label: Static, content: Content) -> None:
    """Only a change of size needs a new layout."""
    old = label.content
    if not (isinstance(old, Content) and old.is_same(content)):
        label.update(content, layout=label.styles.is_auto_width and len(str(old)) != len(content))


class ChoiceButton(Static):
    """Unlike Textual's Button it leaves the focus alone, takes quick clicks, and can be dragged."""

    DEFAULT_CSS = """
    ChoiceButton { width: auto; height: 1; margin-right: 1; background: $panel; }
    ChoiceButton.-disabled { background: transparent; color: $faint; }
    ChoiceButton.-marked { color: $accent; text-style: bold underline; }
    ChoiceButton.-selected {
        background: $block-cursor-background; color: $block-cursor-foreground; text-style: $block-cursor-text-style;
    }
    """

    target: Target | None = None

    def show(self, choice: Choice | None, selected: bool, brackets: bool) -> None:
        self.display, self.target = choice is not None, choice and choice.target
        if choice:
            self.update_classes({"-disabled": not choice.enabled, "-marked": choice.marked, "-selected": selected})
            left, right = "[]" if brackets and choice.enabled else "  "
            key = (choice.key, "bold $accent" if choice.enabled and not selected else "")
            _show(self, Content.assemble(left, key, " " * bool(choice.key and choice.label), choice.label, right))


def _width_of(choice: Choice) -> int:
    return Content(f"{choice.key} {choice.label}".strip()).cell_length + 3


class PromptPanel(Widget):
    """It has `rows` lines. Words are never cut: when they need more, it covers the key bar, and then the board."""

    DEFAULT_CSS = """
    PromptPanel { dock: bottom; layer: popup; padding: 0 1; background: $background; }
    PromptPanel > #prompt { text-style: bold; }
    PromptPanel > #choices { height: 1; }
    PromptPanel > #choices.-wrapped { layout: grid; grid-rows: 1; }
    PromptPanel #aside { width: 1fr; height: 1; color: $faint; }
    PromptPanel > #detail { height: 1fr; }
    PromptPanel > #detail.-alarmed { color: $error; }
    """

    @dataclass
    class Clicked(Message):
        target: Target | None
        chain: int

    @dataclass
    class Hovered(Message):
        target: Target

    def __init__(self) -> None:
        super().__init__()
        self._prompt, self._aside, self._detail = Static(id="prompt"), Static(id="aside"), Static(id="detail")
        self.buttons = [ChoiceButton() for _number in range(_MOST_CHOICES)]
        self._choices = HorizontalGroup(*self.buttons, self._aside, id="choices")
        self._curtained = False
        self._hovered: Target | None = None

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._choices, self._detail)

    def show(self, display: Display, houses: HouseStyles, colourless: bool, width: int, rows: int) -> None:
        self._houses, self._width = houses, width - 2
        self._curtained = any(choice.target == LIFT for choice in display.choices)
        # In a lesson on the smallest screen, the lesson's words stand in for the prompt.
        prompt = [] if display.lesson and rows < 4 else self._lines(self._prompt_text(display))
        choice_rows, room = self._show_choices(display, colourless)
        least = len(self._lines(self._named(next(iter(display.detail or display.story[::-1]), ""))))
        aside = next((text for text in map(self._named, display.asides) if text.cell_length <= room), Content())
        bare = self._named(display.prompt).stylize_before("bold $foreground")
        if prompt and choice_rows and len(prompt) + choice_rows + least > rows and bare.cell_length <= room:
            prompt, aside = [], bare
        if not display.choices:
            choice_rows = int(bool(aside) and len(prompt) + least < rows)
        height = max(rows, len(prompt) + choice_rows + least)
        self.styles.height, self.styles.offset = height, (0, -1 if height == rows else 0)
        for part, lines in ((self._prompt, len(prompt)), (self._choices, choice_rows)):
            part.display, part.styles.height = bool(lines), lines
        _show(self._prompt, Content("\n").join(prompt))
        _show(self._aside, aside)
        spare = height - len(prompt) - choice_rows
        self._detail.set_class(display.alarmed, "-alarmed")
        detail = self._story(display.story, spare) if display.story else self._sentences(display.detail, spare)
        _show(self._detail, Content("\n").join(detail))

    def _named(self, text: str) -> Content:
        return Content.from_rich_text(self._houses.highlight(text))

    def _lines(self, content: Content, indent: int = 0) -> list[Content]:
        return content.wrap(self._width - indent) if content else []

    def _prompt_text(self, display: Display) -> Content:
        text, house = self._named(display.prompt), display.house
        if not house:
            return text
        solid = self._houses.solid(house).style
        if self._curtained:
            banner = Text(f" {display.prompt}", solid)
            banner.pad_right(self._width - banner.cell_len)
            return Content.from_rich_text(banner)
        seat = display.scene.setup.seat(house)
        for name in (seat and seat.name and seat.name[:_LONGEST_NAME], self._houses.mark(house)):
            badge = Content.from_rich_text(Text(f" {name} ", solid)) + " "
            if name and badge.cell_length + text.cell_length <= self._width:
                return badge + text
        return text

    def _show_choices(self, display: Display, brackets: bool) -> tuple[int, int]:
        """Returns the lines that the buttons take, and the cells that they leave beside them."""
        choices = display.choices[:_MOST_CHOICES]
        for button, choice in zip_longest(self.buttons, choices):
            button.show(choice, choice is not None and choice.target == display.scene.selected, brackets)
        room = self._width - sum(map(_width_of, choices))
        self._choices.set_class(room < -1, "-wrapped")
        self._aside.display = room > 0
        if room >= -1:
            return int(bool(choices)), room
        self._choices.styles.grid_size_columns = columns = max(self._width // max(map(_width_of, choices)), 1)
        return -(-len(choices) // columns), 0

    def _sentences(self, parts: Sequence[str], room: int) -> list[Content]:
        """The first whole, and as many more as fit."""
        wordings = (self._lines(self._named(" ".join(parts[:count]))) for count in range(len(parts), 0, -1))
        return next((lines for lines in wordings if len(lines) <= room), [])

    def _story(self, told: Sequence[str], room: int) -> list[Content]:
        """The latest in bold, under those before it."""
        lines: list[Content] = []
        for text in reversed(told):
            first, *rest = self._lines(self._named(text).stylize_before("$faint" if lines else "bold"), indent=2)
            if lines and len(lines) + 1 + len(rest) > room:
                break
            lead = Content.styled("  " if lines else f"{symbols.POINTER} ", "$accent")
            lines[:0] = [lead + first, *(Content("  ") + line for line in rest)]
        return lines

    def target_at(self, point: Offset) -> Target | None:
        """The button at a point of the screen. While the curtain is down, the whole panel lifts it."""
        under = (button.target for button in self.buttons if button.display and button.region.contains_point(point))
        return LIFT if self._curtained else next(under, None)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.target_at(event.screen_offset), event.chain))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.target_at(event.screen_offset)
        if target and target != self._hovered:
            self.post_message(self.Hovered(target))
        self._hovered = target

    def on_leave(self) -> None:
        self._hovered = None
