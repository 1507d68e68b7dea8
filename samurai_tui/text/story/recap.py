"""What the others have done to one house, in a sentence or two."""

from collections.abc import Iterable

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.text.story.summaries import control_changes


def setbacks(board: Board, entries: Iterable[Entry], house: str) -> str:
    """The provinces that a house lost and did not win back, and its token that was covered. Empty if there is none."""
    happened, cover = [event for entry in entries for event in entry.events], None
    for event in happened:
        if isinstance(event, events.Placed) and event.covered == house != event.house:
            cover = _("{house} covered your token on {slot}.").format(
                house=names.house_name(board, event.house), slot=names.slot_name(board, event.slot)
            )
    lost = [change.province for change in control_changes(happened) if change.former == house]
    loss = _("Since your last move you have lost {provinces}.").format(provinces=names.province_listing(board, lost))
    return names.sentences(loss if lost else None, cover)
