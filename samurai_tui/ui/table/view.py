"""The table's widgets, from top to bottom. They show a `Display`, and post what the mouse does."""

from collections.abc import Sequence
from typing import Final

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from samurai_tui.game.model.board import Board
from samurai_tui.table.display import Display, LessonText
from samurai_tui.table.inputs import Drop, Hover, Target
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.board.canvas import wrap
from samurai_tui.ui.board.view import BoardView, Pointed
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.table.prompt_panel import PromptPanel

_ROWS_PER_REGION: Final = 4
_SCENARIO_ROWS: Final = 17  # its few regions lie in several rows under the slots
_FEWEST_PROMPT_ROWS: Final = 3
_MOST_PROMPT_ROWS: Final = 4  # the question, the buttons, the preview and the forecast
_LONGEST_LINE: Final = 110


class LessonStrip(Widget):
    DEFAULT_CSS = """
    LessonStrip { height: 3; background: $panel; border-left: thick $sun; padding-left: 1; }
    """

    words = reactive(LessonText("", ""))

    def render(self) -> Content:
        """Whatever of the title fits stands at the end of the last line."""
        (title, text, _for_touch), (width, height) = self.words, self.size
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


def _goal_lines(goal: Sequence[str], width: int, room: int) -> list[str]:
    """A line for the goal and for each bonus; or else all in one paragraph; or else the goal alone."""
    apart = [line for text in goal for line in wrap(text, width)]
    if len(apart) <= max(room, 0):
        return apart
    together = wrap(". ".join(goal), width)
    return together if len(together) <= room else wrap(goal[0], width)


class TableView(Widget):
    DEFAULT_CSS = """
    TableView > BoardView { height: 1fr; }
    """

    app = getters.app(BaseApp)

    def __init__(self, board: Board, display: Display) -> None:
        super().__init__()
        self._shown = display
        self.board = BoardView(board, display.scene, self.app.palette)
        self.panel, self.key_bar = PromptPanel(display, self.board.paint_context), KeyBar()
        self._lesson, self._goal, self._room_for_panel = LessonStrip(), GoalStrip(), Widget()
        self._held: Target | None = None  # a button that may be being dragged

    def compose(self) -> ComposeResult:
        yield from (self.board, self._lesson, self._goal, self._room_for_panel, self.panel, self.key_bar)

    def on_mount(self) -> None:
        self.show(self._shown)

    def on_resize(self) -> None:
        self.show(self._shown)

    def show(self, display: Display) -> None:
        self._shown, board = display, self.board.board
        self.board.show(display.scene, self.app.palette)
        self._lesson.display, self._goal.display = display.lesson is not None, bool(display.goal)
        if display.lesson:
            self._lesson.words = display.lesson
        width, height = self.app.size
        for_board = max(_ROWS_PER_REGION * len(board.regions), _SCENARIO_ROWS * bool(display.goal))
        spare = height - 1 - for_board - 4 * bool(display.lesson)
        goal = _goal_lines(display.goal, max(width, 80) - 2, spare - _FEWEST_PROMPT_ROWS)
        self._goal.text, self._goal.styles.height, spare = "\n".join(goal), len(goal), spare - len(goal)
        self._room_for_panel.styles.height = rows = max(min(spare, _MOST_PROMPT_ROWS), _FEWEST_PROMPT_ROWS)
        if self.panel.show(display, self.board.paint_context, max(width, 80), rows) > rows:
            self._goal.text = ""  # the panel lies over it, and half a goal would mislead

    def on_mouse_down(self, event: events.MouseDown) -> None:
        held = self.panel.target_at(event.screen_offset) if event.button == 1 else None
        self._held = held if held in self._shown.scene.draggable else None
        if self._held:
            self.post_message(Pointed(Hover(self._held)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """The board follows its own drags. This is one from a button to the board."""
        held, self._held = self._held, None
        if held and (target := self.board.target_at(event.screen_offset)):
            self.post_message(Pointed(Drop(held, target)))
