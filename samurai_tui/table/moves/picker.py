"""Builds one move from keys, clicks and drags, and previews it."""

from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Recruit, Step, Strike, parse_move
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.marches import marches_from, path_of, walks
from samurai_tui.session.messages import Update
from samurai_tui.table.clock import Clock
from samurai_tui.table.cursor import ARROWS
from samurai_tui.table.display import Choice, Display, Scene
from samurai_tui.table.inputs import Act, Action, Click, Drag, Drop, Hover, Input, Key, Restore, Target
from samurai_tui.table.inspector import provinces_around
from samurai_tui.table.moves import wording
from samurai_tui.table.moves.builder import MoveBuilder
from samurai_tui.table.moves.keys import place_keys
from samurai_tui.table.moves.plans import END, REPEAT, Plan, Route, likely_move, pointed_routes, route_of
from samurai_tui.text.choices.advice import hint_sentences
from samurai_tui.text.choices.previews import preview_sentences
from samurai_tui.text.language import _, language
from samurai_tui.text.reference.inspection import holdings

_DOUBLE_PRESS: Final = 0.4  # seconds


class Objection(Exception):
    """Answers an input with this sentence, and plays nothing."""


class Attempt(NamedTuple):
    """What is not known to be a legal move. The session plays it, or says why not."""

    notation: str


class Played(NamedTuple):
    """A march, strike or recruit, and the number of moves that the game had before it."""

    house: str | None
    plan: Plan
    after: int


class PressSignature(NamedTuple):
    """What a press is on. The second of two quick presses counts only if this has stayed the same."""

    route: Route
    caption: str


@dataclass
class LastInput:
    """What one decision leaves for the next."""

    clock: Clock
    played: list[Played] = field(default_factory=list)  # those that were undone too, until another move is made
    near: Target | None = None  # where the cursor starts
    key: str = ""
    key_time: float = 0
    signature: PressSignature | None = None  # of the last key or click
    by_mouse: bool = False


class MovePicker:
    """The input and the display of one decision. `news` is what the house has lost since its last move."""

    def __init__(self, board: Board, update: Update, last: LastInput, news: str = "") -> None:
        self._board, self.update, self._last, self._news = board, update, last, news
        self._legal = [move for text in update.legal if (move := parse_move(text))]
        self._keys = place_keys(board)
        self.builder = self._first_builder()
        self.remark: tuple[str, ...] = ()  # said in place of the preview
        self._hint: Hint | None = None
        self._suggestion: Plan = ()
        self._half_key = ""  # a region's letter, while the slot's number is awaited
        self._price_seen = True  # a pointer that merely passes over an option does not show it for long enough
        self._awaits_second_press = False
        self._worded_for: object = None
        self._row: tuple[Choice, ...] = ()
        self._options: dict[Target, Choice] = {}

    def _first_builder(self) -> MoveBuilder:
        view = self.update.view
        builder = MoveBuilder(self._board, view, pointed_routes(self._legal), self._last.near)
        if self._last.by_mouse and not builder.chosen:
            # With no order highlighted, a click on a slot chooses the slot first.
            empty = (option for option in builder.options if option.kind == "slot" and not view.slots[option.id])
            builder.selected = next(empty, builder.selected)
        return builder

    # What the table tells it

    def suggest(self, plan: Plan) -> None:
        self.builder.lead_to(plan)
        self._suggestion, self._price_seen = plan, True
        self.remark = (f"{wording.outcome(self._board, self.update.view, self.builder)[0]} {_('Press Enter.')}",)

    def show_hint(self, hint: Hint) -> None:
        if plan := self._first_of(hint):
            self.suggest(plan)
            self._hint, self.remark = hint, tuple(hint_sentences(self._board, self.update.view, hint))

    def _first_of(self, hint: Hint) -> Plan:
        """The hint's first move. If that is a step, the whole way of that army, which is what the hint names."""
        moves = [move for text in hint.plan.moves if (move := parse_move(text))]
        if moves[0] not in self._legal:
            return ()
        if isinstance(moves[0], Step):
            army, way = walks(move for move in moves if isinstance(move, Step))[0]
            march = marches_from(self._board, self.update.view, way[0], [army]).get(way[-1])
            return march.moves if march and march.steps == len(way) - 1 else (moves[0],)
        return (moves[0],)

    def return_to(self, undone: Move) -> None:
        """Leaves a move that was undone one Enter away. Of a march, `undone` is the first step."""
        marches = (each.plan for each in self._last.played if each.after == self.update.moves_played)
        plan = next((march for march in marches if march[0] == undone), (undone,))
        if self.builder.offers(plan):
            self.builder.lead_to(plan)

    def start_at(self, plan: Plan) -> None:
        """Selects the province that a move starts from, or its button if it is to pass."""
        if (first := route_of(plan)[0]).kind in ("province", "done") and first in self.builder.options:
            self.builder.selected = first

    def remember(self, plan: Plan) -> None:
        """Call as a move is sent, so that it can be repeated."""
        self._last.played = self._standing()
        if isinstance(plan[0], Step | Strike | Recruit):
            self._last.played.append(Played(self.update.house, plan, self.update.moves_played))

    def _standing(self) -> list[Played]:
        return [each for each in self._last.played if each.after < self.update.moves_played]

    @property
    def repeatable(self) -> Plan | None:
        """The house's last march, strike or recruit that has not been undone, if it can be made again."""
        plan = next((each.plan for each in reversed(self._standing()) if each.house == self.update.house), None)
        return plan if plan and self.builder.offers(plan) else None

    @property
    def selected_plan(self) -> Plan:
        """The move to forecast: the one that the selection stands for. Training changes nothing on the map."""
        builder = self.builder
        is_placing = {target.kind for target in (*builder.chosen, builder.selected)} >= {"order", "slot"}
        plan = builder.plans_through(builder.selected)[0] if is_placing else builder.plan_for(builder.selected)
        is_on_the_map = (asked := self.update.view.asked) and asked.action != "train"
        return plan if plan and is_on_the_map else ()

    @property
    def has_a_choice(self) -> bool:
        """Whether there is more than one thing to do, besides passing."""
        return len(set(self._legal) - {DONE}) > 1

    # Input

    def answers(self, event: Input) -> bool:
        """False for a click on something that has nothing to do with the decision."""
        if not (isinstance(event, Click) and event.target):
            return True
        target = self._aim_at(event.target) if event.count == 1 else event.target
        return event.count > 1 or self._accepts(target) or self._meant_by(target) is not None

    def back(self) -> bool:
        """False if there is nothing to step back from."""
        half_key = self._half_key
        self._clear_remarks()
        return bool(half_key) or self.builder.back()

    def take(self, event: Input) -> Plan | Attempt | None:
        """A plan, once the move is whole. Raises an Objection."""
        builder, half_key = self.builder, self._half_key
        if not isinstance(event, Hover | Restore):
            self._clear_remarks()
            self._last.by_mouse = not isinstance(event, Act | Key)
        match event:
            case Act("select"):
                return self._choose(builder.selected)
            case Act("done") if builder.can_stop:
                return (DONE,)
            case Act("repeat") if not self.repeatable:
                raise Objection(_("There is no march, strike or recruit that can be repeated now."))
            case Act("repeat", time=time):
                return self._press_key(".", "", time)
            case Act(action) if action in ARROWS:
                builder.step(*ARROWS[action])
                self._price_seen = True
            case Key(key, time):
                return self._press_key(key.lower(), half_key, time)
            case Click(Target() as target, count, on_button=on_button):
                return self._click(target, count, on_button)
            case Hover(Target() as target):
                self._hover(target)
            case Drag(source) if source in builder.draggable:
                builder.start_with(source)
            case Drop(source, target) if source in builder.draggable and target != source:
                builder.start_with(source)
                if target and target.kind == ("slot" if source.kind == "order" else "province"):
                    return self._click(target, 1, on_button=False)
                builder.restart()
            case Restore(chosen, selected):
                builder.restore(chosen, selected)
        return None

    def _clear_remarks(self) -> None:
        self.remark, self._news, self._half_key = (), "", ""
        self._hint, self._suggestion, self._awaits_second_press = None, (), False

    def _press_key(self, key: str, half_key: str, time: float | None) -> Plan | Attempt | None:
        """A key that fits several places, as a region's letter does, selects the next of them."""
        builder, last, places = self.builder, self._last, self._keys
        key = half_key + key if key.isdecimal() else key
        keys = {button.target: button.key for button in self._buttons()}
        keys |= {place: places[place] for place in builder.options if place in places}
        fitting = [target for target, its_key in keys.items() if key and its_key.startswith(key)]
        if not fitting:
            unoffered = (slot for slot, its_key in places.items() if half_key and its_key == key)
            return next(map(self._press, unoffered), None)
        if len(fitting) > 1 or keys[fitting[0]] != key:
            builder.select_among(fitting)
            self._half_key = key if keys[fitting[0]] != key else ""
            return None
        signature, time = self._signature(fitting[0]), last.clock.time() if time is None else time
        if key == last.key and time - last.key_time < _DOUBLE_PRESS and signature != last.signature:
            return None
        last.key, last.key_time, last.signature = key, time, signature
        return self._press(fitting[0], on_button=fitting[0] not in places)

    def _click(self, target: Target, count: int, on_button: bool) -> Plan | Attempt | None:
        target = self._aim_at(target) if count == 1 else target
        # A click that is ignored has still seen its choice, so a run of quick clicks is not shut out for good.
        before, self._last.key, self._last.signature = self._last.signature, "", self._signature(target)
        return None if count > 1 and self._last.signature != before else self._press(target, on_button)

    def _hover(self, target: Target) -> None:
        builder = self.builder
        if target == REPEAT and (plan := self.repeatable):
            self.remark = tuple(preview_sentences(self._board, self.update.view, *plan))
            return
        if target.kind == "slot" and target not in builder.options:
            return
        if (target := self._aim_at(target)) in builder.options and target != builder.selected:
            self._clear_remarks()
            builder.selected, self._price_seen = target, False

    def _aim_at(self, target: Target) -> Target:
        """What the mouse means by a target. On a slot it takes the highlighted order along."""
        builder = self.builder
        if target.kind == "slot" and builder.selected.kind == "order" and not builder.chosen:
            builder.start_with(builder.selected)
        if target.kind == "province" and builder.selected.kind == "card":
            return Target("card", self._board.regions[self._board.province(target.id).region].id)
        return target

    def _signature(self, target: Target) -> PressSignature:
        caption = next((button.caption for button in self._buttons() if button.target == target), "")
        return PressSignature((*self.builder.chosen, target), caption)

    def _accepts(self, target: Target) -> bool:
        builder = self.builder
        is_button = any(button.target == target and button.enabled for button in self._buttons())
        return target in builder.options or target in builder.chosen or is_button

    def _press(self, target: Target, on_button: bool = True) -> Plan | Attempt | None:
        """A button has its price written on it. Anywhere else, the first press only shows the price."""
        builder = self.builder
        if not self._accepts(target):
            return self._refuse(target)
        if target in (END, REPEAT):
            return (DONE,) if target == END else self.repeatable
        if target in builder.options:
            if on_button or not builder.pays(target) or (target == builder.selected and self._price_seen):
                return self._choose(target)
            builder.selected, self._price_seen, self._awaits_second_press = target, True, True
        elif target.kind == "order" and target in builder.draggable:
            slot = builder.selected
            builder.start_with(target)
            if slot.kind == "slot" and slot in builder.options:
                builder.selected, self._price_seen = slot, False  # so that orders can be compared on one slot
        else:
            while target in builder.chosen and builder.back():
                pass
        return None

    def _choose(self, target: Target) -> Plan | None:
        plan, self._price_seen = self.builder.choose(target), True
        if plan:
            self._last.near = first if (first := route_of(plan)[0]).kind == "province" else None
        return plan

    def _meant_by(self, target: Target) -> Move | None:
        """The illegal move that a player probably meant by something that is not on offer."""
        builder = self.builder
        example = builder.plans_through(builder.options[0])[0][0]
        move = likely_move(self._board, self.update.view, example, builder.chosen, target)
        return None if move in self._legal and not builder.party else move

    def _refuse(self, target: Target) -> Attempt | None:
        party, asked = self.builder.party, self.update.view.asked
        if party and target.kind == "province" and asked and asked.region and asked.action != "sail":
            # The rules would only say that it is not adjacent.
            raise Objection(wording.out_of_reach(self._board, target.id, party.size, asked.region))
        move = self._meant_by(target)
        return Attempt(str(move)) if move and move not in self._legal else None

    # Output

    def _buttons(self) -> tuple[Choice, ...]:
        """They and `_options` are worded once for each stage, which keeps an arrow quick."""
        board, view, builder = self._board, self.update.view, self.builder
        if (stage := (builder.chosen, builder.party, language())) != self._worded_for:
            self._worded_for, self._row = stage, wording.buttons(board, view, builder, self.repeatable)
            offered = (*wording.places(board, view, builder, self._keys), *self._row)
            self._options = {choice.target: choice for choice in offered if choice.target in builder.options}
        return self._row

    def _actions(self) -> frozenset[Action]:
        able: dict[Action, bool] = {"done": self.builder.can_stop, "repeat": self.repeatable is not None}
        return frozenset({"select", *ARROWS, *filter(able.get, able)})

    def display(self, scene: Scene) -> Display:
        board, view, builder = self._board, self.update.view, self.builder
        selected, action, buttons = builder.selected, view.asked.action if view.asked else None, self._buttons()
        peeking = "conceal" in self.update.allowed and not view.asks_a_secret
        place = next((target for target in (*builder.chosen, selected) if target.kind in ("slot", "card")), None)
        scene = replace(
            scene,
            options=self._options,
            chosen=builder.chosen,
            selected=selected,
            origin=next((target.id for target in builder.chosen if target.kind == "province"), None),
            path=path_of(builder.plan_for(selected) or ()),
            draggable=builder.draggable,
            spotlight=provinces_around(board, view, place),
            suggestion=self._suggestion,
            deeds=self._hint.plan.deeds if self._hint else (),
            inset="destiny" if action == "destiny" else "dojo" if action == "train" and not peeking else None,
        )
        return Display(
            "choosing",
            scene,
            prompt=wording.question(board, view, builder),
            house=view.to_act,
            choices=buttons,
            asides=wording.threats(board, view, selected.id) if selected.kind == "province" else (),
            detail=self._detail(peeking),
            status=_("Again to pay") if self._awaits_second_press else _("Now its number") * bool(self._half_key),
            actions=self._actions(),
        )

    def _detail(self, peeking: bool) -> tuple[str, ...]:
        view, builder = self.update.view, self.builder
        if self.remark:
            return self.remark
        if peeking and view.to_act and not builder.pays(builder.selected):
            return (" ".join(holdings(self._board, view.houses[view.to_act])),)
        first, *rest = wording.outcome(self._board, view, builder)
        if not self._news:
            return first, *rest
        return (first, *rest, self._news) if builder.plan_for(builder.selected) else (self._news, first, *rest)
