"""A player at the real app, through Textual's pilot."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events

from samurai_tui.session.session import Session
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.settings import change_settings
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.pages.title import TitleScreen

_CHARACTERS = {"space": " ", "question_mark": "?", "slash": "/", "full_stop": "."}
_PATIENCE = 60
CLICK = (events.MouseDown, events.MouseUp)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return type(self.app.screen).__name__.removesuffix("Screen")

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """The screen on one line, so that a wrapped sentence can be found."""
        return " ".join(" ".join(self.lines).split())

    async def settle(self):
        """Unlike the pilot's own wait, this does not watch the processor, which takes long on a busy machine."""
        settled = asyncio.ensure_future(self._settled())
        while not (await asyncio.wait([settled], timeout=0.1))[0] and self.app.return_code is None:
            pass
        settled.cancel()
        if self.app.crash:
            raise self.app.crash
        if self.app.return_code is None:
            self.app.screen._on_timer_update()

    async def _settled(self):
        """Keys do not wait for the main menu's look at the saves, but it may add or remove a row."""
        await self.app.settled()
        while looks := [
            each for each in self.app.workers if isinstance(each.node, TitleScreen) and not each.is_finished
        ]:
            await asyncio.gather(*(look.wait() for look in looks), return_exceptions=True)
            await self.app.settled()

    async def until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            await self.settle()
            if holds():
                return
            await asyncio.sleep(0.005)
        raise AssertionError("\n".join(["It never happened:", *self.lines]))

    async def until_forecast(self):
        """Waits for the whole forecast, where the screen has one."""
        if forecast := getattr(getattr(self.app.screen, "table", None), "forecast", None):
            await forecast.wait()
        await self.settle()

    async def post(self, message):
        self.app.post_message(message)
        await self.settle()

    async def do(self, call, *args, **kwargs):
        """Calls one of the app's methods, such as `open_page`, in the app's own task."""

        def run():
            call(*args, **kwargs)  # what it returns is not awaited

        self.app.call_later(run)
        await self.settle()

    async def push(self, screen):
        await self.do(self.app.push_screen, screen)

    def type_ahead(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else _CHARACTERS.get(key)))

    async def press(self, *keys):
        for key in keys:
            self.type_ahead(key)
            await self.settle()

    async def mouse(self, kinds, x, y, button=1):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()

    def find(self, words, beside=""):
        """The cell where the words are last drawn on the first line that has them, and has `beside` too."""
        for y, line in enumerate(self.lines):
            if words in line and beside in line:
                return line.rindex(words), y
        raise AssertionError("\n".join([f"{words!r} is not on the screen:", *self.lines]))

    async def click_text(self, words, beside="", button=1):
        await self.mouse(CLICK, *self.find(words, beside), button)

    async def choose(self, *ids):
        """Rows of the menus, by arrows and Enter."""
        for id_ in ids:
            menu = self.app.screen.query_one("Menu")
            steps = [row.id for row in menu.rows].index(id_) - menu.highlighted
            await self.press(*["down"] * steps, *["up"] * -steps, "enter")

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))


def at_page(name):
    return lambda app: app.open_page(name)


def at_game(session):
    return lambda app: app.open_game(session)


@asynccontextmanager
async def playing(game=None, size=(80, 24), save=None, ascii_only=False, start=None, player=Player, **settings):
    """Without a game or a call to `start` with, the main menu. Other turns are not played out without a `pace`."""
    change_settings(**{"pace": "instant", "language": "en"} | settings)
    if game:
        start = at_game(Session(game, save or SaveFile.fresh(), saved=save is not None))
    app = SamuraiApp(start, ascii_only=ascii_only)
    async with app.run_test(size=size, notifications=True) as pilot:
        at_the_keys = player(pilot)
        await at_the_keys.settle()
        yield at_the_keys
    if app.session:
        app.session.save_before_exit()
