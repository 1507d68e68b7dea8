"""A real browser at a link. The page draws on a canvas, so what it is sent is also read through a terminal emulator."""

import json
import shutil
import time
from contextlib import contextmanager

import pyte
from playwright.sync_api import sync_playwright

from tests.net.support import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_OFF_THE_NETWORK = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_CHEAP_DRAWING = ["--disable-gpu", "--disable-3d-apis"]  # WebGL in software takes most of a core
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
UPRIGHT = {"width": 390, "height": 700}
PHONE = {"viewport": {"width": 750, "height": 330}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*_OFF_THE_NETWORK, *_CHEAP_DRAWING])


class Tab:
    """`requests` has the address of everything that the page has asked for, and `referers` their Referer headers."""

    def __init__(self, context, link):
        self.page = context.new_page()
        self.screen, self._text = pyte.Screen(80, 24), ""
        self.requests, self.referers, self.errors, self.sockets = [], set(), [], 0
        self.page.on("request", self._requested)
        self.page.on("websocket", self._connected)
        self.page.on("pageerror", self.errors.append)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.goto(link)

    def _requested(self, request):
        self.requests.append(request.url)
        self.referers.add(request.headers.get("referer", ""))

    def _connected(self, socket):
        self.requests.append(socket.url.replace("ws", "http", 1))
        self.sockets += 1
        self.screen = screen = pyte.Screen(80, 24)
        stream = pyte.ByteStream(screen)

        def sent(text):
            match json.loads(text):
                case ["resize", size]:
                    screen.resize(size["height"], size["width"])

        socket.on("framesent", sent)
        socket.on("framereceived", lambda data: isinstance(data, bytes) and stream.feed(data))

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = " ".join(" ".join(self.screen.display).split())
        return self._text

    @property
    def notice(self):
        notice = self.page.locator("#notice")
        return notice.inner_text() if notice.is_visible() else ""

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, "\n".join(["It never happened:", self.notice, *self.screen.display])
            self.page.wait_for_timeout(100)

    def wait_for(self, words):
        self.until(lambda: words in self.text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def point_at(self, words):
        """The pixel in the middle of the first of these words' cells, on the last line that has them."""
        self.until(lambda: any(words in line for line in self.screen.display))
        row, line = [(row, line) for row, line in enumerate(self.screen.display) if words in line][-1]
        box = self.page.locator(".xterm-screen").bounding_box()
        x = box["x"] + (line.index(words) + 0.5) * box["width"] / self.screen.columns
        return x, box["y"] + (row + 0.5) * box["height"] / self.screen.lines
