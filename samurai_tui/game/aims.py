"""The old name of `advice`."""

from samurai_tui.game.advice import Aim, AimKind

__all__ = ["Aim", "AimKind"]
