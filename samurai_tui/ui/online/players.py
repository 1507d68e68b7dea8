"""Who is at a hosted game, and what has been said. The host also finds the links here, and looks after the seats."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Who
from samurai_tui.net.addresses import is_loopback
from samurai_tui.net.host import STAND_INS, Host
from samurai_tui.net.room import News, OnlineClient
from samurai_tui.net.sentences import chat_sentence, player_name, seat_state
from samurai_tui.storage.links import WATCHERS
from samurai_tui.text.language import N_, _, explain
from samurai_tui.text.names import who_name
from samurai_tui.ui.actions import bind
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row, cycle
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.online.chat import CHAT, open_chat
from samurai_tui.ui.page import Heading
from samurai_tui.ui.table.save_dialogs import ask

PLAYERS: Final = bind(
    "players", "f2,semicolon", "F2", N_("players"), N_("See who is at an online table, and the links")
)


class PlayersScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [CHAT]
    DEFAULT_CSS = """
    PlayersScreen > #column { width: 76; height: 1fr; max-height: 28; padding-top: 1; }
    PlayersScreen #column > #note { height: 2; }
    PlayersScreen #chat { height: 1fr; margin: 0 2; border-top: solid $rule; border-title-color: $accent; }
    """

    def __init__(self, board: Board, client: OnlineClient, host: Host | None) -> None:
        super().__init__()
        self._board, self._client, self._host = board, client, host
        self._base = host.base_urls[0] if host else ""

    def heading(self) -> str:
        return _("Players and links") if self._host else _("Players")

    def compose(self) -> ComposeResult:
        yield Heading(self.heading())
        with VerticalGroup(id="column"):
            yield Menu(self.rows)
            yield Static(id="note", markup=False)
            with VerticalScroll(id="chat", can_focus=False) as chat:
                chat.border_title = _("Chat")
                yield Static(id="said", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self._client.room.subscribe(self._hear)
        self._show_room()

    def on_unmount(self) -> None:
        self._client.room.unsubscribe(self._hear)

    def _hear(self, _news: News) -> None:
        self.call_later(self._show_room)

    def _show_room(self) -> None:
        self.reload()
        self.query_one("#said", Static).update(self._chat_text())
        self.query_one("#chat").scroll_end(animate=False)

    def _chat_text(self) -> str:
        lines = (chat_sentence(self._board, self._client.info.setup, line) for line in self._client.room.chat)
        return "\n".join(lines) or _("Press the comma to say something.")

    def action_chat(self) -> None:
        open_chat(self.app, self._board, self._client)

    def rows(self) -> Iterable[Row]:
        room, host = self._client.room, self._host
        yield Row("table", _("Go to the table"), self.action_back, note=self._advice())
        for number, house in enumerate(self._client.info.setup.humans):
            yield self._link_row(house, seat_state(room, house), divided=not number)
        yield self._link_row(WATCHERS, str(room.presence.watchers))
        if host and len(host.base_urls) > 1:
            note = _("This computer is on several networks. Choose the address of the one that your friends are on.")
            yield Row("address", _("Address"), value=self._base, change=self._change_base, note=note)

    def _advice(self) -> str:
        if not self._host:
            return ""
        if is_loopback(self._host.options.listen):
            return _("These links work on this computer only. To invite others, host again for your network.")
        return _("Send each friend their own link. It opens in a browser, or under Join a game. F2 comes back here.")

    def _label(self, holder: str) -> str:
        return _("Watchers") if holder == WATCHERS else player_name(self._board, self._client.info.setup, holder)

    def _link_row(self, holder: str, state: str, divided: bool = False) -> Row:
        row = partial(Row, holder, self._label(holder), value=state, divided=divided)
        if not self._host:
            return row()
        if holder in self._client.info.houses:
            note = _("Played at this keyboard. Enter gives a link for your other devices.")
            return row(choose=partial(self._open_link_menu, holder), note=note)
        note = _("Enter offers to copy or replace the link, or to let a computer play.")
        if holder == WATCHERS:
            note = _("Watchers see only what is public. They can share one link.")
        return row(choose=partial(self._open_link_menu, holder), note=note, detail=self._host.link(holder, self._base))

    # For the host

    def _change_base(self, step: int) -> None:
        assert self._host
        self._base = cycle(self._host.base_urls, self._base, step)

    def _open_link_menu(self, holder: str) -> None:
        assert self._host
        link = self._host.link(holder, self._base)
        choices: dict[str, Callable[[], object] | None] = {_("Copy the link"): partial(self._copy, link)}
        if holder in self._client.room.update.stand_ins:
            choices[_("Give the seat back")] = partial(self._stand_in, holder, None)
        elif holder != WATCHERS and not self._host.session.over:
            choices[_("Let a computer play")] = partial(self._choose_stand_in, holder)
        choices[_("Replace the link")] = partial(self._confirm_replacing, holder)
        ask(self, self._label(holder), link, choices | {_("Cancel"): None})

    def _copy(self, link: str) -> None:
        self.app.copy_to_clipboard(link)
        self.app.tell(_("Copied, if your terminal allows it. If not, hold Shift and select the link."))

    def _choose_stand_in(self, house: str) -> None:
        text = _("It plays until you give the seat back, and the game then counts as assisted.")
        levels = {who_name(who).capitalize(): partial(self._stand_in, house, who) for who in STAND_INS}
        ask(self, _("Let a computer play"), text, {**levels, _("Cancel"): None})

    def _stand_in(self, house: str, who: Who | None) -> None:
        assert self._host
        self.app.run_worker(self._host.runner.stand_in(house, who))

    def _confirm_replacing(self, holder: str) -> None:
        text = _("The old link stops working, and whoever is using it is sent away.")
        ask(
            self,
            _("Replace the link"),
            text,
            {_("Replace the link"): partial(self._replace, holder), _("Cancel"): None},
        )

    def _replace(self, holder: str) -> None:
        assert self._host
        try:
            self._host.replace_link(holder)
        except Fault as fault:
            self.app.tell(explain(fault))
        self.reload()
