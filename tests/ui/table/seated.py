"""A player at the table of the real app."""

from copy import copy
from functools import partial
from itertools import count

from textual import events

from samurai_tui.game.model.moves import parse_move
from samurai_tui.ui.table.display import Mode
from samurai_tui.ui.table.party import ARCHERS
from samurai_tui.ui.table.plans import route_of
from samurai_tui.ui.table.screen import TableScreen
from tests.support import play_randomly
from tests.ui.driving import CLICK, Player, playing

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class TablePlayer(Player):
    """Its keys and clicks come at leisure, however fast the machine is, unless it is told to hurry."""

    def __init__(self, pilot):
        super().__init__(pilot)
        self._seconds = count()
        self.app.CLICK_CHAIN_TIME_THRESHOLD = -1

    @property
    def table(self):
        return next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, TableScreen))

    @property
    def controller(self):
        return self.table.controller

    @property
    def mode(self):
        return self.controller.mode

    @property
    def display(self):
        return self.controller.display

    @property
    def scene(self):
        return self.display.scene

    @property
    def builder(self):
        return self.controller.decision.builder

    def type_ahead(self, *keys, hurried=False):
        time = next(self._seconds)
        for key in keys:
            event = events.Key(key, key if len(key) == 1 else {"space": " ", "slash": "/"}.get(key))
            event.time = time if hurried else next(self._seconds)
            self.app.post_message(event)

    async def until_asked(self):
        await self.until(lambda: self.page != "Table" or self.mode not in (Mode.WAITING, Mode.SENDING))

    def spot(self, target, button=True):
        """A cell of the screen where a click reaches the target."""
        view = self.table.table_view
        buttons = [
            each.region.offset for each in view.panel.buttons if button and each.display and each.target == target
        ]
        spot = buttons[0] if buttons else view.board.locate(target)
        assert spot is not None, "\n".join([f"{target} cannot be clicked:", *self.lines])
        return spot

    async def click(self, target, button=1):
        await self.mouse((events.MouseMove,), *self.spot(target), 0)
        await self.mouse(CLICK, *self.spot(target), button)

    async def double_click(self, spot):
        await self.mouse(CLICK, *spot)
        self.app.CLICK_CHAIN_TIME_THRESHOLD = 1000
        await self.mouse((events.MouseMove,), *spot, 0)
        await self.mouse(CLICK, *spot)
        self.app.CLICK_CHAIN_TIME_THRESHOLD = -1

    async def hover(self, target):
        await self.mouse((events.MouseMove,), *self.spot(target), 0)

    async def drag(self, source, target, from_button=True):
        await self.mouse((events.MouseDown,), *self.spot(source, from_button))
        await self.mouse((events.MouseMove,), *self.spot(target))
        await self.mouse((events.MouseUp,), *self.spot(target))

    async def play(self, text):
        """By arrows and Enter."""
        move, builder = parse_move(text), self.builder
        for depth, target in enumerate(route_of((move,))):
            if self.controller.decision and self.builder is builder and len(builder.chosen) <= depth:
                if builder.party and builder.party.armies != (move.piece,):
                    await self.press(*arrows_to(builder)[ARCHERS], "enter")
                await self.press(*arrows_to(builder)[target], "enter")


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


at_table = partial(playing, player=TablePlayer)


def moves(game):
    return [str(ply.move) for ply in game.plies]


def asked(game, action, **facts):
    """Plays at random until that is asked."""

    def there(game):
        pending = game.view(None).asked
        return pending.action == action and all(getattr(pending, key) == value for key, value in facts.items())

    return play_randomly(game, there)
