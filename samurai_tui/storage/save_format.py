"""A save as bytes: one JSON object with `format`, `name`, `saved_at` and the fields of a SavedGame."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Final, NamedTuple

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame, new_game_id
from samurai_tui.game.model.rules_file import RULES_FORMAT
from samurai_tui.game.model.schema import validated
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.parsing import Document, format_of, parse_json
from samurai_tui.storage.links import id_from_links
from samurai_tui.user_text import printable

SAVE_FORMAT: Final = 3
LARGEST_SAVE: Final = 16 * disk.MIB
LONGEST_NAME: Final = 200

# MIGRATIONS[n] turns a save of format n into one of format n + 1. Each old format keeps its fixtures in the tests.
MIGRATIONS: Final[dict[int, Callable[[Document], Document]]] = {
    1: lambda document: document,  # format 2 only adds keys that may be left out
    2: lambda document: {"id": new_game_id()} | document,
}


class Save(NamedTuple):
    name: str
    saved_at: datetime | None
    record: SavedGame


def clean_name(name: str) -> str:
    """A game's name on one line, without colour codes or control characters."""
    name = re.sub(r"\x1b\[[\d;]*m", "", unicodedata.normalize("NFC", name[: 4 * LONGEST_NAME]))
    return " ".join(printable(name).split())[:LONGEST_NAME]


def encode(save: Save) -> bytes:
    saved_at = (save.saved_at or datetime.now(UTC)).isoformat(timespec="seconds")
    document = {
        "format": SAVE_FORMAT,
        "id": save.record.id,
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


def had_id(document: Document) -> bool:
    """A save of format 1 or 2 is given an id as it is read, which lasts only once it is written."""
    return format_of(document, SAVE_FORMAT) >= 3


def decode(document: Document, path: Path | None = None) -> Save:
    """Checks the keys and values of a save, read from `path`. Whether they make a game is for `Game.restore` to say."""
    if isinstance(rules := document.get("rules"), dict) and type(rules.get("format")) is int:
        format_of(rules, RULES_FORMAT)
    fields = {key: value for key, value in document.items() if key not in ("format", "name", "saved_at")}
    name, record = document.get("name"), validated(SavedGame, fields)
    if path and not had_id(document) and (game_id := id_from_links(path, record)):
        record = record.model_copy(update={"id": game_id})
    return Save(clean_name(name) if isinstance(name, str) else "", parse_date(document.get("saved_at")), record)


def read_save(path: Path) -> Save:
    """Raises a Fault that names the file."""
    with disk.reading(path):
        return decode(read_document(disk.read_bytes(path, LARGEST_SAVE)), path)


def parse_date(written: object) -> datetime | None:
    """In local time. No game is refused for its date."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(str(written).strip()).astimezone()
    return None
