"""The room is in `session.room`."""

from samurai_tui.session.room import Bell, Disconnected, News, OnlineClient, Reconnected, Room

__all__ = ["Bell", "Disconnected", "News", "OnlineClient", "Reconnected", "Room"]
