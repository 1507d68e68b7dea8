"""Measures the browser's page on loopback: its first load, a tap, a move with 20 watching tabs, and a tab's memory.

    python -m scripts.benchmark_web

Run it on an idle Linux machine with Chromium and the test extra. The host is `samurai host`, in a process of its own.
The first load and the taps are timed in Chromium, as an upright phone, with five houses late in a game. The watching
tabs are WebSockets in this process, since real ones would draw on their own machines. The forecast is on throughout,
and the pace is instant, so that no figure includes a pause that is there for reading.
"""

import argparse
import asyncio
import os
import random
import shutil
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

from tests.net.support import host_command, joined
from tests.web.browser import LATE_FIVE_HOUSES, PHONE, chromium, connected, visiting
from tests.web.support import seated

PAUSE = 0.25  # seconds between taps or moves: faster than people play

# From a finger's lifting to the frame after the page has changed.
_TIME_TAPS = """() => {
  window.times = [];
  let lifted = null;
  addEventListener("pointerup", (event) => { lifted = event.timeStamp; }, true);
  new MutationObserver(() => {
    const since = lifted;
    lifted = null;
    if (since) requestAnimationFrame(() => times.push(performance.now() - since));
  }).observe(document.getElementById("question"), { subtree: true, childList: true, characterData: true });
}"""


def report(label, times):
    print(
        f"{label}: median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms of {len(times)}"
    )


async def first_load(browser, link, label):
    """With nothing cached. The WebSocket's frames count as they are before compression."""
    context = await browser.new_context(**PHONE)
    page, sizes = await context.new_page(), []
    devtools = await context.new_cdp_session(page)
    await devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on("Network.webSocketFrameReceived", lambda e: sizes.append(len(e["response"]["payloadData"].encode())))
    await page.add_init_script(
        "new MutationObserver(() => { if (document.body?.dataset.connection === 'open') window.ready ??= "
        "performance.now() }).observe(document, { subtree: true, attributes: true })"
    )
    await page.goto(link)
    await connected(page)
    print(f"First load, {label}: {sum(sizes) / 1000:.0f} kB, playable in {await page.evaluate('ready'):.0f} ms")
    await context.close()


async def taps(browser, link, count):
    """It chooses orders and looks at slots, and each tap sets a forecast going."""
    chance = random.Random(1)
    async with visiting(browser, link, PHONE, forecast=True, reduced_motion=False) as page:
        await page.wait_for_selector("body[data-mode=choosing]")
        await page.evaluate(_TIME_TAPS)
        for number in range(count):
            others = "#question .choices [data-target]:not([aria-current])", "#slots .option:not(.selected)"
            box = await chance.choice(await page.locator(others[number % 4 > 0]).all()).bounding_box()
            await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await asyncio.sleep(PAUSE)
        report("A tap to its change", await page.evaluate("times"))


async def in_the_browser(home, count):
    with host_command(shutil.copy(LATE_FIVE_HOUSES, home), "--port", 0) as host:
        async with chromium() as browser:
            await (await browser.new_page()).close()
            await first_load(browser, host.links["oda"], "the host's first")
            await first_load(browser, host.links["oda"], "a later one")
            await taps(browser, host.links["oda"], count)


def memory(process):
    """Resident, in MiB."""
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


async def time_moves(players, tabs, count):
    """From the sending of a move until every tab has been sent its line of the chronicle."""
    chance, times = random.Random(1), []

    async def told(tab):
        before = tab.parts["log"]
        await tab.until(lambda: tab.parts["log"] != before)

    while len(times) < count and not players[0].room.update.record:
        await asyncio.sleep(PAUSE)
        await asyncio.gather(*(tab.caught_up() for tab in tabs))
        mover = next(player for player in players if player.room.update.legal)
        update = mover.room.update
        move = chance.choice([move for move in update.legal if move != "done"] or update.legal)
        began = time.perf_counter()
        assert not await mover.send(update.request("move", move))
        if move != "done" and update.view.phase != "destiny":
            await asyncio.gather(*map(told, tabs))
            times.append(1000 * (time.perf_counter() - began))
            for tab in tabs:
                tab.received.clear()
                if tab.state["sheet"]:
                    await tab.send("open", sheet="")
    return times


async def with_watchers(home, watchers, count):
    """Returns the times of the moves, and the host's memory after them."""
    async with AsyncExitStack() as stack:
        words = "--seats", "oda,mori", "--rules", "sengoku", "--seed", 1, "--port", 0
        host = stack.enter_context(host_command(Path(home) / f"{watchers}.json", *words))
        players = [await stack.enter_async_context(joined(host.links[house])) for house in ("oda", "mori")]
        links = [host.links["watch"]] * watchers
        tabs = [await stack.enter_async_context(seated(link, forecast=True, reduced_motion=False)) for link in links]
        return await time_moves(players, tabs, count), memory(host)


async def measure(home, options):
    if "browser" in options.only:
        await in_the_browser(home, options.count)
    if "watchers" in options.only:
        _times, with_one = await with_watchers(home, 1, options.count)
        times, with_twenty = await with_watchers(home, 20, options.count)
        report("A move reaches 20 watching tabs", times)
        each = (with_twenty - with_one) / 19
        print(f"The host's memory: {with_one:.0f} MiB with one tab, and {each:.1f} MiB for each more")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=("browser", "watchers"), default=("browser", "watchers"))
    parser.add_argument("--count", type=int, default=100, help="of taps, and of moves")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SAMURAI_HOME"] = home
        asyncio.run(measure(home, options))


if __name__ == "__main__":
    main()
