"""The curtain before one house's secrets at a shared screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import ControlChanged
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.setup import Setup
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import house_name
from samurai_tui.text.story.chronicle import narrate
from samurai_tui.text.story.recap import setbacks
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.display import Choice, Display
from samurai_tui.ui.table.quiet_gate import KeyRepeatGuard

LIFT: Final = Target("curtain")


@dataclass(frozen=True)
class Curtain:
    """It is `optional` when the player asked to look at the secrets, and can go on without them."""

    gate: KeyRepeatGuard
    optional: bool

    def display(self, scene: Scene) -> Display:
        board, house = scene.board, scene.view.to_act
        assert house
        whose = _("These are the secrets of {player}") if self.optional else _("{player}, it is your turn")
        whose = whose.format(player=_player(board, scene.setup, house))
        news = scene.log[scene.fresh_from :]
        lost = setbacks(board, news, house)
        detail = (lost,) if lost else _recap(board, news) or (phase_line(scene.view),)
        return Display(
            replace(scene, curtain=whose, selected=LIFT),
            prompt=whose,
            house=house,
            choices=(Choice(LIFT, _("Show my secrets")),),
            asides=(_("Everyone else, look away: secrets come next."),),
            detail=(_("Let go of the key for a moment, then press it once."),) if self.gate.too_soon else detail,
            alarmed=self.gate.too_soon,
        )


def _player(board: Board, setup: Setup, house: str) -> str:
    seat, name = setup.seat(house), house_name(board, house)
    return f"{seat.name} ({name})" if seat and seat.name else name


def _recap(board: Board, news: Sequence[Entry]) -> tuple[str, ...]:
    """Of much news, the last change of control, or else the last event."""
    told = [text for entry in news if (text := narrate(board, entry))]
    if len(told) <= 2:
        return tuple(told)
    more = ngettext("Press c for {count} more event.", "Press c for {count} more events.", len(told) - 1)
    of_control = [entry for entry in news if any(isinstance(event, ControlChanged) for event in entry.events)]
    return (of_control and narrate(board, of_control[-1])) or told[-1], more.format(count=len(told) - 1)
