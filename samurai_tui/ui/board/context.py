"""What the board's widgets draw from, and their base class."""

from dataclasses import dataclass
from typing import Self

from textual.geometry import Offset

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.preview import ProjectedScore
from samurai_tui.table.display import Scene
from samurai_tui.table.inputs import Target
from samurai_tui.text.language import language
from samurai_tui.text.story.ledger import era_projection
from samurai_tui.ui.board.canvas import Canvas, Line, Pen
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.board.painted import Painted
from samurai_tui.ui.palette import Palette


@dataclass(frozen=True, eq=False)
class PaintContext:
    """A scene with its board, its colours and its projected scores.

    `progress` runs from 0 to 1 through the scene's motion. `dragged` is a piece that follows the mouse on the screen.
    """

    board: Board
    scene: Scene
    palette: Palette
    language: str
    houses: HouseStyles
    projections: dict[str, ProjectedScore] | None
    progress: float = 1
    dragged: tuple[Offset, Line] | None = None

    @classmethod
    def of(cls, board: Board, scene: Scene, palette: Palette, before: "PaintContext | None" = None) -> Self:
        """Takes from `before` whatever still holds."""
        houses = before.houses if before and before.palette is palette else HouseStyles.at_table(board, palette)
        same_view = before and before.scene.view is scene.view
        projections = before.projections if before and same_view else era_projection(board, scene.view)
        return cls(board, scene, palette, language(), houses, projections)

    def key_of(self, target: Target) -> str:
        return self.scene.options[target].key if target in self.scene.options else ""

    @property
    def cursor(self) -> Pen:
        return Pen(self.palette.cursor_ink, self.palette.cursor, bold=True)

    @property
    def key(self) -> Pen:
        """For a jump key."""
        return Pen(self.palette.key_ink, self.palette.key, bold=True)


class SceneWidget(Painted):
    """A part of the board. Subclasses write `draw`."""

    def looks(self, context: PaintContext) -> object:
        """What its picture depends on, beside the view and the colours. It is painted again when that changes."""
        return context

    def __init__(self, context: PaintContext, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.context = context

    def show(self, context: PaintContext) -> None:
        old, self.context = self.context, context
        before, now = (
            (each.scene.view, each.scene.me, each.palette, each.language, each.dragged, self.looks(each))
            for each in (old, context)
        )
        if before != now:
            self.repaint()

    def ground(self) -> Pen:
        return Pen(self.context.palette.ink, self.context.palette.paper)

    def paint(self, canvas: Canvas) -> None:
        self.draw(canvas, self.context)
        if self.context.dragged:
            pointer, piece = self.context.dragged
            canvas.line(*(pointer - self.content_region.offset), piece)

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        raise NotImplementedError

    def draw_heading(self, canvas: Canvas, text: str, x: int = 0) -> None:
        palette = self.context.palette
        canvas.write(x, 0, "─" * (canvas.width - 2 * x), Pen(palette.rule))
        canvas.write(x, 0, f"{text} ", Pen(palette.accent, bold=True))


class SeaWidget(SceneWidget):
    """A part that lies in the map's open sea."""

    def ground(self) -> Pen:
        return Pen(self.context.palette.ink, self.context.palette.sea)
