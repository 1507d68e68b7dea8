"""The master's look ahead: each promising move is played to the end of the round in the same imagined worlds."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from samurai_tui.game import engine
from samurai_tui.game.chance import Chance
from samurai_tui.game.imagine import fill_in
from samurai_tui.game.moves import Move, Place
from samurai_tui.game.sight import Sight
from samurai_tui.game.state import Pending, State
from samurai_tui.players.appraisal import Appraisal
from samurai_tui.players.ground import survey
from samurai_tui.players.outlook import Outlook
from samurai_tui.players.standing import prospect
from samurai_tui.players.strategy import score_placings, score_trainings
from samurai_tui.players.tactics import Scored, best_of, finish_uses

# How far an imagined house strays from the placing that looks best, in average provinces.
_WHIM: Final = 0.8
# The first guess at a move counts for as much as so many worlds.
_GUESS_WORTH: Final = 3


class World(NamedTuple):
    """The secrets dealt one way, and the placings that each house will want, the dearest first."""

    state: State
    wishes: dict[int, list[Place]]


class Search:
    """`turns` counts the turns imagined so far: the measure of effort, the same on every machine."""

    def __init__(self, sight: Sight, outlook: Outlook, chance: Chance) -> None:
        self._sight, self._outlook, self._chance = sight, outlook, chance
        self._placings: dict[int, Scored] | None = None
        self.turns = 0

    def race(self, guesses: Scored, turns: int) -> Move:
        """Successive halving: the weaker half drops out, and the rest share the effort that is left."""
        totals, moves = [_GUESS_WORTH * guess for guess, _ in guesses], [move for _, move in guesses]
        heats = (len(moves) - 1).bit_length()
        for heat in range(1, heats + 1):
            while self.turns < turns * heat / heats:
                totals = [total + value for total, value in zip(totals, self.compare(moves), strict=True)]
            ranked = sorted(range(len(moves)), key=lambda entry: -totals[entry])[: (len(moves) + 1) // 2]
            totals, moves = [totals[entry] for entry in ranked], [moves[entry] for entry in ranked]
        return moves[0]

    def compare(self, moves: Sequence[Move]) -> list[float]:
        """Each move's prospect in one new world."""
        world, house = self.imagine(), self._sight.state.actor
        return [prospect(self.play_out(world, move), house, self._outlook) for move in moves]

    def imagine(self) -> World:
        state, chance, whim = fill_in(self._sight, self._chance), self._chance, _WHIM * self._outlook.unit / 1024
        if self._placings is None:
            self._placings = self._rank_placings(state)
        wishes = {
            house: [
                move
                for _, move in sorted(((-gain - whim * chance.below(1024), move) for gain, move in scored), key=_first)
                if type(move) is Place
            ]
            for house, scored in self._placings.items()
        }
        return World(state, wishes)

    def _rank_placings(self, world: State) -> dict[int, Scored]:
        """For each house that has yet to lay a token in this round, what it would make of the board as it is."""
        placings: dict[int, Scored] = {}
        if world.phase == "planning":
            houses = len(world.houses)
            turns = range(world.turn, houses * world.board.placements[world.round - 1])[:houses]
            for house in (world.turn_order[turn % houses] for turn in turns):
                if not world.houses[house].rival:
                    state = world.copy()
                    state.actor, state.pending = house, [Pending("place", "turn")]
                    if engine.settle(state):
                        placings[house] = sorted(score_placings(state, self._outlook), key=lambda scored: -scored[0])[
                            :40
                        ]
        return placings

    def play_out(self, world: World, move: Move) -> State:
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
                self.turns += 1
                # The rivals move without telling the appraisal.
                finish_uses(Appraisal(state, outlook, survey(state) if state.board.solo else codes))
        self.turns += 2
        return state


def _first(scored: tuple[float, Move]) -> float:
    return scored[0]


def _wish(state: State, world: World) -> Move:
    """The dearest placing that is still legal, and does not repeat an order that the house has since laid nearby."""
    board, house = state.board, state.houses[state.actor]
    laid = [
        (token.order, board.slots[slot].region)
        for slot, token in enumerate(state.slots)
        if token and token.house == state.actor and token is not world.state.slots[slot]
    ]
    for move in world.wishes.get(state.actor, ()):
        slot = board.slot_index[move.slot]
        if (
            state.slots[slot] is world.state.slots[slot]
            and move.order in house.tokens
            and (move.order, board.slots[slot].region) not in laid
            and (state.slots[slot] is None or move in state.legal)
        ):
            return move
    return state.legal[0]
