"""Keeps the forecast up with the view and the selection, beside the event loop, and puts it into a display."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Final
from weakref import WeakValueDictionary

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.forecast import NOBODY, Forecast, ForecastStep, Outlook, Shift
from samurai_tui.game.queries.view import View, power_parts
from samurai_tui.session.runner import in_thread
from samurai_tui.session.thinking import Checkpoint
from samurai_tui.table.clock import Clock, Timer
from samurai_tui.table.display import Display, ForecastMarks, Mark, TimelineStep
from samurai_tui.table.inputs import Target
from samurai_tui.table.moves.plans import END, Plan
from samurai_tui.text import names
from samurai_tui.text.choices.forecast import forecast_sentences, odds_sentence, outlook_sentence, step_sentence

if TYPE_CHECKING:  # a game is drawn before the players are imported
    from samurai_tui.players.advice.forecast import Forecaster

_REST: Final = 0.02  # seconds that a selection rests first, so that it is drawn before the work begins

# One thread does all of it. So forecasts never fill the pool that saves the game, and tables that show the same view,
# as a host's watchers do, can share the work.
_THREAD: Final = ThreadPoolExecutor(1, "forecast")
_SHARED: Final["WeakValueDictionary[tuple[int, int, str], Forecaster]"] = WeakValueDictionary()


def _forecaster(board: Board, view: View, scenario: Scenario | None) -> "Forecaster":
    from samurai_tui.players.advice.forecast import Forecaster

    key = id(board.rules), id(scenario), view.model_dump_json()
    return _SHARED.setdefault(key, Forecaster(board, view, scenario))


class LiveForecast:
    """`on_change` is called when there is more to show. Until then the last selection's marks stay, as partial."""

    def __init__(self, board: Board, scenario: Scenario | None, clock: Clock, on_change: Callable[[], object]) -> None:
        self._board, self._scenario, self._timer, self._on_change = board, scenario, Timer(clock), on_change
        self._view: View | None = None
        self._plan: Plan = ()
        self._forecaster: Forecaster | None = None
        self._task: asyncio.Task[None] | None = None
        self._found: Forecast | None = None  # the latest for this view, whatever was selected then
        self._step = 0  # along the timeline, from 1; 0 is the whole round

    def follow(self, view: View | None, plan: Plan = ()) -> None:
        """Drops the work in hand, unless it is for this view and move. With no view, there is no forecast."""
        is_same_view = view is self._view or view == self._view
        if is_same_view and plan == self._plan:
            return
        self._timer.stop()
        if self._task:
            self._task.cancel()
        if not is_same_view:
            self._view, self._forecaster, self._found = view, None, None
        self._plan, self._task, self._step = plan, None, 0
        if view:
            self._timer.set(_REST, self._start)

    @property
    def is_of_a_move(self) -> bool:
        return bool(self._plan)

    async def wait(self) -> None:
        """Until it is whole."""
        while self._timer.is_set or (self._task and not self._task.done()):
            self._start()
            assert self._task
            await asyncio.wait([self._task])
        if self._task:
            self._task.result()

    def _start(self) -> None:
        self._timer.stop()
        if self._view and not self._task:
            self._task = asyncio.create_task(self._work(self._view, self._plan))

    async def _work(self, view: View, plan: Plan) -> None:
        """A partial forecast and then the whole one, each a turn of its own in the thread."""
        known = self._forecaster

        def first(checkpoint: Checkpoint) -> tuple["Forecaster", Forecast]:
            forecaster = known or _forecaster(self._board, view, self._scenario)
            return forecaster, next(forecaster.forecasts(plan, checkpoint))

        self._forecaster, self._found = await in_thread(first, _THREAD)
        self._on_change()
        if self._found.partial:
            self._found = await in_thread(partial(self._forecaster.forecast, plan), _THREAD)
            self._on_change()

    # The timeline

    def step(self, way: int) -> None:
        """1 is on and -1 back. Past either end comes the whole round."""
        self._step = (self._step + way) % (len(self._found.steps) + 1) if self._found else max(way, 0)

    def leave_timeline(self) -> bool:
        """False if the whole round was shown already."""
        was_stepping, self._step = self._step != 0, 0
        return was_stepping

    def _step_shown(self, found: Forecast) -> ForecastStep | None:
        return found.steps[min(self._step, len(found.steps)) - 1] if self._step and found.steps else None

    # Showing it

    def shown_in(self, display: Display) -> Display:
        board, view, found = self._board, self._view, self._found
        if view is None:
            return display
        if self._plan or any(view.slots.values()):
            display = replace(display, actions=display.actions | {"later", "earlier"})
        if display.scene.selected == END:  # the Dojo would hide the forecast, just as it is time to read it
            display = replace(display, scene=replace(display.scene, inset=None))
        if found is None:
            return display
        is_current, step = found.moves == tuple(map(str, self._plan)), self._step_shown(found)
        marks = ForecastMarks(
            provinces=_marks((step or found).provinces, found.shifts),
            leads=_marks((step or found).leads, found.lead_shifts),
            odds=found.tokens,
            step=TimelineStep(step.slot, found.steps.index(step) + 1, len(found.steps)) if step else None,
            power=_changed_powers(board, view, step) if step else {},
            partial=found.partial or not is_current,
        )
        scene = replace(display.scene, forecast=marks, deeds=step.deeds if step else display.scene.deeds)
        if step and not display.alarmed:
            uncovered = replace(scene, inset=None)
            return replace(display, scene=uncovered, detail=self._step_sentences(found, step), story=())
        sentences = forecast_sentences(board, view, found) if is_current and found.steps else []
        if sentences and not self._plan and (laid := _just_laid(view, found)):
            sentences = [step_sentence(board, view, laid), *sentences[:2]]
        return replace(display, scene=scene, forecast=tuple(sentences))

    def _step_sentences(self, found: Forecast, step: ForecastStep) -> tuple[str, ...]:
        assert self._view
        odds = [odds_sentence(found.tokens[step.slot])] if step.slot in found.tokens else []
        return step_sentence(self._board, self._view, step), *odds

    def timeline(self) -> list[str]:
        """What each token is likely to do, in the order in which they act."""
        found = self._found
        return [" ".join(self._step_sentences(found, step)) for step in found.steps] if found else []

    def about(self, target: Target) -> list[str]:
        """What it says of something that is inspected."""
        board, found = self._board, self._found
        if not (found and found.steps):
            return []
        if target.kind == "province":
            return [outlook_sentence(board, names.province_name(board, target.id), found.provinces[target.id])]
        if target.kind == "region":
            return [outlook_sentence(board, names.region_name(board, target.id), found.leads[target.id])]
        step = found.step_at(target.id) if target.kind == "slot" else None
        return list(self._step_sentences(found, step))[::-1] if step else []


def _just_laid(view: View, found: Forecast) -> ForecastStep | None:
    """The token of a turn that has not been ended yet."""
    is_to_lay = view.asked and view.asked.action == "place"
    return found.step_at(view.slot) if view.slot and not is_to_lay else None


def _changed_powers(board: Board, view: View, step: ForecastStep) -> dict[str, dict[str, int]]:
    """By province and then by house, the strongest first. One in doubt has none, since its pieces may be elsewhere."""
    changed = {}
    for place, held in step.pieces.items():
        after = view.model_copy(update={"provinces": {place: held}})
        powers = {house: sum(power_parts(board, after, place, house)) for house in board.houses}
        likely = {house: powers[house] for house in sorted(powers, key=lambda each: -powers[each]) if powers[house]}
        if likely != view.provinces[place].power and step.provinces[place].trend != "doubt":
            changed[place] = likely
    return changed


def _marks(outlooks: Mapping[str, Outlook], shifts: Iterable[Shift]) -> dict[str, Mark]:
    # A move that only makes the likely ruler less sure is not what gives them the place.
    shifted = {
        shift.place
        for shift in shifts
        if (outlook := outlooks[shift.place]).trend == "doubt"
        or (shift.after > shift.before) == (shift.house == outlook.likeliest)
    }
    return {
        place: Mark(None if each.likeliest == NOBODY else each.likeliest, each.chance, is_doubt, place in shifted)
        for place, each in outlooks.items()
        if (is_doubt := each.trend == "doubt") or each.trend == "changes" or place in shifted
    }
