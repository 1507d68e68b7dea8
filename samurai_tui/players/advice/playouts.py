"""Plays the tokens that are on the board to the end of the round, from one view, in a fixed set of worlds."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Final, NamedTuple

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.events import Event
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import COMPULSORY, Order
from samurai_tui.game.queries.determinize import deal_hidden
from samurai_tui.game.queries.masked_state import MaskedState, mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules import engine
from samurai_tui.players.advice.goals import goal_for
from samurai_tui.players.advice.hidden_tokens import hidden_hands
from samurai_tui.players.evaluation.context import Checkpoint, Context, context_of
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import encode_provinces
from samurai_tui.players.evaluation.tactics import MOST_USES, best_of, finish_uses, plan_uses, score_uses, with_noise

WORLDS: Final = 48
# A turn begins with the best of so many whole plans. But in half of an enemy's, each use may be so many average
# provinces worse than the best: enemies that always played alike would make the forecast surer than it can be.
_PLANS: Final = 4
_NOISE: Final = 0.8


class Turn(NamedTuple):
    """What happened in one turn of a playout, and the position and its provinces' codes afterwards.

    `slot` is that of the token that acted, or NONE for the rest of a turn of Planning.
    """

    slot: int
    events: list[Event]
    state: State
    codes: list[int]


# One playout for each world.
Course = Sequence[list[Turn]]


class Playouts:
    """A world fixes the face-down tokens and each turn's luck, so two moves tried in it differ only by what they do."""

    def __init__(self, board: Board, view: View, scenario: Scenario | None, checkpoint: Checkpoint) -> None:
        self.masked = masked = mask_view(board, view)
        self.context = context_of(masked, goal=goal_for(scenario, masked.state.board, view.viewer))
        self._public = context_of(MaskedState(masked.state, ()), goal=goal_for(scenario, masked.state.board, None))
        self._hands = hidden_hands(masked, deal_hidden(masked, Chance(0)), _cancellable(self._public, checkpoint))
        self._worlds: dict[int, State] = {}
        self.decoder = self._public.decoder

    def token_odds(self) -> dict[int, dict[Order, float]]:
        """By slot, for the tokens that the viewer cannot see."""
        return dict(sorted(odds for hand in self._hands for odds in hand.odds().items()))

    def _world(self, number: int) -> State:
        if number not in self._worlds:
            state = deal_hidden(self.masked, Chance(number))
            for hand in self._hands:
                hand.deal(state, number, WORLDS)
            self._worlds[number] = state
        return self._worlds[number]

    def play(self, world: int, moves: Sequence[Move], checkpoint: Checkpoint) -> list[Turn]:
        """The turn in progress, beginning with `moves`, and then each token that has yet to act."""
        state = self._world(world).copy()
        events: list[Event] = []
        state.on_event = events.append
        for move in moves:
            engine.act(state, move)
        resolving = state.phase == "resolution"
        turn = self._finish_turn(state, state.slot if resolving else NONE, events, None, checkpoint)
        return [turn, *self._resolve(state, state.turn if resolving else 0, world, checkpoint)]

    def play_again(self, world: int, first_round: list[Turn], checkpoint: Checkpoint) -> list[Turn]:
        """A playout of round 1, followed by round 2 with the same tokens and no others."""
        state = first_round[-1].state.copy()
        state.round = 2
        return [*first_round, *self._resolve(state, 0, world, checkpoint)]

    def _resolve(self, state: State, reached: int, world: int, checkpoint: Checkpoint) -> Iterator[Turn]:
        """The tokens after so many slots have been `reached`. It stops short of the era's end."""
        for turn, slot in enumerate(state.board.resolution_order(state.round)[reached:], reached + 1):
            if token := state.slots[slot]:
                checkpoint()
                state, events = state.copy(), list[Event]()
                state.phase, state.turn, state.on_event = "resolution", turn, events.append
                engine.reveal(state, slot, token)
                engine.settle(state)
                yield self._finish_turn(state, slot, events, Chance(mix(world, slot)), checkpoint)

    def _finish_turn(
        self, state: State, slot: int, events: list[Event], luck: Chance | None, checkpoint: Checkpoint
    ) -> Turn:
        """Nobody lays another token, picks a card or trains."""
        codes, slots, known = encode_provinces(state), state.slots, self.masked.known
        if state.pending and state.pending[-1].action not in (*COMPULSORY, "train"):
            if state.actor not in known:
                # Else the mere sight of one more token would stir the enemy, and pass for what that order does.
                state.slots = [None if t and t.house in known and t.round == state.round else t for t in slots]
            context = self.context if state.actor in known else self._public
            valuer = MoveValuer(state, _cancellable(context, checkpoint), codes)
            _play_uses(valuer, None if state.actor in known else luck)
        state.slots, state.pending, state.legal = slots, [], []
        return Turn(slot, events, state, codes)


def after_the_round(playout: list[Turn]) -> State:
    """A playout's end, with the era scored if it was the last round."""
    state = playout[-1].state.copy()
    state.phase, state.turn = "resolution", len(state.slots)
    engine.advance_in_round(state)
    return state


def has_tokens_to_lay(state: State) -> bool:
    """Whether this round will have tokens besides those on the board, and the one of the turn in progress."""
    placings = len(state.houses) * state.board.placements[state.round - 1]
    return state.phase == "destiny" or (state.phase == "planning" and state.turn < placings)


def _cancellable(context: Context, checkpoint: Checkpoint) -> Context:
    """It shares the context's caches, which outlive any one caller's checkpoint."""
    context = copy(context)
    context.checkpoint = checkpoint
    return context


def _play_uses(valuer: MoveValuer, luck: Chance | None) -> None:
    state = valuer.state
    if luck is None or luck.below(2):
        valuer.play(best_of(plan_uses(valuer, _PLANS)))
    else:
        for _ in range(MOST_USES):
            if state.legal and state.pending[-1].action != "train":
                valuer.play(best_of(with_noise(score_uses(valuer), _NOISE * valuer.context.unit, luck)))
    finish_uses(valuer)
