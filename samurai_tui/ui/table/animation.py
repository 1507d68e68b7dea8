"""The motion of pieces and tokens on the board."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.queries.view import View
from samurai_tui.ui.board.scene import Motion, Scene
from samurai_tui.ui.page import Page
from samurai_tui.ui.table.one_timer import OneTimer
from samurai_tui.ui.table.pace import PACES

_FRAME_SECONDS: Final = 0.04
_ACTED_OUT: Final = (events.Moved, events.Struck, events.Recruited, events.Built, events.Revealed, events.Placed)


class Animation:
    """Acts events out over the position from before them. It never holds a key up."""

    def __init__(self, page: Page[None], on_frame: Callable[[], None]) -> None:
        self._page, self._on_frame, self._timer = page, on_frame, OneTimer(page)
        self._running: tuple[Motion, View] | None = None
        self._stride = 1.0

    def start(self, happened: Iterable[events.Event], before: View | None, seconds: float) -> None:
        """`seconds` are those of the normal pace."""
        self.stop()
        settings = self._page.app.settings
        acted = tuple(event for event in happened if isinstance(event, _ACTED_OUT))
        if acted and before and PACES[settings.pace] and not settings.reduced_motion:
            self._running, self._stride = (Motion(acted, 0), before), _FRAME_SECONDS / (seconds * PACES[settings.pace])
            self._timer.set(_FRAME_SECONDS, self._next_frame)

    def stop(self) -> None:
        self._timer.stop()
        self._running = None

    def _next_frame(self) -> None:
        assert self._running
        (motion, before), self._running = self._running, None
        if (progress := motion.progress + self._stride) < 1:
            self._running = motion._replace(progress=progress), before
            self._timer.set(_FRAME_SECONDS, self._next_frame)
        self._on_frame()

    def over(self, scene: Scene) -> Scene:
        if not self._running:
            return scene
        motion, before = self._running
        return replace(scene, motion=motion, view=before, path=())
