"""What an order grants, how its uses are paid for, and Harvest. All act for `state.actor`."""

from samurai_tui.game.model import events
from samurai_tui.game.model.state import House, Pending, State
from samurai_tui.game.model.terms import Action, Order, Resource
from samurai_tui.game.rules.control import ruler


def begin_order(state: State, order: Order, region: int) -> None:
    if order == "harvest":
        harvest(state, region)
    elif order == "build":
        state.pending.append(Pending("build", "order", region))
    else:
        free, extra, pay = state.board.order_uses[order]
        action: Action = "strike" if order == "attack" else order
        state.pending.append(Pending(action, "order", region, free, extra, pay))


def has_use(house: House, pending: Pending) -> bool:
    return pending.free > 0 or (pending.extra > 0 and pending.pay is not None and house.stock(pending.pay) > 0)


def spend_use(house: House, pending: Pending) -> Resource | None:
    """Free uses come first; each extra use is paid as it is made. Returns what was paid."""
    pending.used += 1
    if pending.free:
        pending.free -= 1
        return None
    assert pending.pay
    pending.extra -= 1
    house.gain(pending.pay, -1)
    return pending.pay


def harvest(state: State, region: int) -> None:
    """A fixed gain, and 1 of its resource from each resource province that the house controls in the region."""
    house, base = state.houses[state.actor], state.board.rules.orders.harvest
    tiles = [
        state.tiles[p]
        for p in state.board.regions[region].provinces
        if state.tiles[p] and ruler(state, p) == state.actor
    ]
    food, bushido = base.food + tiles.count("food"), base.bushido + tiles.count("bushido")
    house.food += food
    house.bushido += bushido
    if state.on_event:
        state.on_event(events.Gained(house.id, food, bushido, "order"))
