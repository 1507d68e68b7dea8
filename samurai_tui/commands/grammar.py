"""The old home of `path_of`."""

from samurai_tui.commands.streams import path_of

__all__ = ["path_of"]
