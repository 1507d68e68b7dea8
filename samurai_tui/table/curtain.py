"""What stands between a player and a step that must be taken on purpose: showing secrets, or being assisted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import ControlChanged
from samurai_tui.game.model.log import Entry
from samurai_tui.table.clock import Clock, Timer
from samurai_tui.table.cursor import ARROWS
from samurai_tui.table.display import Choice, Display, Scene
from samurai_tui.table.inputs import Act, Click, Cover, Hover, Input, Key, Target
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import player_name
from samurai_tui.text.story.chronicle import narrate
from samurai_tui.text.story.recap import setbacks

LIFT: Final = Target("curtain")
YES: Final = Target("answer", "yes")
NO: Final = Target("answer", "no")

_QUIET: Final = 0.3  # seconds without a key
# A held key pauses this long, at most, before it starts to repeat, and then repeats faster than this.
_FIRST_REPEAT: Final = 0.75
_REPEAT: Final = 0.1


class KeyRepeatGuard:
    """Keeps a held or hammered key from opening something. `too_soon` says that the last key came with no pause."""

    def __init__(self, clock: Clock, on_open: Callable[[], object]) -> None:
        self._clock, self._timer, self._on_open = clock, Timer(clock), on_open
        self._last_key, self._untouched, self.too_soon = clock.time(), True, False

    def press(self, opens: bool) -> None:
        """Call for every key and click; `opens` says whether it is one that may open."""
        now = self._clock.time()
        quiet, first = now - self._last_key, self._untouched
        self._last_key, self._untouched, self.too_soon = now, False, opens and quiet < _QUIET
        self._timer.stop()
        if opens and quiet >= _QUIET:
            if first and quiet < _FIRST_REPEAT:
                self._timer.set(_REPEAT, self._on_open)
            else:
                self._on_open()

    def close(self) -> None:
        self._timer.stop()


@dataclass(frozen=True)
class Curtain:
    """It hides one house's secrets at a shared screen, and is `optional` when the player can go on without them."""

    guard: KeyRepeatGuard
    optional: bool

    def take(self, event: Input) -> None:
        match event:
            case Act("select") | Key("1") | Click(Target("curtain")):
                self.guard.press(opens=True)
            case Act() | Key() | Click() | Cover():  # the key that closed a page may still be held
                self.guard.press(opens=False)

    def display(self, board: Board, scene: Scene) -> Display:
        house = scene.view.to_act
        assert house
        whose = _("These are the secrets of {player}") if self.optional else _("{player}, it is your turn")
        whose = whose.format(player=player_name(board, house))
        news = scene.log[scene.fresh_from :]
        lost = setbacks(board, news, house)
        detail = (lost,) if lost else _recap(board, news) or (phase_line(scene.view),)
        lift = Choice(LIFT, _("Show my secrets"))
        return Display(
            "curtain",
            replace(scene, curtain=whose, options={LIFT: lift}, selected=LIFT),
            prompt=whose,
            house=house,
            choices=(lift,),
            asides=(_("Everyone else, look away: secrets come next."),),
            detail=(_("Let go of the key for a moment, then press it once."),) if self.guard.too_soon else detail,
            alarmed=self.guard.too_soon,
            actions=frozenset({"select", "peek"} if self.optional else {"select"}),
        )


def _recap(board: Board, news: Sequence[Entry]) -> tuple[str, ...]:
    """Of much news, the last change of control, or else the last event."""
    told = [text for entry in news if (text := narrate(board, entry))]
    if len(told) <= 2:
        return tuple(told)
    more = ngettext("Press c for {count} more event.", "Press c for {count} more events.", len(told) - 1)
    of_control = [entry for entry in news if any(isinstance(event, ControlChanged) for event in entry.events)]
    return (of_control and narrate(board, of_control[-1])) or told[-1], more.format(count=len(told) - 1)


@dataclass
class Consent:
    """Asks before the first hint or take-back, since the game then counts as assisted."""

    action: Literal["hint", "take_back"]
    hosted: bool
    selected: Target = YES

    def take(self, event: Input) -> bool | None:
        """The answer, once there is one."""
        match event:
            case Act("select"):
                return self.selected == YES
            case Key("1") | Click(Target("answer", "yes"), count=1):
                return True
            case Key("2") | Click(Target("answer", "no"), count=1):
                return False
            case Act(action) if action in ARROWS:
                self.selected = NO if self.selected == YES else YES
            case Hover(Target("answer", "yes" | "no") as target):
                self.selected = target
        return None

    def display(self, scene: Scene) -> Display:
        is_hint = self.action == "hint"
        yes = _("Show the master's move") if is_hint else _("Take it back")
        choices = (Choice(YES, yes, "1"), Choice(NO, _("Play on"), "2"))
        here = _("The game will count as assisted in your records.")
        return Display(
            "confirming",
            replace(scene, options={choice.target: choice for choice in choices}, selected=self.selected),
            prompt=_("Ask for a hint?") if is_hint else _("Take back your last turn?"),
            choices=choices,
            detail=(_("Everyone can see that you did, and the game counts as assisted.") if self.hosted else here,),
            actions=frozenset({"select", "back", "erase", *ARROWS}),
        )
