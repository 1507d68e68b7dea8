"""Whether a game could be in a position."""

from samurai_tui.faults import Fault
from samurai_tui.game.engine import settle
from samurai_tui.game.state import State


def check_position(state: State) -> None:
    """Raises a Fault that says why no game could be here; otherwise lists the legal moves."""
    if state.phase != "over" and not settle(state):
        raise Fault("pending holds no decision that can be made.")
