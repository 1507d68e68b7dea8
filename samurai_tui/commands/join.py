"""`samurai join`: takes a seat in a hosted game, on the screens, in plain text or for a script."""

import asyncio
from contextlib import suppress
from typing import Final

from samurai_tui.commands.process.screens import ScreenOptions, terminal_fault
from samurai_tui.commands.process.streams import complain
from samurai_tui.faults import Fault
from samurai_tui.net.addresses import read_link
from samurai_tui.net.client import NetworkClient, join
from samurai_tui.text.language import _, explain

PATIENCE: Final = 120.0  # seconds for a host that is away
_NAME_SECONDS: Final = 2.0


def run_join(link: str, screen_options: ScreenOptions, *, plain: bool, as_json: bool, name: str | None = None) -> int:
    link = read_link(link)
    if not (plain or as_json) and terminal_fault():
        raise Fault("The screens need a terminal. To play in plain text, add --plain; or open the link in a browser.")
    with asyncio.Runner() as loop:
        client = loop.run(join(link, PATIENCE, _tell_of_waiting))
        try:
            if name and client.info.houses:
                loop.run(_give_name(client, name))
            if as_json:
                from samurai_tui.commands.join_json import Script

                client.patience = PATIENCE
                return loop.run(Script(client).run())
            if plain:
                from samurai_tui.commands.plain.guest import play_as_guest

                return loop.run(play_as_guest(client))
            return _play_on_screens(client, screen_options, loop)
        finally:
            loop.run(client.leave())


async def _give_name(client: NetworkClient, name: str) -> None:
    """A host that cannot save keeps the request until it can, and meanwhile the guest must be told why."""
    with suppress(TimeoutError):
        await asyncio.wait_for(client.send(client.room.update.request("name", text=name)), _NAME_SECONDS)


def _tell_of_waiting(fault: Fault) -> None:
    complain(f"{explain(fault)} {_('Waiting for the host. Ctrl+C gives up.')}")


def _play_on_screens(client: NetworkClient, screen_options: ScreenOptions, loop: asyncio.Runner) -> int:
    from samurai_tui.ui.launch import run_as_guest

    return run_as_guest(client, loop, ascii_only=screen_options.ascii_only, language=screen_options.language)
