"""The line of keys at the foot of a screen."""

from textual import getters
from textual.binding import ActiveBinding
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from samurai_tui.text.language import _
from samurai_tui.ui.actions import HELP, available_actions
from samurai_tui.ui.base_app import BaseApp


class KeyBar(Widget):
    """Unlike Textual's Footer it is translated, drops the keys that do not fit, and keeps help at the right."""

    DEFAULT_CSS = """
    KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; color: $foreground; }
    """

    app = getters.app(BaseApp)
    status = reactive[str | Content]("")  # a few words at the right, which go before any key

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._keys: list[ActiveBinding] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self._update(), immediate=True)
        self._update()

    def _update(self) -> None:
        keys = [each for each in available_actions(self.screen) if each.binding.show]
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def render(self) -> Content:
        labels = {each.tooltip: _label(each) for each in self._keys}
        line, right = Content(), labels.pop(HELP.tooltip, Content())
        for words in filter(None, (self.status, self.app.chat_status)):
            badge = Content.styled(f" {words} ", "bold reverse $accent") if isinstance(words, str) else words
            right = badge + " " + right
        room = self.size.width - right.cell_length
        for label in labels.values():
            if line.cell_length + label.cell_length + 2 <= room:
                line += label + "  "
        return line.pad_right(room - line.cell_length) + right

    async def action_press(self, action: str) -> None:
        for each in self._keys:
            if each.binding.action == action and self.screen.is_active:
                await self.app.run_action(action, each.node)
                return


def _label(active: ActiveBinding) -> Content:
    binding = active.binding
    label = Content.assemble((binding.key_display or binding.key, "bold $accent"), f" {_(binding.description)}")
    return label.stylize(Style.from_meta({"@click": f"press({binding.action!r})"}))
