"""Who is at a hosted game, and what has been said. The host also finds the links here, and looks after the seats."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Who
from samurai_tui.net.addresses import is_loopback
from samurai_tui.net.host import STAND_INS, Host
from samurai_tui.session.messages import LONGEST_PLAYER_NAME
from samurai_tui.session.refusals import pause_sentence
from samurai_tui.session.room import News, OnlineClient
from samurai_tui.storage.links import WATCHERS
from samurai_tui.table.display import RoomDisplay
from samurai_tui.table.room import RoomNews
from samurai_tui.text.language import N_, _, explain
from samurai_tui.text.names import player_name, who_name
from samurai_tui.ui.actions import bind
from samurai_tui.ui.dialogs import TextDialog, ask
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row, cycle
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.page import Heading
from samurai_tui.ui.pages.copying import CopyScreen
from samurai_tui.ui.table.save_dialogs import SaveDialogs

PLAYERS: Final = bind(
    "players", "f2,semicolon", "F2", N_("players"), N_("See who is at an online table, and the links")
)


class PlayersScreen(MenuPage):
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
        self.query_one("#said", Static).update("\n".join(self._room.chat) or _("Press the comma to say something."))
        self.query_one("#chat").scroll_end(animate=False)

    @property
    def _room(self) -> RoomDisplay:
        return RoomNews(self._board, self._client).display(self._client.room.update)

    def rows(self) -> Iterable[Row]:
        room, host = self._client.room, self._host
        yield Row("table", _("Go to the table"), self.action_back, note=self._advice())
        if host and room.update.paused:
            saves = SaveDialogs(self, host.session, self.reload, hosted=True)
            yield Row("elsewhere", _("Save elsewhere"), saves.ask_name, note=pause_sentence(room.update.paused))
        if len(houses := self._client.info.houses) == 1:
            name, note = room.update.names.get(houses[0], ""), _("Everyone at the table sees it beside your house.")
            yield Row("name", _("Your name"), partial(self._ask_name, houses[0], name), value=name or "-", note=note)
        for number, player in enumerate(self._room.players):
            yield self._link_row(player.house, player.state, divided=not number)
        yield self._link_row(WATCHERS, str(room.presence.watchers))
        if host and len(host.base_urls) > 1:
            note = _("This computer is on several networks. Choose the address of the one that your friends are on.")
            yield Row("address", _("Address"), value=self._base, change=self._change_base, note=note)

    def _ask_name(self, house: str, name: str) -> None:
        def send(typed: str | None) -> None:
            if typed is not None:
                request = self._client.room.update.request("name", house=house, text=typed)
                self.app.run_worker(self._client.send(request))

        text = _("Everyone at the table sees it beside your house.")
        self.app.push_screen(TextDialog(_("Your name"), text, name, max_length=LONGEST_PLAYER_NAME), send)

    def _advice(self) -> str:
        if paused := self._client.room.update.paused:
            return pause_sentence(paused)
        if not self._host:
            return ""
        if is_loopback(self._host.options.listen):
            return _("These links work on this computer only. To invite others, host again for your network.")
        return _("Send each friend their own link. It opens in a browser, or under Join a game. F2 comes back here.")

    def _label(self, holder: str) -> str:
        return _("Watchers") if holder == WATCHERS else player_name(self._board, holder)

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
        choices: dict[str, Callable[[], object] | None] = {_("Copy the link"): partial(self._copy, holder, link)}
        if holder in self._client.room.update.stand_ins:
            choices[_("Give the seat back")] = partial(self._stand_in, holder, None)
        elif holder != WATCHERS and not self._host.session.over:
            choices[_("Let a computer play")] = partial(self._choose_stand_in, holder)
        choices[_("Replace the link")] = partial(self._confirm_replacing, holder)
        ask(self, self._label(holder), link, choices | {_("Cancel"): None})

    def _copy(self, holder: str, link: str) -> None:
        self.app.push_screen(CopyScreen(self._label(holder), link))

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
