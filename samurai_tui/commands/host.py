"""`samurai host`: serves a game until it is stopped."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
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
from samurai_tui.net.room import News
from samurai_tui.net.sentences import Announcer, player_name
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage.links import WATCHERS
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.language import _, explain, printable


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
) -> int:
    url = None if public_url is None else read_public_url(public_url)
    options = HostOptions(
        listen.strip("[]") or LOOPBACK, port, url, tls_context(cert, key) if cert and key else None, hints
    )
    is_new = not os.path.lexists(file)
    if is_new:
        rules, chosen = chosen_setup(setup)
        _stand_ins(rules, chosen, stand_ins)  # so that a mistake leaves no file
        session = new_session(rules, chosen, SaveFile.at(file), records=not as_json)
    else:
        session = open_session(file, records=not as_json)
        if setup.given:
            complain(_("{file} exists, so that game goes on, with its own set-up.").format(file=printable(str(file))))
    # A deleted game's links do not open a new one of the same name and seed.
    replaced = [*session.setup.humans, WATCHERS] if is_new else [_holder(session, typed) for typed in new_links]
    for house, who in _stand_ins(session.board.rules, session.setup, stand_ins).items():
        session.stand_in(house, who)
    if session.saving and not session.saving.path.exists():
        session.save()  # the example is played in a copy, whose path the links go with
    try:
        asyncio.run(_serve(session, options, replaced, as_json))
    finally:
        unsaved = session.save_before_exit()
    if unsaved:
        raise unsaved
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


async def _serve(session: Session, options: HostOptions, replaced: Sequence[str], as_json: bool) -> None:
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[BaseException | None] = loop.create_future()

    def stop(crash: BaseException | None = None) -> None:
        if not stopped.done():
            stopped.set_result(crash)

    host = Host(session, options)
    host.runner.on_crash, host.on_saving = stop, lambda: _tell_of_saving(session)
    with _on_signals(lambda: loop.call_soon_threadsafe(stop)):
        await host.start(replaced)
        try:
            if as_json:
                links = {house: host.link(house) for house in session.setup.humans}
                say(json_line({"links": links, "watch": host.link(WATCHERS)}))
            else:
                say(*_welcome(host))
                if sys.stderr and sys.stderr.isatty():  # a pipe that nobody reads would stop the game
                    _tell_of_guests(host)
            if crash := await stopped:
                raise crash
        finally:
            await host.stop()


@contextmanager
def _on_signals(stop: Callable[[], object]) -> Iterator[None]:
    with ExitStack() as restore:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) not in (signal.SIG_IGN, None):  # nohup ignores SIGHUP
                restore.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
        yield


def _welcome(host: Host) -> Iterator[str]:
    session = host.session
    labels = {house: player_name(session.board, session.setup, house) for house in session.setup.humans}
    labels[WATCHERS] = _("Watchers")
    yield _("Send each friend their own link, for a browser or for `samurai join LINK`.")
    for holder, label in labels.items():
        yield f"  {label:{max(map(len, labels.values()))}}  {host.link(holder)}"
    if others := host.base_urls[1:]:
        yield _("On this computer's other networks, the links start with {addresses}.").format(
            addresses=", ".join(others)
        )
    if is_loopback(host.options.listen) and not host.options.public_url:
        yield _("These links work on this computer only. For your network, add --listen 0.0.0.0.")
    if len(session.setup.humans) < 2:
        yield _("For more seats, host a new file with --seats, such as --seats oda,mori,takeda:veteran.")
    yield _("Every move is saved. Ctrl+C stops. Host the file again for the same links.")


def _tell_of_guests(host: Host) -> None:
    room = host.client().room
    announcer = Announcer(host.session.board, host.session.setup, room, own=())

    def tell(news: News) -> None:
        for sentence in announcer.sentences(news):
            complain(sentence)

    room.subscribe(tell)


def _tell_of_saving(session: Session) -> None:
    for fault in (session.saving and session.saving.fault, *session.take_notices()):
        if fault:
            complain(explain(fault))
