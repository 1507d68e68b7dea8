"""The boards that a small table has no room for: the turn order and the influence, then one house at a time."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from samurai_tui.game.model.board import Board
from samurai_tui.table.display import Scene
from samurai_tui.table.inputs import Target
from samurai_tui.text.language import N_, _
from samurai_tui.text.reference.inspection import inspect_house
from samurai_tui.ui.actions import BACK, GO_ON, HELP, bind
from samurai_tui.ui.board.context import PaintContext, SceneWidget
from samurai_tui.ui.board.panels.dojo import DojoWidget
from samurai_tui.ui.board.panels.scores import InfluenceWidget, ScoresWidget
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import cycle
from samurai_tui.ui.page import Heading, Page, TextScroll
from samurai_tui.ui.pages.art.banner import Banner
from samurai_tui.user_text import printable


class BoardsScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        bind("house(1)", "right", "←→", N_("house"), N_("Show the next house")),
        Binding("left", "house(-1)", show=False),
        Binding("tab,b", "back", show=False),
        GO_ON,
        HELP,
    ]
    DEFAULT_CSS = """
    BoardsScreen { align: center middle; }
    BoardsScreen > Container {
        layout: grid; grid-size: 2 2; grid-gutter: 1 2;
        max-width: 112; max-height: 30; padding: 1 2 0 2;
    }
    BoardsScreen #picture { align-horizontal: center; }
    """

    def __init__(self, board: Board, scene: Scene) -> None:
        super().__init__()
        self._board, self._scene = board, scene
        self._houses = {house: board.house(house) for house in board.houses}
        self._house = scene.me or scene.view.turn_order[0]

    def _paint_context(self) -> PaintContext:
        scene = Scene(self._scene.setup, self._scene.view, me=self._house, selected=Target("house", self._house))
        return PaintContext.of(self._board, scene, self.app.palette)

    def compose(self) -> ComposeResult:
        board, context = self._board, self._paint_context()
        yield Heading(_("Boards"))
        with Container() as grid:
            grid.styles.grid_rows = (max(len(board.houses), min(len(board.regions), 10)) + 1, "1fr")
            yield ScoresWidget(context)
            yield InfluenceWidget(context)
            with Container(id="picture"):
                yield DojoWidget(context)
                yield Banner(self._houses, self._house)
            yield TextScroll(Static())
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_house(self._house)

    def _show_house(self, house: str) -> None:
        self._house = house
        board, view, context = self._board, self._scene.view, self._paint_context()
        for widget in self.query(SceneWidget):
            widget.show(context)
        has_dojo, banner = board.dojo and house not in board.rivals, self.query_one(Banner)
        self.query_one(DojoWidget).display, banner.display = has_dojo, not has_dojo
        banner.show(self._houses, house)
        title, *sentences = inspect_house(board, view, house)
        if (seat := self._scene.setup.seat(house)) and seat.name:
            title = f"{title}: {printable(seat.name)}"
        self.query_one(Static).update(context.houses.highlight("\n".join([title, *sentences])))
        self.query_one(TextScroll).scroll_home()

    def action_house(self, step: int) -> None:
        self._show_house(cycle(self._scene.view.turn_order, self._house, step))

    def on_click(self, event: events.Click) -> None:
        if isinstance(scores := event.widget, ScoresWidget):
            target = scores.canvas.target_at(*(event.screen_offset - scores.region.offset))
            if target and target.kind == "house":
                self._show_house(target.id)
