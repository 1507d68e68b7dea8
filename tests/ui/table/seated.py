"""A player at the table of the real app."""

from functools import partial
from itertools import count

from textual import events

from samurai_tui.game.model.moves import parse_move
from samurai_tui.table.moves.plans import route_of
from samurai_tui.ui.table.screen import TableScreen
from tests.support import play_randomly
from tests.ui.driving import CLICK, Player, playing


class TablePlayer(Player):
    """Its keys and clicks come at leisure, however fast the machine is, unless it is told to hurry."""

    def __init__(self, pilot):
        super().__init__(pilot)
        self._seconds = count(1)
        self.app.CLICK_CHAIN_TIME_THRESHOLD = -1

    @property
    def screen(self):
        return next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, TableScreen))

    @property
    def table(self):
        return self.screen.table

    @property
    def display(self):
        return self.table.display

    @property
    def mode(self):
        return self.display.mode

    @property
    def scene(self):
        return self.display.scene

    def key_of(self, target):
        return self.scene.options[target].key

    def type_ahead(self, *keys, hurried=False):
        time = next(self._seconds)
        for key in keys:
            event = events.Key(key, key if len(key) == 1 else {"space": " ", "slash": "/"}.get(key))
            event.time = time if hurried else next(self._seconds)
            self.app.post_message(event)

    async def until_asked(self):
        await self.until(lambda: self.page != "Table" or self.mode not in ("waiting", "sending"))

    def spot(self, target, button=True):
        """A cell of the screen where a click reaches the target."""
        view = self.screen.view
        buttons = [cell + view.panel.region.offset for cell in view.panel.canvas.cells_of(target) if button]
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
        """By its keys. A step that the table does not ask is left out."""
        view = self.scene.view
        for target in route_of((parse_move(text),)):
            if self.scene.view is view and target in self.scene.options:
                await self.press(*self.key_of(target) or ["enter"])


at_table = partial(playing, player=TablePlayer)


def moves(game):
    return [str(ply.move) for ply in game.plies]


def asked(game, action, **facts):
    """Plays at random until that is asked."""

    def there(game):
        pending = game.view(None).asked
        return pending.action == action and all(getattr(pending, key) == value for key, value in facts.items())

    return play_randomly(game, there)
