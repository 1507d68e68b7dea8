"""The generator gives the same numbers on every machine."""

from samurai_tui.game.model.chance import Chance, mix


def test_the_published_splitmix64_values():
    chance = Chance(1234567)
    assert [chance.below(1 << 64) for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert mix(0) == 0xE220A8397B1DCDAF


def test_a_shuffle_is_fisher_yates_from_the_end():
    """Those values are 0.35, 0.17 and 0.53 of the range, so the swaps are 3 with 1, 2 with 0 and 1 with itself."""
    assert Chance(1234567).shuffled(tuple("abcd")) == list("cdab")


def test_mixing_heeds_order_and_takes_any_whole_number():
    seeds = {mix(1, 2), mix(2, 1), mix(-1), mix(10**30)}
    assert len(seeds) == 4
    assert all(0 <= seed < 1 << 64 for seed in seeds)
