"""The master's advice on one decision: its whole plan, and how that differs from another."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from math import fsum, sqrt
from typing import Final, NamedTuple

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.moves import DONE, Move, Pick, Place
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.advice import Difference, Hint, Plan
from samurai_tui.game.queries.forecast import deeds_of
from samurai_tui.game.queries.masked_state import mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules import engine
from samurai_tui.players.advice.differences import Contrast, favours_plan
from samurai_tui.players.advice.forecast import placing_deeds
from samurai_tui.players.advice.goals import goal_for
from samurai_tui.players.advice.playouts import WORLDS, Course, Playouts, Turn, after_the_round, has_tokens_to_lay
from samurai_tui.players.evaluation.context import Checkpoint, context_of, never_cancel, share_played
from samurai_tui.players.evaluation.evaluate import card_values, lead
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.tactics import MOST_USES, best_of, score_uses
from samurai_tui.players.levels import master_ranking
from samurai_tui.players.search.playouts import Search

# A whole decision: a pick, a placing or a training; or every use of an order, a neutral action or a power.
Moves = tuple[Move, ...]

# While tokens are still to be laid, two plans are measured with this effort, in at most so many worlds.
_EFFORT: Final = 1500
_MOST_WORLDS: Final = 32
# In points: a smaller gain counts as none.
_LEAST_GAIN: Final = 0.5


def hint(
    board: Board, view: View, seed: int, checkpoint: Checkpoint = never_cancel, scenario: Scenario | None = None
) -> Hint:
    """For the house to act, whose view this is."""
    adviser = Adviser(board, view, seed, checkpoint, scenario)
    best, *others = adviser.best_plans()
    if not others:
        return Hint(plan=adviser.describe(best))
    gain = adviser.gain(best, others[0])
    if gain.points >= 0:
        advice = adviser.compare(best, others[0], gain)
        # Of two plans that are even, one with nothing but drawbacks is no advice.
        if gain.points or advice.reasons or not advice.drawbacks:
            return advice
    return adviser.compare(others[0], best, gain._replace(points=abs(gain.points)))


class Gain(NamedTuple):
    """What one plan adds to another's final lead. `for_goal`: it is mostly a scenario's goal, reckoned as points."""

    points: float
    for_goal: bool = False


class Adviser:
    """Weighs the plans for one decision, knowing only the view of the house to act."""

    def __init__(
        self,
        board: Board,
        view: View,
        seed: int,
        checkpoint: Checkpoint = never_cancel,
        scenario: Scenario | None = None,
    ) -> None:
        self._board, self.view, self._seed, self._checkpoint = board, view, seed, checkpoint
        self._scenario, self._masked = scenario, mask_view(board, view)
        self.state = self._masked.state
        self.context = context_of(self._masked, checkpoint, goal=goal_for(scenario, self.state.board, view.viewer))
        self._courses: dict[Moves, Course] = {}
        self._known_ends: dict[tuple[Moves, Moves], list[list[State]]] = {}

    @cached_property
    def _playouts(self) -> Playouts:
        return Playouts(self._board, self.view, self._scenario, self._checkpoint)

    def best_plans(self) -> list[Moves]:
        """The master's plan, and its runner-up if there is a choice."""
        ranking = master_ranking(self._masked, self.context, Chance(self._seed)) if self.state.legal[1:] else []
        # The master weighs no move that looks hopeless. Doing nothing is then the plainest thing to compare with.
        first, *others = dict.fromkeys([*ranking, *reversed(self.state.legal)])
        best = self._whole_plan(first)
        # Steps out and back, or the same uses in another order, are no second plan. If all are such, one use alone is.
        plans = chain(map(self._whole_plan, others), ((move, DONE) for move in others))
        return [best, *islice((plan for plan in plans if self._outcome(plan) != self._outcome(best)), 1)]

    def _outcome(self, plan: Moves) -> object:
        if self._is_one_move:
            return plan
        state = self.state.copy()
        for move in plan:
            if state.legal:
                engine.act(state, move)
        return encode_provinces(state), [(house.food, house.bushido, house.armoury) for house in state.houses]

    @property
    def _is_one_move(self) -> bool:
        return self.state.pending[-1].action in ("destiny", "place", "train")

    def _whole_plan(self, move: Move) -> Moves:
        """A use is followed by those that the master reckoned with."""
        if self._is_one_move:
            return (move,)
        valuer, moves = MoveValuer(self.state, self.context, self.context.codes).copy(), [move]
        valuer.play(move)
        while valuer.state.legal and valuer.state.pending[-1].action != "train":
            moves.append(best_of(score_uses(valuer)) if len(moves) <= MOST_USES else DONE)
            valuer.play(moves[-1])
        return tuple(moves)

    def gain(self, plan: Moves, other: Moves) -> Gain:
        """It is 0 if luck could explain it."""
        house, goal, gains, goal_gains = self.state.actor, self.context.goal, [], []
        self._known_ends[plan, other] = list(self._ends(plan, other))
        self._known_ends[other, plan] = [ends[::-1] for ends in self._known_ends[plan, other]]
        for ends in self._known_ends[plan, other]:
            self._checkpoint()
            if isinstance(plan[0], Pick):
                ours, theirs = self._card_values(ends[0], plan, other)
            else:
                ours, theirs = (lead(state, house, self.context) for state in ends)
                goal_gains.append(goal.position(ends[0]) - goal.position(ends[1]) if goal else 0.0)
            gains.append(ours - theirs)
        mean, by_goal = fsum(gains) / len(gains), fsum(goal_gains) / len(gains)
        error = sqrt(fsum([(gain - mean) * (gain - mean) for gain in gains]) / len(gains) / (len(gains) - 1))
        if abs(mean) < max(_LEAST_GAIN, 2 * error):
            return Gain(0.0)
        return Gain(round(mean, 1), True) if by_goal / mean > 1 / 2 else Gain(round(mean - by_goal, 1))

    def _ends(self, plan: Moves, other: Moves) -> Iterator[list[State]]:
        """How the round ends with each, world by world. Not in those that chose the plan, which would overrate it."""
        if has_tokens_to_lay(self.state):
            search = Search(self._masked, self.context, Chance(mix(self._seed)))
            for _ in range(max(2, min(_MOST_WORLDS, search.worlds(_EFFORT, 2)))):
                yield search.outcomes([plan] if isinstance(plan[0], Pick) else [plan, other])
        else:
            # The very playouts that give the reasons, so that they account for the points.
            for both in zip(self.course(plan), self.course(other), strict=True):
                yield [after_the_round(playout) for playout in both]

    def _card_values(self, state: State, *picks: Moves) -> list[float]:
        """If every card of the hand will be played in its turn, their order adds nothing."""
        values, index = card_values(state, self.state.actor, self.context), self._board.region_index
        counts = share_played(self.state, self.state.actor) < 1
        return [values[index[pick.region]] * counts for (pick, *_) in picks if isinstance(pick, Pick)]

    def course(self, plan: Moves) -> Course:
        """The forecast's playouts of a plan."""
        if plan not in self._courses:
            self._courses[plan] = [self._playouts.play(world, plan, self._checkpoint) for world in range(WORLDS)]
        return self._courses[plan]

    def describe(self, plan: Moves) -> Plan:
        course, first = self.course(plan), plan[0]
        now, before = course[0][0], self.state.houses[self.state.actor]
        deeds, after = deeds_of(now.events), now.state.houses[self.state.actor]
        if not isinstance(first, Place):
            food, bushido = before.food - after.food, before.bushido - after.bushido
            return Plan(moves=tuple(map(str, plan)), deeds=deeds, food=food, bushido=bushido)
        deeds = placing_deeds(course, self._checkpoint)
        return Plan(moves=(str(first),), deeds=deeds, food=first.food, bushido=first.bushido)

    def compare(self, plan: Moves, other: Moves, gain: Gain) -> Hint:
        house, points = self.state.houses[self.state.actor].id, gain.points
        if isinstance(pick := plan[0], Pick):
            found = [Difference(measure="influence", plan=points, other=0, place=pick.region)] if points else []
        else:
            found = self._differences(plan, other, house, bool(points))
        return Hint(
            plan=self.describe(plan),
            runner_up=self.describe(other),
            points=points,
            for_goal=gain.for_goal,
            reasons=tuple(each for each in found if favours_plan(each, house)),
            drawbacks=tuple(each for each in found if not favours_plan(each, house)),
        )

    def _differences(self, plan: Moves, other: Moves, house: str, gains: bool) -> list[Difference]:
        """A plan that `gains` and has nothing to show for it on this round's map is followed further."""

        def lacks_reason(found: Sequence[Difference]) -> bool:
            return gains and not any(favours_plan(each, house) for each in found)

        def new_reasons(later: Contrast) -> list[Difference]:
            told = {each.place for each in found}
            return [each for each in later.on_the_map() if each.place not in told and favours_plan(each, house)]

        contrast = Contrast(self._playouts, self.course(plan), self.course(other), self._checkpoint)
        found = [*(contrast.in_the_goal(self._scenario) if self._scenario else ()), *contrast.on_the_map()]
        if lacks_reason(found) and self.state.round == 1:
            found += new_reasons(contrast.next_round())
        if lacks_reason(found) and (all_laid := self._with_all_laid(plan, other)):
            found += new_reasons(all_laid)
        found += contrast.in_counts()
        if lacks_reason(found):
            found += contrast.in_margins()
        if lacks_reason(found):
            now = contrast.at_once()
            found += [each for each in (*now.on_the_map(), *now.in_counts()) if favours_plan(each, house)]
        return found

    def _with_all_laid(self, plan: Moves, other: Moves) -> Contrast | None:
        """The playouts that gave the points. None as a solo era ends, since the rivals have withdrawn in them."""
        state, ends = self.state, self._known_ends.get((plan, other))
        if not (ends and has_tokens_to_lay(state)) or (state.board.solo and state.round == 2):
            return None
        ours, theirs = ([[Turn(NONE, [], end[n], encode_provinces(end[n]))] for end in ends] for n in (0, 1))
        return Contrast(self._playouts, ours, theirs, self._checkpoint, "all_laid")
