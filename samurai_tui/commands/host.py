"""`samurai host`: serves a game until it is stopped."""

import asyncio
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from samurai_tui.commands.process.streams import complain, json_line, say
from samurai_tui.commands.shared.setups import SetupOptions, chosen_setup, house_named
from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import Who
from samurai_tui.net.addresses import LOOPBACK, is_loopback, read_public_url
from samurai_tui.net.host import STAND_INS, Host, HostOptions
from samurai_tui.net.listening import tls_context
from samurai_tui.session.messages import PauseCause
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.refusals import known_deal_sentence, pause_sentence
from samurai_tui.session.room import News
from samurai_tui.session.session import Session
from samurai_tui.signals import on_signals
from samurai_tui.storage.copies import Superseded
from samurai_tui.storage.links import WATCHERS
from samurai_tui.storage.saves import SaveFile
from samurai_tui.table.room import RoomNews
from samurai_tui.text.language import _, explain
from samurai_tui.text.names import player_name
from samurai_tui.web.site import routes


def run_host(
    file: Path,
    setup: SetupOptions,
    *,
    listen: str,
    port: int | None,
    public_url: str | None,
    cert: Path | None,
    key: Path | None,
    hints: bool,
    new_links: tuple[str, ...],
    stand_ins: tuple[str, ...],
    as_json: bool,
    no_forecast: bool = False,
    fork: bool = False,
    anyway: bool = False,
) -> int:
    url = None if public_url is None else read_public_url(public_url)
    tls = tls_context(cert, key) if cert and key else None
    options = HostOptions(listen.strip("[]") or LOOPBACK, port, url, tls, hints, not no_forecast, anyway)
    if os.path.lexists(file) or fork:
        session = Session.forked(file, not as_json) if fork else open_session(file, records=not as_json)
        if setup.given:
            _tell(Fault("{file} exists, so that game goes on, with its own set-up.", file=file))
    else:
        rules, chosen = chosen_setup(setup)
        _stand_ins(rules, chosen, stand_ins)  # so that a mistake leaves no file
        session = new_session(rules, chosen, SaveFile.at(file), records=not as_json, known_deal=setup.seed is not None)
        if not (as_json and setup.given):  # a script that sets a game up knows that it is new
            _tell(Fault("There was no {file}, so this is a new game, with new links.", file=file))
    replaced = [_holder(session, typed) for typed in new_links]
    for house, who in _stand_ins(session.board.rules, session.setup, stand_ins).items():
        session.stand_in(house, who)
    try:
        asyncio.run(_serve(Host(session, options, routes), replaced, as_json))
    except Superseded as fault:
        _tell(fault)
        raise Fault(
            "To host this file all the same, add --anyway; or --fork, for a game of its own with new links."
        ) from None
    return 0


def _holder(session: Session, typed: str) -> str:
    return WATCHERS if typed.lower() == "watch" else house_named(session.board.rules, typed, session.setup.humans)


def _stand_ins(rules: Rules, setup: Setup, typed: Sequence[str]) -> dict[str, Who]:
    by_house: dict[str, Who] = {}
    for house, _colon, level in (each.partition(":") for each in typed):
        who = level.strip().lower() or "veteran"
        if who not in STAND_INS:
            raise Fault("There is no player {who}. Choose from {choices}.", who=who[:40], choices=", ".join(STAND_INS))
        by_house[house_named(rules, house, setup.humans)] = who
    return by_house


async def _serve(host: Host, replaced: Sequence[str], as_json: bool) -> None:
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[BaseException | None] = loop.create_future()

    def stop(crash: BaseException | None = None) -> None:
        if not stopped.done():
            stopped.set_result(crash)

    reporter = _Reporter(host, guests=not as_json and bool(sys.stderr and sys.stderr.isatty()))
    host.runner.on_crash, host.on_saving, host.on_next_game = stop, reporter.saving_changed, reporter.next_game
    with on_signals(lambda _number: loop.call_soon_threadsafe(stop)):
        await host.start(replaced)
        try:
            if as_json:
                links = {house: host.link(house) for house in host.session.setup.humans}
                say(json_line({"links": links, "watch": host.link(WATCHERS)}))
            else:
                say(*_welcome(host))
            if host.session.seat().info.known_deal:
                complain(known_deal_sentence())
            reporter.follow_guests()
            if crash := await stopped:
                raise crash
        finally:
            await host.stop()
            _save_before_exit(host.session)


def _save_before_exit(session: Session) -> None:
    """Every move that was played is on disk already, unless its file has since been deleted or moved."""
    assert session.saving
    path = session.saving.path
    if fault := session.save_before_exit():
        raise fault
    if session.saving.path != path:
        _tell(Fault("{file} cannot be written. To go on, host {other}", file=path, other=session.saving.path))


def _welcome(host: Host) -> Iterator[str]:
    session = host.session
    labels = {house: player_name(session.board, house) for house in session.setup.humans}
    labels[WATCHERS] = _("Watchers")
    yield _("Send each friend their own link, for a browser or for `samurai join LINK`.")
    for holder, label in labels.items():
        yield f"  {label:{max(map(len, labels.values()))}}  {host.link(holder)}"
    if others := host.base_urls[1:]:
        yield _("On this computer's other networks, the links start with {addresses}.").format(
            addresses=", ".join(others)
        )
    if host.has_new_links:
        yield _("These links are new. Any that were sent before do not open this game.")
    if is_loopback(host.options.listen) and not host.options.public_url:
        yield _("These links work on this computer only. For your network, add --listen 0.0.0.0.")
    if len(session.setup.humans) < 2:
        yield _("For more seats, host a new file with --seats, such as --seats oda,mori,takeda:veteran.")
    yield _("Every move is saved. Ctrl+C stops. Host the file again for the same links.")


def _tell(fault: Fault) -> None:
    complain(explain(fault))


class _Reporter:
    """Tells the host what happens. Only a terminal hears of `guests`: a pipe that nobody reads would stop the game."""

    def __init__(self, host: Host, guests: bool) -> None:
        self._host, self._guests = host, guests
        self._paused: PauseCause | None = None

    def saving_changed(self) -> None:
        session = self._host.session
        for notice in session.take_notices():
            _tell(notice)
        before, self._paused = self._paused, session.seat().update(views=False).paused
        if self._paused and self._paused != before:
            if session.saving and session.saving.fault:
                _tell(session.saving.fault)
            complain(pause_sentence(self._paused))
        elif before and not self._paused:
            complain(_("The host has saved the game, and play goes on."))

    def next_game(self) -> None:
        saving = self._host.session.saving
        assert saving
        _tell(Fault("The same seats play again, by the same links. The new game is in {file}", file=saving.path))
        self.follow_guests()

    def follow_guests(self) -> None:
        if not self._guests:
            return
        client = self._host.client()
        room_news = RoomNews(self._host.session.board, client)

        def tell(news: News) -> None:
            for sentence in room_news.hear(news):
                complain(sentence)

        client.room.subscribe(tell)
