"""A page that shows itself step by step."""

from dataclasses import replace
from typing import Final

from textual import events
from textual.timer import Timer

from samurai_tui.text.language import N_
from samurai_tui.ui.actions import bind
from samurai_tui.ui.page import Page

SKIP: Final = replace(bind("skip", "enter,space", "Enter", N_("skip"), N_("Show the rest at once")), priority=True)


class RevealPage(Page[None]):
    """A key or a click during the steps shows the rest at once. Enter, Space and a click do nothing else.

    A subclass binds `SKIP` first.
    """

    _timer: Timer | None = None

    @property
    def revealing(self) -> bool:
        return self._timer is not None

    def show_step(self, step: int) -> None:
        raise NotImplementedError

    def reveal(self, steps: int, seconds_each: float) -> None:
        """Calls `show_step` with 0 to `steps`, unless the player wants no motion."""
        if not self.app.settings.reduced_motion and self.app.settings.pace != "instant":
            self._step, self._steps = 0, steps
            self._timer = self.set_interval(seconds_each, lambda: self._go_to(self._step + 1))
            self.capture_mouse()
            self.refresh_bindings()
            self.show_step(0)

    def _go_to(self, step: int) -> None:
        if not self._timer:
            return
        self._step = step
        self.show_step(step)
        if step == self._steps:
            self._timer.stop()
            self._timer = None
            self.release_mouse()
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.revealing if action == SKIP.action else super().check_action(action, parameters)

    def action_skip(self) -> None:
        if self._timer:
            self._go_to(self._steps)

    def on_key(self, event: events.Key) -> None:
        self.action_skip()

    def on_click(self, event: events.Click) -> None:
        if self._timer:
            event.stop()
            self._go_to(self._steps)
