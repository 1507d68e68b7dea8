"""What `samurai rules copy` writes: a rules file with every key explained."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, get_args

import tomlkit
from tomlkit.items import Table

from samurai_tui.game.model.powers import POWERS
from samurai_tui.game.model.rules_file import HousePower, Rules
from samurai_tui.game.model.terms import Handicap
from samurai_tui.text.language import N_, _
from samurai_tui.text.names import power_summary
from samurai_tui.text.reference.ranks import handicap_sentence
from samurai_tui.user_text import printable

_OPENING: Final = N_(
    "The board, the pieces and every number of the game. The board, the houses' powers and many numbers are this "
    "program's own stand-ins: if you own the box, enter the printed ones here.\n"
    "Check the file with `samurai rules check FILE`, and play it with `samurai play --rules FILE`.\n"
    "Numbers are whole, from 0 to 999. An id is one lower-case word, and is what moves are typed with.\n"
    "format: the version of this layout. Leave it as it is.\n"
    "name: what the set-up screen calls this board.\n"
    "eras (optional): the number of eras, 1 to 6. Left out, there are 3."
)
_RANKS: Final = N_(
    "ranks (optional): the handicap that each rank adds to hard, from rank 1. Left out, they are those of the game's "
    "own boards. Choose from:"
)
_SECTIONS: Final = {
    "shuffle": N_(
        "[shuffle] (optional): what is dealt at random for each game.\n"
        "slots = true: the neutral actions of the slots in play.\n"
        "shrines = true: in each region, the kinds of the provinces other than the capital."
    ),
    "pieces": N_(
        "What each house owns, besides its one General.\n"
        "samurai, archers, castles: how many of each.\n"
        "orders: its order tokens of each kind. A solo rival plays without the move tokens."
    ),
    "start": N_(
        "food, bushido: the resources that each house starts with.\n"
        "samurai_per_capital: the Samurai that it puts in every capital.\n"
        "by_place (optional): by the number of houses, extra resources for each place in the turn order, as in\n"
        "by_place.2 = [{ food = 0, bushido = 0 }, { food = 1, bushido = 0 }]"
    ),
    "power": N_(
        "What counts towards control of a province.\n"
        "army: each Samurai or Archer.\n"
        "besieging_archer: an Archer, instead, while it stands at an enemy castle.\n"
        "castle: a castle."
    ),
    "points": N_(
        "Points at the end of each era.\n"
        "shrine: for each shrine controlled.\n"
        "siege: for each besieging Archer.\n"
        "castle (optional): for each castle that is not besieged. This rule is the program's own: for the printed "
        "game, remove it."
    ),
    "placements": N_(
        "The tokens that each house lays in [round 1, round 2], for 2, 3, 4 and 5 houses and for solo. "
        "There must be enough tokens and slots for them. Leave out the larger tables to keep a board for fewer houses."
    ),
    "destiny": N_(
        "Destiny cards in the deck for each region in play.\n"
        "base: without the new region.\n"
        "with_new_region: with it.\n"
        "solo: in the solo game.\n"
        "draw (optional): the cards that each house at a table draws after each era but the last."
    ),
    "orders": N_(
        'recruit, move, attack: an order gives `free` uses, then up to `extra` more at one `pay` each ("food" or '
        '"bushido").\n'
        "harvest: the food and bushido that it gives, besides those of the provinces controlled.\n"
        "build (optional): the price of a Build order's castle, as in build = { food = 2, bushido = 1 }"
    ),
    "training": N_("The price in food and bushido of training an archer, an elite or a general in the Dojo."),
    "houses": N_(
        "One [houses.ID] for each house, at least two.\n"
        "name: as it is shown.\n"
        "mark: its one letter on the map, different for each house.\n"
        "colour: red, green, yellow, blue or purple. Any other word gets whichever of those is free.\n"
        "elite, general: the `power` that the piece uses as it enters play, `amount` times. One use is:"
    ),
    "solo": N_(
        "The solo game. A board without [solo] has none.\n"
        "rivals: the ids of the houses that play by procedure, one to four.\n"
        "location_cards: the cards of each region in a rival's first deck.\n"
        "destiny_draws: the Destiny cards drawn after each era.\n"
        "difficulty: easy, normal and hard, each with\n"
        "- card: the provinces on a location card\n"
        "- resources: the Food, and the Bushido, that each rival starts with\n"
        "- extras: the most uses of one order that a rival pays for\n"
        "- reinforce: the free armies of a rival's Recruit order\n"
        '- reach: where those may go, "card" or "region"'
    ),
    "regions": N_(
        "One [[regions]] for each region, from south to north.\n"
        "id, name: as it is typed and as it is shown.\n"
        "points: for the house that controls most of its provinces at the end of an era.\n"
        "new_region: true for a region that is in play only with that module, or with five houses.\n"
        "slots: its order slots from south to north, each named by its neutral action: "
        '"food", "bushido", "recruit", "move", "strike" or "none".\n'
        "solo_slots: the same for the solo game.\n"
        "provinces: each with an id and a name, and\n"
        '- kind: "capital" (exactly one in a region), "resource" (at least two), "shrine" or "plain" (nothing)\n'
        "- island: any word. Provinces of one island are adjacent where their tiles touch\n"
        "- at: its place on a brick grid, [half-tiles from the west, rows from the north]. A tile is 2 wide, so it "
        "touches those 2 to either side, and those 1 to either side in the rows above and below"
    ),
    "map": N_(
        "sea_routes: pairs of provinces that are adjacent across the sea.\n"
        "borders, no_borders (optional): pairs that do, or do not, share a land border, whatever their tiles do."
    ),
}


def commented_copy(rules: Rules) -> str:
    """TOML that reads back as `rules`. A key that the rules leave out is only explained."""
    data, document = rules.model_dump(mode="json", exclude_defaults=True), tomlkit.document()
    for line in _comment_lines(_(_OPENING)):
        document.add(tomlkit.comment(line))
    document.update({key: value for key, value in data.items() if key not in _SECTIONS})
    lists = {
        "houses": [f"- {power}: {power_summary(HousePower(power=power, amount=1))}" for power in POWERS],
        "solo": [_(_RANKS), *(f"- {handicap}: {handicap_sentence(handicap)}" for handicap in get_args(Handicap))],
    }
    for section, explanation in _SECTIONS.items():
        document.add(tomlkit.nl())
        for line in _comment_lines("\n".join([_(explanation), *lists.get(section, ())])):
            document.add(tomlkit.comment(line))
        if section in data:
            document.add(section, _section(section, data[section]))
    return tomlkit.dumps(document)


def _comment_lines(text: str) -> list[str]:
    return [line for part in text.split("\n") for line in textwrap.wrap(part, 110, subsequent_indent="  ")]


def _section(section: str, content: Any) -> Any:
    match section:
        case "regions":
            return tomlkit.items.AoT([_table(region) for region in content])
        case "houses":
            return _table({}, content)
        case "solo":
            return _table(content, {"difficulty": content.pop("difficulty")})
    return _table(content)


def _table(values: Mapping[str, Any], subtables: Mapping[str, Mapping[str, Any]] | None = None) -> Table:
    table = tomlkit.table()
    table.update({key: _inline(value) for key, value in values.items()})
    table.update({key: _table(subtable) for key, subtable in (subtables or {}).items()})
    return table


def _inline(value: Any) -> Any:
    """A table on one line; a list of tables or of lists with one to a line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.add(tomlkit.ws(" "))
        table.update({key: _inline(each) for key, each in value.items()})
        return table.add(tomlkit.ws(" "))
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(any(isinstance(each, dict | list) for each in value))
    return value


def copied(path: Path) -> list[str]:
    file = printable(str(path))
    return [
        _("A commented copy of the rules is in {file}").format(file=file),
        _('Edit it, then run: samurai rules check "{file}"').format(file=file),
    ]
