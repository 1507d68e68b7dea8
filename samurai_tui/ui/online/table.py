"""The table of a hosted game: the usual one, with who is there, chat, and a call when it is this seat's turn."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Final, Self

from textual import events, on
from textual.binding import BindingType
from textual.content import Content

from samurai_tui.net.client import NetworkClient
from samurai_tui.net.host import Host
from samurai_tui.net.protocol import ChatLine, Presence
from samurai_tui.net.room import Bell, Disconnected, News, OnlineClient
from samurai_tui.net.sentences import Announcer, player_name
from samurai_tui.session.messages import Update
from samurai_tui.storage.links import note_joined
from samurai_tui.text.language import _, explain
from samurai_tui.text.names import house_listing, house_name
from samurai_tui.ui.dialogs import Dialog
from samurai_tui.ui.navigation import GoHome
from samurai_tui.ui.online.chat import CHAT, open_chat
from samurai_tui.ui.online.players import PLAYERS, PlayersScreen
from samurai_tui.ui.table.save_dialogs import ask
from samurai_tui.ui.table.screen import TableScreen

# In the key bar, the keys that play come first.
_FIRST_KEYS: Final = [getattr(binding, "action", "") for binding in TableScreen.BINDINGS].index("hint") + 1


class OnlineTableScreen(TableScreen):
    """Made by `for_guest` or `for_host`. It ends the connection, or the hosting, when it is closed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *TableScreen.BINDINGS[:_FIRST_KEYS],
        CHAT,
        PLAYERS,
        *TableScreen.BINDINGS[_FIRST_KEYS:],
    ]

    client: OnlineClient
    host: Host | None = None

    @classmethod
    def for_guest(cls, client: NetworkClient) -> Self:
        screen = cls.for_client(client)
        screen.client = client
        return screen

    @classmethod
    def for_host(cls, host: Host, houses: tuple[str, ...]) -> Self:
        """`host` has been started. `houses` are played at this keyboard."""
        client = host.client(houses)
        screen = cls.for_client(client, host.session)
        screen.client, screen.host = client, host
        host.on_saving, host.runner.on_crash = screen.saving_changed, screen._crash
        return screen

    def on_mount(self) -> None:
        client, room = self.client, self.client.room
        self._board = self._game.board
        self._announcer = Announcer(self._board, client.info.setup, room, client.info.houses)
        self._bell = Bell(client, self.app.bell)
        self._hints_given = room.update.hints_given
        room.subscribe(self._hear)
        self._show_title()
        if self.host:
            self.action_players()
        elif isinstance(client, NetworkClient) and not self.app.restricted:
            note_joined(client.link, house_listing(self._board, client.info.houses))

    @on(events.Unmount)
    async def _disconnect(self) -> None:
        self.client.room.unsubscribe(self._hear)
        self.app.set_window_title(None)
        if self.host:
            await self.host.stop()
        elif isinstance(self.client, NetworkClient):
            await self.client.leave()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        save_and_leave = partial(super().before_leaving, leave)
        presence = self.client.room.presence
        guests = presence.watchers or set(presence.houses) - set(self.client.info.houses)
        if self.host and guests and not self.host.session.over:
            text = _("Your guests must wait until you host this game again. Their links stay the same.")
            ask(self, _("Stop hosting?"), text, {_("Stop hosting"): save_and_leave, _("Play on"): None})
        else:
            save_and_leave()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in (CHAT.action, PLAYERS.action) or super().check_action(action, parameters)

    def action_menu(self) -> None:
        self._menu = {
            _("Players and links") if self.host else _("Players"): self.action_players,
            _("Chat"): self.action_chat,
        }
        super().action_menu()

    def action_chat(self) -> None:
        open_chat(self.app, self._board, self.client)

    def action_players(self) -> None:
        self.app.push_screen(PlayersScreen(self._board, self.client, self.host))

    # News

    def status(self) -> Content:
        room = self.client.room
        awaited = room.update.view.to_act
        if room.disconnected:
            words = _("Connecting again…")
        elif usual := super().status():
            return usual
        elif not room.presence.saved:
            words = _("The host cannot save")
        elif awaited in self.client.info.setup.humans and awaited not in (
            *room.presence.houses,
            *room.update.stand_ins,
        ):
            words = _("{player} is away").format(player=house_name(self._board, awaited))
        else:
            return Content()
        return Content.styled(f" {words} ", "bold reverse $accent")

    def _hear(self, news: News) -> None:
        self.call_later(self._show_news, news)

    def _show_news(self, news: News) -> None:
        self._bell(news)
        sentences = self._announcer.sentences(news)
        if isinstance(news, Update):
            sentences += self._others_hints(news)
        elif isinstance(news, Disconnected) and news.final:
            self.app.push_screen(Dialog(_("Disconnected"), explain(news.cause)), self._go_home)
        # The players' page shows these itself.
        if not (isinstance(self.app.screen, PlayersScreen) and isinstance(news, ChatLine | Presence)):
            for sentence in sentences:
                self.app.tell(sentence)
        self._show_title()
        self.refresh_status()

    def _go_home(self, _answer: str | None) -> None:
        self.post_message(GoHome())

    def _others_hints(self, update: Update) -> list[str]:
        table, before, self._hints_given = self.client.info, self._hints_given, update.hints_given
        return [
            _("{player} has asked for a hint.").format(player=player_name(self._board, table.setup, house))
            for house, count in update.hints_given.items()
            if count > before.get(house, 0) and house not in table.houses
        ]

    def _show_title(self) -> None:
        update = self.client.room.update
        if update.house:
            state = _("Your turn!")
        elif update.view.to_act:
            state = _("Waiting for {player}").format(player=house_name(self._board, update.view.to_act))
        else:
            state = _("The game is over")
        self.app.set_window_title(f"{state} - {self.app.title}")
