"""The rules of play around the rules of the game: who may act, undo, hints, and what counts as assisted."""

import copy
import time
from collections import Counter
from collections.abc import Sequence
from typing import Final, get_args

from samurai_tui.game.game import Game
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.refusals import IllegalMove
from samurai_tui.session.messages import LONGEST_PLAYER_NAME, PauseCause, Refusal, Request, RequestKind, SessionReason
from samurai_tui.session.thinking import ChooseMove, Question, player_seed
from samurai_tui.user_text import printable

REQUEST_KINDS: Final[tuple[RequestKind, ...]] = get_args(RequestKind)
_GUESSABLE_SEEDS: Final = 1 << 40  # a fresh seed has 64 random bits, so one below this was chosen


class Referee:
    """The only thing that changes a game in play. It touches no file, and starts no thread."""

    def __init__(self, game: Game, choose: ChooseMove | None = None) -> None:
        self.game = game
        self.revision = game.decision_number
        self.changes = 0  # of anything that a save holds
        self.hosted = False
        self.hints_allowed = self.forecast_allowed = True
        self.paused: PauseCause | None = None
        self.play_again: tuple[str, ...] = ()  # the houses that have asked
        self.hint: Hint | None = None
        self.hints_given = Counter[str]()
        self.stand_ins: dict[str, Who] = {}
        self._choose = choose
        self._hint_wanted = False
        self._picking_since = self.revision  # when this era's Destiny picks began
        game.play_early_picks()
        if self.computer_to_act:
            self.hand_over()  # only a human ends a turn by hand

    def host(self, *, hints: bool, forecast: bool) -> None:
        """Makes this a hosted game, in which a seat may also pick early, give its name and ask for another game."""
        self.hosted, self.hints_allowed, self.forecast_allowed = True, hints, forecast
        # So that no request made before a restart can answer a decision after it.
        self.revision = self._picking_since = time.time_ns() // 1000

    @property
    def known_deal(self) -> bool:
        """Whether a guest might work out the seed, and so every hand."""
        game = self.game
        return self.hosted and (game.known_deal or bool(game.challenge) or abs(game.setup.seed) < _GUESSABLE_SEEDS)

    def copy(self) -> "Referee":
        """All that a request may change, for `return_to`."""
        referee = copy.copy(self)
        referee.game = self.game.copy()
        referee.hints_given, referee.stand_ins = self.hints_given.copy(), self.stand_ins.copy()
        return referee

    def return_to(self, earlier: "Referee") -> None:
        """Takes back what has happened since a `copy`. That is a change too, so that no count stands for two games."""
        self.game.return_to(earlier.game)
        vars(self).update(vars(earlier), game=self.game, changes=self.changes + 1)

    def player(self, house: str | None) -> Who | None:
        """Who plays a house now. Nobody plays a solo rival."""
        seat = self.game.setup.seat(house)
        return self.stand_ins.get(seat.house, seat.who) if seat else None

    def stand_in(self, house: str, who: Who | None) -> None:
        """Lets a computer play a human's house. None gives it back."""
        self.stand_ins.pop(house, None)
        if who:
            self.stand_ins[house] = who
        if house == self.game.to_act:
            self._moved_on()
            if who:
                self.hand_over()

    # Humans

    def is_stale(self, request: Request) -> bool:
        """A request answers one revision, unless it is of a kind that others' moves do not bear on."""
        if request.action == "pick_early":
            return not self._picking_since <= request.revision <= self.revision
        return request.action not in ("name", "play_again") and request.revision != self.revision

    def objection(self, house: str, action: RequestKind) -> Refusal | None:
        """Why the house may not do this now. Whether a move is legal is for the game to say."""
        game = self.game
        reason: SessionReason | None = None
        if self.paused:
            reason = "paused"
        elif action in ("pick_early", "name", "play_again") and not self.hosted:
            reason = "not_hosted"
        elif action == "name":
            reason = None
        elif action == "play_again":
            reason = None if game.over else "game_not_over"
        elif action == "pick_early":
            reason = None if game.picks_ahead(house) and self.player(house) == "human" else "no_early_pick"
        elif action == "take_back":
            reason = None if game.can_take_back and not self.stand_ins else "no_take_back"
        elif game.over:
            return Refusal(reason="game_over")
        elif house != game.to_act or self.player(house) != "human":
            reason = "not_your_turn"
        elif action == "end_turn" and not game.held:
            reason = "turn_not_over"
        elif action == "undo" and not game.can_undo:
            reason = "turn_handed_over" if game.plies and not game.setup.lone_human else "nothing_to_undo"
        elif action == "redo" and not game.can_redo:
            reason = "nothing_to_redo"
        elif action == "hint" and not self.hints_allowed:
            reason = "no_hints"
        elif action == "hint" and game.held:
            return Refusal(reason="turn_over")
        return Refusal(reason=reason) if reason else None

    def carry_out(self, request: Request) -> Refusal | None:
        """For a request that has met no objection."""
        game = self.game
        match request.action:
            case "move":
                if refusal := self._play(request.moves):
                    return refusal
                if not request.hold:
                    game.end_turn()
            case "end_turn":
                game.end_turn()
            case "undo":
                game.undo()
            case "redo":
                game.redo(hold=True)
            case "take_back":
                game.take_back()
                self.play_again = ()
            case "hint":
                self._hint_wanted = self.hint is None
                return None
            case "pick_early":
                return self._pick_early(request.house, request.moves)
            case "name":
                self._rename(request.house, request.text)
                return None
            case "play_again":
                self.ask_to_play_again([request.house])
                return None
        self._moved_on()
        return None

    def _pick_early(self, house: str, moves: Sequence[str]) -> Refusal | None:
        """The revision stays, so nobody's request goes stale, and nobody else can tell."""
        pick = next((pick for pick in self.game.picks_ahead(house) if [str(pick)] == list(moves)), None)
        if pick is None:
            return Refusal(reason="no_early_pick")
        self.game.early_picks[house] = pick.region
        self.changes += 1
        return None

    def _rename(self, house: str, typed: str) -> None:
        setup, name = self.game.setup, " ".join(printable(typed).split())[:LONGEST_PLAYER_NAME].rstrip()
        seats = tuple(seat.model_copy(update={"name": name}) if seat.house == house else seat for seat in setup.seats)
        self.game.setup = setup.model_copy(update={"seats": seats})
        self.changes += seats != setup.seats

    def ask_to_play_again(self, houses: Sequence[str]) -> None:
        self.play_again = tuple(house for house in self.game.setup.humans if house in (*self.play_again, *houses))

    @property
    def all_play_again(self) -> bool:
        """Whether every human who is still at the table has asked for another game."""
        return bool(self.play_again) and {*self.play_again, *self.stand_ins} >= {*self.game.setup.humans}

    def _play(self, moves: Sequence[str]) -> Refusal | None:
        try:
            self.game.play_together(moves or [""])
        except IllegalMove as illegal:
            return Refusal(reason=illegal.reason, typed=illegal.typed)
        return None

    def hand_over(self) -> None:
        """Ends a turn that only waits to be ended."""
        if self.game.held:
            self.game.end_turn()
            self._moved_on()

    def _moved_on(self) -> None:
        self.game.play_early_picks()
        self.revision += 1
        if not self.game.picking_destiny:
            self._picking_since = self.revision + 1
        self.changes += 1
        self.hint, self._hint_wanted = None, False

    # Computers

    @property
    def computer_to_act(self) -> bool:
        return self.player(self.game.to_act) not in ("human", None)

    def question(self) -> Question | None:
        """What a computer should think about now: a move of its own, or else the hint that was asked for."""
        game = self.game
        if self.paused or game.held or not (self.computer_to_act or self._hint_wanted):
            return None
        house, who = game.to_act, self.player(game.to_act)
        assert house and who
        seed = player_seed(game.setup.seed, house, game.decision_number)
        return Question(self.revision, who, game.board, game.view(house), seed, self._choose, game.challenge)

    def answer(self, question: Question, answer: Move | Hint) -> None:
        """An answer that comes after the game has moved on is dropped."""
        house = self.game.to_act
        if question.revision != self.revision or house is None:
            return
        if isinstance(answer, Hint):
            self.hint, self._hint_wanted = answer, False
            self.hints_given[house] += 1
            self.game.assisted = True
            self.changes += 1
        else:
            self.game.assisted |= house in self.stand_ins
            self.game.play(answer)
            self._moved_on()
