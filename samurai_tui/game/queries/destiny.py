"""The odds of the next Destiny card of a solo game, and what each would change. All of it is public."""

from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.scoring import destiny_points, leaders, withdraw_rivals


class CardOdds(NamedTuple):
    """`scores` and `winners` are those of a game that ended with this card."""

    region: str
    chance: float
    gains: dict[str, int]
    scores: dict[str, int]
    winners: tuple[str, ...]


def card_odds(board: Board, view: View, turned: str | None = None) -> list[CardOdds]:
    """For each region that the deck still holds. Given the last card as `turned`, the odds that it had."""
    shown = {region: cards - (region == turned) for region, cards in view.destiny.items()}
    left = {region: board.destiny_per_region - cards for region, cards in shown.items()}
    odds = []
    for region in (region for region, cards in left.items() if cards > 0):
        state = state_from_position(board, view)
        withdraw_rivals(state)  # as before the count, where provinces break a tie
        counted = [destiny_points(state, house) if view.phase == "over" else 0 for house in state.houses]
        state.destiny = [shown[each.id] + (each.id == region) for each in board.regions]
        for house, points in zip(state.houses, counted, strict=True):
            house.points += destiny_points(state, house) - points
        odds.append(
            CardOdds(
                region,
                left[region] / sum(left.values()),
                {house: held.influence[region] for house, held in view.houses.items()},
                {house.id: house.points for house in state.houses},
                tuple(board.houses[winner] for winner in leaders(state)[0]),
            )
        )
    return odds
