"""The orders still to act that can reach a province. Worked out from a view, so it gives no secret away."""

from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.view import TokenView, View


class Threat(NamedTuple):
    """`order` is None for a token that the viewer cannot read."""

    slot: str
    house: str
    order: Order | None


def slots_to_act(board: Board, view: View) -> list[str]:
    """The filled slots that have yet to finish this round, in the order in which they resolve."""
    if view.phase not in ("planning", "resolution"):
        return []
    line = [board.slots[number].id for number in board.resolution_order(view.round)]
    reached = view.turn if view.phase == "resolution" else 0
    acting = view.slot if view.pending else None
    return [slot for place, slot in enumerate(line) if view.slots[slot] and (place >= reached or slot == acting)]


def threats_to(board: Board, view: View, province: str, house: str | None) -> list[Threat]:
    """The tokens of houses other than `house` that could still change a province this round, soonest first.

    Earlier orders may bring an army into place, so a token counts by its reach and not by where the armies stand now.
    The powers of Elites and Generals are left out.
    """
    tokens = ((slot, view.slots[slot]) for slot in slots_to_act(board, view))
    return [
        Threat(slot, token.house, token.order)
        for slot, token in tokens
        if token and token.house != house and _reaches(board, view, slot, token, province)
    ]


def _reaches(board: Board, view: View, slot: str, token: TokenView, province: str) -> bool:
    land, held, region = board.province(province), view.provinces[province], board.slot(slot).region
    inside, rival = land.region == region, view.houses[token.house].rival
    if rival:
        anywhere = board.handicaps & {"archers", "elites"} or (board.level and board.level.reach == "region")
        recruits = inside and bool(anywhere or province in (token.card or ()))
    else:
        recruits = inside and (land.kind == "capital" or held.castle == token.house)
    reach = {
        "recruit": recruits,
        "move": not rival and (inside or any(board.provinces[other].region == region for other in land.neighbours)),
        "attack": inside,
        "build": inside and land.kind != "capital" and not held.castle and view.houses[token.house].castles_left > 0,
        "harvest": False,
    }
    return reach[token.order] if token.order else any(reach.values())
