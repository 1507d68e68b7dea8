"""The base of the widgets that show a game."""

from textual.reactive import var

from samurai_tui.game.view import View
from samurai_tui.ui.canvas import Canvas, Pen
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.painted import Painted


class Scenic(Painted):
    """Bound to the scene, and so to its view. On the sea it takes the sea's colour."""

    scene: var[Scene | None] = var(None, init=False)

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes)
        self.at_sea = "inset" in classes

    def ground(self) -> Pen:
        return Pen(self.palette.ink, self.palette.sea if self.at_sea else self.palette.paper)

    def show(self, scene: Scene) -> None:
        """Watchers run only once a widget is mounted, and a page may be shown a scene before that."""
        if self.is_mounted:
            self.scene = scene
        else:
            self.set_reactive(Scenic.scene, scene)
            self.repaint()

    def watch_scene(self, old: Scene | None, new: Scene | None) -> None:
        if (
            old is None
            or new is None
            or old.heraldry is not new.heraldry
            or self.depends_on(old) != self.depends_on(new)
            or (old.view is not new.view and self.reads(old.view) != self.reads(new.view))
        ):
            self.repaint()

    def reads(self, view: View) -> object:
        """What the widget shows of the view. By default, every new view repaints it."""
        return id(view)

    def depends_on(self, scene: Scene) -> object:
        """What the widget shows besides the view."""
        return None

    def paint(self, canvas: Canvas) -> None:
        if self.scene:
            self.draw(canvas, self.scene)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        raise NotImplementedError

    def heading(self, canvas: Canvas, text: str, y: int = 0) -> int:
        """Returns the column after it."""
        canvas.write(0, y, "─" * canvas.width, Pen(self.palette.rule))
        return canvas.write(0, y, f"{text} ", Pen(self.palette.accent, bold=True))

    def cursor(self) -> Pen:
        return Pen(self.palette.cursor_ink, self.palette.cursor, bold=True)
