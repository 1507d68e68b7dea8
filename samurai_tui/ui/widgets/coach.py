"""A lesson's words, on a strip of paper between the map and the desk."""

from typing import Final

from textual.geometry import Region

from samurai_tui.ui.canvas import Canvas, Pen, wrap
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic

COACH_HEIGHT: Final = 3


class CoachWidget(Scenic):
    def depends_on(self, scene: Scene) -> object:
        return scene.coaching

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not scene.coaching:
            return
        palette = self.palette
        pen = Pen(palette.land_ink, palette.lit[1 % len(palette.lit)])
        canvas.fill(Region(0, 0, canvas.width, canvas.height), pen)
        canvas.fill(Region(0, 0, 1, canvas.height), Pen(palette.ink, palette.sun))
        lines = wrap(scene.coaching.text, min(canvas.width - 3, 110))
        canvas.lines(2, int(len(lines) == 1), ([(line, pen)] for line in lines))
        canvas.right(canvas.width - 1, canvas.height - 1, [(self._title(scene, lines, canvas.width), pen)])

    @staticmethod
    def _title(scene: Scene, lines: tuple[str, ...], width: int) -> str:
        """Whatever of it fits beside the last line."""
        assert scene.coaching
        title, room = scene.coaching.title, width - 5 - len(lines[-1]) * (len(lines) == COACH_HEIGHT)
        return next(text for text in (title, title.split()[-1], "") if len(text) <= max(room, 0))
