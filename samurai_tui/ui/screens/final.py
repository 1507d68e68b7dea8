"""The coronation: who is Emperor and why, and what to play next."""

from typing import TYPE_CHECKING, Final

from textual import events
from textual.geometry import Region

from samurai_tui.game.game import Game
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.report import verdict
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Canvas, Pen, Target, wrap
from samurai_tui.ui.heraldry import CREST_HEIGHT, CREST_WIDTH, paint_crest
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.gate import QuietGate
from samurai_tui.ui.screens.page import MenuPage
from samurai_tui.ui.screens.review import ReviewScreen
from samurai_tui.ui.screens.setup import fresh_seed
from samurai_tui.ui.widgets.key_bar import paint_keys
from samurai_tui.ui.widgets.menu import Menu, Row
from samurai_tui.ui.widgets.race import paint_race, paint_sources

if TYPE_CHECKING:
    from samurai_tui.ui.play.playback import Playback

_BANNER: Final = CREST_WIDTH + 6
_UNFURL_STEPS: Final = 10
_CROWN: Final = ("..#....#....#..", ".###..###..###.", ".#############.", "...............")


class FinalScreen(MenuPage):
    """The Enter that played the last move must not also start a rematch, so the first choice waits for quiet."""

    ACTIONS = ("choose", "back", "quit", "help")

    def __init__(self, table: "Playback") -> None:
        super().__init__()
        self._game, self._scene = table.game, table.bare_scene()
        self.menu = Menu(self._rows)
        self._gate: QuietGate | None = QuietGate(self.samurai, self._first_choice)
        self._alarm = Alarm(self.samurai)
        self._unfurled = _UNFURL_STEPS
        if table.pace and not self.samurai.settings.reduced_motion:
            self._unfurled = 0
            self._unfurl()

    def _unfurl(self) -> None:
        self._unfurled += 1
        if self._unfurled < _UNFURL_STEPS:
            self._alarm.set(0.07, self._unfurl)
        self.redraw()

    def _skip(self) -> bool:
        skipped, self._unfurled = self._alarm.is_set, _UNFURL_STEPS
        self._alarm.stop()
        if skipped:
            self.redraw()
        return skipped

    def on_unmount(self) -> None:
        self._alarm.stop()

    def take_key(self, event: events.Key) -> bool:
        skipped, chooses = self._skip(), event.key in ACTIONS["choose"].keys
        if self._gate and chooses:
            self._gate.knock(opens=not skipped)
        elif not skipped:
            self._gate = None
            super().take_key(event)
        return True

    def take_click(self, target: Target | None, event: events.Click) -> None:
        if not self._skip():
            self._gate = None
            super().take_click(target, event)

    def _first_choice(self) -> None:
        if self._gate and self.app.screen is self:
            self._gate = None
            self.menu.choose()

    def _rows(self) -> list[Row]:
        app, game = self.samurai, self._game
        rematch = game.setup.model_copy(update={"seed": fresh_seed()})
        review = Row("review", _("Review your moves"), lambda: app.push_screen(ReviewScreen(game, self._scene)))
        return [
            Row("rematch", _("Rematch, with a new deal"), lambda: app.new_game(Game(game.board.rules, rematch))),
            Row("again", _("The same deal again"), self._deal_again),
            Row("replay", _("Watch the replay"), lambda: app.open_replay(game)),
            *([review] if game.setup.humans else []),
            Row("map", _("See the map"), self.close),
            Row("home", _("Main menu"), app.go_home),
        ]

    def _deal_again(self) -> None:
        game = Game(self._game.board.rules, self._game.setup)
        game.assisted = True
        self.samurai.new_game(game)

    def paint(self, canvas: Canvas) -> None:
        palette, scene = self.palette, self._scene
        paint_keys(canvas, palette, self.actions())
        width, height = min(canvas.width - 2, 124), min(canvas.height - 1, 36)
        x, y = (canvas.width - width) // 2, (canvas.height - 1 - height) // 2
        spare = height - 23
        column = 28
        banner = Region(x + (column - _BANNER) // 2, y, _BANNER, 15 + spare // 3)
        self._paint_banner(canvas, banner)
        self.menu.paint(canvas, palette, Region(x, banner.bottom + 1 + bool(spare), column, self.menu.height))
        area = Region(x + column + 2, y + 1 + spare // 8, width - column - 2, height - 2 - spare // 8)
        top = self._paint_verdict(canvas, area) + 1
        paint_sources(canvas, palette, scene, Region(area.x, top, area.width, 7))
        race = Region(area.x, top + 8, area.width, area.bottom - top - 7)
        if race.height >= 4:
            paint_race(canvas, palette, scene, race)

    def _paint_banner(self, canvas: Canvas, area: Region) -> None:
        """The Emperor's banner unfurls from the top, under a crown."""
        scene, house = self._scene, self._scene.view.winners[0]
        pen = scene.heraldry.solid(house)
        cloth = Canvas(area.width, area.height, Pen(self.palette.ink, self.palette.paper))
        cloth.fill(Region(0, 0, area.width, area.height - 1), pen)
        top = (area.height - CREST_HEIGHT - 4) // 2
        cloth.bitmap(3, top - 1 + (top < 2), _CROWN, pen.ink)
        paint_crest(cloth, 3, top + 2, house, pen.ink)
        cloth.centre(top + CREST_HEIGHT + 2 + (top > 1), [(names.house_name(scene.board, house), pen)])
        cloth.write(0, area.height - 1, ("█▀ ▀" * area.width)[: area.width], Pen(scene.heraldry.colours(house).fill))
        for row in range(area.height * self._unfurled // _UNFURL_STEPS):
            canvas.glyphs[area.y + row][area.x : area.right] = cloth.glyphs[row]
            canvas.pens[area.y + row][area.x : area.right] = cloth.pens[row]

    def _paint_verdict(self, canvas: Canvas, area: Region) -> int:
        """Returns the row after it."""
        scene, game, palette = self._scene, self._game, self.palette
        winners = scene.view.winners
        crowned = names.listing(map(scene.heraldry.leader, winners))
        title = ngettext("{houses} is Emperor of Japan", "{houses} share the throne of Japan", len(winners))
        lines = wrap(title.format(houses=crowned), area.width)
        y = canvas.lines(area.x, area.y, ([(line, Pen(palette.accent, bold=True))] for line in lines))
        text = " ".join(verdict(scene.board, scene.view, game.setup.lone_human))
        if game.assisted:
            text += " " + _("The game was assisted: by a hint, a take-back or a deal seen before.")
        return canvas.lines(area.x, y, scene.heraldry.paragraph(text, area.width, Pen(palette.ink)))
