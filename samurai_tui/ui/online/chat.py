"""The chat box of a hosted game."""

from collections.abc import Sequence
from typing import Final

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from samurai_tui.session.room import CHAT_CHARACTERS
from samurai_tui.text.language import _
from samurai_tui.ui.dialogs import TextDialog

_LINES_SHOWN: Final = 4


class ChatDialog(TextDialog):
    """The last lines said, which it keeps up to date, over a field that starts with the `draft`."""

    def __init__(self, lines: Sequence[str], draft: str) -> None:
        super().__init__(_("Chat"), _text(lines), draft, max_length=CHAT_CHARACTERS)

    def on_mount(self) -> None:
        self.field.select_on_focus = False  # the next letter would replace the draft
        self.field.action_end()
        self.query_one(VerticalScroll).scroll_end()

    def show(self, lines: Sequence[str]) -> None:
        for said in self.query(Static):
            said.update(Content(_text(lines)))
        for lines_said in self.query(VerticalScroll):
            lines_said.scroll_end()


def _text(lines: Sequence[str]) -> str:
    return "\n".join([*lines[-_LINES_SHOWN:], _("Everyone at the table, watchers too, reads what you say here.")])
