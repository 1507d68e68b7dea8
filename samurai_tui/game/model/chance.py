"""SplitMix64. The standard library does not promise the same shuffles on every Python version."""

from typing import Final, TypeVar

T = TypeVar("T")

_MASK: Final = (1 << 64) - 1
_GAMMA: Final = 0x9E3779B97F4A7C15


def _scramble(word: int) -> int:
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _MASK
    return word ^ (word >> 31)


def mix(*numbers: int) -> int:
    """One 64-bit seed from several numbers."""
    word = 0
    for number in numbers:
        word = _scramble((word + number + _GAMMA) & _MASK)
    return word


def nth(seed: int, number: int) -> int:
    """One word of a seed's stream, without drawing those before it."""
    return _scramble((seed + number * _GAMMA) & _MASK)


class Chance:
    __slots__ = ("word",)

    def __init__(self, seed: int) -> None:
        self.word = seed & _MASK

    def below(self, limit: int) -> int:
        self.word = (self.word + _GAMMA) & _MASK
        return (_scramble(self.word) * limit) >> 64

    def shuffled(self, items: list[T] | tuple[T, ...]) -> list[T]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck
