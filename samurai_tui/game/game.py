"""A game in progress: it checks each move, and keeps the history for undo and replay."""

import copy
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.formats.saved_game import Challenge, SavedGame, new_game_id
from samurai_tui.game.formats.snapshot import Snapshot, freeze, thaw
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.convert import name_of
from samurai_tui.game.model.events import PhaseBegan
from samurai_tui.game.model.moves import Move, Pick, parse_move
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.frames import Frame, Recorder, frame_of
from samurai_tui.game.queries.refusals import IllegalMove, why_not
from samurai_tui.game.queries.view import View, view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.opening import deal


class Ply(NamedTuple):
    house: str
    move: Move
    opens_turn: bool
    joined: bool = False  # it was played together with the ply before, and is undone with it


class Game:
    """Hands out views and frames, never the state."""

    def __init__(self, rules: Rules, setup: Setup, origin: Snapshot | None = None, origin_moves: int = 0) -> None:
        board = Board(rules, setup)
        self.id = new_game_id()
        self.setup = setup
        self.assisted = False
        self.known_deal = False  # somebody chose the seed
        self.early_picks: dict[str, str] = {}  # by house, the region of a Destiny card that waits for its turn
        self.challenge: Challenge | None = None
        self.history_lost = False  # the save's moves did not lead to its snapshot
        self.plies: list[Ply] = []
        self.frames: list[Frame] = []
        self._origin, self._origin_moves = origin, origin_moves
        self._before: list[tuple[State, int]] = []  # for each ply: the state, and the number of frames
        self._undone: list[tuple[Move, ...]] = []  # what redo would play, the next last
        self._turn_start = 0
        if origin:
            self._state = state = thaw(board, origin)
            self.frames.append(frame_of(PhaseBegan(state.era, state.round, state.phase), (), state.copy(), 0))
        else:
            self._state = deal(board, setup.seed)
            with Recorder(self._state) as self.frames:
                engine.start(self._state)
        self.board = self._state.board  # with the slots and shrines that this game was dealt

    @classmethod
    def restore(cls, record: SavedGame) -> "Game":
        """Raises a Fault if the rules, the set-up or the snapshot is impossible."""
        check_rules(record.rules)
        fallback = cls(record.rules, record.setup, record.snapshot, record.origin_moves + len(record.moves))
        game = cls._replayed(record)
        if game is None:
            game, fallback.history_lost = fallback, True
        game.id, game.assisted, game.challenge = record.id, record.assisted, record.challenge
        game.known_deal, game.early_picks = record.known_deal, dict(record.early_picks)
        return game

    @classmethod
    def _replayed(cls, record: SavedGame) -> "Game | None":
        with suppress(Fault, IllegalMove):
            game = cls(record.rules, record.setup, record.origin, record.origin_moves)
            for number, text in enumerate(record.moves, 1):
                game.play(text, hold=record.held and number == len(record.moves))
            if game._snapshot() == record.snapshot:
                game._undone = [(move,) for text in record.undone if (move := parse_move(text))]
                return game
        return None

    def record(self) -> SavedGame:
        return SavedGame.model_construct(
            id=self.id,
            rules=self.board.rules,
            setup=self.setup,
            snapshot=self._snapshot(),
            origin=self._origin,
            origin_moves=self._origin_moves,
            moves=tuple(str(ply.move) for ply in self.plies),
            undone=tuple(str(move) for moves in self._undone for move in reversed(moves)),
            held=self.held,
            assisted=self.assisted,
            known_deal=self.known_deal,
            challenge=self.challenge,
            early_picks=dict(self.early_picks),
        )

    def copy(self) -> "Game":
        """The same game, history included, which further moves of this one leave as it is."""
        game = copy.copy(self)
        game._state, game.early_picks = self._state.copy(), dict(self.early_picks)
        game.plies, game.frames = self.plies[:], self.frames[:]
        game._before, game._undone = self._before[:], self._undone[:]
        return game

    def return_to(self, earlier: "Game") -> None:
        """`earlier` is a copy of this game, and is used up."""
        vars(self).update(vars(earlier))

    def _snapshot(self) -> Snapshot:
        state = self._state.copy()
        if self.held:
            engine.advance(state)
        return freeze(state)

    def view(self, viewer: str | None) -> View:
        return view_of(self._state, viewer)

    @property
    def to_act(self) -> str | None:
        return name_of(self._state.houses, self._state.actor)

    @property
    def over(self) -> bool:
        return self._state.phase == "over"

    @property
    def held(self) -> bool:
        """The turn has nothing left to decide, and waits for `end_turn`."""
        return not self._state.pending and not self.over

    @property
    def legal(self) -> Sequence[Move]:
        """The moves of the house to act. At a Destiny pick or a placing, they are its secret."""
        return self._state.legal

    @property
    def asks_a_secret(self) -> bool:
        """Whether the choices at hand would give away a hand or the tokens left."""
        return bool(self._state.pending) and self._state.pending[-1].action in ("destiny", "place")

    @property
    def decision_number(self) -> int:
        return self._origin_moves + len(self.plies)

    @property
    def starts_midway(self) -> bool:
        """Undo and replay start at a snapshot, not at the deal."""
        return self._origin is not None

    def refusal(self, move: Move | str) -> IllegalMove | None:
        parsed = parse_move(move) if isinstance(move, str) else move
        reason = why_not(self._state, parsed)
        return IllegalMove(reason, str(move), parsed) if reason else None

    def play(self, move: Move | str, hold: bool = False) -> list[Frame]:
        """Plays a move or raises IllegalMove. With `hold`, a turn that it completes waits for `end_turn`."""
        frames = self.play_together([move])
        return frames if hold else frames + self.end_turn()

    def play_together(self, moves: Sequence[Move | str]) -> list[Frame]:
        """Plays moves of one turn, to be undone as one, and holds the turn. If one is illegal, none is played."""
        plies, frames = len(self.plies), len(self.frames)
        for move in moves:
            if refusal := self.refusal(move):
                if len(self.plies) > plies:
                    self._rewind(plies)
                raise refusal
            parsed = parse_move(move) if isinstance(move, str) else move
            assert parsed and self.to_act
            self._before.append((self._state.copy(), len(self.frames)))
            self.plies.append(Ply(self.to_act, parsed, self._turn_start == len(self.plies), len(self.plies) > plies))
            with Recorder(self._state, len(self.plies)) as recorded:
                engine.act(self._state, parsed)
            self.frames += recorded
        played = tuple(ply.move for ply in self.plies[plies:])
        self._undone = self._undone[:-1] if self._undone[-1:] == [played] else []
        return self.frames[frames:]

    def end_turn(self) -> list[Frame]:
        """Hands a held turn over, after which it cannot be undone. Otherwise does nothing."""
        if not self.held:
            return []
        self._turn_start, self._undone = len(self.plies), []
        with Recorder(self._state, len(self.plies)) as frames:
            engine.advance(self._state)
        self.frames += frames
        return frames

    @property
    def picking_destiny(self) -> bool:
        return self._state.phase == "destiny"

    def picks_ahead(self, house: str) -> tuple[Pick, ...]:
        """The Destiny cards that a house will choose among, while it waits for its turn to pick."""
        if not self.picking_destiny or house == self.to_act:
            return ()
        waiting = self._state.houses[self.board.house_index[house]]
        cards = dict.fromkeys(waiting.hand) if waiting.pick == NONE else ()
        return tuple(self.board.moves.pick[card] for card in cards)

    def play_early_picks(self) -> None:
        """Plays each early pick whose turn has come, as an ordinary move."""
        while not self.held and (region := self.early_picks.pop(self.to_act or "", None)):
            if Pick(region) in self.legal:
                self.play(Pick(region))
        if not self.picking_destiny:
            self.early_picks.clear()

    @property
    def can_undo(self) -> bool:
        """Undo stays inside the turn, where nothing is revealed or drawn."""
        return len(self.plies) > self._turn_start

    @property
    def next_redo(self) -> Move | None:
        """The first of the moves that `redo` would play."""
        return self._undone[-1][0] if self._undone and self._undone[-1][0] in self._state.legal else None

    @property
    def can_redo(self) -> bool:
        return self.next_redo is not None

    def undo(self) -> Move:
        """Takes back the last move, with any that were played together with it, and returns the first."""
        assert self.can_undo
        start = max(n for n, ply in enumerate(self.plies) if not ply.joined)
        self._undone.append(tuple(ply.move for ply in self.plies[start:]))
        self._rewind(start)
        return self._undone[-1][0]

    def redo(self, hold: bool = False) -> list[Frame]:
        frames = self.play_together(self._undone[-1])
        return frames if hold else frames + self.end_turn()

    @property
    def can_take_back(self) -> bool:
        human = self.setup.lone_human
        return human is not None and any(ply.house == human for ply in self.plies)

    def take_back(self) -> None:
        """Returns to the start of the lone human's last handed-over turn, or of this one if it is the first."""
        assert self.can_take_back
        starts = [n for n, ply in enumerate(self.plies) if ply.opens_turn and ply.house == self.setup.lone_human]
        self._rewind(max((start for start in starts if start < self._turn_start), default=starts[0]))
        self._undone, self.early_picks, self.assisted = [], {}, True

    def _rewind(self, moves: int) -> None:
        state, frames = self._before[moves]
        self._state = state.copy()
        self._turn_start = max(n for n, ply in enumerate(self.plies[: moves + 1]) if ply.opens_turn)
        del self.plies[moves:], self._before[moves:], self.frames[frames:]

    def view_before(self, ply: int, viewer: str | None) -> View:
        """The position in which `plies[ply]` was chosen."""
        return view_of(self._before[ply][0], viewer)

    def fork(self, moves: int) -> "Game":
        """A new, assisted game that stands where this one did after so many moves."""
        game = Game(self.board.rules, self.setup, self._origin, self._origin_moves)
        for ply in self.plies[:moves]:
            game.play(ply.move)
        game.assisted, game.known_deal = True, self.known_deal
        return game

    def redealt(self, seed: int) -> "Game":
        """A game from this position on, with all that is not public dealt again, and no history to give it away."""
        state = determinize(self.board, self.view(None), Chance(seed))
        game = Game(self.board.rules, self.setup.model_copy(update={"seed": seed}), freeze(state), self.decision_number)
        game.assisted = self.assisted
        return game
