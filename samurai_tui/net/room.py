"""The room is in `session.room`."""

from samurai_tui.session.room import Disconnected, News

__all__ = ["Disconnected", "News"]
