"""What castles and sieges are likely to score, and where a house's Archers could lay a siege."""

from typing import Final

from samurai_tui.game.model.state import NONE, State
from samurai_tui.players.evaluation.threat import THREAT_LEVELS
from samurai_tui.players.evaluation.weights import eras_left

# The chance that a siege lasts until this era is scored, by the threat to the besieger; and until each later era is.
_SIEGE_HOLDS: Final = (1.0, 0.95, 0.75, 0.6, 0.6, 0.5, 0.5)
_SIEGE_HOLDS_LATER: Final = 0.25
# The share of its points that a castle not yet besieged goes on to score.
_CASTLE_SCORES: Final = 0.85


class CastlePoints:
    """The points that one castle brings its owner, and its besiegers, in the rest of the game."""

    __slots__ = ("_castle", "_eras", "_siege")

    def __init__(self, state: State) -> None:
        points = state.board.rules.points
        self._castle, self._siege, self._eras = points.castle, points.siege, eras_left(state)

    def by_house(self, owner: int, besiegers: tuple[int, ...], threat: tuple[int, ...]) -> list[float]:
        points, eras_lost = [0.0] * len(threat), 0.0
        for house, archers in enumerate(besiegers):
            if archers:
                eras = _SIEGE_HOLDS[threat[house] % THREAT_LEVELS] + _SIEGE_HOLDS_LATER * (self._eras - 1)
                points[house], eras_lost = archers * eras * self._siege, max(eras_lost, eras)
        points[owner] = (self._eras - eras_lost) * _CASTLE_SCORES * self._castle
        return points


def castles_to_besiege(state: State, house: int) -> list[int]:
    """The provinces with an enemy's castle and no Archer of this house."""
    archers = state.houses[house].archers
    return [
        province for province, owner in enumerate(state.castles) if NONE != owner != house and not archers[province]
    ]


def besieging_archers(state: State, house: int) -> int:
    archers = state.houses[house].archers
    return sum([archers[province] for province, owner in enumerate(state.castles) if NONE != owner != house])


def idle_archers(state: State, house: int) -> int:
    """Those on the map that besiege nothing."""
    archers = sum(state.houses[house].archers)
    return archers and archers - besieging_archers(state, house)
