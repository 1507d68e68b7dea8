"""A province as one number, so that trying an army more or less there is an addition and a look-up."""

from functools import lru_cache
from typing import Final, NamedTuple

from samurai_tui.game.model.rules_file import Strength
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import MOST_HOUSES, Piece

# A code is a row of bit fields: the capital, the castle's owner, and each house's General, Samurai and Archers.
CAPITAL: Final = 1
CASTLE: Final = [(house + 1) << 1 for house in range(MOST_HOUSES)]
GENERAL: Final = [1 << (4 + house) for house in range(MOST_HOUSES)]
_ARMY_BITS: Final = 10
_SAMURAI: Final = [1 << (9 + _ARMY_BITS * house) for house in range(MOST_HOUSES)]
_ARCHER: Final = [1 << (9 + _ARMY_BITS * (MOST_HOUSES + house)) for house in range(MOST_HOUSES)]
ARMY: Final[dict[Piece, list[int]]] = {"samurai": _SAMURAI, "elite": _SAMURAI, "archer": _ARCHER}
# Likewise one number counts, for a region, the provinces that each house controls. The last entry serves NONE.
CONTROL_COUNT: Final = [*(1 << (5 * house) for house in range(MOST_HOUSES)), 0]

# A situation is a balance of power in a kind of province: open, a capital, the house's own castle, an enemy's, and
# those two when besieged.
ABSENT: Final = 0  # to 3, by the armies that hold the province
TIED: Final = 7  # after behind by 3, 2 and 1
TIE_WON: Final = 8  # before ahead by 1, 2 and 3
ALONE: Final = 12  # to 14, by the house's armies
BALANCES: Final = 15
SITUATIONS: Final = 6 * BALANCES
# In a region: no province, then from two behind the best other house to two ahead.
LEVEL: Final = 3
MARGINS: Final = 6

_MOST_CACHED: Final = 6000


class ProvinceStatus(NamedTuple):
    """By house: its situation, and, if there is a siege, its besieging Archers."""

    ruler: int
    situations: tuple[int, ...]
    besiegers: tuple[int, ...]


class Decoder(dict[int, ProvinceStatus]):
    """The status for each code, worked out when first asked.

    Threads share it without a lock: an entry is stored whole, and depends on nothing but its code.
    """

    def __init__(self, strength: Strength, houses: int) -> None:
        self._strength, self._houses = strength, range(houses)

    def __missing__(self, code: int) -> ProvinceStatus:
        if len(self) >= _MOST_CACHED:
            self.clear()
        self[code] = status = self._decode(code)
        return status

    def _decode(self, code: int) -> ProvinceStatus:
        strength, houses, owner = self._strength, self._houses, castle_owner(code)
        samurai, archers = ([code // unit % (1 << _ARMY_BITS) for unit in units] for units in (_SAMURAI, _ARCHER))
        besiegers = tuple([archers[house] if NONE != owner != house else 0 for house in houses])
        power = [
            (samurai[house] + archers[house] - besiegers[house]) * strength.army
            + besiegers[house] * strength.besieging_archer
            + (owner == house) * strength.castle
            for house in houses
        ]
        second, highest = sorted(power)[-2:]
        leaders = [house for house in houses if power[house] == highest > 0]
        if len(leaders) > 1:
            leaders = [house for house in leaders if code & GENERAL[house]]
        ruler = leaders[0] if len(leaders) == 1 else NONE
        castle = 4 if any(besiegers) else 2
        situations = [
            self._balance(own, second if own == highest else highest, house == ruler)
            + BALANCES * (code & CAPITAL if owner == NONE else castle + (owner != house))
            for house, own in enumerate(power)
        ]
        return ProvinceStatus(ruler, tuple(situations), besiegers if any(besiegers) else ())

    def _balance(self, own: int, other: int, rules: bool) -> int:
        gap = min(3, -(-abs(own - other) // (self._strength.army or 1)))
        if not own:
            return ABSENT + gap
        if not other:
            return ALONE + gap - 1
        return TIE_WON + gap if rules else TIED - gap


def castle_owner(code: int) -> int:
    return (code >> 1 & 7) - 1


@lru_cache(maxsize=1)
def decoder_for(strength: Strength, houses: int) -> Decoder:
    return Decoder(strength, houses)


def encode_provinces(state: State) -> list[int]:
    """Each province's code."""
    board = state.board
    codes = [0 if owner == NONE else CASTLE[owner] for owner in state.castles]
    for region in board.regions:
        codes[region.capital] += CAPITAL
    for house, samurai, archer, general in zip(state.houses, _SAMURAI, _ARCHER, GENERAL, strict=False):
        for province, armies in enumerate(house.samurai):
            if armies:
                codes[province] += armies * samurai
        if any(house.archers):
            for province, armies in enumerate(house.archers):
                if armies:
                    codes[province] += armies * archer
        if house.general != NONE:
            for province in board.regions[board.provinces[house.general].region].provinces:
                codes[province] += general
    return codes


@lru_cache(maxsize=1024)
def margins(control: int, houses: int) -> tuple[int, ...]:
    """Each house's margin in the count of a region's provinces."""
    held = [control // unit % 32 for unit in CONTROL_COUNT[:houses]]
    second, most = sorted(held)[-2:]
    return tuple([LEVEL + max(-2, min(2, own - (second if own == most else most))) if own else 0 for own in held])


def pieces_in(code: int) -> tuple[int, list[int], list[int]]:
    """The owner of a province's castle, and by house its Samurai and its Archers."""
    samurai, archers = ([code // unit % (1 << _ARMY_BITS) for unit in units] for units in (_SAMURAI, _ARCHER))
    return (code >> 1 & 7) - 1, samurai, archers
