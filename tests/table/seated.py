"""A player at a table with no screen, and with a clock that moves only when it is told to."""

import asyncio
from copy import copy
from dataclasses import dataclass, field

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.moves import parse_move
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.settings import Settings
from samurai_tui.table.cursor import ARROWS
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Click, Cover, Key, Target
from samurai_tui.table.moves.party import ARCHERS
from samurai_tui.table.moves.plans import route_of
from tests.support import new_game, play_randomly, rules_data


@dataclass(eq=False)
class Alarm:
    clock: "FakeClock"
    when: float
    call: object

    def cancel(self):
        self.clock.alarms.remove(self)


@dataclass
class FakeClock:
    now: float = 100.0
    alarms: list = field(default_factory=list)

    def time(self):
        return self.now

    def call_later(self, delay, call):
        self.alarms.append(alarm := Alarm(self, self.now + delay, call))
        return alarm

    def advance(self, seconds):
        end = self.now + seconds
        while self.alarms and (alarm := min(self.alarms, key=lambda each: each.when)).when <= end:
            self.now = alarm.when
            alarm.cancel()
            alarm.call()
        self.now = end

    def ring_next(self):
        self.advance(min(alarm.when for alarm in self.alarms) - self.now + 1e-9)


def settings(**changes):
    chosen = Settings(**{"pace": "instant", "forecast": False} | changes)
    return lambda: chosen


class Player:
    """Its keys come at leisure, unless it is told to hurry. `displays` are all that it has been shown."""

    def __init__(self, table, clock, runner=None):
        self.table, self.clock, self.runner, self.displays = table, clock, runner, []
        table.open(self.displays.append)
        self.displays.append(table.display)

    @property
    def display(self):
        return self.table.display

    @property
    def scene(self):
        return self.display.scene

    @property
    def mode(self):
        return self.display.mode

    @property
    def text(self):
        shown = self.display
        buttons = (f"{choice.key} {choice.caption}" for choice in shown.choices)
        return " ".join([shown.prompt, *buttons, *shown.asides[:1], *shown.detail, *shown.story, shown.status])

    @property
    def notices(self):
        return [notice for display in self.displays for notice in display.notices]

    @property
    def narration(self):
        return [line for display in self.displays for line in display.narration]

    async def settle(self):
        """Until the session has answered, and its computers have played."""
        while True:
            await self.table.settled()
            if self.runner:
                await self.runner.idle()
            if not self.table.busy:
                return self

    async def until(self, holds):
        """For what is sent aside. It only lets other tasks run."""
        while not holds():
            await asyncio.sleep(0)

    async def send(self, *events):
        for event in events:
            self.table.handle(event)
            await self.settle()

    async def press(self, *keys, hurried=False):
        for key in keys:
            if not hurried:
                self.clock.now += 1
            await self.send(Key(key))

    async def jump(self, target):
        await self.press(*self.scene.options[target].key)

    async def click(self, target, count=1):
        await self.send(Click(target, count, on_button=any(each.target == target for each in self.display.choices)))

    async def close_page(self):
        await self.send(Cover(True), Cover(False))

    async def play(self, text):
        """By the keys that are written on the choices."""
        move, log = parse_move(text), self.scene.log
        for depth, target in enumerate(route_of((move,))):
            if self.scene.log == log and len(self.scene.chosen) <= depth:
                if ARCHERS in self.scene.options and move.piece == "archer":
                    await self.jump(ARCHERS)
                await (self.press("enter") if target == self.scene.selected else self.jump(target))


def running(game):
    return Runner(Session(game, records=False))


async def sit(game, houses=None, *, client=None, spoken=False, **changes):
    """`game` may be a runner, for a second seat at it."""
    runner, clock = game if isinstance(game, Runner) else running(game), FakeClock()
    table = GameTable(client or runner.client(houses), settings(**changes), clock, spoken)
    return await Player(table, clock, runner).settle()


class Distant:
    """A client whose requests wait for the `line` to be set, and can be made to fail."""

    def __init__(self, client):
        self._client, self.info, self.open, self.close = client, client.info, client.open, client.close
        self.line, self.refusal = asyncio.Event(), None
        self.line.set()

    async def send(self, request):
        await self.line.wait()
        return self.refusal or await self._client.send(request)


def arrows_to(builder):
    """The shortest way to each option that the arrows can reach."""
    ways, queue = {builder.selected: []}, [builder.selected]
    for here in queue:
        for key, step in ARROWS.items():
            (trial := copy(builder)).selected = here
            trial.step(*step)
            if trial.selected not in ways:
                ways[trial.selected] = [*ways[here], key]
                queue.append(trial.selected)
    return ways


def province(id_):
    return Target("province", id_)


def slot(id_):
    return Target("slot", id_)


def moves(game):
    return [str(ply.move) for ply in game.plies]


def asked(game, action):
    """Plays at random until that is asked."""
    return play_randomly(game, lambda game: game.view(None).asked.action == action)


def planning(seats="oda,mori"):
    return play_randomly(new_game(seats), lambda game: game.view(None).phase == "planning")


def moving_in_kinai(free=3):
    """Oda has 3 Samurai in each capital and 2 Food, and a Move order in Kinai with 2 more steps at 1 Food each."""
    data = rules_data()
    data["start"]["samurai_per_capital"], data["orders"]["move"]["free"] = 3, free
    data["placements"]["2"] = (1, 1)
    game = new_game("oda,mori:novice", rules=read_rules(data), dojo=False)
    play_randomly(game, lambda game: game.view(None).phase == "planning")
    while game.view(None).phase == "planning":
        game.play("place move kinai-1" if game.to_act == "oda" else "place harvest saikoku-1")
    return game
