"""The table's widgets, from top to bottom. They show a `Display`, and post what the mouse does."""

from typing import Final

from textual import events, getters
from textual.app import ComposeResult
from textual.widget import Widget

from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.board.view import BoardView
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.table.display import Display
from samurai_tui.ui.table.prompt_panel import PromptPanel
from samurai_tui.ui.table.strips import GoalStrip, LessonStrip

_ROWS_PER_REGION: Final = 4
_FEWEST_PROMPT_ROWS: Final = 3


class TableView(Widget):
    DEFAULT_CSS = """
    TableView > BoardView { height: 1fr; }
    """

    app = getters.app(BaseApp)

    def __init__(self, display: Display) -> None:
        super().__init__()
        self._shown = display
        self.board, self.panel, self.key_bar = BoardView(display.scene, self.app.palette), PromptPanel(), KeyBar()
        self._lesson, self._goal, self._room_for_panel = LessonStrip(), GoalStrip(), Widget()
        self._held: Target | None = None  # a button that may be being dragged

    def compose(self) -> ComposeResult:
        yield from (self.board, self._lesson, self._goal, self._room_for_panel, self.panel, self.key_bar)

    def on_mount(self) -> None:
        self.show(self._shown)

    def on_resize(self) -> None:
        self.show(self._shown)

    def show(self, display: Display) -> None:
        """All but the board's scene, which may be in motion."""
        self._shown, board, palette = display, display.scene.board, self.app.palette
        self.board.palette = palette
        self._lesson.display, self._goal.display = display.lesson is not None, bool(display.goal)
        if display.lesson:
            self._lesson.words = display.lesson
        width, height = self.app.size
        spare = height - 1 - _ROWS_PER_REGION * len(board.regions) - 4 * bool(display.lesson)
        goal = display.goal if spare >= 4 + len(display.goal) else display.goal[:1]
        self._goal.text, self._goal.styles.height, spare = "\n".join(goal), len(goal), spare - len(goal)
        self._room_for_panel.styles.height = rows = max(min(spare, 4 if height < 44 else 5), _FEWEST_PROMPT_ROWS)
        houses = HouseStyles({house: board.house(house) for house in board.houses}, palette)
        self.panel.show(display, houses, palette.colourless, max(width, 80), rows)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        held = self.panel.target_at(event.screen_offset) if event.button == 1 else None
        self._held = held if held in self._shown.scene.draggable else None
        if self._held:
            self.post_message(PromptPanel.Hovered(self._held))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """The board follows its own drags. This is one from a button to the board."""
        held, self._held = self._held, None
        if held and (target := self.board.target_at(event.screen_offset)):
            self.post_message(BoardView.Dropped(held, target))
