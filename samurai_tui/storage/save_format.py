"""A save as bytes: one JSON object with `format`, `name`, `saved_at` and the fields of a Record."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final, NamedTuple

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.model.rules_file import NO_GOODS, RULES_FORMAT, TABLE_SIZES
from samurai_tui.game.model.schema import validated
from samurai_tui.game.model.terms import MOST_HOUSES, USUAL_ERAS
from samurai_tui.storage.files.disk import MIB
from samurai_tui.storage.files.parsing import Document, format_of, parse_json

SAVE_FORMAT: Final = 2
LARGEST_SAVE: Final = 16 * MIB
LONGEST_NAME: Final = 200

# MIGRATIONS[n] turns a save of format n into one of format n + 1. Each old format keeps its fixtures in the tests.
MIGRATIONS: Final[dict[int, Callable[[Document], Document]]] = {
    1: lambda document: document,  # format 2 only adds keys that may be left out
}


class Save(NamedTuple):
    name: str
    saved_at: datetime | None
    record: SavedGame


def clean_name(name: str) -> str:
    """A game's name on one line, without colour codes or control characters."""
    name = re.sub(r"\x1b\[[\d;]*m", "", unicodedata.normalize("NFC", name[: 4 * LONGEST_NAME]))
    kept = "".join(letter for letter in name if letter.isprintable() or letter.isspace())
    return " ".join(kept.split())[:LONGEST_NAME]


def oldest_format(record: SavedGame) -> int:
    """A game that needs nothing of format 2 is written as format 1, so that a friend's older release can open it."""
    rules = record.rules
    most_houses = min(len(rules.houses), MOST_HOUSES - (not rules.has_new_region))
    added_in_2 = (
        record.challenge,
        rules.eras != USUAL_ERAS,
        rules.shuffle.slots or rules.shuffle.shrines,
        rules.start.by_place,
        rules.destiny.draw,
        rules.orders.build != NO_GOODS,
        rules.map.borders or rules.map.no_borders,
        any(province.kind == "plain" for province in rules.provinces),
        any("none" in (*region.slots, *(region.solo_slots or ())) for region in rules.regions),
        # Format 1 cannot leave these out.
        rules.solo is None or len(rules.solo.destiny_draws) != USUAL_ERAS,
        rules.destiny.with_new_region is None,
        TABLE_SIZES[most_houses] not in rules.placements,
    )
    return 2 if any(added_in_2) else 1


def encode(save: Save) -> bytes:
    saved_at = (save.saved_at or datetime.now(UTC)).isoformat(timespec="seconds")
    document = {
        "format": oldest_format(save.record),
        "name": save.name,
        "saved_at": saved_at,
        **save.record.model_dump(),
    }
    # A key a line: easy to look into, and quick, since only unindented JSON is written by the C encoder.
    lines = (f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in document.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")


def read_document(content: bytes) -> Document:
    """The save's JSON in today's format, its fields not yet checked."""
    document = parse_json(
        content, Fault("It is not a saved game, which starts with a brace. Check that it is the right file.")
    )
    # A newer format may have other keys, and must still be told to upgrade.
    newer = type(document.get("format")) is int and document["format"] > SAVE_FORMAT
    if not newer and document.keys().isdisjoint(("snapshot", "setup")):
        raise Fault("It is not a saved game. Check that it is the right file.")
    for version in range(format_of(document, SAVE_FORMAT), SAVE_FORMAT):
        document = MIGRATIONS[version](document)
    return document


def decode(document: Document) -> Save:
    """Checks the keys and values. Whether they make a game is for `Game.restore` to say."""
    if isinstance(rules := document.get("rules"), dict) and type(rules.get("format")) is int:
        format_of(rules, RULES_FORMAT)
    fields = {key: value for key, value in document.items() if key not in ("format", "name", "saved_at")}
    name = document.get("name")
    return Save(
        clean_name(name) if isinstance(name, str) else "",
        parse_date(document.get("saved_at")),
        validated(SavedGame, fields),
    )


def parse_date(written: object) -> datetime | None:
    """In local time. No game is refused for its date."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(str(written).strip()).astimezone()
    return None
