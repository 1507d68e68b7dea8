"""What the board's widgets draw from, and their base class."""

from dataclasses import dataclass
from typing import ClassVar, Self

from textual.geometry import Offset

from samurai_tui.game.queries.preview import ProjectedScore
from samurai_tui.text.language import language
from samurai_tui.text.story.ledger import era_projection
from samurai_tui.ui.board.canvas import Canvas, Line, Pen
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.board.painted import Painted
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.palette import Palette


@dataclass(frozen=True, eq=False)
class PaintContext:
    """A scene with its colours and its projected scores. `dragged` is a piece that follows the mouse on the screen."""

    scene: Scene
    palette: Palette
    language: str
    houses: HouseStyles
    projections: dict[str, ProjectedScore] | None
    dragged: tuple[Offset, Line] | None = None

    @classmethod
    def of(cls, scene: Scene, palette: Palette, before: "PaintContext | None" = None) -> Self:
        """Takes from `before` whatever still holds."""
        board = scene.board
        if before and before.scene.board is board and before.palette is palette:
            houses = before.houses
        else:
            houses = HouseStyles.at_table(board, palette)
        projections = (
            before.projections if before and before.scene.view is scene.view else era_projection(board, scene.view)
        )
        return cls(scene, palette, language(), houses, projections)

    @property
    def cursor(self) -> Pen:
        return Pen(self.palette.cursor_ink, self.palette.cursor, bold=True)

    @property
    def key(self) -> Pen:
        """For a jump key."""
        return Pen(self.palette.key_ink, self.palette.key, bold=True)


class SceneWidget(Painted):
    """A part of the board. Subclasses write `draw`."""

    # The kinds of selected target that change what it draws. None means that any move of the cursor may.
    CURSOR_KINDS: ClassVar[tuple[str, ...] | None] = None

    def __init__(self, context: PaintContext, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.context = context

    def show(self, context: PaintContext) -> None:
        old, self.context = self.context, context
        if not self._looks_the_same(old, context):
            self.repaint()

    def _looks_the_same(self, old: PaintContext, new: PaintContext) -> bool:
        if self.CURSOR_KINDS is None or (old.palette, old.language, old.dragged) != (
            new.palette,
            new.language,
            new.dragged,
        ):
            return False
        same_selection = all(old.scene.selected_id(kind) == new.scene.selected_id(kind) for kind in self.CURSOR_KINDS)
        return same_selection and old.scene.is_same_but_for_cursor(new.scene)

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
