"""Moves as the targets that a player points at, one after another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, TRAININGS, Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.game.queries.marches import path_of
from samurai_tui.game.queries.view import View
from samurai_tui.table.display import Price
from samurai_tui.table.inputs import Target

Plan = tuple[Move, ...]  # one move, or the steps of a march
Route = tuple[Target, ...]

END: Final = Target("done")
REPEAT: Final = Target("repeat")
_LONGEST_LIST: Final = 10


def route_of(plan: Plan) -> Route:
    match move := plan[-1]:
        case Pick():
            return (Target("card", move.region),)
        case Place():
            price = (Target("pay", f"{move.food} {move.bushido}"),) if move.food or move.bushido else ()
            return Target("order", move.order), Target("slot", move.slot), *price
        case Train():
            return Target("room", move.piece), *((Target("promoted", move.promoted),) if move.promoted else ())
        case Recruit():
            return Target("province", move.province), Target("piece", move.piece)
        case Step():
            return Target("province", path_of(plan)[0]), Target("province", move.province)
        case Strike():
            return Target("province", move.province), Target("victim", f"{move.house} {move.piece}")
        case Build():
            return (Target("province", move.province),)
        case Done():
            return (END,)


def pointed_routes(legal: Sequence[Move]) -> dict[Route, Plan]:
    """For the board. An order and its slot may come in either order. With no legal move, the turn waits to be ended."""
    routes: dict[Route, Plan] = {route_of((move,)): (move,) for move in legal or [DONE]}
    for (first, *rest), plan in list(routes.items()):
        if isinstance(plan[0], Place):
            routes[rest[0], first, *rest[1:]] = plan
    return routes


def listed_routes(plans: Sequence[Plan]) -> dict[Route, Plan]:
    """For a list that is read aloud: whole moves, or in a long list first the order, or the province to move from."""
    firsts = {plan: route_of(plan)[:1] for plan in plans if isinstance(plan[0], Place | Step) and not plan[1:]}
    if len(plans) <= _LONGEST_LIST or len(set(firsts.values())) < 2:
        firsts = {}
    wholes = {plan: END if plan == (DONE,) else Target("move", ", ".join(map(str, plan))) for plan in plans}
    return {(*firsts.get(plan, ()), whole): plan for plan, whole in wholes.items()}


def price_of(board: Board, view: View, plan: Plan) -> Price:
    move, asked = plan[0], view.asked
    if isinstance(move, Place):
        return Price(move.food, move.bushido)
    if isinstance(move, Train):
        cost = board.rules.training.of(move.piece)
        return Price(cost.food, cost.bushido)
    if move == DONE or asked is None:
        return Price()
    if isinstance(move, Build):
        cost = board.castle_price(asked.source)
        return Price(cost.food, cost.bushido)
    paid = max(len(plan) - asked.free, 0)
    return Price(food=paid) if asked.pay == "food" else Price(bushido=paid)


def likely_move(board: Board, view: View, example: Move, chosen: Route, target: Target) -> Move | None:
    """What a player probably meant by something that is not on offer, for the session to refuse with its reason."""
    match example, target.kind:
        case Place(), "order":
            return replace(example, order=next(order for order in ORDERS if order == target.id))
        case Place(), "slot":
            return Place(example.order, target.id)
        case Train(), "room":
            return next((move for move in TRAININGS if move.piece == target.id), None)
        case Pick(), "card":
            return Pick(target.id)
        case Step(), "province" if not chosen:
            neighbours = board.province(target.id).neighbours
            return Step(example.piece, target.id, board.provinces[neighbours[0]].id if neighbours else example.province)
        case Strike(), "province":
            armies = view.provinces[target.id].armies
            victim = next((house for house in armies if house != view.to_act), example.house)
            archers_only = victim in armies and not armies[victim].samurai
            return Strike(victim, "archer" if archers_only else "samurai", target.id)
        case ((Recruit() | Step() | Build()) as move, "province"):
            return replace(move, province=target.id)
    return None
