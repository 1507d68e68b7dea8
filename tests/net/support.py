"""Hosts and guests for the tests, all on loopback: in this process, or as the real commands."""

import asyncio
import errno
import json
import os
import random
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager

import pytest

from samurai_tui.net.client import join
from samurai_tui.net.host import Host, HostOptions
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.storage.files import disk
from samurai_tui.storage.saves import SaveFile
from samurai_tui.web.site import routes
from tests.support import given_rules, make_setup

SEED = 8_765_432_109_876_543_210
PATIENCE = 60
WITHOUT_OVERRIDE = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")


@asynccontextmanager
async def hosting(path, seats="oda,mori", seed=SEED, rules=None, **options):
    rules = rules or given_rules()
    session = open_session(path) if path.exists() else new_session(rules, make_setup(seats, seed), SaveFile.at(path))
    host = Host(session, HostOptions(**{"port": 0} | options), routes)
    await host.start()
    try:
        yield host
    finally:
        await host.stop()
        host.session.save_before_exit()


@asynccontextmanager
async def joined(link):
    client = await join(link)
    try:
        yield client
    finally:
        await client.leave()


async def until(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.002)


async def play_one(*clients, chance=None):
    """A move by whichever of them is to act. Returns that client."""
    await until(lambda: any(client.room.update.legal for client in clients))
    client = next(client for client in clients if client.room.update.legal)
    update = client.room.update
    assert await client.send(update.request("move", (chance or random.Random(0)).choice(update.legal))) is None
    return client


@contextmanager
def command(*words, unprivileged=False, **options):
    """An `unprivileged` command heeds files' permissions even if the tests are run by root."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    prefix = WITHOUT_OVERRIDE if unprivileged and os.geteuid() == 0 else ()
    words = [*prefix, sys.executable, "-m", "samurai_tui", *map(str, words)]
    with subprocess.Popen(words, **pipes | options, text=True, bufsize=1) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def host_command(path, *words, **options):
    """The process has the `links` that it printed, with the watchers' under "watch"."""
    with command("host", path, "--json", *words, **options) as process:
        line = process.stdout.readline()
        assert line, process.stderr.read()
        printed = json.loads(line)
        process.links = printed["links"] | {"watch": printed["watch"]}
        yield process


@contextmanager
def failing(path, code=errno.ENOSPC, above=0):
    """Writes of this file fail if they are larger than so many bytes. Yields the list of those that did."""
    replace, failures = disk.replace, []

    def fail(target, content):
        if target == path and len(content) > above:
            failures.append(code)
            raise OSError(code, os.strerror(code))
        replace(target, content)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disk, "replace", fail)
        yield failures


def saved_moves(path):
    return [str(ply.move) for ply in SaveFile.open(path)[1].plies]


def port_of(host):
    return int(host.base_urls[0].rpartition(":")[2])
