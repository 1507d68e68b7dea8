"""The armies that march together from one province."""

from dataclasses import dataclass, replace
from typing import Final

from samurai_tui.game.model.position import Armies
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.view import View
from samurai_tui.table.inputs import Target

ARCHERS: Final = Target("archers")
_MOST: Final = 9  # each size has a digit


@dataclass(frozen=True)
class Party:
    """`size` armies of those `present`, `archers` of them Archers. No more than `largest` could take a step."""

    present: Armies
    largest: int
    size: int
    archers: int

    @classmethod
    def at(cls, view: View, province: str) -> "Party":
        """One army, and a Samurai if there is one."""
        asked, house = view.asked, view.to_act
        assert asked and house
        present, stock = view.provinces[province].armies[house], view.houses[house]
        uses = asked.free + stock.extras_affordable(asked)
        return cls(present, min(present.samurai + present.archer, uses, _MOST), 1, int(not present.samurai))

    @property
    def armies(self) -> tuple[Army, ...]:
        return tuple("samurai" if number < self.size - self.archers else "archer" for number in range(self.size))

    def _archer_counts(self, size: int) -> range:
        return range(max(size - self.present.samurai, 0), min(size, self.present.archer) + 1)

    @property
    def options(self) -> list[Target]:
        sizes = [Target("size", str(size)) for size in range(1, self.largest + 1) if self.largest > 1]
        return sizes + [ARCHERS] * (len(self._archer_counts(self.size)) > 1)

    def changed_by(self, option: Target) -> "Party":
        if option == ARCHERS:
            counts = self._archer_counts(self.size)
            return replace(self, archers=counts[(counts.index(self.archers) + 1) % len(counts)])
        counts = self._archer_counts(size := int(option.id))
        return replace(self, size=size, archers=min(max(self.archers, counts[0]), counts[-1]))

    def of(self, armies: tuple[Army, ...]) -> "Party":
        return replace(self, size=len(armies), archers=armies.count("archer"))
