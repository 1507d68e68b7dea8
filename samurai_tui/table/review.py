"""The table of a review: a house's costliest decisions, each shown as it was played and then as it was better."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from samurai_tui.game.model.moves import Place, parse_move
from samurai_tui.game.queries.advice import Plan, Regret, Stage
from samurai_tui.game.queries.forecast import deeds_of
from samurai_tui.session.history import GameHistory
from samurai_tui.session.runner import in_thread
from samurai_tui.session.session import Session
from samurai_tui.storage.settings import Settings
from samurai_tui.table import pace
from samurai_tui.table.clock import Clock
from samurai_tui.table.display import Choice, Display, Page, Scene
from samurai_tui.table.inputs import Act, Action, Click, Cover, Input, Key, Target, Typed
from samurai_tui.table.table import LOOKING, Table
from samurai_tui.text import names
from samurai_tui.text.choices import review as words
from samurai_tui.text.language import _

_LEAVING: Final = frozenset[Action]({"back", "erase"})
_ACTIONS: Final = (
    _LEAVING | LOOKING | frozenset[Action]({"inspect", "play_pause", "step_back", "step_on", "up", "down"})
)
_TRY_AGAIN: Final = Target("answer", "play_on")
_NEXT_HOUSE: Final = Target("answer", "house")
# Seconds at the normal pace: for a plan and for the round's end, which must be read, and for a token between them.
_TO_READ: Final = 2.5
_TO_WATCH: Final = 1.3
# One review at a time, and never in the threads that write the saves: a host may have many tables.
_MASTER: Final = ThreadPoolExecutor(1, "review")


class _Shot(NamedTuple):
    """One picture of a decision: its plan drawn on the position as it was (no `stage`), or a stage of its course."""

    advised: bool
    stage: Stage | None
    is_end: bool = False


def _shots(regret: Regret) -> Iterator[_Shot]:
    for advised, (*stages, end) in ((False, regret.as_played), (True, regret.as_advised)):
        yield _Shot(advised, None)
        yield from (_Shot(advised, stage) for stage in stages if stage.events)
        yield _Shot(advised, end, is_end=True)


class ReviewTable(Table):
    """It reviews the seat's own `houses`, or for a watcher those of all the people. `number` counts the regrets.

    The master works in a thread. A table that is `spoken` tells the whole review at once, and plays nothing.
    """

    def __init__(
        self,
        history: GameHistory,
        houses: Sequence[str],
        settings: Callable[[], Settings],
        can_play_on: bool = True,
        clock: Clock | None = None,
        spoken: bool = False,
    ) -> None:
        super().__init__(history.info, settings, clock)
        self.board, self._history, self._can_play_on, self._spoken = history.board, history, can_play_on, spoken
        self._houses = tuple(houses) or history.info.setup.humans
        self.house, self.number, self._shot = self._houses[0], 0, 0
        self._reviews: dict[str, list[Regret]] = {}
        self._work: asyncio.Task[None] | None = None

    @property
    def regrets(self) -> list[Regret]:
        return self._reviews.get(self.house, [])

    def play_on(self) -> Session:
        """A new game from just before the decision that is shown."""
        return self._history.play_on(self.regrets[self.number].ply)

    async def reviewed(self) -> None:
        """Returns once the house's review is on display."""
        if self._work and not self._work.cancelled():
            await self._work

    def close(self) -> None:
        super().close()
        self._stop_work()

    # The master's work

    def _start(self) -> None:
        self._turn_to(self.house)
        self._announce()

    def _turn_to(self, house: str) -> None:
        self._stop_work()
        self._timer.stop()
        self.house = house
        if house in self._reviews:
            self._begin()
        else:
            self._work = asyncio.create_task(self._review(house))

    def _stop_work(self) -> None:
        if self._work:
            self._work.cancel()

    async def _review(self, house: str) -> None:
        self._reviews[house] = await in_thread(partial(self._history.review, house), _MASTER)
        self._begin()
        self._announce()

    def _begin(self) -> None:
        if self._spoken:
            self._overlay.narration += words.ranking(self.board, self.house, self.regrets)
        self._choose(0)

    # Input

    def _choose(self, number: int) -> None:
        """It waits at the position, to be read first."""
        self.number = number
        if self.regrets:
            self._go_to(0)

    @property
    def _shots(self) -> list[_Shot]:
        return list(_shots(self.regrets[self.number]))

    def _go_to(self, number: int) -> None:
        self._timer.stop()
        self._shot = max(0, min(number, len(self._shots) - 1))
        advised, stage, is_end = self._shots[self._shot]
        self._overlay.motion = stage and pace.motion(
            stage.events, stage.before, _TO_WATCH * pace.MOTION_SHARE, self._settings()
        )
        if not self._spoken:
            self._overlay.narration.append(words.caption(self.board, advised, stage, is_end))

    def _play_from(self, number: int) -> None:
        """With no pace to play at, it waits to be stepped."""
        self._go_to(number)
        shot, factor = self._shots[self._shot], pace.PACES[self._settings().pace]
        if self._shot + 1 < len(self._shots) and factor and not self._spoken:
            self._timer.set(factor * (_TO_WATCH if shot.stage and not shot.is_end else _TO_READ), self._tick)

    def _tick(self) -> None:
        self._play_from(self._shot + 1)
        self._announce()

    def _inspect(self, target: Target | None) -> None:
        self._timer.stop()
        super()._inspect(target)

    def _take(self, event: Input) -> bool:
        match event:
            case Key(key) | Typed(key):
                return self._press(next((each.target for each in self._choices() if each.key == key), None))
            case Click(target):
                return self._press(target)
            case Act(action) if action not in self.display.actions:
                return False
            case Act("back" | "erase"):
                self._overlay.page = Page("menu")
            case Act("play_pause") if not self._timer.is_set:
                self._play_from((self._shot + 1) % len(self._shots))
            case Act("play_pause") | Cover(True):
                self._timer.stop()
            case Act("step_back" | "step_on" as action):
                self._go_to(self._shot + (1 if action == "step_on" else -1))
            case Act("up" | "down" as action):
                self._choose((self.number + (1 if action == "down" else -1)) % len(self.regrets))
            case _:
                return False
        return True

    def _press(self, button: Target | None) -> bool:
        if button is None or all(button != choice.target for choice in self._choices()):
            return False
        if button == _NEXT_HOUSE:
            self._turn_to(self._next_house)
        elif button == _TRY_AGAIN:
            self._timer.stop()
            self._overlay.page = Page("play_on")
            self._notices.append(words.reminder(self.board, self.regrets[self.number]))
        else:
            self._choose(int(button.id))
        return True

    # The display

    @property
    def _next_house(self) -> str:
        return self._houses[(self._houses.index(self.house) + 1) % len(self._houses)]

    def _choices(self) -> tuple[Choice, ...]:
        choices = [
            Choice(Target("answer", str(n)), words.loss_tag(regret.better), str(n + 1), marked=n == self.number)
            for n, regret in enumerate(self.regrets)
        ]
        if choices and self._can_play_on:
            choices.append(Choice(_TRY_AGAIN, _("Try again"), "p"))
        if len(self._houses) > 1:
            choices.append(Choice(_NEXT_HOUSE, names.house_name(self.board, self._next_house), "n"))
        return tuple(choices)

    def _compose(self) -> Display:
        history, choices = self._history, self._choices()
        options = {choice.target: choice for choice in choices}
        if not self.regrets:
            end = history.view(len(history.entries) - 1)
            prompt = words.flawless() if self.house in self._reviews else _("The master is going over your moves...")
            scene = Scene(self.info.setup, end, self.house, history.entries, len(history.entries), options)
            return Display("replay", scene, prompt, self.house, choices, actions=_LEAVING)
        regret, (advised, stage, is_end) = self.regrets[self.number], self._shots[self._shot]
        log = tuple(entry for entry in history.entries if entry.moves_played <= regret.ply)
        scene = Scene(
            self.info.setup, regret.view, self.house, log, len(log), options, spotlight=regret.better.provinces
        )
        if stage:
            slot = Target("slot", stage.slot) if stage.slot else None
            scene = replace(scene, view=stage.after, selected=slot, deeds=deeds_of(stage.events))
        else:
            scene = _with_plan(scene, regret.better.plan if advised else regret.played)
        return Display(
            "replay",
            scene,
            prompt=f"{words.heading(regret)} {words.caption(self.board, advised, stage, is_end)}",
            house=self.house,
            choices=choices,
            asides=() if self._timer.is_set or self._shot else (_("Enter plays both."),),
            detail=(*words.verdict(self.board, regret, advised), words.about_points(regret)),
            actions=_ACTIONS,
        )


def _with_plan(scene: Scene, plan: Plan) -> Scene:
    moves = tuple(move for text in plan.moves if (move := parse_move(text)))
    slot = Target("slot", moves[0].slot) if isinstance(moves[0], Place) else None
    return replace(scene, suggestion=moves, deeds=plan.deeds, selected=slot)
