"""The whole board as one widget."""

from dataclasses import dataclass

from textual.geometry import Offset
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from samurai_tui.ui.board.scene import Scene, Target
from samurai_tui.ui.palette import Palette


class BoardView(Widget):
    scene: var[Scene] = var(None, init=False)  # type: ignore[arg-type]
    palette: var[Palette] = var(None, init=False)  # type: ignore[arg-type]

    @dataclass
    class Clicked(Message):
        target: Target | None
        button: int
        chain: int

    @dataclass
    class Hovered(Message):
        target: Target | None

    @dataclass
    class DragStarted(Message):
        source: Target

    @dataclass
    class Dropped(Message):
        source: Target
        target: Target | None

    def __init__(self, scene: Scene, palette: Palette) -> None:
        super().__init__()
        self.set_reactive(BoardView.scene, scene)
        self.set_reactive(BoardView.palette, palette)

    def target_at(self, point: Offset) -> Target | None:
        return None

    def locate(self, target: Target) -> Offset | None:
        return None
