"""Joining from the menu: by a pasted link, or by one that was used before."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, Final

from textual import events
from textual.binding import BindingType

from samurai_tui.faults import Fault
from samurai_tui.net.addresses import host_of, read_link
from samurai_tui.net.client import join
from samurai_tui.storage.links import joined_games, note_joined
from samurai_tui.text.language import N_, _, explain
from samurai_tui.ui.actions import bind
from samurai_tui.ui.dialogs import Dialog, TextDialog
from samurai_tui.ui.menu import Row
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.online.table import OnlineTableScreen
from samurai_tui.user_text import printable

_LONGEST_INVITATION: Final = 2000


def _link_in(pasted: str) -> str:
    try:
        return read_link(pasted)
    except Fault:
        return pasted


class JoiningScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("forget", "x,delete", "x", N_("forget"), N_("Forget the selected link"))
    ]

    def __init__(self, link: str = "") -> None:
        """With a `link`, it joins that game at once."""
        super().__init__()
        self._link = link
        self._games = {f"game-{number}": game for number, game in enumerate(joined_games())}
        self._connecting_to = ""

    def on_mount(self) -> None:
        self._join(self._link)

    def heading(self) -> str:
        return _("Join a game")

    def intro(self) -> str:
        if self._connecting_to:
            return _("Connecting to {host}…").format(host=self._connecting_to)
        return _("Paste the link that the host sent you.")

    def rows(self) -> Iterable[Row]:
        yield Row(
            "link", _("Enter a link"), self._ask_link, note=_("It is remembered, so you can come back to the game.")
        )
        for number, (id_, game) in enumerate(self._games.items()):
            label = printable(game.houses) or _("Watching")
            yield Row(
                id_, label, partial(self._join, game.link), value=printable(host_of(game.link)), divided=not number
            )

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "forget":
            return bool(self.children and self.menu.row and self.menu.row.id in self._games)
        return super().check_action(action, parameters)

    def action_forget(self) -> None:
        assert self.menu.row
        note_joined(self._games.pop(self.menu.row.id).link, None)
        self.reload()

    def on_paste(self, event: events.Paste) -> None:
        self._join(event.text)

    def on_key(self, event: events.Key) -> None:
        """A link that is typed, or pasted by a terminal that does not mark a paste, goes into the field."""
        if event.character and event.character.isalnum() and not (event.key == "x" and self.check_action("forget", ())):
            event.stop()
            self._ask_link(event.character)

    def _ask_link(self, begun: str = "") -> None:
        text = _("Paste the link that the host sent you. It starts with http, and ends with its secret.")
        dialog = TextDialog(_("Join a game"), text, begun, max_length=_LONGEST_INVITATION, pick=_link_in)
        dialog.field.select_on_focus = False
        self.app.push_screen(dialog, self._join)

    def _join(self, typed: str | None) -> None:
        if typed:
            self.run_worker(self._connect(typed), exclusive=True)

    async def _connect(self, typed: str) -> None:
        try:
            link = read_link(typed)
            self._show_connecting(host_of(link))
            client = await join(link)
        except Fault as fault:
            self._show_connecting("")
            self.app.push_screen(Dialog(_("Join a game"), explain(fault)))
        else:
            self.app.open_table(partial(OnlineTableScreen.for_guest, client))

    def _show_connecting(self, host: str) -> None:
        self._connecting_to = host
        self.reload()
