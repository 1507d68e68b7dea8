"""The threats to a province, in words."""

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.threats import threats_to
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext


def threat_line(board: Board, view: View, province: str, house: str | None) -> str:
    """As in "Within reach of Oda's Attack (Kinai 2) and 2 face-down tokens (Mori, Takeda)." Empty for no threats."""
    threats = threats_to(board, view, province, house)
    parts = [
        _("{house}'s {order} ({slot})").format(
            house=names.house_name(board, house), order=names.order_name(order), slot=names.slot_name(board, slot)
        )
        for slot, house, order in threats
        if order
    ]
    if hidden := [names.house_name(board, threat.house) for threat in threats if not threat.order]:
        tokens = ngettext("{count} face-down token ({houses})", "{count} face-down tokens ({houses})", len(hidden))
        parts.append(tokens.format(count=len(hidden), houses=", ".join(dict.fromkeys(hidden))))
    return _("Within reach of {orders}.").format(orders=names.listing(parts)) if parts else ""
