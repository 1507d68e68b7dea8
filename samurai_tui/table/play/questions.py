"""What a game's table asks of its player, and the request that the answer comes to."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import DONE, parse_move
from samurai_tui.session.messages import Request, RequestKind, Update
from samurai_tui.table.clock import Clock
from samurai_tui.table.curtain import Consent, Curtain, KeyRepeatGuard
from samurai_tui.table.display import Display, Mode, Scene
from samurai_tui.table.inputs import Act, Action, Click, Cover, Input, Typed
from samurai_tui.table.moves.picker import Attempt, LastInput, MovePicker
from samurai_tui.table.moves.plans import Plan
from samurai_tui.table.moves.spoken import SpokenPicker, whole_move
from samurai_tui.text.language import _
from samurai_tui.text.story.recap import setbacks


class Questions:
    """A move is asked by the `picker`. A curtain, or the consent to be assisted, may stand before it.

    `reveal` is called when the curtain's guard lets a key through, which may be a moment after that key.
    """

    def __init__(self, board: Board, clock: Clock, spoken: bool, hosted: bool, reveal: Callable[[], object]) -> None:
        self._board, self._clock, self._spoken, self._reveal = board, clock, spoken, reveal
        self._hosted = hosted
        self.picker: MovePicker | None = None
        self._curtain: Curtain | None = None
        self._consent: Consent | None = None
        self.last_input = LastInput(clock)
        self._awaits_hint = False
        self._had_a_choice = True  # in this turn, for all that is known
        self.needs_confirming = False  # if the last move that was asked for completes its turn

    @property
    def mode(self) -> Mode | None:
        return "confirming" if self._consent else "curtain" if self._curtain else "choosing" if self.picker else None

    def clear(self) -> None:
        self.picker = self._consent = None
        self._lift_curtain()

    def _lower_curtain(self, optional: bool) -> None:
        self._curtain = self._curtain or Curtain(KeyRepeatGuard(self._clock, self._reveal), optional)

    def _lift_curtain(self) -> None:
        if self._curtain:
            self._curtain.guard.close()
            self._curtain = None

    # Asking

    def ask(self, update: Update, log: Sequence[Entry], after: RequestKind | None) -> None:
        """Puts the update's question, or keeps what is half answered. `after` is a request that was just granted."""
        old = self.picker
        if after in ("reveal", "conceal"):
            self._lift_curtain()
        if update.curtain:
            if old or after:
                self.clear()
            self._lower_curtain(optional=False)
        elif old and (old.update.view, old.update.legal) == (update.view, update.legal):
            old.update = update
        else:
            self.clear()
            self.picker, self._awaits_hint = self._new_picker(update, log, after), False
            if old and old.update.legal == update.legal:
                self.picker.builder.restore((), old.builder.selected)
        if after == "hint" and self.picker:
            self._awaits_hint = True
            self.picker.remark = () if self._spoken else (_("The master is thinking..."),)
        if self._awaits_hint and self.picker and update.hint:
            self._awaits_hint = False
            self.picker.show_hint(update.hint)

    def _new_picker(self, update: Update, log: Sequence[Entry], after: RequestKind | None) -> MovePicker:
        assert update.house
        news = "" if after or not update.fresh_from else setbacks(self._board, log[update.fresh_from :], update.house)
        picker = (SpokenPicker if self._spoken else MovePicker)(self._board, update, self.last_input, news)
        self._had_a_choice = after == "redo" or (self._had_a_choice and "undo" in update.allowed)
        if after == "undo" and (move := parse_move(update.undone or "")):
            picker.return_to(move)
        if after == "take_back" and not self._spoken:
            picker.remark = (_("Your last turn is taken back. The game now counts as assisted."),)
        return picker

    def ask_ahead(self, update: Update, log: Sequence[Entry]) -> None:
        """Asks for the Destiny card as if it were this seat's turn."""
        house = update.view.viewer
        view = update.view.model_copy(update={"to_act": house})
        as_if = {"house": house, "legal": update.early_picks, "view": view, "held": False}
        self.ask(update.model_copy(update=as_if), log, None)

    def foregone(self, update: Update) -> Request | None:
        """What plays the last Destiny card, which is neither asked nor shown. A script has its own move ready."""
        asked = update.view.asked
        if self._spoken or self.mode or not (asked and asked.action == "destiny" and update.house):
            return None
        if len(update.legal) != 1 and update.view.houses[update.house].cards_in_hand != 1:
            return None
        self.needs_confirming = False
        return update.request("reveal") if update.curtain else update.request("move", *update.legal, hold=True)

    # Answering

    def ignores(self, event: Input) -> bool:
        """True for a click on something that has nothing to do with what is asked."""
        if not isinstance(event, Click) or self._consent:
            return False
        if self._curtain:
            return bool(event.target and event.target.kind != "curtain")
        return not (self.picker and self.picker.answers(event))

    def back(self) -> bool:
        """False if there is nothing to step back from."""
        if self._consent:
            self._consent = None
        elif self._curtain and self._curtain.optional:
            self._lift_curtain()
        else:
            return self.mode == "choosing" and self.picker is not None and self.picker.back()
        return True

    def take(self, event: Input, update: Update) -> Request | None:
        """Raises an Objection or a Fault, if the input is refused here."""
        picker, assisting = self.picker, () if update.assisted else update.allowed
        match event:
            case _ if self._consent:
                action, consents = self._consent.action, self._consent.take(event)
                self._consent = self._consent if consents is None else None
                return update.request(action) if consents else None
            case Act("hint" | "take_back" as action, confirmed=False) if action in assisting:
                self._consent = Consent(action, self._hosted)
            case Act("undo" | "redo" | "take_back" | "hint" as action):
                return update.request(action)
            case Act("peek") if self._can_peek(update):
                return self._peek(update)
            case Typed() if not picker:
                return self._move(update, self._unlisted(event, update))
            case Act("select") if self._curtain and self._spoken:
                return update.request("reveal")
            case _ if self._curtain and not isinstance(event, Typed):
                self._curtain.take(event)
            case _ if picker and picker.answers(event) and not isinstance(event, Cover):
                self._lift_curtain()
                if move := picker.take(event):
                    return self._move(update, move)
        return None

    def _can_peek(self, update: Update) -> bool:
        return bool(self.picker and {"reveal", "conceal"} & {*update.allowed}) and not update.view.asks_a_secret

    def _peek(self, update: Update) -> Request | None:
        """Shows the secrets of the house to act, after a curtain that names it; or hides them again."""
        if "conceal" in update.allowed:
            return update.request("conceal")
        if self._curtain:
            self._lift_curtain()
        else:
            self._lower_curtain(optional=True)
        return None

    def _unlisted(self, typed: Typed, update: Update) -> Attempt:
        """What is typed while no choices are shown."""
        if not typed.preview and (attempt := whole_move(self._board, update.view, typed.text)):
            return attempt
        if update.record:
            raise Fault("The game is over. Type score, board or quit.")
        if update.curtain:
            raise Fault("Type ready first, when the other players cannot see or hear.")
        raise Fault("It is another house's turn.")

    def _move(self, update: Update, move: Plan | Attempt) -> Request:
        notation = (move.notation,) if isinstance(move, Attempt) else tuple(map(str, move))
        if self.picker and not update.house:
            return update.request("pick_early", *notation)
        if update.held and move == (DONE,):
            return update.request("end_turn")
        if self.picker and not isinstance(move, Attempt):
            self.picker.remember(move)
            self._had_a_choice |= self.picker.has_a_choice
            self.needs_confirming = not self._spoken and self._is_worth_confirming(update, move)
        return update.request("move", *notation, hold=True)

    def _is_worth_confirming(self, update: Update, plan: Plan) -> bool:
        if plan != (DONE,) or len(update.view.pending) > 1:
            return self._had_a_choice
        # The button said "End turn". But a stray click that gives up an order's free uses could not be undone.
        asked = update.view.asked
        return bool(self.last_input.by_mouse and asked and asked.source == "order" and asked.free)

    # Showing

    def display(self, scene: Scene, update: Update) -> Display:
        """Only while there is a `mode`."""
        if self._consent:
            return self._consent.display(scene)
        if self._curtain:
            display = self._curtain.display(self._board, scene)
            return replace(display, actions=display.actions | _allowed(update, "redo"))
        assert self.picker
        display = self.picker.display(replace(scene, view=self.picker.update.view))
        actions = display.actions | _allowed(update, "undo", "redo", "take_back", "hint")
        return replace(display, actions=actions | {"peek"} if self._can_peek(update) else actions)


def _allowed(update: Update, *actions: Action) -> frozenset[Action]:
    return frozenset(action for action in actions if action in update.allowed)
