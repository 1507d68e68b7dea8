"""A game being played: a key becomes a move, the game answers with frames, and those are played out."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Final

from samurai_tui.game import events
from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.game.moves import DONE, Move
from samurai_tui.game.view import View
from samurai_tui.text import names
from samurai_tui.text.inspection import holdings
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.prompts import move_label, phase_line, prompt
from samurai_tui.text.refusals import refusal_sentence
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play import offers
from samurai_tui.ui.play.alarm import Alarm
from samurai_tui.ui.play.chooser import END, Chooser
from samurai_tui.ui.play.counsel import Counsel
from samurai_tui.ui.play.director import Director
from samurai_tui.ui.play.gate import QuietGate
from samurai_tui.ui.play.inspector import provinces_around
from samurai_tui.ui.play.scene import Button, Chronicle, Scene, narrate
from samurai_tui.ui.play.spectacle import frame_scene

if TYPE_CHECKING:
    from samurai_tui.ui.app import SamuraiApp

_LOOKING: Final = ("boards", "forecast", "inspect", "chronicle")
_ALWAYS: Final = ("menu", "settings", "quit", "help")
_FOLLOW_A_MOVE: Final = (events.Gained, events.Idled, events.PowerUsed)
_LIFT: Final = Target("curtain")


class Session(Director):
    """The screen trails the game: `shown` of its frames have been played out, and choices wait for the rest."""

    def __init__(self, app: "SamuraiApp", game: Game) -> None:
        super().__init__(app, game)
        self.counsel = Counsel(app, game)
        self.humans = game.setup.humans
        self.chooser: Chooser | None = None
        self.shown = len(game.frames)
        self._view = game.view(None)
        self._chronicle = Chronicle(self.board, (), 0)
        self._alarm = Alarm(app)
        self._playing = False  # a frame is on show
        self._skipping = False
        self._curtain: QuietGate | None = None
        self._peeking = False
        self._near: Target | None = None
        self._remark: tuple[str, bool] | None = None  # said in place of the preview; True for a refusal

    def open(self) -> None:
        """Coming back to a game, the player is first shown what happened since the last move."""
        if not self.game.over and not self.game.can_undo:
            self.shown = self._fresh_from()
        self._look_at_frame(max(self.shown - 1, 0))
        super().open()
        self.go_on()

    def close(self) -> None:
        self._alarm.stop()
        self.counsel.cancel()
        super().close()

    def resumed(self) -> None:
        if not self.chooser and not self._alarm.is_set and self.on_top:
            self.go_on()
        super().resumed()

    def changed(self) -> None:
        """The game has changed."""

    def finish(self) -> None:
        """The game is over, and all of it has been shown."""

    def do_menu(self) -> None:
        raise NotImplementedError

    # Playing turns out

    def go_on(self) -> None:
        """Shows the next frame that is worth a line, or waits for a computer, or offers the decision."""
        self._alarm.stop()
        self.chooser, self._playing = None, False
        self.think()
        if not self.on_top:
            return
        while self.shown < len(self.game.frames):
            frame = self.game.frames[self.shown]
            self.shown += 1
            if self._play_out(frame):
                return
        self._look_at_frame(self.shown - 1)
        if self.game.over:
            self.show()
            self.finish()
        elif self.game.to_act in self.humans:
            self.offer()
        else:
            self.show()

    def _play_out(self, frame: Frame) -> bool:
        if isinstance(frame.event, events.EraScored):
            from samurai_tui.ui.screens.scoring import ScoringScreen

            self._skipping = False
            self._look_at_frame(self.shown - 1)
            self.show()
            self.app.push_screen(ScoringScreen(self.scene, frame.event))
            return True
        if self._skipping or not self.pace or isinstance(frame.event, events.GameEnded):
            return False
        if not (text := narrate(self.board, frame)):
            return False
        self._playing = True
        self._look_at_frame(self.shown - 1)
        self.act_out(frame.event)
        self._alarm.set(self.reading_time(text), self.go_on)
        self.show()
        return True

    def think(self) -> None:
        """Computers think ahead while earlier turns are still being shown."""
        if not self.game.over and self.game.to_act not in self.humans and not self.counsel.busy:
            self.counsel.decide(self.play_for_computer)

    def play_for_computer(self, move: Move) -> None:
        self.game.play(move)
        self.changed()
        if self._playing:
            self.think()
        else:
            self.go_on()

    def _skip(self) -> bool:
        """True if there was something to skip, in which case the key does nothing else."""
        if not self._playing:
            return False
        self._skipping = True
        self.act_out(None)
        self.go_on()
        return True

    @property
    def _lone_human(self) -> str | None:
        return self.humans[0] if len(self.humans) == 1 else None

    def _look_at_frame(self, number: int) -> None:
        self._view = self.game.frames[number].view(self._lone_human)
        self._chronicle = Chronicle(self.board, self.game.frames[: number + 1], self._fresh_from())

    def _fresh_from(self) -> int:
        """The first frame after the last move of the human who acts next, or else of any human."""
        game = self.game
        houses = (game.to_act,) if game.to_act in self.humans else self.humans
        moves = next((n for n in range(len(game.plies), 0, -1) if game.plies[n - 1].house in houses), 0)
        if not moves:
            return 0
        own = next(number for number, frame in enumerate(game.frames) if frame.moves_played == moves)
        later = range(own + 1, len(game.frames))
        return next((n for n in later if not isinstance(game.frames[n].event, _FOLLOW_A_MOVE)), len(game.frames))

    # Offering a decision

    def offer(self) -> None:
        """With several humans, a choice among secrets waits behind a curtain."""
        self._skipping = self._peeking = False
        self._remark = None
        self.shown = len(self.game.frames)
        self._chronicle = Chronicle(self.board, self.game.frames[:], self._fresh_from())
        self._view = self.game.view(self._lone_human)
        self._curtain = QuietGate(self.app, self._lift) if self._is_secret(self._view) else None
        self.chooser = Chooser(self.board, self._view, self.game.legal, self._near)
        self.show()

    def _is_secret(self, view: View) -> bool:
        return len(self.humans) > 1 and view.asked is not None and view.asked.action in ("destiny", "place")

    def _lift(self) -> None:
        if self._curtain and self.on_top:
            self._curtain, self._view = None, self.game.view(self.game.to_act)
            self.show()

    def play(self, move: Move) -> None:
        """The player's own move shows at once, so the next Enter is never spent on skipping it."""
        self.counsel.cancel()
        asked_to_end = move == DONE and offers.done_ends_turn(self._view)
        if not self.game.held:
            self.act_out(self.game.play(move, hold=True)[0].event)
        if self.game.held and (asked_to_end or not self.confirms_turns):
            self.shown, self._near = len(self.game.frames), None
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
        view = self._view
        scene = Scene(self.board, self.heraldry, view, self._chronicle, me=self._lone_human or view.to_act)
        if self.chooser is None:
            return self._watching(scene)
        scene = replace(scene, changed=self._chronicle.changed_provinces())
        return self._curtained(scene) if self._curtain else self._choosing(scene, self.chooser)

    def _watching(self, scene: Scene) -> Scene:
        scene = frame_scene(scene)
        if self._playing:
            return replace(scene, status=_("Any key skips."))
        take_back = ("take_back",) if self.game.can_take_back else ()
        scene = replace(scene, actions=(*_LOOKING, *take_back, *_ALWAYS))
        if self.counsel.busy and self.game.to_act:
            thinking = _("{house} is thinking...").format(house=names.house_name(self.board, self.game.to_act))
            return replace(scene, prompt=thinking)
        return scene

    def _curtained(self, scene: Scene) -> Scene:
        house = self.game.to_act
        seat = self.game.setup.seat(house)
        assert house and seat
        name = names.house_name(self.board, house)
        return replace(
            scene,
            prompt=prompt(self.board, scene.view),
            curtain=(
                _("{player}, it is your turn").format(player=f"{seat.name} ({name})" if seat.name else name),
                _("Everyone else, look away: secrets come next."),
            ),
            buttons=(Button(_LIFT, _("Show my secrets")),),
            selected=_LIFT,
            detail=self._recap() or (phase_line(scene.view),),
            actions=("choose", *_LOOKING, *(("redo",) if self.game.can_redo else ()), *_ALWAYS),
        )

    def _recap(self) -> tuple[str, ...]:
        fresh = [entry.text for entry in takewhile(lambda entry: entry.fresh, self._chronicle.latest_first())]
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
        later = {"done": END in chooser.options, "take_back": game.can_take_back}
        actions = ["choose", *filter(able.get, able), *_LOOKING, "menu", *filter(later.get, later), "back", *_ALWAYS]
        place = next((target for target in (*chooser.chosen, selected) if target.kind in ("slot", "card")), None)
        return replace(
            scene,
            prompt=offers.question(self.board, view, chooser),
            detail=(text,),
            alarmed=alarmed,
            buttons=offers.buttons(self.board, view, chooser),
            lit=frozenset(chooser.options),
            selected=selected,
            origin=next((target.id for target in chooser.chosen if target.kind == "province"), None),
            spotlight=provinces_around(self.board, view, place),
            inset="destiny" if action == "destiny" else "dojo" if action == "train" and not self._peeking else None,
            actions=tuple(dict.fromkeys(actions)),
        )

    # Keys and clicks

    def take_key(self, key: str) -> None:
        if self._skip():
            return
        if self._curtain and not self.inspector:
            opens = key in ACTIONS["choose"].keys or key == "1"
            self._curtain.knock(opens)
            if opens:
                return
        self._remark = None
        super().take_key(key)

    def take_click(self, target: Target | None, inspects: bool) -> None:
        if self._skip():
            return
        if self._curtain and not self.inspector:
            opens = target in (_LIFT, Target("action", "choose"))
            self._curtain.knock(opens)
            if opens:
                return
        self._remark = None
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
                chooser.selected, self._remark = target, None
                self.show()
        elif not self._playing:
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
            unseen_price = target != chooser.selected and chooser.costs(target)
            chooser.selected = target
            if not unseen_price:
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
            self.remark(refusal_sentence(self.board, self._view, refusal), alarmed=True)
        return bool(refusal)

    def do_choose(self) -> None:
        if self._curtain:
            self._lift()
        elif self.chooser:
            selected = self.chooser.selected
            if move := self.chooser.choose():
                self._near = next((t for t in (selected, *self.chooser.chosen) if t.kind == "province"), None)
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
            self._near = None
            self.chooser.lead_to(move)
        self.changed()

    def do_redo(self) -> None:
        self.counsel.cancel()
        self.game.redo(hold=True)
        self.offer()
        self.changed()

    def do_take_back(self) -> None:
        self.counsel.cancel()
        self.act_out(None)
        self.game.take_back()
        self.offer()
        self.remark(_("Your last turn is taken back. The game now counts as assisted."))
        self.changed()

    def do_peek(self) -> None:
        self._peeking = not self._peeking
        self._view = self.game.view(self.game.to_act if self._peeking else None)

    def do_hint(self) -> None:
        assert self.chooser
        self.remark(_("The master is thinking..."))
        self.counsel.hint(partial(self._take_hint, self.chooser))

    def _take_hint(self, chooser: Chooser, move: Move, why: str) -> None:
        if chooser is self.chooser:
            self.game.assisted = True
            chooser.lead_to(move)
            self.remark(_("Hint: {move}. {why}").format(move=move_label(self.board, move), why=why))
            self.changed()
            self.show()
