"""Training in the Dojo."""

from typing import Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import TRAININGS, Move, Train
from samurai_tui.game.model.state import NONE, Pending, State
from samurai_tui.game.model.terms import Resource

TrainingBan = Literal["barracks_empty", "archer_limit", "general_trained", "nobody_to_promote", "cannot_pay"]


def training_ban(state: State, pending: Pending, move: Train) -> TrainingBan | None:
    """What forbids a training, if anything does."""
    house, board = state.houses[state.actor], state.board
    if move.piece == "general":
        if house.headquarters or house.general != NONE:
            return "general_trained"
        if not (house.archery_range if move.promoted == "archer" else house.armoury):
            return "nobody_to_promote"
    elif not house.barracks:
        return "barracks_empty"
    elif move.piece == "archer" and sum(house.archers) + house.archery_range >= board.rules.pieces.archers:
        return "archer_limit"
    food, bushido = board.training_prices[move.piece]
    return "cannot_pay" if house.food < food or house.bushido < bushido else None


def trainings(state: State, pending: Pending) -> list[Move]:
    return [move for move in TRAININGS if not training_ban(state, pending, move)]


def train(state: State, move: Train, paid: Resource | None = None) -> None:
    house, (food, bushido) = state.houses[state.actor], state.board.training_prices[move.piece]
    house.food -= food
    house.bushido -= bushido
    if move.promoted == "archer":
        house.archery_range -= 1
    elif move.promoted == "elite":
        house.armoury -= 1
    else:
        house.barracks -= 1
    if move.piece == "archer":
        house.archery_range += 1
    elif move.piece == "elite":
        house.armoury += 1
    else:
        house.headquarters += 1
    if state.on_event:
        state.on_event(events.Trained(house.id, move.piece, move.promoted, food, bushido))
