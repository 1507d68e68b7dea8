"""A line of chat."""

from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.net import limits
from samurai_tui.net.room import OnlineClient
from samurai_tui.net.sentences import chat_sentence
from samurai_tui.text.language import N_, _
from samurai_tui.ui.actions import bind
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.dialogs import TextDialog

CHAT: Final = bind("chat", "comma", ",", N_("chat"), N_("Say a line to everyone at an online table"))
_LINES_SHOWN: Final = 4


def open_chat(app: BaseApp, board: Board, client: OnlineClient) -> None:
    def say(text: str | None) -> None:
        if text:
            client.say(text)

    lines = [chat_sentence(board, client.info.setup, line) for line in client.room.chat][-_LINES_SHOWN:]
    text = "\n".join([*lines, _("Everyone at the table, watchers too, reads what you say here.")])
    app.push_screen(TextDialog(_("Chat"), text, max_length=limits.CHAT_CHARACTERS), say)
