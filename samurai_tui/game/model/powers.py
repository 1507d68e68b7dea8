"""What each power of an Elite or a General does. The engine, the computers and the text all read this one table."""

from typing import Final, Literal, NamedTuple

from samurai_tui.game.model.terms import Action

Power = Literal["strike", "storm", "levy", "build", "sail", "march", "points", "influence"]


class PowerEffect(NamedTuple):
    """One of a power's `amount` uses: a free use of an `action`, and `points` and `influence` gained at once."""

    action: Action | None = None
    points: int = 0
    influence: int = 0


POWERS: Final[dict[Power, PowerEffect]] = {
    "strike": PowerEffect("strike"),
    "storm": PowerEffect("storm"),
    "levy": PowerEffect("levy"),
    "build": PowerEffect("build"),
    "sail": PowerEffect("sail"),
    "march": PowerEffect("move"),
    "points": PowerEffect(points=1),
    "influence": PowerEffect(influence=1),
}
