"""One use of an order, neutral action or power: where it may be made, and what it does. All act for `state.actor`."""

from typing import Final, Literal

from samurai_tui.game import events
from samurai_tui.game.control import is_walled, ruler
from samurai_tui.game.moves import Build, Move, Recruit, Step, Strike
from samurai_tui.game.state import NONE, House, Pending, State
from samurai_tui.game.terms import ARMIES, Action, Order, Piece, Power, Resource

POWER_ACTIONS: Final[dict[Power, Action]] = {
    "strike": "strike",
    "storm": "storm",
    "levy": "levy",
    "build": "build",
    "sail": "sail",
    "march": "move",
}


def begin_order(state: State, order: Order, region: int) -> None:
    amounts = state.board.rules.orders
    if order == "harvest":
        harvest(state, region)
    elif order == "build":
        state.pending.append(Pending("build", "order", region))
    else:
        uses = amounts.recruit if order == "recruit" else amounts.move if order == "move" else amounts.attack
        action: Action = "strike" if order == "attack" else order
        state.pending.append(Pending(action, "order", region, uses.free, uses.extra, uses.pay))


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


def recruiting_grounds(state: State, region: int) -> list[int]:
    """The region's capital, and the house's unbesieged castles there."""
    actor, castles, land = state.actor, state.castles, state.board.regions[region]
    return [p for p in land.provinces if p == land.capital or (castles[p] == actor and is_walled(state, actor, p))]


def ready_pieces(house: House, pending: Pending) -> list[Piece]:
    """Only a Recruit order may bring a trained piece."""
    pieces: list[Piece] = ["samurai"] if house.barracks else []
    if pending.action == "recruit":
        if house.archery_range:
            pieces.append("archer")
        if house.armoury:
            pieces.append("elite")
        if house.headquarters:
            pieces.append("general")
    return pieces


def recruits(state: State, pending: Pending) -> list[Move]:
    table = state.board.moves.recruit
    grounds = recruiting_grounds(state, pending.region)
    return [table[piece][p] for piece in ready_pieces(state.houses[state.actor], pending) for p in grounds]


def recruit(state: State, move: Recruit, paid: Resource | None, motive: events.RecruitMotive | None = None) -> None:
    house, province, piece = state.houses[state.actor], state.board.province_index[move.province], move.piece
    if piece == "samurai":
        house.barracks -= 1
        house.samurai[province] += 1
    elif piece == "elite":
        house.armoury -= 1
        house.samurai[province] += 1
    elif piece == "archer":
        # The Samurai on the Range, like the one in the Headquarters, was only a marker.
        house.archery_range -= 1
        house.barracks += 1
        house.archers[province] += 1
    else:
        house.headquarters -= 1
        house.barracks += 1
        house.general = province
    if state.on_event:
        state.on_event(events.Recruited(house.id, piece, move.province, paid, motive))
    if piece == "elite" or piece == "general":
        _use_power(state, piece, province)


def _use_power(state: State, piece: Literal["elite", "general"], province: int) -> None:
    board, house = state.board, state.houses[state.actor]
    house_power = board.house(house.id).elite if piece == "elite" else board.house(house.id).general
    region = board.provinces[province].region
    if house_power.power == "points":
        house.points += house_power.amount
    elif house_power.power == "influence":
        house.influence[region] += house_power.amount
    else:
        state.pending.append(
            Pending(POWER_ACTIONS[house_power.power], piece, region, house_power.amount, province=province)
        )
    if state.on_event:
        state.on_event(
            events.PowerUsed(house.id, piece, house_power.power, house_power.amount, board.regions[region].id)
        )


def steps(state: State, pending: Pending) -> list[Move]:
    """One army goes to an adjacent province. The step must start or end in the region."""
    house = state.houses[state.actor]
    samurai, archers = house.samurai, house.archers
    moves: list[Move] = []
    for origin, samurai_steps, archer_steps in state.board.moves.steps[pending.region]:
        if samurai[origin]:
            moves += samurai_steps
        if archers[origin]:
            moves += archer_steps
    return moves


def sails(state: State, pending: Pending) -> list[Move]:
    """From the province just recruited in, to any other of this region or of the next one north or south."""
    house, origin = state.houses[state.actor], state.board.provinces[pending.province]
    return [
        Step(army, origin.id, target.id)
        for army in ARMIES
        if house.armies(army)[pending.province]
        for target in state.board.provinces
        if abs(target.region - origin.region) <= 1 and target is not origin
    ]


def step(state: State, move: Step, paid: Resource | None) -> None:
    house, index = state.houses[state.actor], state.board.province_index
    armies = house.armies(move.piece)
    armies[index[move.origin]] -= 1
    armies[index[move.province]] += 1
    if state.on_event:
        sailed = state.pending[-1].action == "sail"
        state.on_event(events.Moved(house.id, move.piece, move.origin, move.province, paid, sailed))


def strikes(state: State, pending: Pending) -> list[Move]:
    """An enemy army in a province of the region where the house has an army. Walls stop all but a storm."""
    house, table = state.houses[state.actor], state.board.moves.strike
    moves: list[Move] = []
    for province in state.board.regions[pending.region].provinces:
        if house.samurai[province] or house.archers[province]:
            owner = state.castles[province]
            safe = owner if owner != NONE and pending.action != "storm" and is_walled(state, owner, province) else NONE
            for index, enemy in enumerate(state.houses):
                if enemy is not house and index != safe:
                    if enemy.samurai[province]:
                        moves.append(table["samurai"][index][province])
                    if enemy.archers[province]:
                        moves.append(table["archer"][index][province])
    return moves


def strike(state: State, move: Strike, paid: Resource | None, motive: events.StrikeMotive | None = None) -> None:
    """A struck Samurai returns to the Barracks. A struck Archer is untrained again."""
    victim = state.houses[state.board.house_index[move.house]]
    victim.armies(move.piece)[state.board.province_index[move.province]] -= 1
    if move.piece == "samurai":
        victim.barracks += 1
    if state.on_event:
        state.on_event(events.Struck(state.houses[state.actor].id, victim.id, move.piece, move.province, paid, motive))


def castles_left(state: State, house: int) -> int:
    return state.board.rules.pieces.castles - state.castles.count(house)


def building_sites(state: State, region: int) -> list[int]:
    """Provinces of the region that the house controls, that have no castle and are not its capital."""
    if castles_left(state, state.actor) <= 0:
        return []
    house, land = state.houses[state.actor], state.board.regions[region]
    return [
        p
        for p in land.provinces
        if (house.samurai[p] or house.archers[p])
        and p != land.capital
        and state.castles[p] == NONE
        and ruler(state, p) == state.actor
    ]


def builds(state: State, pending: Pending) -> list[Move]:
    return [state.board.moves.build[province] for province in building_sites(state, pending.region)]


def build(state: State, move: Build, paid: Resource | None = None) -> None:
    state.castles[state.board.province_index[move.province]] = state.actor
    if state.on_event:
        state.on_event(events.Built(state.houses[state.actor].id, move.province))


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
