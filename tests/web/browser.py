"""Chromium at a link, as a phone or as a desktop."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from tests.web.support import PATIENCE, QUICK

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_OFF_THE_NETWORK = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
LATE_FIVE_HOUSES = next(Path(__file__).parent.parent.rglob("late-five-houses.json"))
UPRIGHT = {"width": 375, "height": 667}
SIDEWAYS = {"width": 667, "height": 375}
PHONE = {"viewport": UPRIGHT, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}

# Lets a test wait until the host has answered all that the page has sent.
_WATCH_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; }
};
window.caughtUp = async () => {
  socket.send('{"type":"chat"}'); // it waits its turn behind a move, which a ping does not
  for (const _ of [1, 2]) {
    await new Promise((resolve, reject) => {
      socket.addEventListener("message", function heard({ data }) {
        const { type } = JSON.parse(data);
        if (type === "goodbye") reject(new Error(data));
        if (type === "pong") resolve(this.removeEventListener("message", heard));
      });
      socket.send('{"type":"ping"}');
    });
  }
};
"""

expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*_OFF_THE_NETWORK, "--disable-gpu"])
        yield browser
        await browser.close()


@asynccontextmanager
async def visiting(browser, link, device, welcome=False, prepare=None, locale="en-US", **profile):
    """The page, past its welcome. It must raise no error, break no policy, and ask no other origin for anything."""
    context = await browser.new_context(**device, locale=locale)
    await context.add_init_script(f"localStorage.profile ??= {json.dumps(json.dumps(QUICK | profile))};")
    page, faults = await context.new_page(), []
    page.set_default_timeout(PATIENCE * 1000)
    origin = link.rpartition("/")[0]
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
    page.on("request", lambda request: request.headers.get("referer") and faults.append(request.headers))
    try:
        if prepare:
            await prepare(page)
        await page.add_init_script(_WATCH_SOCKET)
        await page.goto(link)
        await connected(page)
        if not welcome:
            await page.keyboard.press("Enter")
            await expect(page.locator("body")).not_to_have_attribute("data-sheet", "welcome")
        yield page
        assert not faults
    finally:
        await context.close()


async def connected(page):
    await page.wait_for_selector("body[data-connection=open]")


async def caught_up(page):
    await page.evaluate("caughtUp()")
