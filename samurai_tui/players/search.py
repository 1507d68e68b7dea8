"""The master's look ahead: each promising move is played to the end of the round in the same imagined worlds."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from samurai_tui.game import engine
from samurai_tui.game.chance import Chance
from samurai_tui.game.determinize import deal_hidden
from samurai_tui.game.masked_state import MaskedState
from samurai_tui.game.moves import Move, Place
from samurai_tui.game.state import Pending, State
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.ground import survey
from samurai_tui.players.heat import orders_to_come
from samurai_tui.players.outlook import Outlook
from samurai_tui.players.placing import score_placings
from samurai_tui.players.standing import prospect
from samurai_tui.players.strategy import score_trainings
from samurai_tui.players.tactics import MOST_USES, Scored, best_of, blurred, finish_uses, ranked

# How far an imagined house strays from the placing that looks best, in average provinces, and how many it weighs.
_WHIM: Final = 0.6
_WISHES: Final = 40
# The first guess at a move counts for as much as so many worlds.
_GUESS_WORTH: Final = 6
_MOST_WORLDS: Final = 12  # in one heat of a race
# Effort is counted in turns on a board of this size.
_USUAL_PROVINCES: Final = 24


class World(NamedTuple):
    """The secrets dealt one way, and the placings that each house will want, the dearest first."""

    state: State
    wishes: dict[int, Scored]


class Search:
    """Its effort is counted in imagined turns, never in seconds, so that it finds the same on every machine."""

    def __init__(self, masked: MaskedState, outlook: Outlook, chance: Chance) -> None:
        self._sight, self._outlook, self._chance = masked, outlook, chance
        self._placings: dict[int, Scored] | None = None
        state, board = masked.state, masked.state.board
        houses = len(state.houses)
        to_lay = houses * board.placements[state.round - 1] - state.turn if state.phase == "planning" else 0
        to_resolve = sum([len(orders_to_come(state, house)) for house in range(houses)])
        size = max(1.0, len(board.provinces) / _USUAL_PROVINCES)
        if board.level:
            size *= max(1.0, (board.level.reinforce + board.level.extras + board.rules.orders.attack.free) / MOST_USES)
        self._to_lay = to_lay
        self._playout = (3 + 2 * to_lay + to_resolve) * size

    def worlds(self, effort: float, moves: int) -> int:
        """In how many worlds so many moves can be compared."""
        return int(effort / (moves * self._playout))

    def race(self, guesses: Scored, effort: int) -> Move:
        """Successive halving: after each heat the weaker half drops out. `guesses` come best first."""
        while len(guesses) > 1 and not self.worlds(effort / 2, len(guesses)):
            guesses = guesses[:-1]
        field = [(_GUESS_WORTH * guess, move) for guess, move in guesses]
        heats = (len(field) - 1).bit_length()
        for _ in range(heats):
            moves = [move for _, move in field]
            for _ in range(max(1, min(_MOST_WORLDS, self.worlds(effort / heats, len(moves))))):
                field = [(total + value, move) for (total, move), value in zip(field, self.compare(moves), strict=True)]
            field = ranked(field)[: (len(field) + 1) // 2]
        return field[0][1]

    def compare(self, moves: Sequence[Move], judge: Callable[[State, int, Outlook], float] = prospect) -> list[float]:
        """How each move turns out in one new world."""
        world = self._imagine()
        return [judge(self._play_out(world, move), self._sight.state.actor, self._outlook) for move in moves]

    def _imagine(self) -> World:
        state, whim = deal_hidden(self._sight, self._chance), _WHIM * self._outlook.unit
        if self._placings is None:
            self._placings = self._rank_placings(state)
        return World(
            state, {house: ranked(blurred(scored, whim, self._chance)) for house, scored in self._placings.items()}
        )

    def _rank_placings(self, world: State) -> dict[int, Scored]:
        """For each house that has yet to lay a token in this round, what it would make of the board as it is."""
        placings: dict[int, Scored] = {}
        for turn in range(world.turn, world.turn + min(self._to_lay, len(world.houses))):
            state = world.copy()
            state.actor, state.pending = world.turn_order[turn % len(world.houses)], [Pending("place", "turn")]
            state.turn = turn + 1
            if not state.houses[state.actor].rival and engine.settle(state):
                placings[state.actor] = ranked(score_placings(state, self._outlook))[:_WISHES]
        return placings

    def _play_out(self, world: World, move: Move) -> State:
        """From a move to the end of the round, every house doing what looks best at once."""
        state, outlook = world.state.copy(), self._outlook
        engine.act(state, move)
        codes = survey(state)
        while state.legal or engine.advance_in_round(state):
            action = state.pending[-1].action
            if action == "place":
                engine.act(state, _wish(state, world))
            elif action == "train":
                engine.act(state, best_of(score_trainings(state, outlook)))
            else:
                # The solo rivals change the map without an appraisal, so there it is surveyed anew.
                finish_uses(Appraisal(state, outlook, survey(state) if state.board.solo else codes))
        return state


def _wish(state: State, world: World) -> Move:
    """The dearest placing that is still legal, and does not repeat an order that the house has since laid there."""
    board, house = state.board, state.houses[state.actor]
    laid = [
        (token.order, board.slots[slot].region)
        for slot, token in enumerate(state.slots)
        if token and token.house == state.actor and token is not world.state.slots[slot]
    ]
    for _, move in world.wishes.get(state.actor, ()):
        assert isinstance(move, Place)
        slot = board.slot_index[move.slot]
        if (
            state.slots[slot] is world.state.slots[slot]
            and move.order in house.tokens
            and (move.order, board.slots[slot].region) not in laid
            and (state.slots[slot] is None or move in state.legal)
        ):
            return move
    return state.legal[0]
