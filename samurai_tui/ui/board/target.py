"""What the cursor or the mouse is on. The title's picture needs it too, so it imports none of the rules."""

from typing import NamedTuple


class Target(NamedTuple):
    """The board draws the kinds `province`, `slot`, `region`, `house`, `card` (its id is a region), `room` (a piece to
    train), `order` (a token in the hand) and `curtain`. It ignores any other kind.
    """

    kind: str
    id: str = ""
