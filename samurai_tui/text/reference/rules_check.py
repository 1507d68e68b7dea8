"""What `samurai rules check` says: a summary, the borders to proofread, and warnings."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from samurai_tui.game.formats.check_map import connected_parts, similar_islands, unreachable
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.geography import Pair, land_borders
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import COLOURS
from samurai_tui.text.language import _, ngettext
from samurai_tui.user_text import printable


def checked(path: Path, rules: Rules, playable: int, tried: int) -> str:
    return _(
        '{file} holds "{name}". Houses: {houses}. Regions: {regions}. Provinces: {provinces}. '
        "Set-ups that can be played: {playable} of {tried}."
    ).format(
        file=printable(str(path)),
        name=printable(rules.name),
        houses=len(rules.houses),
        regions=len(rules.regions),
        provinces=len(rules.provinces),
        playable=playable,
        tried=tried,
    )


def fault_list(path: Path, faults: Sequence[str]) -> list[str]:
    heading = ngettext("{file} has {count} fault:", "{file} has {count} faults:", len(faults))
    return [heading.format(file=printable(str(path)), count=len(faults)), *(f"- {fault}" for fault in faults)]


def colour_warnings(rules: Rules) -> Iterator[str]:
    """The rules may be faulty, and lack any key."""
    sentence = _(
        'Warning: houses.{house}.colour is "{colour}", so it gets a colour that is free. Choose from {colours}.'
    )
    for house_id, house in getattr(rules, "houses", {}).items():
        if (colour := getattr(house, "colour", None)) and colour.strip().lower() not in COLOURS:
            yield sentence.format(house=printable(house_id), colour=printable(colour), colours=", ".join(COLOURS))


def border_list(rules: Rules) -> list[str]:
    """A line for each province, with its neighbours by land and by sea."""
    ids, by_land = [province.id for province in rules.provinces], land_borders(rules)
    lines = [_("Borders, to compare with your board:")]
    for province in ids:
        land, sea = _neighbours(province, by_land, ids), _neighbours(province, rules.map.sea_routes, ids)
        parts = [land, sea and _("by sea {provinces}").format(provinces=sea)]
        lines.append(f"  {province}: {'; '.join(filter(None, parts)) or _('no neighbour')}")
    return lines


def _neighbours(province: str, pairs: Iterable[Pair], map_order: list[str]) -> str:
    joined = {end for pair in pairs if province in pair for end in pair if end != province}
    return ", ".join(sorted(joined, key=map_order.index))


def unplayable(setup: Setup, cause: str) -> str:
    if setup.solo:
        return _("Solo on {level} cannot be played. {cause}").format(level=setup.solo, cause=cause)
    houses = len(setup.seats)
    if setup.new_region:
        sentence = ngettext(
            "{count} house with the new region cannot play. {cause}",
            "{count} houses with the new region cannot play. {cause}",
            houses,
        )
    else:
        sentence = ngettext("{count} house cannot play. {cause}", "{count} houses cannot play. {cause}", houses)
    return sentence.format(count=houses, cause=cause)


def warnings(rules: Rules, boards: Sequence[Board]) -> list[str]:
    """Likely mistakes in a file whose set-ups gave these boards."""
    found = [*colour_warnings(rules), *_island_warnings(rules)]
    for board in {board.new_region: board for board in boards}.values():
        found += _map_warnings(board)
    if rules.cards_per_house < rules.eras:
        sentence = _(
            "Warning: the hands are empty after era {era}, so later eras add no Destiny card. Set destiny.draw."
        )
        found.append(sentence.format(era=rules.cards_per_house))
    return list(dict.fromkeys(found))


def _island_warnings(rules: Rules) -> Iterator[str]:
    for one, other in similar_islands(rules):
        yield _(
            'Warning: island = "{other}" ({provinces}) is not the same island as "{one}". '
            "If it should be, spell both alike."
        ).format(
            one=printable(one),
            other=printable(other),
            provinces=", ".join(province.id for province in rules.provinces if province.island == other),
        )


def _map_warnings(board: Board) -> Iterator[str]:
    def ids(provinces: Iterable[int]) -> str:
        return ", ".join(board.provinces[province].id for province in provinces)

    for part in connected_parts(board)[1:]:
        if len(part) == 1:
            sentence = _(
                "Warning: {provinces} has no neighbour. Check its `at` and `island`, or add to map.sea_routes."
            )
        else:
            sentence = _("Warning: the board is in pieces: no border or sea route joins {provinces} to the rest.")
        yield sentence.format(provinces=ids(part))
    if lost := unreachable(board):
        if board.new_region:
            sentence = _(
                "Warning: with the new region, no army can walk from a capital to {provinces}. "
                "Check `at` and `island`, or add to map.sea_routes."
            )
        else:
            sentence = _(
                "Warning: no army can walk from a capital to {provinces}. "
                "Check `at` and `island`, or add to map.sea_routes."
            )
        yield sentence.format(provinces=ids(lost))
