"""A decision on screen: keys, clicks and drags go in, and a move comes out."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Recruit, Step, Strike, parse_move
from samurai_tui.game.queries.threats import threats_to
from samurai_tui.session.messages import Hint, Update
from samurai_tui.text import names
from samurai_tui.text.choices.advice import hint_sentence
from samurai_tui.text.choices.labels import done_label, move_label
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.reference.inspection import holdings
from samurai_tui.text.reference.provinces import province_line
from samurai_tui.text.reference.threats import threat_line
from samurai_tui.text.symbols import price_tag
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table import wording
from samurai_tui.ui.table.display import Choice, Display
from samurai_tui.ui.table.inspector import provinces_around
from samurai_tui.ui.table.jump_keys import jump_keys
from samurai_tui.ui.table.move_builder import MoveBuilder
from samurai_tui.ui.table.plans import REPEAT, Plan, Route, likely_move, path_of, price_of, route_of

# A target after the choices that lead to it, and the words on its button. A double press counts only if it stays so.
PressSignature = tuple[Route, str]


class Played(NamedTuple):
    """A march, strike or recruit, and the number of moves that the game had before it."""

    house: str | None
    plan: Plan
    after: int


@dataclass
class LastInput:
    """What one decision leaves for the next."""

    played: list[Played] = field(default_factory=list)  # those that were undone too, until another move is made
    near: Target | None = None  # where the cursor starts
    key: str = ""  # the last digit or jump key, and what it meant
    meaning: PressSignature | None = None
    by_mouse: bool = False

    def start_near(self, plan: Plan) -> None:
        start = route_of(plan)[0]
        self.near = start if start.kind == "province" else None


class Decision:
    """`news` is what the house has lost since its last move. A `remark` is said in place of the preview."""

    def __init__(self, board: Board, update: Update, last: LastInput, news: str = "") -> None:
        self._board, self.update, self._last, self.news = board, update, last, news
        self._legal = [move for text in update.legal if (move := parse_move(text))]
        self.builder = MoveBuilder(board, update.view, self._legal, last.near)
        if last.by_mouse and not self.builder.chosen:
            # With no order highlighted, a click on a slot chooses the slot first.
            empty = (o for o in self.builder.options if o.kind == "slot" and not update.view.slots[o.id])
            self.builder.selected = next(empty, self.builder.selected)
        self.remark, self.alarmed = "", False
        self._suggestion: Plan = ()
        self._price_seen = True  # a pointer that merely passes over an option does not show it for long enough
        self._awaits_second_press = False

    def say(self, remark: str, alarmed: bool = False) -> None:
        self.remark, self.alarmed = remark, alarmed

    def clear_remarks(self) -> None:
        self.remark, self.alarmed, self.news, self._suggestion, self._awaits_second_press = "", False, "", (), False

    def suggest(self, plan: Plan, remark: str = "") -> None:
        self.builder.lead_to(plan)
        self._suggestion, self._price_seen = plan, True
        self.say(remark or f"{wording.outcome(self._board, self.update.view, self.builder)} {_('Press Enter.')}")

    def return_to(self, undone: Move) -> None:
        """Leaves a move that was undone one Enter away. Of a march, `undone` is the first step."""
        marches = (each.plan for each in self._last.played if each.after == self.update.moves_played)
        plan = next((march for march in marches if march[0] == undone), (undone,))
        if self.builder.offers(plan):
            self.builder.lead_to(plan)

    def show_hint(self, hint: Hint) -> None:
        board, view, move = self._board, self.update.view, parse_move(hint.move)
        if move in self._legal and move:
            label = done_label(view) if move == DONE else move_label(board, move)
            advice = _("Hint: {move}. {why}").format(move=label, why=hint_sentence(board, view, move, hint.reasons))
            price = price_of(board, view, (move,))
            costs = _("Costs {price}.").format(price=names.goods(*price)) if any(price) else None
            self.suggest((move,), names.sentences(advice, costs))

    # Input. Whatever returns a plan has completed a move.

    def step(self, dx: int, dy: int) -> None:
        self.builder.step(dx, dy)
        self._price_seen = True

    def select(self, target: Target) -> None:
        self.builder.selected, self._price_seen = target, True

    def choose(self, target: Target) -> Plan | None:
        plan, self._price_seen = self.builder.choose(target), True
        if plan:
            self._last.start_near(plan)
        return plan

    def remember(self, plan: Plan) -> None:
        """Call as a move is sent, so that it can be repeated."""
        self._last.played = self._standing()
        if isinstance(plan[0], Step | Strike | Recruit):
            self._last.played.append(Played(self.update.house, plan, self.update.moves_played))

    def _standing(self) -> list[Played]:
        return [each for each in self._last.played if each.after < self.update.moves_played]

    def meaning_of(self, target: Target) -> PressSignature:
        choices = self._choices() if target.kind not in ("province", "slot") else ()
        return (*self.builder.chosen, target), next((each.label for each in choices if each.target == target), "")

    def accepts(self, target: Target) -> bool:
        builder = self.builder
        if target == REPEAT:
            return self.repeatable is not None
        return target in builder.options or target in builder.chosen or self._switches_order(target)

    def _switches_order(self, target: Target) -> bool:
        return target.kind == "order" and target in self.builder.draggable and target not in self.builder.options

    def press(self, target: Target, on_button: bool = False) -> Plan | None:
        """A click, a digit or a jump key on something that it `accepts`.

        A button has its price written on it. Anywhere else, the first press only shows the price.
        """
        builder = self.builder
        if target == REPEAT:
            return self.repeatable
        if self._switches_order(target):
            builder.start_with(target)
        elif target not in builder.options:
            while target in builder.chosen and builder.back():
                pass
        elif builder.pays(target) and not on_button and not (target == builder.selected and self._price_seen):
            self.select(target)
            self._awaits_second_press = True
        else:
            return self.choose(target)
        return None

    def aim_at(self, target: Target) -> Target:
        """What the mouse means by a target. On a slot it takes the highlighted order along."""
        builder = self.builder
        if target.kind == "slot" and builder.selected.kind == "order" and not builder.chosen:
            builder.start_with(builder.selected)
        if target.kind == "province" and builder.selected.kind == "card":
            return Target("card", self._board.regions[self._board.province(target.id).region].id)
        return target

    def hover(self, target: Target) -> bool:
        """False if the target is not on offer."""
        if target not in self.builder.options:
            return False
        if self.aim_at(target) != self.builder.selected and target in self.builder.options:
            self.clear_remarks()
            self.builder.selected, self._price_seen = target, False
        return True

    @property
    def repeatable(self) -> Plan | None:
        """The house's last march, strike or recruit that has not been undone, if it can be made again."""
        plan = next((each.plan for each in reversed(self._standing()) if each.house == self.update.house), None)
        return plan if plan and self.builder.offers(plan) else None

    def _choices(self) -> tuple[Choice, ...]:
        choices = wording.choices(self._board, self.update.view, self.builder)
        if not (plan := self.repeatable):
            return choices
        province = next(target.id for target in reversed(route_of(plan)) if target.kind == "province")
        price = price_tag(*price_of(self._board, self.update.view, plan))
        label = f"{_('Again')}: {names.province_name(self._board, province)} {price}".strip()
        return (*choices, Choice(REPEAT, label, "."))

    def illegal_attempt(self, target: Target) -> Move | None:
        builder = self.builder
        example = builder.plans_through(builder.options[0])[0][0]
        move = likely_move(self._board, self.update.view, example, builder.chosen, target)
        return None if move in self._legal else move

    def out_of_reach(self, target: Target) -> bool:
        """Says so, if the chosen armies cannot get to a province. The rules would only say that it is not adjacent."""
        party, view = self.builder.party, self.update.view
        if not (party and target.kind == "province" and view.asked and view.asked.region):
            return False
        if view.asked.action == "sail":
            return False
        sentence = ngettext(
            "{province} is out of reach for {count} army. Each step must start or end in {region}.",
            "{province} is out of reach for {count} armies. Each step must start or end in {region}.",
            party.size,
        )
        province, region = (
            names.province_name(self._board, target.id),
            names.region_name(self._board, view.asked.region),
        )
        self.say(sentence.format(province=province, count=party.size, region=region), alarmed=True)
        return True

    # Output

    def labels(self) -> dict[Target, str]:
        """A letter that has just chosen one thing is not given to another, so pressing it twice does no harm."""
        builder, last = self.builder, self._last
        keys = jump_keys(self._board, builder.options)
        chosen = last.meaning and last.meaning[0][-1]
        if any(key == last.key and target != chosen for target, key in keys.items()):
            return jump_keys(self._board, builder.options, barred=last.key)
        return keys

    def display(self, scene: Scene) -> Display:
        board, view, builder = self._board, self.update.view, self.builder
        selected, action = builder.selected, view.asked.action if view.asked else None
        peeking = "conceal" in self.update.allowed and not view.asks_a_secret
        place = next((target for target in (*builder.chosen, selected) if target.kind in ("slot", "card")), None)
        scene = replace(
            scene,
            options=frozenset(builder.options),
            selected=selected,
            origin=next((target.id for target in builder.chosen if target.kind == "province"), None),
            path=path_of(builder.plan_for(selected) or ()),
            labels=self.labels(),
            notes=self._prices(),
            draggable=builder.draggable,
            spotlight=provinces_around(board, view, place),
            suggestion=self._suggestion,
            inset="destiny" if action == "destiny" else "dojo" if action == "train" and not peeking else None,
        )
        display = Display(
            scene,
            prompt=wording.question(board, view, builder),
            house=view.to_act,
            choices=self._choices(),
            detail=self._detail(peeking),
            alarmed=self.alarmed,
            status=_("Again to pay") if self._awaits_second_press else "",
        )
        return _with_threats(display, selected.id) if selected.kind == "province" else display

    def _prices(self) -> dict[Target, str]:
        builder = self.builder
        ends = (option for option in builder.options if builder.party and option.kind == "province")
        prices = {end: price_of(self._board, self.update.view, builder.plans_through(end)[0]) for end in ends}
        return {end: price_tag(*price) for end, price in prices.items() if any(price)}

    def _detail(self, peeking: bool) -> tuple[str, ...]:
        view, builder = self.update.view, self.builder
        if self.remark:
            return (self.remark,)
        preview = wording.outcome(self._board, view, builder)
        if peeking and view.to_act and not builder.pays(builder.selected):
            return (" ".join(holdings(self._board, view.houses[view.to_act])),)
        if not self.news:
            return (preview,)
        return (preview, self.news) if builder.plan_for(builder.selected) else (self.news, preview)


def _with_threats(display: Display, province: str) -> Display:
    board, view = display.scene.board, display.scene.view
    threats, holders = threats_to(board, view, province, view.to_act), province_line(board, view, province)
    asides: tuple[str, ...] = (holders, province_line(board, view, province, room=0))
    if threats:
        whole = threat_line(board, view, province, view.to_act)
        brief = ngettext("{count} token can reach it.", "{count} tokens can reach it.", len(threats))
        asides = (f"{holders} {whole}", whole, brief.format(count=len(threats)))
    return replace(display, asides=asides)
