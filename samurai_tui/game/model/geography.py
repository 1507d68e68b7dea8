"""Which provinces of a rules file are adjacent, by land and by sea."""

from typing import Final

from samurai_tui.game.model.rules_file import Rules

# Two province ids, in map order.
Pair = tuple[str, str]

_TOUCHING: Final = ((2, 0), (1, 1), (-1, 1))


def touching_tiles(rules: Rules) -> list[Pair]:
    """The provinces whose tiles touch, whatever their islands."""
    tiles = {province.at: province.id for province in rules.provinces}
    pairs = [(one, tiles.get((x + dx, y + dy))) for (x, y), one in tiles.items() for dx, dy in _TOUCHING]
    return in_map_order(rules, [(one, other) for one, other in pairs if other])


def land_borders(rules: Rules) -> list[Pair]:
    """Touching tiles of one island, with `map.borders` and without `map.no_borders`."""
    island = {province.id: province.island for province in rules.provinces}
    by_tiles = [(one, other) for one, other in touching_tiles(rules) if island[one] == island[other]]
    removed = set(in_map_order(rules, list(rules.map.no_borders)))
    return [pair for pair in in_map_order(rules, [*by_tiles, *rules.map.borders]) if pair not in removed]


def in_map_order(rules: Rules, pairs: list[Pair]) -> list[Pair]:
    """The pairs sorted, each once, and each with its earlier province first."""
    ids = [province.id for province in rules.provinces]
    number = {province: index for index, province in enumerate(ids)}
    numbered = {(min(number[one], number[other]), max(number[one], number[other])) for one, other in pairs}
    return [(ids[one], ids[other]) for one, other in sorted(numbered)]
