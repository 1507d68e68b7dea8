"""Who is ahead in a province or a region, read from a view."""

from collections import Counter

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.view import View


def houses_in(view: View, province: str) -> list[str]:
    """The houses with any piece in a province: its ruler first, then by power."""
    held = view.provinces[province]
    present = [
        house
        for house, facts in view.houses.items()
        if house in held.armies or house == held.castle or facts.general == province
    ]
    return sorted(present, key=lambda house: (house != held.ruler, -held.power.get(house, 0)))


def region_leaders(board: Board, view: View, region: str) -> list[str]:
    """The houses that control most provinces of a region; none while nobody controls any."""
    held = Counter(view.provinces[province].ruler for province in board.card_ids(board.region(region).provinces))
    most = max(held[house] for house in view.houses)
    return [house for house in view.houses if held[house] == most > 0]
