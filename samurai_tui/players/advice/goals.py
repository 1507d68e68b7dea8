"""A scenario's goal as the computers see it: worth points to its player, and as many against to every other house."""

from functools import lru_cache
from typing import Final

from samurai_tui.game.content.scenario import Condition, Scenario
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules.control import stack_power
from samurai_tui.players.evaluation.province_codes import GENERAL, decoder_for, encode_provinces, pieces_in

# In points.
_GOAL: Final = 14.0
_BONUS: Final = 3.0
# Meeting an objective as the game ends counts for this many times its worth, on top of coming near it.
_MET: Final = 2.0
# The rest are shares of an objective's worth. Control of a province is a whole one.
_TIE: Final = 0.55
_POWER: Final = 0.12  # each point of it, up to so many more than are needed
_MOST_TO_SPARE: Final = 3
_ENEMY_ARMY: Final = 0.2
_STEP_NEARER: Final = 0.02  # for each army


def goal_for(scenario: Scenario | None, board: Board, house: str | None) -> "ScenarioGoal | None":
    """What `house` reckons with. Only the player cares for the bonuses."""
    return ScenarioGoal(scenario, board, house == scenario.player) if scenario else None


class ScenarioGoal:
    """Rises with each step toward the objectives, so that a house which sees only one order ahead can pursue them."""

    def __init__(self, scenario: Scenario, board: Board, with_bonuses: bool) -> None:
        self.house = board.house_index[scenario.player]
        self._board, self._player = board, scenario.player
        self._decoder = decoder_for(board.rules.power, len(board.houses))
        self._objectives = [(_GOAL, scenario.goal), *((_BONUS, bonus) for bonus in scenario.bonuses if with_bonuses)]
        self._values: dict[tuple[int, int], float] = {}

    def province(self, province: int, code: int) -> float:
        if (province, code) not in self._values:
            value = 0.0
            for worth, objective in self._objectives:
                for condition in objective.conditions:
                    value += worth * self._progress(condition, province, code) / len(objective.conditions)
            self._values[province, code] = value
        return self._values[province, code]

    def position(self, state: State) -> float:
        value = 0.0
        for province, code in enumerate(encode_provinces(state)):
            value += self.province(province, code)
        if state.phase == "over":
            view = view_of(state, None)
            for worth, objective in self._objectives:
                value += 0.0 if objective.shortfall(view, self._player) else _MET * worth
        return value

    def _progress(self, condition: Condition, province: int, code: int) -> float:
        """What one province adds toward a condition."""
        board, (owner, samurai, archers) = self._board, pieces_in(code)
        house = board.house_index[condition.house or self._player]
        targets = tuple(board.province_index[id_] for id_ in condition.provinces)
        movers = 3 * archers[self.house] if condition.count == "sieges" else samurai[self.house] + archers[self.house]
        near = _STEP_NEARER * movers * _nearness(board, targets)[province]
        if targets and province not in targets:
            return near
        armies, needed = samurai[house] + archers[house], max(1, condition.at_least)
        match condition.count:
            case "provinces":
                return near + self._hold(code) / needed
            case "castles" if targets:
                return near + (2.0 if owner == house else min(1.0, self._hold(code)) * (owner == NONE)) / needed
            case "castles":
                return (owner == house) / needed
            case "armies" if condition.at_most is not None:
                return near - _ENEMY_ARMY * (armies + 2 * bool(armies and targets))
            case "armies":
                return near + (min(armies, needed) + min(armies, needed + _MOST_TO_SPARE)) / needed
            case "sieges":
                return near + (owner not in (NONE, house)) * (bool(archers[house]) + _POWER * archers[house]) / needed
            case "general":
                return bool(code & GENERAL[house]) / len(board.regions[board.provinces[province].region].provinces)
            case "lead":
                return 0.0  # every house plays for points as it is

    def _hold(self, code: int) -> float:
        """How near the player is to control of a province, or how safely it has it."""
        owner, samurai, archers = pieces_in(code)
        power = [
            sum(stack_power(self._board.strength, samurai[house], archers[house], house == owner, owner != NONE))
            for house in range(len(self._board.houses))
        ]
        margin = power.pop(self.house) - max(power)
        return (
            _TIE
            + _POWER * min(margin, 1 + _MOST_TO_SPARE)
            + (1 - _TIE - _POWER) * (self._decoder[code].ruler == self.house)
        )


@lru_cache(maxsize=16)
def _nearness(board: Board, targets: tuple[int, ...]) -> list[int]:
    """For each province, how many steps nearer to the targets it is than the farthest. All are 0 without targets."""
    nearness, reached = [0] * len(board.provinces), set(targets)
    while further := {other for province in reached for other in board.provinces[province].neighbours} - reached:
        nearness = [steps + (province in reached) for province, steps in enumerate(nearness)]
        reached |= further
    return nearness
