"""What a game, a lesson and a replay have in common: the table's pages, inspecting, and motion."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Final

from samurai_tui.game import events
from samurai_tui.game.game import Game
from samurai_tui.text.language import _
from samurai_tui.ui.actions import ACTIONS, ARROWS
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.heraldry import Heraldry
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.inspector import KINDS, Inspector, describe, provinces_around
from samurai_tui.ui.play.scene import Motion, Scene
from samurai_tui.ui.screens.table import PlanningScreen, ResolutionScreen, TableScreen

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

_PACES: Final = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_MOTION_STEPS: Final = 7
_MOTION_STEP_SECONDS: Final = 0.05
_ACTED_OUT: Final = (events.Moved, events.Struck, events.Recruited, events.Built, events.Revealed)


class Director:
    """Takes the table's keys and clicks, and hands its widgets a Scene. `do_NAME` performs an action."""

    def __init__(self, app: "SamuraiApp", game: Game) -> None:
        self.app, self.game, self.board = app, game, game.board
        self._settings, self.heraldry = app.settings, self._heraldry()
        self.planning, self.resolution = PlanningScreen(self), ResolutionScreen(self)
        self.inspector: Inspector | None = None
        self.closed = self._showing_held = False
        self._hovered: Target | None = None
        self._motion: Motion | None = None
        self._motion_alarm = Alarm(app)
        self.scene: Scene

    def _heraldry(self) -> Heraldry:
        players = {seat.house: seat.name for seat in self.game.setup.seats if seat.name}
        return Heraldry({house: self.board.house(house) for house in self.board.houses}, self.app.palette, players)

    def compose_scene(self) -> Scene:
        raise NotImplementedError

    def open(self) -> None:
        """Puts the table on the screen."""
        for page in (self.planning, self.resolution):
            self.app.install_screen(page, f"table-{id(page)}")
        self.scene = self.compose_scene()
        self.app.push_screen(self._page_for(self.scene))
        self.app.chores.add(*(partial(self.app.prepare, page) for page in (self.planning, self.resolution)))
        self.app.chores.load("ui.screens.scoring", "ui.screens.boards", "ui.screens.final")

    def close(self) -> None:
        """Takes the table, and whatever lies over it, off the screen."""
        self.closed = True
        self._motion_alarm.stop()
        pages = (self.planning, self.resolution)
        while any(page in self.app.screen_stack for page in pages):
            self.app.pop_screen()
        for page in pages:
            self.app.uninstall_screen(page)
            if page.is_attached:
                page.remove()

    def resumed(self) -> None:
        """The table is on top again, perhaps with other settings."""
        if self._settings is not self.app.settings:
            self._settings, self.heraldry = self.app.settings, self._heraldry()
        self.show()

    @property
    def on_top(self) -> bool:
        return not self.closed and self.app.screen in (self.planning, self.resolution)

    def _page_for(self, scene: Scene) -> TableScreen:
        return self.resolution if scene.view.phase in ("resolution", "over") else self.planning

    @contextmanager
    def one_showing(self) -> Iterator[None]:
        """However often the scene changes within this, it is composed and painted once, at the end."""
        was_held, self._showing_held = self._showing_held, True
        try:
            yield
        finally:
            self._showing_held = was_held
        self.show()

    def show(self) -> None:
        if self.closed or self._showing_held:
            return
        scene = self.compose_scene()
        if self.inspector:
            scene = self._inspecting(scene, self.inspector)
        elif self._hovered and not scene.curtain:
            title, *sentences = describe(self.board, scene.view, self._hovered)
            scene = replace(scene, detail=(f"{title}.", *sentences), alarmed=False)
        self.scene = replace(scene, motion=self._motion)
        page = self._page_for(scene)
        if self.on_top and self.app.screen is not page:
            self.app.switch_screen(page)
        page.show(self.scene)

    def _inspecting(self, scene: Scene, inspector: Inspector) -> Scene:
        return replace(
            scene,
            prompt=_("Inspecting: the arrows move the cursor, and Tab changes what it moves over."),
            detail=scene.detail if scene.alarmed else (),
            buttons=inspector.buttons(),
            lit=frozenset({Target("inspect", inspector.target.kind)}),
            selected=inspector.target,
            origin=None,
            spotlight=provinces_around(self.board, scene.view, inspector.target),
            inset=None,
            curtain=(),
            inspection=describe(self.board, scene.view, inspector.target),
            actions=("back", "next_page", "choose", "inspect", "help", "quit"),
        )

    @property
    def pace(self) -> float:
        return _PACES[self.app.settings.pace]

    def reading_time(self, text: str) -> float:
        return (0.55 + 0.011 * len(text)) * self.pace

    def act_out(self, event: events.Event | None) -> None:
        """Starts the event's motion, which never holds a key up. None stops any."""
        moves = isinstance(event, _ACTED_OUT) and self.pace and not self.app.settings.reduced_motion
        self._motion = Motion(event, 0) if event and moves else None
        if self._motion:
            self._motion_alarm.set(_MOTION_STEP_SECONDS, self._move_on)
        else:
            self._motion_alarm.stop()

    def _move_on(self) -> None:
        assert self._motion
        progress = self._motion.progress + 1 / _MOTION_STEPS
        self._motion = self._motion._replace(progress=progress) if progress < 0.99 else None
        if self._motion:
            self._motion_alarm.set(_MOTION_STEP_SECONDS * min(self.pace, 1) or 0.01, self._move_on)
        self.scene = replace(self.scene, motion=self._motion)
        self._page_for(self.scene).show(self.scene)

    def take_key(self, key: str) -> None:
        self._hovered = None
        if action := next((action for action in self.scene.actions if key in ACTIONS[action].keys), None):
            self.perform(action)
        elif key in ARROWS:
            (self.inspector.step if self.inspector else self.step)(*ARROWS[key])
        elif key.isdecimal() and 0 < int(key) <= len(self.scene.buttons):
            self.take_click(self.scene.buttons[int(key) - 1].target, inspects=False)

    def take_click(self, target: Target | None, inspects: bool) -> None:
        self._hovered = None
        if target and target.kind == "action":
            if target.id in self.scene.actions:
                self.perform(target.id)
        elif target and target.kind in KINDS and inspects:
            self.inspector = Inspector(self.board, target)
        else:
            self.click(target)

    def perform(self, action: str) -> None:
        if self.inspector and action in ("back", "inspect"):
            self.inspector = None
        elif self.inspector and action == "choose":
            target, self.inspector = self.inspector.target, None
            self.point_at(target)
        else:
            getattr(self, f"do_{action}")()

    def click(self, target: Target | None) -> None:
        if self.inspector and target and target.kind == "inspect":
            self.inspector.turn_to(target.id)
        elif target and target.kind in KINDS:
            self.inspector = Inspector(self.board, target)
        else:
            self.inspector = None

    def hover(self, target: Target | None) -> None:
        hovered = target if target and target.kind in KINDS and not self.inspector else None
        if hovered != self._hovered:
            self._hovered = hovered
            self.show()

    def step(self, dx: int, dy: int) -> None:
        """An arrow key."""

    def point_at(self, target: Target) -> None:
        """Enter on something inspected."""

    def do_inspect(self) -> None:
        self.inspector = Inspector(self.board, self.scene.selected)

    def do_next_page(self) -> None:
        assert self.inspector
        self.inspector.next_kind()

    def do_boards(self) -> None:
        from samurai_tui.ui.screens.boards import BoardsScreen

        self.app.push_screen(BoardsScreen(self.scene))

    def do_forecast(self) -> None:
        from samurai_tui.ui.screens.scoring import ForecastScreen

        self.app.push_screen(ForecastScreen(self.scene))

    def do_chronicle(self) -> None:
        from samurai_tui.ui.screens.boards import ChronicleScreen

        self.app.push_screen(ChronicleScreen(self.scene))

    def do_help(self) -> None:
        self.app.open_help(self.scene)

    def do_settings(self) -> None:
        self.app.open_settings()

    def do_quit(self) -> None:
        self.app.leave()
