"""Plays the tokens that are on the board to the end of the round, from one view, in a fixed set of worlds."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.events import Event
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import COMPULSORY, Order
from samurai_tui.game.queries.determinize import deal_hidden
from samurai_tui.game.queries.masked_state import MaskedState, mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules import engine, orders, rivals
from samurai_tui.players.advice.hidden_tokens import hidden_hands
from samurai_tui.players.evaluation.context import Checkpoint, context_of
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.tactics import best_of, finish_uses, plan_uses, score_uses, with_noise

WORLDS: Final = 48
# A house begins half its turns with the best of so many whole plans, and the others with a use that may be so many
# average provinces worse than the best. Always playing alike would make the forecast surer than it can be.
_PLANS: Final = 3
_NOISE: Final = 0.4


class Turn(NamedTuple):
    """What happened in one turn of a playout, and the position and its provinces' codes afterwards.

    `slot` is that of the token that acted, or NONE for the rest of a turn of Planning.
    """

    slot: int
    events: list[Event]
    state: State
    codes: list[int]


class Playouts:
    """A world fixes the face-down tokens and each turn's luck, so two moves tried in it differ only by what they do."""

    def __init__(self, board: Board, view: View) -> None:
        self.masked = masked = mask_view(board, view)
        self._own, self._public = context_of(masked), context_of(MaskedState(masked.state, ()))
        self._dealt = deal_hidden(masked, Chance(0))
        self._hands = hidden_hands(masked, self._dealt, self._public)
        self.decoder = self._public.decoder

    def token_odds(self) -> dict[int, dict[Order, float]]:
        """By slot, for the tokens that the viewer cannot see."""
        return dict(sorted(odds for hand in self._hands for odds in hand.odds().items()))

    def play(self, world: int, moves: Sequence[Move], checkpoint: Checkpoint) -> list[Turn]:
        """The turn in progress, beginning with `moves`, and then each token that has yet to act."""
        state = self._dealt.copy()
        for hand in self._hands:
            hand.deal(state, world, WORLDS)
        events: list[Event] = []
        state.on_event = events.append
        for move in moves:
            engine.act(state, move)
        resolving = state.phase == "resolution"
        turns = [self._finish_turn(state, world, state.slot if resolving else NONE, events)]
        to_come = state.board.resolution_order(state.round)[state.turn if resolving else 0 :]
        for turn, slot in enumerate(to_come, len(state.slots) - len(to_come) + 1):
            if token := state.slots[slot]:
                checkpoint()
                state, events = state.copy(), []
                state.phase, state.turn, state.on_event = "resolution", turn, events.append
                state.actor, state.slot = token.house, slot
                if state.houses[token.house].rival:
                    rivals.resolve(state, token)
                else:
                    orders.begin_order(state, token.order, state.board.slots[slot].region)
                    engine.settle(state)
                turns.append(self._finish_turn(state, world, slot, events))
        return turns

    def _finish_turn(self, state: State, world: int, slot: int, events: list[Event]) -> Turn:
        """Nobody lays another token, picks a card or trains."""
        codes, slots, known = encode_provinces(state), state.slots, self.masked.known
        if state.pending and state.pending[-1].action not in (*COMPULSORY, "train"):
            if state.actor not in known:
                # Else the mere sight of one more token would stir the enemy, and pass for what that order does.
                state.slots = [None if t and t.house in known and t.round == state.round else t for t in slots]
            valuer = MoveValuer(state, self._own if state.actor in known else self._public, codes)
            valuer.play(_first_use(valuer, Chance(mix(world, slot))))
            finish_uses(valuer)
        state.slots, state.pending, state.legal = slots, [], []
        return Turn(slot, events, state, codes)


def _first_use(valuer: MoveValuer, chance: Chance) -> Move:
    if chance.below(2):
        return best_of(plan_uses(valuer, _PLANS))
    return best_of(with_noise(score_uses(valuer), _NOISE * valuer.context.unit, chance))
