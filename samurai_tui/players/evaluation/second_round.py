"""A look from the end of round 1 to the era's scoring: what the tokens on the board will do when they act again."""

from samurai_tui.game.model.state import State
from samurai_tui.game.rules import rivals
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.lookahead import MOST_TOKENS, carry_out
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.threat import SECOND_PLANNING
from samurai_tui.players.evaluation.weights import Features


def act_again(state: State, context: Context, codes: list[int]) -> tuple[State, list[int], list[Features]]:
    """The map and its codes once every token has acted, and by house the features of what its own gained."""
    state, codes = state.copy(), codes[:]
    state.phase, state.pending = "resolution", []
    gains: list[list[float]] = [[0.0] for _ in state.houses]
    features: list[Features] = [[] for _ in state.houses]
    standing = [(slot, token) for slot in state.board.resolution_order(2) if (token := state.slots[slot])]
    for slot, token in standing[:MOST_TOKENS]:
        state.actor, state.slot, state.turn = token.house, slot, len(state.slots) - slot
        if state.houses[token.house].rival:
            rivals.resolve(state, token)
            codes = encode_provinces(state)
            continue
        valuer = MoveValuer(state, context, codes, SECOND_PLANNING)
        gain = carry_out(valuer, token.order, state.board.slots[slot].region) / context.unit
        gains[token.house].append(gain)
        features[token.house].append((f"{token.order} again: gain", gain))
    for own, found in zip(gains, features, strict=True):
        # An enemy is likely to cover the best token, and its house the worst.
        found += [("again: best gain", max(own)), ("again: least gain", min(own[1:] or own))]
    state.phase = "planning"
    return state, codes, features
