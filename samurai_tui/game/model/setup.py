"""The choices made before a game starts."""

from typing import Annotated

from pydantic import AfterValidator, Field

from samurai_tui.game.model.schema import Flag, Id, Model
from samurai_tui.game.model.terms import MOST_HOUSES, MOST_RANKS, Difficulty, Who
from samurai_tui.user_text import printable


class Seat(Model):
    house: Id
    who: Who = "human"
    name: Annotated[str, Field(max_length=60), AfterValidator(printable)] = ""


class Setup(Model):
    """In solo there is one seat: the rivals come from the rules."""

    seats: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MOST_HOUSES)]
    solo: Difficulty | None = None
    rank: Annotated[int, Field(strict=True, ge=0, le=MOST_RANKS)] = 0  # above `hard`; 0 is none
    new_region: Flag = False
    dojo: Flag = True
    seed: Annotated[int, Field(strict=True)]

    @property
    def humans(self) -> tuple[str, ...]:
        return tuple(seat.house for seat in self.seats if seat.who == "human")

    @property
    def lone_human(self) -> str | None:
        """The house of the only human, if there is exactly one."""
        return self.humans[0] if len(self.humans) == 1 else None

    def seat(self, house: str | None) -> Seat | None:
        """A house's seat; a rival has none."""
        return next((seat for seat in self.seats if seat.house == house), None)
