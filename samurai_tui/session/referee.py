"""The rules of play around the rules of the game: who may act, undo, hints, and what counts as assisted."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, get_args

from samurai_tui.game.game import Game
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.refusals import IllegalMove
from samurai_tui.session.messages import Refusal, Request, RequestKind, SessionReason
from samurai_tui.session.thinking import ChooseMove, Question, player_seed

REQUEST_KINDS: Final[tuple[RequestKind, ...]] = get_args(RequestKind)


class Referee:
    """The only thing that changes a game in play. It touches no file, and starts no thread."""

    def __init__(self, game: Game, choose: ChooseMove | None = None) -> None:
        self.game = game
        self.revision = game.decision_number
        self.changes = 0  # of anything that a save holds
        self.hints_allowed = True
        self.hint: Hint | None = None
        self.hints_given = Counter[str]()
        self.stand_ins: dict[str, Who] = {}
        self._choose = choose
        self._hint_wanted = False
        if self.computer_to_act:
            self.hand_over()  # only a human ends a turn by hand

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

    def objection(self, house: str, action: RequestKind) -> Refusal | None:
        """Why the house may not do this now. Whether a move is legal is for the game to say."""
        game = self.game
        reason: SessionReason | None = None
        if action in ("pick_early", "name", "play_again"):
            reason = "not_hosted"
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
            case "hint":
                self._hint_wanted = self.hint is None
                return None
        self._moved_on()
        return None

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
        self.revision += 1
        self.changes += 1
        self.hint, self._hint_wanted = None, False

    # Computers

    @property
    def computer_to_act(self) -> bool:
        return self.player(self.game.to_act) not in ("human", None)

    def question(self) -> Question | None:
        """What a computer should think about now: a move of its own, or else the hint that was asked for."""
        game = self.game
        if game.held or not (self.computer_to_act or self._hint_wanted):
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
