"""A human's decisions: keys and clicks become moves."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Final

from samurai_tui.game.game import Game
from samurai_tui.game.moves import DONE, Move
from samurai_tui.game.view import View
from samurai_tui.text.inspection import holdings
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import N_, _, ngettext
from samurai_tui.text.prompts import phase_line
from samurai_tui.text.recap import setbacks
from samurai_tui.text.refusals import refusal_sentence
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play import offers
from samurai_tui.ui.play.chooser import END, Chooser
from samurai_tui.ui.play.gate import QuietGate
from samurai_tui.ui.play.inspector import provinces_around
from samurai_tui.ui.play.playback import ALWAYS, LOOKING, Playback
from samurai_tui.ui.play.scene import Button, Scene
from samurai_tui.ui.screens.dialogs import Dialog
from samurai_tui.ui.widgets.menu import Row

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

_LIFT: Final = Target("curtain")
_NOT_NOW: Final = {
    "undo": N_("Nothing can be undone now: undo stays inside a turn."),
    "redo": N_("There is no undone move to redo."),
    "take_back": N_("A turn can be taken back only in a game with one human, once one has been played."),
}


class Session(Playback):
    def __init__(self, app: "SamuraiApp", game: Game) -> None:
        super().__init__(app, game)
        self.chooser: Chooser | None = None
        self._curtain: QuietGate | None = None
        self._peeking = False
        self._news = ""  # what the house to act has lost since its last move
        self._price_shown = False
        self.near: Target | None = None
        self._remark: tuple[str, bool] | None = None  # said in place of the preview; True for a refusal

    def resumed(self) -> None:
        if not self.chooser and not self.playing and self.on_top:
            self.go_on()
        super().resumed()

    def go_on(self) -> None:
        self.chooser = None
        super().go_on()

    def do_menu(self) -> None:
        raise NotImplementedError

    # Offering a decision

    def offer(self) -> None:
        """With several humans, a choice among secrets waits behind a curtain."""
        self._peeking, self._remark = False, None
        self.catch_up()
        news = self.chronicle.frames[self.chronicle.fresh_from :]
        self._news = setbacks(self.board, news, self.game.to_act) if self.game.to_act else ""
        self._curtain = QuietGate(self.app, self._lift) if self._is_secret(self.view) else None
        self.chooser = Chooser(self.board, self.view, self.game.legal, self.near)
        self.show()

    def _is_secret(self, view: View) -> bool:
        return len(self.humans) > 1 and view.asks_a_secret

    def _lift(self) -> None:
        if self._curtain and self.on_top:
            self._curtain, self.view = None, self.game.view(self.game.to_act)
            self.show()

    def play(self, move: Move) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        self.counsel.cancel()
        asked_to_end = move == DONE and offers.done_ends_turn(self.view)
        if not self.game.held:
            self.act_out(self.game.play(move, hold=True)[0].event)
        if self.game.held and (asked_to_end or not self.confirms_turns):
            self.shown, self.near = len(self.game.frames), None
            self.game.end_turn()
            self.changed()
            self.go_on()
        else:
            self.offer()
            self.changed()

    @property
    def confirms_turns(self) -> bool:
        return self.app.settings.confirm_turns

    def remark(self, text: str, alarmed: bool = False) -> None:
        self._remark = text, alarmed

    # The scene

    def compose_scene(self) -> Scene:
        if self.chooser is None:
            return super().compose_scene()
        scene = replace(self.bare_scene(), changed=self.chronicle.changed_provinces())
        return self._curtained(scene) if self._curtain else self._choosing(scene, self.chooser)

    def _curtained(self, scene: Scene) -> Scene:
        house = self.game.to_act
        assert house
        return replace(
            scene,
            curtain=(
                _("{player}, it is your turn").format(player=self.heraldry.leader(house)),
                _("Everyone else, look away: secrets come next."),
            ),
            buttons=(Button(_LIFT, _("Show my secrets")),),
            selected=_LIFT,
            detail=(self._news,) if self._news else self._recap() or (phase_line(scene.view),),
            actions=("choose", *LOOKING, *(("redo",) if self.game.can_redo else ()), *ALWAYS),
        )

    def _recap(self) -> tuple[str, ...]:
        fresh = [entry.text for entry in takewhile(lambda entry: entry.fresh, self.chronicle.latest_first())]
        if len(fresh) <= 2:
            return tuple(reversed(fresh))
        more = ngettext("Press c for {count} more event.", "Press c for {count} more events.", len(fresh) - 1)
        return fresh[0], more.format(count=len(fresh) - 1)

    def _choosing(self, scene: Scene, chooser: Chooser) -> Scene:
        view, game, selected = scene.view, self.game, chooser.selected
        text, alarmed = self._remark or (offers.outlook(self.board, view, chooser), False)
        action = view.asked.action if view.asked else None
        if self._peeking and view.to_act and not self._remark:
            text = " ".join(holdings(self.board, view.houses[view.to_act]))
        able = {
            "back": bool(chooser.chosen),
            "undo": game.can_undo,
            "redo": game.can_redo,
            "peek": len(self.humans) > 1 and not self._is_secret(view),
            "chronicle": bool(scene.changed),
            "hint": not game.held,
        }
        later = {"take_back": game.can_take_back, "done": END in chooser.options}
        actions = ["choose", *filter(able.get, able), *LOOKING, *ALWAYS, *filter(later.get, later), "back"]
        place = next((target for target in (*chooser.chosen, selected) if target.kind in ("slot", "card")), None)
        return replace(
            scene,
            prompt=offers.question(self.board, view, chooser),
            detail=self._with_news(text, chooser),
            status=_("Again to pay") if self._price_shown else "",
            alarmed=alarmed,
            buttons=offers.buttons(self.board, view, chooser),
            lit=frozenset(chooser.options),
            selected=selected,
            origin=next((target.id for target in chooser.chosen if target.kind == "province"), None),
            spotlight=provinces_around(self.board, view, place),
            inset="destiny" if action == "destiny" else "dojo" if action == "train" and not self._peeking else None,
            actions=tuple(dict.fromkeys(actions)),
        )

    def _with_news(self, text: str, chooser: Chooser) -> tuple[str, ...]:
        """What comes first is always shown, and the preview of a whole move must be."""
        if not self._news or self._remark or self._peeking or chooser.chosen:
            return (text,)
        return (self._news, text) if chooser.selected.kind == "order" else (text, self._news)

    # Keys and clicks

    def take_key(self, key: str) -> None:
        if self.skip():
            return
        if self._curtain and not self.inspector:
            opens = key in ACTIONS["choose"].keys or key == "1"
            self._curtain.knock(opens)
            if opens:
                return
        self._remark, self._news, self._price_shown = None, "", False
        for action, why_not in _NOT_NOW.items():
            if key in ACTIONS[action].keys and action not in self.scene.actions:
                self.remark(_(why_not), alarmed=True)
        super().take_key(key)

    def take_click(self, target: Target | None, inspects: bool) -> None:
        if self.skip():
            return
        if self._curtain and not self.inspector:
            opens = target in (_LIFT, Target("action", "choose"))
            self._curtain.knock(opens)
            if opens:
                return
        self._remark, self._news, self._price_shown = None, "", False
        super().take_click(target, inspects)

    @property
    def _open_chooser(self) -> Chooser | None:
        return None if self._curtain or self.inspector else self.chooser

    def step(self, dx: int, dy: int) -> None:
        if chooser := self._open_chooser:
            chooser.step(dx, dy)

    def hover(self, target: Target | None) -> None:
        chooser = self._open_chooser
        if chooser and target and target in chooser.options:
            super().hover(None)
            if target != chooser.selected:
                chooser.selected, self._remark, self._news = target, None, ""
                self.show()
        elif not self.playing:
            super().hover(target)

    def click(self, target: Target | None) -> None:
        """A choice that costs something is first selected, so that its price is seen before it is paid."""
        chooser = self._open_chooser
        if not chooser or not target:
            super().click(target)
            return
        if target.kind == "province" and chooser.selected.kind == "card":
            target = Target("card", self.board.regions[self.board.province(target.id).region].id)
        if target in chooser.options:
            self._price_shown = target != chooser.selected and chooser.costs(target)
            chooser.selected = target
            if not self._price_shown:
                self.do_choose()
        elif target in chooser.chosen:
            while target in chooser.chosen:
                chooser.back()
        elif not self._refuse(chooser, target):
            super().click(target)

    def point_at(self, target: Target) -> None:
        if chooser := self._open_chooser:
            if target in chooser.options:
                chooser.selected = target
            else:
                self._refuse(chooser, target)

    def _refuse(self, chooser: Chooser, target: Target) -> bool:
        move = chooser.attempt(target)
        if refusal := move and self.game.refusal(move):
            self.remark(refusal_sentence(self.board, self.view, refusal), alarmed=True)
        return bool(refusal)

    def do_choose(self) -> None:
        if self._curtain:
            self._lift()
        elif self.chooser:
            selected = self.chooser.selected
            if move := self.chooser.choose():
                self.near = next((t for t in (selected, *self.chooser.chosen) if t.kind == "province"), None)
                self.play(move)

    def do_done(self) -> None:
        self.play(DONE)

    def do_back(self) -> None:
        if self.chooser and self.chooser.back():
            return
        if self.game.can_undo:
            self.do_undo()
        else:
            self.do_menu()

    def do_undo(self) -> None:
        self.counsel.cancel()
        self.act_out(None)
        move = self.game.undo()
        self.offer()
        assert self.chooser
        if not self._curtain:
            self.near = None
            self.chooser.lead_to(move)
        self.changed()

    def do_redo(self) -> None:
        self.counsel.cancel()
        self.game.redo(hold=True)
        self.offer()
        self.changed()

    def do_take_back(self) -> None:
        if self.game.assisted:
            self._take_back()
            return
        rows = [Row("back", _("Take it back"), self._take_back), Row("on", _("Play on"))]
        text = _("The game will count as assisted in your records.")
        self.app.push_screen(Dialog(_("Take back my last turn"), text, rows))

    def _take_back(self) -> None:
        self.counsel.cancel()
        self.act_out(None)
        self.game.take_back()
        self.offer()
        self.remark(_("Your last turn is taken back. The game now counts as assisted."))
        self.changed()

    def do_peek(self) -> None:
        self._peeking = not self._peeking
        self.view = self.game.view(self.game.to_act if self._peeking else None)

    def do_hint(self) -> None:
        assert self.chooser
        self.remark(_("The master is thinking..."))
        self.counsel.hint(partial(self._take_hint, self.chooser))

    def _take_hint(self, chooser: Chooser, move: Move, why: str) -> None:
        if chooser is self.chooser:
            label = offers.done_label(self.view) if move == DONE else move_label(self.board, move)
            hint = _("Hint: {move}. {why}").format(move=label, why=why)
            self.remark(hint)
            if not self.game.assisted:
                self.app.tell(_("The game now counts as assisted."))
            self.game.assisted = True
            chooser.lead_to(move)
            self.changed()
            self.show()
