"""The words of `samurai rules copy` and `check`: a rules file with every key explained, and what checking found."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from samurai_tui.game.board import Board
from samurai_tui.game.rules import Rules
from samurai_tui.game.setup import Setup
from samurai_tui.text.language import N_, _, ngettext, printable

_OPENING: Final = N_(
    "The board, the pieces and every number of the game. The board, the houses' powers and many numbers are this "
    "program's own stand-ins: if you own the box, enter the printed ones here.\n"
    "Check the file with `samurai rules check FILE`, and play it with `samurai play --rules FILE`.\n"
    "Numbers are whole, from 0 to 999. An id is one lower-case word, and is what moves are typed with.\n"
    "format: the version of this layout. Leave it as it is.\n"
    "name: what the set-up screen calls this board."
)
_SECTIONS: Final = {
    "pieces": N_(
        "What each house owns, besides its one General.\n"
        "samurai, archers, castles: how many of each.\n"
        "orders: its order tokens of each kind. A solo rival plays without the move tokens."
    ),
    "start": N_(
        "food, bushido: the resources that each house starts with.\n"
        "samurai_per_capital: the Samurai that it puts in every capital."
    ),
    "power": N_(
        "What counts towards control of a province.\n"
        "army: each Samurai or Archer.\n"
        "besieging_archer: an Archer, instead, while it stands at an enemy castle.\n"
        "castle: a castle."
    ),
    "points": N_(
        "Points at the end of each era.\nshrine: for each shrine controlled.\nsiege: for each besieging Archer."
    ),
    "placements": N_(
        "The tokens that each house lays in [round 1, round 2], for 2, 3, 4 and 5 houses and for solo. "
        "There must be enough tokens and slots for them."
    ),
    "destiny": N_(
        "Destiny cards in the deck for each region in play.\n"
        "base: without the new region.\n"
        "with_new_region: with it.\n"
        "solo: in the solo game."
    ),
    "orders": N_(
        'recruit, move, attack: an order gives `free` uses, then up to `extra` more at one `pay` each ("food" or '
        '"bushido").\n'
        "harvest: the food and bushido that it gives, besides those of the provinces controlled."
    ),
    "training": N_("The price in food and bushido of training an archer, an elite or a general in the Dojo."),
    "houses": N_(
        "One [houses.ID] for each house, at least two.\n"
        "name: as it is shown.\n"
        "mark: its one letter on the map, different for each house.\n"
        "colour: red, green, yellow, blue or purple. Any other word gets whichever of those is free.\n"
        "elite, general: the `power` that the piece uses as it enters play, `amount` times. One use is:\n"
        "- strike: a strike in the region\n"
        "- storm: a strike in the region that ignores walls\n"
        "- levy: a plain Samurai recruited in the region\n"
        "- build: a castle, as by a Build order\n"
        "- sail: an army moves from that province to any other of this region or the next\n"
        "- march: a step, as in a Move order\n"
        "- points: 1 point\n"
        "- influence: 1 influence in the region"
    ),
    "solo": N_(
        "The solo game.\n"
        "rivals: the ids of the houses that play by procedure, one to four.\n"
        "location_cards: the cards of each region in a rival's first deck.\n"
        "destiny_draws: the Destiny cards drawn after eras 1, 2 and 3.\n"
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
        '"food", "bushido", "recruit", "move" or "strike".\n'
        "solo_slots: the same for the solo game.\n"
        "provinces: each with an id and a name, and\n"
        '- kind: "capital" (exactly one in a region), "resource" (at least two) or "shrine"\n'
        "- island: any word. Provinces of one island are adjacent where their tiles touch\n"
        "- at: its place on a brick grid, [half-tiles from the west, rows from the north]. A tile is 2 wide, so it "
        "touches those 2 to either side, and those 1 to either side in the rows above and below"
    ),
    "map": N_("sea_routes: pairs of provinces that are adjacent across the sea."),
}


def commented_copy(rules: Rules) -> str:
    """TOML that reads back as `rules`."""
    data = rules.model_dump()
    lines = [*_comment(_(_OPENING)), *_pairs({"format": rules.format, "name": rules.name})]
    for section, explanation in _SECTIONS.items():
        lines += ["", *_comment(_(explanation))]
        for header, table in _tables(section, data[section]):
            lines += [header, *_pairs(table), ""]
        lines.pop()
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"# {line}" for part in text.split("\n") for line in textwrap.wrap(part, 110, subsequent_indent="  ")]


def _tables(section: str, content: Any) -> list[tuple[str, Mapping[str, Any]]]:
    if section == "houses":
        return [(f"[houses.{_key(house)}]", table) for house, table in content.items()]
    if section == "regions":
        return [("[[regions]]", table) for table in content]
    if section == "solo":
        own = {key: value for key, value in content.items() if key != "difficulty"}
        return [("[solo]", own), ("[solo.difficulty]", content["difficulty"])]
    return [(f"[{section}]", content)]


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_value(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[a-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, tuple) and value and isinstance(value[0], dict | tuple):
        return "[\n" + "".join(f"  {_value(item)},\n" for item in value) + "]"
    return json.dumps(value, ensure_ascii=False)  # numbers, flags, text and flat lists are spelt as in JSON


def copied(path: Path) -> list[str]:
    file = printable(str(path))
    return [
        _("A commented copy of the rules is in {file}").format(file=file),
        _('Edit it, then run: samurai rules check "{file}"').format(file=file),
    ]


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


def cut_off(board: Board, provinces: Sequence[str]) -> str:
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
    return sentence.format(provinces=", ".join(provinces))


def checked(path: Path, rules: Rules, playable: int, tried: int) -> str:
    return _(
        '{file} holds "{name}". Houses: {houses}. Regions: {regions}. Provinces: {provinces}. '
        "Set-ups that can be played: {playable} of {tried}."
    ).format(
        file=printable(str(path)),
        name=printable(rules.name),
        houses=len(rules.houses),
        regions=len(rules.regions),
        provinces=sum(len(region.provinces) for region in rules.regions),
        playable=playable,
        tried=tried,
    )
