"""Power and control."""

from samurai_tui.game.model.board import PieceStrength
from samurai_tui.game.model.state import NONE, State


def is_besieged(state: State, province: int) -> bool:
    """Archers besiege any enemy castle that shares their province."""
    owner = state.castles[province]
    if owner != NONE:
        for index, house in enumerate(state.houses):
            if house.archers[province] and index != owner:
                return True
    return False


def is_walled(state: State, house: int, province: int) -> bool:
    """Armies that stand with their own castle cannot be struck, unless it is besieged."""
    return state.castles[province] == house and not is_besieged(state, province)


def stack_power(
    strength: PieceStrength, samurai: int, archers: int, own_castle: bool, castle: bool
) -> tuple[int, int, int]:
    """The power of a house's Samurai, of its Archers and of its castle in a province, which may have a `castle`."""
    if own_castle:
        return samurai * strength.army, archers * strength.army, strength.castle
    return samurai * strength.army, archers * (strength.besieging_archer if castle else strength.army), 0


def powers(state: State, province: int) -> list[int]:
    """Each house's power in a province."""
    strength, owner = state.board.strength, state.castles[province]
    power = [0] * len(state.houses)
    for index, house in enumerate(state.houses):
        if house.samurai[province] or house.archers[province] or index == owner:
            samurai, archers = house.samurai[province], house.archers[province]
            of_samurai, of_archers, of_castle = stack_power(strength, samurai, archers, index == owner, owner != NONE)
            power[index] = of_samurai + of_archers + of_castle
    return power


def ruler(state: State, province: int) -> int:
    """The highest power controls a province. A tie goes to the only tied house with its General in the region."""
    power = powers(state, province)
    highest = max(power)
    if not highest:
        return NONE
    if power.count(highest) == 1:
        return power.index(highest)
    board = state.board
    region = board.regions[board.provinces[province].region].provinces
    led = [index for index, house in enumerate(state.houses) if power[index] == highest and house.general in region]
    return led[0] if len(led) == 1 else NONE


def rulers(state: State) -> list[int]:
    return [ruler(state, province) for province in range(len(state.castles))]


def lead(state: State, house: int, province: int) -> int:
    """A house's power minus the highest other power."""
    power = powers(state, province)
    return power.pop(house) - max(power)
