"""The table of a hosted game: the usual one, with the players, the chat and the window's title."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Self

from textual import events, on
from textual.binding import BindingType

from samurai_tui.faults import Fault
from samurai_tui.net.client import NetworkClient
from samurai_tui.net.host import Host
from samurai_tui.session.room import OnlineClient
from samurai_tui.storage.links import note_joined
from samurai_tui.table.display import Display, RoomDisplay
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Chat
from samurai_tui.text.language import _, explain, ngettext
from samurai_tui.text.names import house_listing
from samurai_tui.ui.dialogs import ask
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.online.chat import ChatDialog
from samurai_tui.ui.online.players import PLAYERS, PlayersScreen
from samurai_tui.ui.table.screen import MenuRows, TableScreen


class OnlineTableScreen(TableScreen):
    """It ends the connection, or the hosting, when it is closed."""

    BINDINGS: ClassVar[list[BindingType]] = [*TableScreen.BINDINGS, PLAYERS]
    OWN_KEYS: ClassVar[set[str]] = TableScreen.OWN_KEYS | {*PLAYERS.key.split(",")}

    def __init__(self, client: OnlineClient, host: Host | None = None, before: Self | None = None) -> None:
        """`before` is the table of the same seats' last game."""
        super().__init__(partial(GameTable, client), host.session if host else None, hosted=True)
        self.client, self.host, self._is_first = client, host, before is None
        self._room: RoomDisplay | None = None  # as last shown
        self._draft: str | None = before._draft if before else None  # left in the chat box; None once it is sent
        self._is_chatting: bool = bool(before and before._is_chatting)
        self._moving_on = False  # to the same seats' next game, which the same host serves
        self.play_again = self._ask_to_play_again if host or client.info.houses else None
        if host:
            host.on_saving, host.runner.on_crash = self.saving_changed, self.app.fail

    @classmethod
    def for_guest(cls, client: NetworkClient) -> Self:
        return cls(client)

    @classmethod
    def for_host(cls, host: Host, houses: tuple[str, ...]) -> Self:
        """`host` has been started. `houses` are played at this keyboard."""
        return cls(host.client(houses), host)

    def on_mount(self) -> None:
        self.app.chat = self._open_chat
        if self._is_chatting:  # the rest of the line must not be played as moves
            self._open_chat()
        elif self.host and self._is_first:
            self.action_players()
        elif isinstance(self.client, NetworkClient):
            note_joined(self.client.link, house_listing(self.table.board, self.client.info.houses))

    @on(events.Unmount)
    async def _disconnect(self) -> None:
        if self.app.chat == self._open_chat:  # the next table may be open already
            self.app.chat, self.app.chat_status = None, ""
            self.app.set_window_title(None)
        if self._moving_on:
            return
        if self.host:
            await self.host.stop()
        elif isinstance(self.client, NetworkClient):
            await self.client.leave()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        save_and_leave = partial(super().before_leaving, leave)
        presence = self.client.room.presence
        guests = presence.watchers or set(presence.houses) - set(self.client.info.houses)
        if self.host and guests and not (self.host.session.over or self._moving_on):
            text = _("Your guests must wait until you host this game again. Their links stay the same.")
            ask(self, _("Stop hosting?"), text, {_("Stop hosting"): save_and_leave, _("Play on"): None})
        else:
            save_and_leave()

    def menu_rows(self) -> MenuRows:
        players = _("Players and links") if self.host else _("Players")
        return {players: self.action_players, _("Chat"): self.action_chat, **super().menu_rows()}

    def action_players(self) -> None:
        self.app.push_screen(PlayersScreen(self.table.board, self.client, self.host))

    def _open_chat(self) -> None:
        def closed(text: str | None) -> None:
            self._draft, self._is_chatting = box.field.value if text is None else None, False
            self.handle(Chat(text or ""))

        if room := self.table.display.room:
            self.app.push_screen(
                box := ChatDialog(room.chat, room.draft if self._draft is None else self._draft), closed
            )
            self.handle(Chat())

    def tell(self, notice: str) -> None:
        room = self.table.display.room
        if not (room and notice in room.chat and self._chat_is_in_sight):
            super().tell(notice)

    @property
    def _chat_is_in_sight(self) -> bool:
        return isinstance(self.app.screen, ChatDialog | PlayersScreen)

    def show(self, display: Display) -> None:
        super().show(display)
        before, room = self._room, display.room
        if room and room != before:
            self._room = room
            self._show_room(room)
            if not room.ended or (before and before.ended):
                return
            if room.next_game:
                self.run_worker(self._follow_to_next_game())
            else:
                self._tell_of_end(room.banner)

    def _tell_of_end(self, why: str) -> None:
        ask(self, _("Disconnected"), why, {_("Main menu"): self.app.go_home})

    def _ask_to_play_again(self) -> None:
        """From the results. The table then says who is still awaited."""
        self.app.pop_screen()
        self.handle(Act("play_again"))

    async def _follow_to_next_game(self) -> None:
        try:
            client = await self.client.rejoin()
        except Fault as fault:
            self._tell_of_end(explain(fault))
        else:
            self._moving_on = True
            if isinstance(box := self.app.screen, ChatDialog):
                self._draft, self._is_chatting = box.field.value, True
            self.app.open_table(partial(type(self), client, self.host, self), self.host.session if self.host else None)

    def _show_room(self, room: RoomDisplay) -> None:
        app = self.app
        if isinstance(app.screen, ChatDialog):
            app.screen.show(room.chat)
        if room.unread and self._chat_is_in_sight:
            self.handle(Chat())
        app.set_window_title(f"{room.title} - {app.title}")
        unread = ngettext("{count} unread", "{count} unread", room.unread).format(count=room.unread)
        app.chat_status = unread if room.unread else ""
        for screen in app.screen_stack:
            screen.query(KeyBar).refresh()
