"""What differs between two plans, counted in the forecast's playouts. A hint's reasons are nothing else."""

from collections.abc import Callable
from functools import partial
from typing import Final

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.advice import Difference, Measure, When
from samurai_tui.game.queries.forecast import NOTABLE, Shift
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules.control import is_besieged, lead
from samurai_tui.players.advice.forecast import Tally
from samurai_tui.players.advice.playouts import Course, Playouts, has_tokens_to_lay
from samurai_tui.players.advice.shifts import deciding_slot, other_token, shifts
from samurai_tui.players.evaluation.context import Checkpoint

# A count differs if its averages lie so far apart.
_LEAST_COUNT: Final = 0.75


def _armies(house: int, state: State) -> int:
    return sum(state.houses[house].samurai) + sum(state.houses[house].archers)


def _besiegers(house: int, state: State) -> int:
    return sum(state.houses[house].archers[p] for p, owner in enumerate(state.castles) if owner not in (NONE, house))


def _besieged(house: int, state: State) -> int:
    return sum(is_besieged(state, province) for province, owner in enumerate(state.castles) if owner == house)


_SCORING: Final[dict[Measure, Callable[[int, State], int]]] = {
    "points": lambda house, state: state.houses[house].points,
    "besiegers": _besiegers,
    "besieged": _besieged,
    "castles": lambda house, state: state.castles.count(house),
}
# These are worth something only while there is a turn to use them in.
_MEANS: Final[dict[Measure, Callable[[int, State], int]]] = {
    "general": lambda house, state: state.houses[house].general != NONE,
    "armies": _armies,
    "archers": lambda house, state: sum(state.houses[house].archers),
    "enemies": lambda house, state: sum(_armies(each, state) for each in range(len(state.houses)) if each != house),
    "enemy_archers": lambda house, state: (
        sum(sum(each.archers) for each in state.houses) - sum(state.houses[house].archers)
    ),
}
_GOODS: Final[dict[Measure, Callable[[int, State], int]]] = {
    "food": lambda house, state: state.houses[house].food,
    "bushido": lambda house, state: state.houses[house].bushido,
}
_TRAINED: Final[dict[Measure, Callable[[int, State], int]]] = {
    "headquarters": lambda house, state: state.houses[house].headquarters,
    "archer": lambda house, state: state.houses[house].archery_range,
    "elite": lambda house, state: state.houses[house].armoury,
}


def favours_plan(difference: Difference, house: str) -> bool:
    more_is_better = difference.measure not in ("enemies", "enemy_archers", "besieged") and difference.house in (
        None,
        house,
    )
    return (difference.plan > difference.other) == more_is_better


class Contrast:
    """The playouts of a `plan` beside those of the `other`, world by world."""

    def __init__(
        self, playouts: Playouts, plan: Course, other: Course, checkpoint: Checkpoint, when: When = "this_round"
    ) -> None:
        self._playouts, self._plan, self._other, self._checkpoint = playouts, plan, other, checkpoint
        self._start, self._when = playouts.masked.state, when

    def next_round(self) -> "Contrast":
        """After round 1, the same tokens acting again."""
        plan, other = (
            [self._playouts.play_again(world, turns, self._checkpoint) for world, turns in enumerate(course)]
            for course in (self._plan, self._other)
        )
        return Contrast(self._playouts, plan, other, self._checkpoint, "next_round")

    def at_once(self) -> "Contrast":
        """Before any other token acts, when every world is alike."""
        return Contrast(self._playouts, [self._plan[0][:1]], [self._other[0][:1]], self._checkpoint, "at_once")

    def on_the_map(self) -> list[Difference]:
        """The provinces whose likely ruler differs, those worth most first, and then the regions' leads."""
        board, house = self._start.board, self._start.houses[self._start.actor].id
        worth = self._playouts.context.worth
        ours, theirs = (
            Tally(self._playouts).count([turns[-1] for turns in course], self._checkpoint)
            for course in (self._plan, self._other)
        )
        provinces = sorted(
            shifts(theirs.provinces, ours.provinces, house),
            key=lambda shift: -shift.size * worth[board.province_index[shift.place]],
        )
        found: list[tuple[Measure, Shift, str | None]] = [
            *(("province", shift, self._helper(shift) if self._when == "this_round" else None) for shift in provinces),
            *(("lead", shift, None) for shift in shifts(theirs.leads, ours.leads, house)),
        ]
        return [
            Difference(
                measure=measure,
                plan=shift.after,
                other=shift.before,
                place=shift.place,
                house=shift.house,
                held=shift.held,
                by=by,
                when=self._when,
            )
            for measure, shift, by in found
        ]

    def _helper(self, shift: Shift) -> str | None:
        """The slot whose token or neutral action does most to bring a shift about, unless the plan's own order does."""
        start, slot = self._start, deciding_slot(self._playouts, shift, self._other, self._plan)
        is_gain = (shift.after > shift.before) == (shift.house == start.houses[start.actor].id)
        if slot == NONE and is_gain and start.pending[-1].action == "place":
            now = self._plan[0][0]
            is_changed = now.codes[(at := start.board.province_index[shift.place])] != self._playouts.context.codes[at]
            return start.board.slots[now.state.slot].id if is_changed else None
        return other_token(self._playouts, slot, self._plan, self._other)

    def in_the_goal(self, scenario: Scenario) -> list[Difference]:
        return self._in("goal", lambda state: -scenario.goal.shortfall(view_of(state, None), scenario.player), NOTABLE)

    def in_counts(self) -> list[Difference]:
        """What else differs, of all that can still tell on the score."""
        action, found = self._start.pending[-1].action, self._count(_SCORING)
        if not _has_turns_to_come(self._start):
            return found
        # A price and a training are counted at once: what later orders make of them would only puzzle.
        now = Contrast(self._playouts, [self._plan[0][:1]], [self._other[0][:1]], self._checkpoint, self._when)
        found += now._count(_TRAINED) if action == "train" else self._count(_MEANS)
        return found + (self if action == "place" else now)._count(_GOODS)

    def _count(self, counts: dict[Measure, Callable[[int, State], int]]) -> list[Difference]:
        house = self._start.actor
        return [each for measure, count in counts.items() for each in self._in(measure, partial(count, house))]

    def in_margins(self) -> list[Difference]:
        """The provinces where the house ends the round with more or less power to spare, the largest first."""
        start, found = self._start, list[Difference]()
        for number, province in enumerate(start.board.provinces if _has_turns_to_come(start) else ()):
            found += self._in("margin", partial(lead, house=start.actor, province=number), place=province.id)
        return sorted(found, key=lambda difference: -abs(difference.plan - difference.other))

    def _in(
        self, measure: Measure, count: Callable[[State], int], least: float = _LEAST_COUNT, place: str | None = None
    ) -> list[Difference]:
        """The difference in one count as the round ends, if there is one."""
        totals = [0, 0]
        for both in zip(self._plan, self._other, strict=True):
            self._checkpoint()
            totals = [total + count(turns[-1].state) for total, turns in zip(totals, both, strict=True)]
        ours, theirs = (total / len(self._plan) for total in totals)
        return (
            [Difference(measure=measure, plan=ours, other=theirs, place=place, when=self._when)]
            if abs(ours - theirs) >= least
            else []
        )


def _has_turns_to_come(state: State) -> bool:
    """Whether anything will happen but what the tokens on the board do."""
    return has_tokens_to_lay(state) or (state.era, state.round) != (state.board.eras, 2)
