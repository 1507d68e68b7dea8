"""Measures a host on loopback: how soon a move reaches the other guests, and what an idle table costs.

    python -m scripts.benchmark_host

Run it on an idle Linux machine with two cores or more, and the test extra. The host and the 20 watchers are processes
of their own. The two players and one more watcher, who is served last, are clients in this process. So one clock times
a move from its sending until the other player and that watcher have both checked it.

Real watchers draw on their own machines, so these are kept to one core, which the host and the players stay off.
"""

import argparse
import asyncio
import os
import random
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

from samurai_tui.storage.settings import change_settings
from tests.net.support import command, host_command, joined, until
from tests.terminal import Terminal

PAUSE = 0.25  # seconds between moves: faster than people play
IDLE_SECONDS = 30
CORES = sorted(os.sched_getaffinity(0))


def report(label, seconds):
    times = [1000 * each for each in seconds]
    print(
        f"{label}: median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms of {len(times)}"
    )


async def timed(mover, request, others):
    """Seconds from sending the request until all the others have its update."""
    when = asyncio.get_running_loop().create_future()

    def hear(_news):
        if all(other.room.update.revision > request.revision for other in others) and not when.done():
            when.set_result(time.perf_counter())

    for other in others:
        other.room.subscribe(hear)
    began = time.perf_counter()
    refusal = await mover.send(request)
    assert not refusal, refusal
    ended = await when
    for other in others:
        other.room.unsubscribe(hear)
    return ended - began


async def time_moves(players, watcher, moves, hints):
    """With `hints`, a master is set thinking about a hint just before each move is sent."""
    chance, times = random.Random(1), []
    while len(times) < moves:
        await until(lambda: any(player.room.update.legal or player.room.update.record for player in players))
        await asyncio.sleep(PAUSE)
        mover, other = sorted(players, key=lambda player: not player.room.update.legal)
        if (update := mover.room.update).record:
            break
        if hints:
            await mover.send(update.request("hint"))
            await asyncio.sleep(0.005)
        request = update.request("move", chance.choice(update.legal))
        times.append(await timed(mover, request, [other, watcher]))
    return times


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def on_cores(cores):
    """A process that is started inside stays on them."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


async def add_watchers(stack, link, count, on_screens):
    for _ in range(count):
        if on_screens:
            terminal = stack.enter_context(Terminal("join", link))
            await asyncio.to_thread(terminal.wait_for, "help")
            reader = stack.enter_context(subprocess.Popen(["cat"], stdin=terminal.master, stdout=subprocess.DEVNULL))
            stack.callback(reader.kill)
        else:
            stack.enter_context(command("join", link, "--plain", stdout=subprocess.DEVNULL))


async def measure(label, path, moves, shared, seats="oda,mori", watchers=0, on_screens=False, hints=False, idle=False):
    ours, theirs = (CORES, CORES) if shared or not watchers else (CORES[:-1], CORES[-1:])
    async with AsyncExitStack() as stack:
        stack.enter_context(on_cores(ours))
        host = stack.enter_context(host_command(path, "--seats", seats, "--seed", 1, "--port", 0, "--hints"))
        players = [await stack.enter_async_context(joined(host.links[house])) for house in ("oda", "mori")]
        with on_cores(theirs):
            await add_watchers(stack, host.links["watch"], watchers, on_screens)
        await until(lambda: players[0].room.presence.watchers == watchers)
        watcher = await stack.enter_async_context(joined(host.links["watch"]))
        await asyncio.sleep(2)
        report(label, await time_moves(players, watcher, moves, hints))
        if idle:
            await asyncio.sleep(2)
            before = processor_seconds(host)
            await asyncio.sleep(IDLE_SECONDS)
            print(f"  then idle: the host uses {(processor_seconds(host) - before) / IDLE_SECONDS:.2%} of a core")


CASES = {
    "two": ("Two guests", {}),
    "master": ("While a master thinks", {"seats": "oda,mori,takeda:master", "hints": True}),
    "text-watchers": ("With 20 watchers in plain text", {"watchers": 20, "idle": True}),
    "screen-watchers": ("With 20 watchers on the screens", {"watchers": 20, "on_screens": True}),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--moves", type=int, default=100)
    parser.add_argument("--shared-cores", action="store_true", help="let the watchers compete with the host")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as home:
            os.environ["SAMURAI_HOME"] = home
            change_settings(language="en")
            label, case = CASES[name]
            asyncio.run(measure(label, Path(home) / "game.json", options.moves, options.shared_cores, **case))


if __name__ == "__main__":
    main()
