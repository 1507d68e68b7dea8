"""The base of the pictures on the pages."""

from textual import getters

from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.board.canvas import Pen
from samurai_tui.ui.board.painted import Painted


class Picture(Painted):
    """Painted on the page's own ground, and again when the settings change."""

    app = getters.app(BaseApp)

    def ground(self) -> Pen:
        return Pen(self.app.palette.ink, self.app.palette.paper)

    def on_mount(self) -> None:
        self.app.settings_changed.subscribe(self, lambda _settings: self.repaint())

    def on_unmount(self) -> None:
        self.app.settings_changed.unsubscribe(self)
