"""A decision as a numbered list, answered by number or in words."""

from dataclasses import replace

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Place, Step
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.view import View
from samurai_tui.table.display import Choice, Display, Scene
from samurai_tui.table.inputs import Input, Target, Typed
from samurai_tui.table.moves import wording
from samurai_tui.table.moves.builder import MoveBuilder
from samurai_tui.table.moves.picker import Attempt, MovePicker
from samurai_tui.table.moves.plans import Plan, listed_routes, price_of
from samurai_tui.text.choices.previews import preview_sentences
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.language import _
from samurai_tui.text.names import order_summary
from samurai_tui.text.plain import choices as words
from samurai_tui.text.plain.typed import in_notation, read_phrase


def whole_move(board: Board, view: View, typed: str) -> Attempt | None:
    """A move in full needs no list, and so passes a curtain. None for a number, or for a part of a move."""
    phrase = read_phrase(board, typed)
    is_part = typed.rstrip(".").isdecimal() or (phrase and not phrase.move(view))
    return None if is_part else Attempt(in_notation(board, view, typed))


class SpokenPicker(MovePicker):
    """A long list comes in two steps, since a screen reader reads every line. Words narrow it to what they fit."""

    def _first_builder(self) -> MoveBuilder:
        self._narrowed = False
        self._previewed: Plan = ()
        return MoveBuilder(self._board, self.update.view, listed_routes([(move,) for move in self._legal or [DONE]]))

    def suggest(self, plan: Plan) -> None:
        self.remark = (words.how_to_type(self._board, self.update.view, plan),)

    def show_hint(self, hint: Hint) -> None:
        super().show_hint(hint)
        if plan := self._first_of(hint):
            self.remark += (words.how_to_type(self._board, self.update.view, plan),)

    def return_to(self, undone: Move) -> None:
        """The numbers stay those of the first step."""

    @property
    def selected_plan(self) -> Plan:
        return self._previewed

    def answers(self, event: Input) -> bool:
        return isinstance(event, Typed)

    def back(self) -> bool:
        self.remark, self.builder = (), self._first_builder()
        return True

    def take(self, event: Input) -> Plan | Attempt | None:
        """Raises a Fault."""
        self.remark, self._previewed = (), ()
        assert isinstance(event, Typed)
        if (number := event.text.rstrip(".")).isdecimal():
            option = self._numbered(number)
            if not event.preview:
                return self.builder.choose(option)
            fitting = self.builder.plans_through(option)
        else:
            fitting = self._fitting(event.text)
        if event.preview:
            self.remark = (self._preview(fitting),)
            self._previewed = fitting[0] if len(fitting) == 1 else ()
        elif len(fitting) == 1 and not self._hides_a_price(fitting[0], event.text):
            return fitting[0]
        elif fitting:
            self.builder, self._narrowed = MoveBuilder(self._board, self.update.view, listed_routes(fitting)), True
        else:
            return self._unlisted(event.text)
        return None

    def _numbered(self, digits: str) -> Target:
        options = self.builder.options
        if len(digits) < 9 and 1 <= int(digits) <= len(options):
            return options[int(digits) - 1]
        raise Fault("There is no such choice. Type a number from 1 to {last}.", last=len(options))

    def _listed(self) -> list[Plan]:
        return [plan for option in self.builder.options for plan in self.builder.plans_through(option)]

    def _fitting(self, typed: str) -> list[Plan]:
        """The one move that the words name, or those that they leave open: in the list at hand, if any is."""
        if (phrase := read_phrase(self._board, typed)) is None:
            return []
        legal = self._legal or [DONE]
        if (move := phrase.move(self.update.view)) and move in legal:
            return [(move,)]
        listed = [plan[0] for plan in self._listed() if len(plan) == 1]
        moves = [move for move in listed if phrase.fits(move)] or [move for move in legal if phrase.fits(move)]
        origins = _origins(listed) or _origins(legal)
        return [(move,) for move in moves] or [march.moves for march in phrase.marches(self.update.view, origins)]

    def _hides_a_price(self, plan: Plan, typed: str) -> bool:
        """The price of a cover or a march is heard before it is paid, unless it was typed."""
        costs = (len(plan) > 1 or isinstance(plan[0], Place)) and any(price_of(self._board, self.update.view, plan))
        return costs and (len(plan) > 1 or in_notation(self._board, self.update.view, typed) != str(plan[0]))

    def _unlisted(self, typed: str) -> Attempt:
        phrase, view = read_phrase(self._board, typed), self.update.view
        if phrase and phrase.is_march and view.asked and view.asked.action == "move":
            raise Fault("No such march can be made: the armies are not there, or the steps left do not reach.")
        if attempt := whole_move(self._board, view, typed):
            return attempt
        raise Fault("None of the choices is that. Type choices to hear them.")

    def _preview(self, plans: list[Plan]) -> str:
        if len(plans) == 1:
            return " ".join(preview_sentences(self._board, self.update.view, *plans[0]))
        orders = {move.order if isinstance(move, Place) else None for move, *_rest in plans}
        if len(orders) == 1 and (order := orders.pop()):
            return order_summary(self._board, order)
        raise Fault("Type preview and then a legal move, or the number of one.")

    def display(self, scene: Scene) -> Display:
        """Past the first step, the prompt is only what the choices have in common, and an aside says how to go back."""
        board, view, builder = self._board, self.update.view, self.builder
        narrowed = self._narrowed or builder.can_go_back
        listed = self._listed()
        has_marches = any(len(plan) > 1 for plan in listed)
        heading = narrowed and not has_marches and words.heading(board, [plan[0] for plan in listed])
        choices = []
        for number, option in enumerate(builder.options, 1):
            plan, price = builder.plan_for(option), wording.price_through(board, view, builder, option)
            if plan and len(plan) > 1:
                label = words.march_label(board, view, plan, price)
            elif plan:
                label = words.label(board, view, plan[0], under_heading=bool(heading))
            else:
                label = words.first_step(board, view, builder.plans_through(option)[0][0])
            choices.append(Choice(option, label, str(number), price, plays=plan is not None))
        return Display(
            "choosing",
            replace(scene, options={choice.target: choice for choice in choices}, chosen=builder.chosen),
            prompt=heading or "" if narrowed else prompt(board, view),
            house=view.to_act,
            choices=tuple(choices),
            asides=(_("Type a number, or back."),) if narrowed else (),
            detail=self.remark,
            actions=self._actions(),
        )


def _origins(moves: list[Move]) -> list[str]:
    return list(dict.fromkeys(move.origin for move in moves if isinstance(move, Step)))
