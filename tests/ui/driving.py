"""A player at the real app, through Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from samurai_tui.game.moves import parse_move
from samurai_tui.storage.settings import Settings, save_settings
from samurai_tui.ui.actions import ARROWS
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.play.chooser import path_of
from samurai_tui.ui.play.cursor import step_cursor
from samurai_tui.ui.widgets.painted import Painted

_CHARACTERS = {"space": " ", "question_mark": "?", "slash": "/"}


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def table(self):
        return self.app.tables[-1]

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
        while True:
            screen = self.app.screen
            await self.pilot.pause(0)
            if self.app.screen is screen and screen.is_mounted:
                break
        screen._on_timer_update()

    async def until(self, holds):
        for _ in range(6000):
            await self.settle()
            if holds():
                return
            await asyncio.sleep(0.005)
        raise AssertionError("\n".join(["It never happened:", *self.lines]))

    def type_ahead(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else _CHARACTERS.get(key)))

    async def press(self, *keys):
        for key in keys:
            self.type_ahead(key)
            await self.settle()

    def spot(self, target):
        """A cell of the screen where a click reaches the target."""
        for widget in self.app.screen.query(Painted):
            for area in (area for area, marked in widget.canvas.targets if marked == target and widget.area):
                for x, y in ((x, y) for y in area.line_range for x in area.column_range):
                    at = widget.area.x + x, widget.area.y + y
                    inside = widget.area.contains(*at) and widget.target_at(x, y) == target
                    if inside and self.app.screen.get_widget_at(*at)[0] is widget:
                        return at
        raise AssertionError("\n".join([f"{target} cannot be clicked:", *self.lines]))

    async def mouse(self, kinds, x, y, button=1):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()
        await self.settle()

    async def click(self, target, button=1):
        await self.mouse((events.MouseDown, events.MouseUp), *self.spot(target), button)

    async def hover(self, target):
        await self.mouse((events.MouseMove,), *self.spot(target), 0)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))

    async def play(self, move):
        """By arrows and Enter."""
        chooser = self.table.chooser
        for depth, target in enumerate(path_of(parse_move(move))):
            if self.table.chooser is chooser and len(chooser.chosen) == depth:
                assert target in chooser.options
                await self.press(*arrows_to(self.table.board, chooser.options, chooser.selected)[target], "enter")


def arrows_to(board, options, start):
    """The shortest way to each option that the arrows can reach."""
    ways, queue = {start: []}, [start]
    for here in queue:
        for key, step in ARROWS.items():
            if (there := step_cursor(board, options, here, *step)) not in ways:
                ways[there] = [*ways[here], key]
                queue.append(there)
    return ways


@asynccontextmanager
async def playing(game=None, size=(80, 24), save=None, ascii_only=False, **settings):
    """Without a game, the main menu. Other turns are not played out, unless a `pace` is given."""
    save_settings(Settings(**{"pace": "instant", "language": "en"} | settings))
    app = SamuraiApp(game and (lambda app: app.open_game(game, save)), ascii_only=ascii_only)
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player
    if app.sitting:
        app.sitting.saver.flush()
