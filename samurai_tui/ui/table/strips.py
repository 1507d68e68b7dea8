"""The lines between the board and the prompt: a lesson's words, or a scenario's goal."""

from typing import Final

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from samurai_tui.ui.table.display import LessonText

_LONGEST_LINE: Final = 110


class LessonStrip(Widget):
    DEFAULT_CSS = """
    LessonStrip { height: 3; background: $panel; border-left: thick $sun; padding-left: 1; }
    """

    words = reactive(LessonText("", ""))

    def render(self) -> Content:
        """Whatever of the title fits stands at the end of the last line."""
        (title, text), (width, height) = self.words, self.size
        lines = Content(text).wrap(min(width, _LONGEST_LINE))
        lines += [Content()] * (height - len(lines))
        last = lines[-1].rstrip()
        room = width - last.cell_length - 1
        title = next((words for words in (title, title.rpartition(" ")[2]) if len(words) < room), "")
        return Content("\n").join([*lines[:-1], last + Content.styled(title.rjust(room), "$accent")])


class GoalStrip(Widget):
    DEFAULT_CSS = """
    GoalStrip { padding: 0 1; background: $panel; color: $accent; }
    """

    text = reactive("")

    def render(self) -> Content:
        return Content(self.text)
