"""Hosting from the menu: which game, and then for whom."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.net.addresses import EVERY_ADDRESS, LOOPBACK, network_addresses
from samurai_tui.net.host import Host, HostOptions
from samurai_tui.net.listening import PortInUse
from samurai_tui.session.opening import open_session
from samurai_tui.session.session import Session
from samurai_tui.storage.copies import Superseded
from samurai_tui.storage.library import list_saves, summarise
from samurai_tui.text.language import _, explain
from samurai_tui.text.names import listing, player_name
from samurai_tui.ui.dialogs import Dialog, ask
from samurai_tui.ui.menu import Row, on_or_off
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.online.table import OnlineTableScreen
from samurai_tui.ui.pages.setup import SetupScreen
from samurai_tui.ui.terminal.input_queue import HOLDS_INPUT
from samurai_tui.web.site import routes

_SAVES_SEARCHED: Final = 30
_SAVES_OFFERED: Final = 8


class HostingScreen(MenuPage):
    def __init__(self) -> None:
        super().__init__()
        saves = map(summarise, list_saves()[:_SAVES_SEARCHED])
        self._saves = list(islice((s for s in saves if not (s.problem or s.over or s.solo)), _SAVES_OFFERED))

    def heading(self) -> str:
        return _("Host a game")

    def intro(self) -> str:
        return _("The game is kept on this computer. Each friend plays by a link, in a browser or a terminal.")

    def rows(self) -> Iterable[Row]:
        yield Row("new", _("New game"), self._set_up, note=_("Choose the board, the houses and who plays them."))
        for number, save in enumerate(self._saves):
            yield Row(
                f"save-{number}",
                save.name,
                partial(self._open, save.path),
                value=_("Era {era}").format(era=save.era),
                note=f"{listing(save.houses)}. {_('A game that was hosted before has the same links.')}",
                divided=not number,
            )

    def _set_up(self) -> None:
        self.app.push_screen(SetupScreen(host=self._choose_guests))

    def _open(self, path: Path) -> None:
        try:
            self._choose_guests(open_session(path))
        except Fault as fault:
            self.app.push_screen(Dialog(_("Host a game"), explain(fault)))

    def _choose_guests(self, session: Session) -> None:
        self.app.push_screen(GuestsScreen(session))


class GuestsScreen(MenuPage):
    """At first the host plays the first human's house, and only this computer can connect."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._here = set(session.setup.humans[:1])
        self._on_network = self._hints = False
        self._forecast = True

    def heading(self) -> str:
        return _("Host a game")

    def rows(self) -> Iterable[Row]:
        session = self._session
        where = _("My network") if self._on_network else _("This computer")
        yield Row("where", _("Who can connect"), value=where, change=self._change_where, note=self._where_note())
        for house in session.setup.humans:
            yield Row(
                house,
                player_name(session.board, house),
                value=_("At this keyboard") if house in self._here else _("By a link"),
                change=partial(self._change_seat, house),
                note=_("Houses at this keyboard take turns behind a curtain. With none, you watch."),
            )
        note = _("With hints on, everyone is told of each one, and the game counts as assisted.")
        yield Row("hints", _("Hints"), value=on_or_off(self._hints), change=self._change_hints, note=note)
        note = _("With the forecast off, no seat or watcher is shown what the tokens are likely to do.")
        yield Row("forecast", _("Forecast"), value=on_or_off(self._forecast), change=self._change_forecast, note=note)
        yield Row("start", _("Start hosting"), self._start, note=_("Next come the links to send."), divided=True)

    def _where_note(self) -> str:
        if not self._on_network:
            return _("Only this computer, or a tunnel that runs on it. Choose My network for other devices.")
        if not (addresses := network_addresses()):
            return _("This computer does not seem to be on a network.")
        return _("Anyone with a link who can reach {address}: at home, or through a VPN. It is not encrypted.").format(
            address=addresses[0]
        )

    def _change_where(self, _step: int) -> None:
        self._on_network = not self._on_network

    def _change_seat(self, house: str, _step: int) -> None:
        self._here ^= {house}

    def _change_hints(self, _step: int) -> None:
        self._hints = not self._hints

    def _change_forecast(self, _step: int) -> None:
        self._forecast = not self._forecast

    def _start(self, port: int | None = None, anyway: bool = False) -> None:
        self.run_worker(self._host(port, anyway), group=HOLDS_INPUT)

    async def _host(self, port: int | None, anyway: bool) -> None:
        session, listen = self._session, EVERY_ADDRESS if self._on_network else LOOPBACK
        host = Host(
            session, HostOptions(listen, port, hints=self._hints, forecast=self._forecast, anyway=anyway), routes
        )
        try:
            await host.start()
        except PortInUse as taken:
            text = _(
                "This game's links have port {port}, which another program is using or the system has reserved. "
                "On another port, your friends need their links again: only the port changes."
            ).format(port=taken.port)
            other = _("Use port {port}").format(port=taken.free)
            self._ask(
                text,
                {other: partial(self._start, taken.free, anyway), _("Try again"): partial(self._start, port, anyway)},
            )
        except Superseded as fault:
            first = (
                {_("Host that one"): partial(self._start_in, fault.newer, port)} if fault.newer else {_("Cancel"): None}
            )
            self._ask(explain(fault), {**first, _("Host this one anyway"): partial(self._start, port, True)})
        except Fault as fault:
            self.app.push_screen(Dialog(_("Host a game"), explain(fault)))
        else:
            houses = tuple(house for house in session.setup.humans if house in self._here)
            self.app.open_table(partial(OnlineTableScreen.for_host, host, houses), session)

    def _ask(self, text: str, choices: dict[str, Callable[[], object] | None]) -> None:
        ask(self, _("Host a game"), text, {**choices, _("Cancel"): None})

    def _start_in(self, path: Path, port: int | None) -> None:
        try:
            self._session = open_session(path)
        except Fault as fault:
            self.app.push_screen(Dialog(_("Host a game"), explain(fault)))
        else:
            self._start(port)
