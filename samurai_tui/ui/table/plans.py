"""Moves as the targets that a player points at, one after another."""

from dataclasses import replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, TRAININGS, Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.terms import ORDERS, Army
from samurai_tui.game.queries.view import View
from samurai_tui.ui.board.target import Target

Plan = tuple[Move, ...]  # one move, or the steps of a march
Route = tuple[Target, ...]

END: Final = Target("done")
REPEAT: Final = Target("repeat")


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


def steps_of(plan: Plan) -> list[Step]:
    return [move for move in plan if isinstance(move, Step)]


def path_of(plan: Plan) -> tuple[str, ...]:
    """The provinces of a march, from its origin. Empty for any other move."""
    return tuple(dict.fromkeys(province for step in steps_of(plan) for province in (step.origin, step.province)))


def armies_of(plan: Plan) -> tuple[Army, ...]:
    steps = steps_of(plan)
    return tuple(step.piece for step in steps if step.origin == steps[0].origin)


def price_of(board: Board, view: View, plan: Plan) -> tuple[int, int]:
    """In Food and Bushido."""
    move, asked = plan[0], view.asked
    if isinstance(move, Place):
        return move.food, move.bushido
    if isinstance(move, Train):
        cost = board.rules.training.of(move.piece)
        return cost.food, cost.bushido
    if move == DONE or asked is None:
        return 0, 0
    if isinstance(move, Build):
        cost = board.castle_price(asked.source)
        return cost.food, cost.bushido
    paid = max(len(plan) - asked.free, 0)
    return (paid, 0) if asked.pay == "food" else (0, paid)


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
