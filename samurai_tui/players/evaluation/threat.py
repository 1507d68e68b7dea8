"""How much can still happen in a region before the era is scored. The less, the safer a lead there is."""

from typing import Final

from samurai_tui.game.model.state import State, Token

# In round 2's Resolution, by the enemy orders to come: none near, some in the next region, one here, more here.
SAFE, NEARBY, ONE_ORDER, MORE_ORDERS = range(4)
SECOND_PLANNING, FIRST_RESOLUTION, FIRST_PLANNING = range(4, 7)
THREAT_LEVELS: Final = 7  # and as many again, for a house that has an Attack to come in the region


def orders_to_come(state: State, house: int) -> list[tuple[int, Token]]:
    """A house's tokens that have yet to act in this round, each with its slot."""
    slots = state.board.resolution_order(state.round)[state.turn if state.phase == "resolution" else 0 :]
    return [(slot, token) for slot in slots if (token := state.slots[slot]) and token.house == house]


def threat_levels(state: State, region: int, viewer: int | None) -> tuple[int, ...]:
    """By house. Of face-down tokens only the viewer's are read; None reads them all."""
    regions, houses = state.board.regions, len(state.houses)
    if state.round == 2 and state.phase == "resolution":
        tokens = _still_to_act(state, regions[region].slots)
        here = [token.house for token in tokens]
        threat = [min(MORE_ORDERS, NEARBY + len(here) - here.count(house)) for house in range(houses)]
        if NEARBY in threat:
            beside = regions[region - 1].slots if region else ()
            beside += regions[region + 1].slots if region + 1 < len(regions) else ()
            near = [token.house for token in _still_to_act(state, beside)]
            threat = [
                SAFE if level == NEARBY and near.count(h) == len(near) else level for h, level in enumerate(threat)
            ]
    else:
        tokens = [token for slot in regions[region].slots if (token := state.slots[slot])]
        threat = [SECOND_PLANNING if state.round == 2 else FIRST_PLANNING - (state.phase == "resolution")] * houses
    for token in tokens:
        if token.order == "attack" and (viewer is None or viewer == token.house or token.round < state.round):
            threat[token.house] = threat[token.house] % THREAT_LEVELS + THREAT_LEVELS
    return tuple(threat)


def _still_to_act(state: State, slots: tuple[int, ...]) -> list[Token]:
    """In round 2, which runs down from the last slot. A Harvest that is face up threatens nobody."""
    reached = len(state.slots) - state.turn
    return [
        token
        for slot in slots
        if slot < reached and (token := state.slots[slot]) and (token.round == 2 or token.order != "harvest")
    ]
