"""What every table does: it takes an input, and announces the next display. Any table can be inspected."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import GameInfo
from samurai_tui.storage.settings import Settings
from samurai_tui.table.actions import action_for
from samurai_tui.table.clock import Clock, Timer
from samurai_tui.table.display import Display, Motion, Page
from samurai_tui.table.inputs import Act, Action, Click, Cover, Drop, Hover, Input, Key, Target
from samurai_tui.table.inspector import KINDS, Inspector, describe, is_on_board

LOOKING: Final = frozenset[Action]({"boards", "score", "chronicle"})


@dataclass
class Overlay:
    """What a display has beside its position and its question. The `narration` is told only once."""

    page: Page | None = None
    covered: bool = False  # by something of the front end's own
    motion: Motion | None = None
    narration: list[str] = field(default_factory=list)

    @property
    def hides_table(self) -> bool:
        return self.covered or self.page is not None


class Table(ABC):
    """Each kind of table adds what an input does, in `_take`, and what is shown, in `_compose`.

    `board` and `display` are there from `open` on. `settings` is called whenever one is needed, so they may change.
    """

    board: Board
    display: Display

    def __init__(self, info: GameInfo, settings: Callable[[], Settings], clock: Clock | None = None) -> None:
        self.info, self._settings, self._clock = info, settings, clock or asyncio.get_running_loop()
        self._timer = Timer(self._clock)  # for the next thing to be shown
        self._show: Callable[[Display], object] = lambda _display: None
        self._overlay = Overlay()
        self._inspector: Inspector | None = None
        self._hovered: Target | None = None
        self._notices: list[str] = []
        self._bell = False

    def open(self, show: Callable[[Display], object]) -> None:
        """Makes the first `display`. Every later one is also given to `show`."""
        self._start()
        self._show = show

    def close(self) -> None:
        self._show = lambda _display: None
        self._timer.stop()

    @property
    def busy(self) -> bool:
        """Whether an answer from the session is due at any moment. Further input should wait until it is `settled`."""
        return False

    async def settled(self, patient: bool = False) -> None:
        """Returns once it is not `busy`, which is soon even if the session is silent; if `patient`, on the answer."""
        return

    def handle(self, event: Input) -> None:
        """An input that means nothing now does nothing, whatever it holds."""
        if isinstance(event, Key) and (action := action_for(event.key, self.display.actions)):
            event = Act(action, time=event.time)
        if isinstance(event, Click | Hover | Drop) and event.target and not is_on_board(self.board, event.target):
            event = replace(event, target=None)
        self._hovered = event.target if isinstance(event, Hover) else None
        if not isinstance(event, Hover):
            self._overlay.motion = None
        self._route(event)
        self._announce()

    def _route(self, event: Input) -> None:
        actions = self.display.actions
        match event:
            case Cover(covered):
                self._overlay.covered, self._overlay.page = covered, self._overlay.page if covered else None
                self._take(event)
            case Act("boards" | "score" | "chronicle" as page) if page in actions:
                self._overlay.page = Page(page)
                self._take(event)
            case _ if self._inspector and self._inspector.wants(event):
                self._inspect_with(self._inspector, event)
            case Act("inspect") if "inspect" in actions:
                self._inspect(self.display.scene.selected)
            case Click(Target() as target, inspects=inspects) if target.kind in KINDS and "inspect" in actions:
                if inspects or not self._take(event):
                    self._inspect(target)
            case _:
                self._take(event)

    def _inspect(self, target: Target | None) -> None:
        self._inspector = Inspector(self.board, target)

    def _inspect_with(self, inspector: Inspector, event: Input) -> None:
        """Enter takes what is inspected back to the decision, to be selected or refused there."""
        if not inspector.take(event):
            self._inspector = None
            if isinstance(event, Act) and event.action == "select":
                is_option = inspector.target in self._compose().scene.options
                self._take(Hover(inspector.target) if is_option else Click(inspector.target))

    def _announce(self) -> None:
        display, hovered = self._compose(), self._hovered
        scene = display.scene
        if self._inspector:
            display = self._inspector.display(display, self._describe(scene.view, self._inspector.target))
        elif hovered and hovered.kind in KINDS and hovered not in scene.options and self._hover_describes(display):
            title, *sentences = self._describe(scene.view, hovered)
            display = replace(display, detail=(f"{title}.", *sentences), story=(), alarmed=False)
        if self._overlay.motion:
            display = replace(display, scene=replace(display.scene, motion=self._overlay.motion))
        page, narration, notices = self._overlay.page, tuple(self._overlay.narration), tuple(self._notices)
        self.display = replace(display, page=page, narration=narration, notices=notices, bell=self._bell)
        self._overlay.narration, self._notices, self._bell = [], [], False
        self._show(self.display)

    def _describe(self, view: View, target: Target) -> tuple[str, ...]:
        return describe(self.board, view, target)

    @staticmethod
    def _hover_describes(display: Display) -> bool:
        """While a Destiny card is being picked, a province stands for its region's card."""
        return display.mode not in ("curtain", "playback", "confirming") and not display.scene.selected_id("card")

    @abstractmethod
    def _start(self) -> None:
        """Sets `board`, and announces the first display."""

    @abstractmethod
    def _take(self, event: Input) -> bool:
        """False if the input meant nothing here, so that a click may inspect instead."""

    @abstractmethod
    def _compose(self) -> Display: ...
