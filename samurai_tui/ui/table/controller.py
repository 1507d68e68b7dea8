"""Hands each key, click and drag to the part that the mode calls for, and says what to show."""

from dataclasses import replace
from typing import Final

from samurai_tui.game.model.moves import DONE
from samurai_tui.text.language import N_, _
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.navigation import ShowBoards, ShowChronicle, ShowProjectedScore
from samurai_tui.ui.page import Page
from samurai_tui.ui.table.animation import Animation
from samurai_tui.ui.table.curtain import LIFT
from samurai_tui.ui.table.decision import Decision, PressSignature
from samurai_tui.ui.table.display import Display, Mode
from samurai_tui.ui.table.game_display import NEXT, game_display
from samurai_tui.ui.table.inspector import KINDS, Inspector, describe
from samurai_tui.ui.table.live_game import LiveGame
from samurai_tui.ui.table.plans import Plan
from samurai_tui.ui.table.replay import Replay

_DOUBLE_PRESS: Final = 0.4  # seconds
_NOT_NOW: Final = {
    "undo": N_("Nothing can be undone now: undo stays inside a turn."),
    "redo": N_("There is no undone move to redo."),
    "take_back": N_("A turn can be taken back only in a game with one human, once one has been played."),
    "repeat": N_("There is no march, strike or recruit that can be repeated now."),
}


class TableController:
    """Its `source` is a game in play or a replay. It changes nothing on screen: it makes a `Display`."""

    def __init__(self, page: Page[None], source: LiveGame | Replay, animation: Animation) -> None:
        self._page, self._source, self._animation = page, source, animation
        self.game = source if isinstance(source, LiveGame) else None
        self.replay = source if isinstance(source, Replay) else None
        self.inspector: Inspector | None = None
        self._hovered: Target | None = None
        self._last_click: PressSignature | None = None
        self._key_time = self._press_time = 0.0
        self.display = self._compose()

    @property
    def mode(self) -> Mode:
        if self.inspector:
            return Mode.INSPECTING
        return self.game.mode if self.game else Mode.REPLAY

    @property
    def decision(self) -> Decision | None:
        """The one that input goes to."""
        is_open = self.mode is Mode.CHOOSING and self.game and not self.game.connection.busy
        return self.game.decision if self.game and is_open else None

    def refresh(self) -> None:
        """While a request is on its way the display stays as it was, unless the answer is slow."""
        if not (self.game and self.game.connection.busy and self.game.mode is not Mode.SENDING):
            self.display = self._compose()

    def _compose(self) -> Display:
        display = game_display(self._source) if isinstance(self._source, LiveGame) else self._source.display()
        if self.inspector:
            return self.inspector.display(display)
        if self._hovered and self.mode not in (Mode.CURTAIN, Mode.PLAYBACK):
            title, *sentences = describe(display.scene.board, display.scene.view, self._hovered)
            return replace(display, detail=(f"{title}.", *sentences), story=(), alarmed=False)
        return display

    # Every key and click comes here first

    def _intercepts(self, lifts_curtain: bool) -> bool:
        """True if it skipped a turn or knocked at the curtain, and must do nothing else."""
        self._hovered = None
        self._animation.stop()
        game = self.game
        if game and self.mode is Mode.PLAYBACK:
            game.skip()
            return True
        if game and game.curtain and self.mode is Mode.CURTAIN:
            game.curtain.gate.press(lifts_curtain)
            return lifts_curtain
        if self.decision:
            self.decision.clear_remarks()
        return False

    # Keys

    def take_key(self, time: float, lifts_curtain: bool) -> bool:
        """True if the key must not go on to its binding."""
        self._key_time = time
        if self.game:
            self.game.last_input.by_mouse = False
        return self._intercepts(lifts_curtain)

    def move_cursor(self, dx: int, dy: int) -> None:
        if cursor := self.inspector or self.decision:
            cursor.step(dx, dy)

    def select(self) -> None:
        game = self.game
        if self.inspector:
            target, self.inspector = self.inspector.target, None
            if self.decision and target in self.decision.builder.options:
                self.decision.select(target)
            else:
                self._refuse(target)
        elif decision := self.decision:
            self._play(decision.choose(decision.builder.selected))
        elif game and game.curtain:
            game.curtain.gate.press(opens=True)
        elif game and game.mode is Mode.OVER:
            game.show_results()
        elif game and game.lesson and game.mode is Mode.READING:
            if game.lesson.step.press:
                self.look_at(game.lesson.step.press)
            else:
                game.lesson.advance()
                game.advance()

    def look_at(self, page: str) -> None:
        """Opens the boards, the projected score or the chronicle, as far as the game has been shown."""
        scene, lesson = self.display.scene, self.game and self.game.lesson
        messages = {
            "boards": ShowBoards(scene),
            "score": ShowProjectedScore(scene.board, scene.view),
            "chronicle": ShowChronicle(scene.board, scene.log, scene.fresh_from),
        }
        self._page.post_message(messages[page])
        if lesson and lesson.step.press == page:
            lesson.advance()

    def press_key(self, key: str) -> None:
        """A button's key or a jump key. Pressed twice quickly, it never lands on something else the second time."""
        target = self.display.target_of(key)
        if self.game and self.decision and target:
            last, meaning = self.game.last_input, self._meaning_of(target)
            hasty = key == last.key and self._key_time - self._press_time < _DOUBLE_PRESS
            if hasty and meaning != last.meaning:
                return
            last.key, last.meaning, self._press_time = key, meaning, self._key_time
        if target:
            self._press(target, on_button=not key.isalpha())

    def back(self) -> bool:
        """False if there is nothing to step back from."""
        if self.inspector:
            self.inspector = None
        elif self.game and self.game.curtain and self.game.curtain.optional:
            self.game.peek()
        else:
            return self.decision is not None and self.decision.builder.back()
        return True

    def done(self) -> None:
        if self.decision:
            self._play((DONE,))

    def explain_unavailable(self, action: str) -> None:
        if self.decision:
            self.decision.say(_(_NOT_NOW[action]), alarmed=True)

    def toggle_inspector(self) -> None:
        if self.inspector:
            self.inspector = None
        else:
            self._inspect(self.display.scene.selected)

    def _inspect(self, target: Target | None) -> None:
        self.inspector = Inspector(self.display.scene.board, target)
        if self.replay:
            self.replay.pause()

    # The mouse

    def click(self, target: Target | None, chain: int = 1, inspects: bool = False, on_button: bool = False) -> None:
        """The second click of a double click counts only on the very choice that the first was on."""
        if self.game:
            self.game.last_input.by_mouse = True
        if self._intercepts(lifts_curtain=target == LIFT):
            self._last_click = None
            return
        if target and self.decision and not inspects:
            target = self.decision.aim_at(target) if chain == 1 else target
        meaning = self._meaning_of(target) if target else None
        if chain > 1 and meaning != self._last_click:
            return
        self._last_click = meaning
        if target and target.kind in KINDS and (inspects or self.inspector):
            self._inspect(target)
        elif target:
            self._press(target, on_button)
        else:
            self.inspector = None

    def hover(self, target: Target | None) -> None:
        is_option = target and self.decision and self.decision.hover(target)
        self._hovered = target if target and target.kind in KINDS and not is_option else None

    def start_drag(self, source: Target) -> None:
        if self.decision:
            self.decision.clear_remarks()
            self.decision.builder.start_with(source)

    def drop(self, source: Target, target: Target | None) -> None:
        """Anywhere but on a province or a slot, the drag is called off."""
        if self.decision and source in self.decision.builder.draggable and target != source:
            self.start_drag(source)
            if target and target.kind == ("slot" if source.kind == "order" else "province"):
                self.click(target)
            else:
                self.decision.builder.restart()

    # What a click, a digit and a jump key have in common

    def _meaning_of(self, target: Target) -> PressSignature:
        return self.decision.meaning_of(target) if self.decision else ((target,), "")

    def _press(self, target: Target, on_button: bool) -> None:
        if self.inspector and target.kind == "inspect":
            self.inspector.turn_to(target.id)
        elif target == NEXT:
            self.select()
        elif self.decision and self.decision.accepts(target):
            self._play(self.decision.press(target, on_button))
        elif not self._refuse(target) and target.kind in KINDS:
            self._inspect(target)

    def _refuse(self, target: Target) -> bool:
        """Says why something is not on offer. False if it has nothing to do with the decision."""
        if not (self.game and (decision := self.decision)):
            return False
        if decision.out_of_reach(target):
            return True
        if move := decision.illegal_attempt(target):
            self.game.attempt(str(move))
        return move is not None

    def _play(self, plan: Plan | None) -> None:
        if plan and self.game:
            self.game.play(plan)
