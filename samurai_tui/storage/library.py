"""The saves folder as the load screen sees it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.board import Board
from samurai_tui.game.snapshot import thaw
from samurai_tui.game.terms import Difficulty
from samurai_tui.game.validate.rules import check_rules
from samurai_tui.storage import disk
from samurai_tui.storage.file_names import stem_for, unused_path
from samurai_tui.storage.folders import files_in, is_example, saves_folder
from samurai_tui.storage.save_format import LARGEST_SAVE, Document, Save, clean_name, decode, encode, read_document


@dataclass(frozen=True, slots=True)
class Summary:
    """`name` is the file's if the game has none. `houses` and `points` run in seat order, then the rivals."""

    path: Path
    name: str
    saved_at: datetime
    solo: Difficulty | None = None
    houses: tuple[str, ...] = ()
    points: tuple[int, ...] = ()
    era: int = 0
    round: int = 0
    over: bool = False
    assisted: bool = False
    problem: Fault | None = None


def list_saves() -> list[Path]:
    """Newest first, and the example last. No file is opened."""
    files = sorted(files_in(saves_folder()), key=lambda file: (file[1], file[0].name), reverse=True)
    return sorted((path for path, _ in files), key=lambda path: path.name == "example.json" and is_example(path))


def summarise(path: Path) -> Summary:
    """Never raises: a file that would not open has a `problem`."""
    try:
        with disk.reading(path):
            name, saved_at, record = _playable(_document(path))
    except Fault as problem:
        return Summary(path, clean_name(path.name), _changed_at(path), problem=problem)
    setup, snapshot = record.setup, record.snapshot
    houses = [seat.house for seat in setup.seats] + list(record.rules.solo.rivals if setup.solo else ())
    return Summary(
        path,
        name or clean_name(path.stem),
        saved_at or _changed_at(path),
        setup.solo,
        tuple(record.rules.houses[house].name for house in houses),
        tuple(snapshot.houses[house].points for house in houses),
        snapshot.era,
        snapshot.round,
        snapshot.phase == "over",
        record.assisted,
    )


def latest_save(unfinished: bool = False) -> Path | None:
    """The player's newest game that opens. The example is not theirs."""
    for path in list_saves():
        with suppress(Fault, OSError):
            document = _document(path)
            if not (unfinished and _is_over(document)) and not is_example(path):
                _playable(document)
                return path
    return None


def rename_save(path: Path, name: str) -> Path:
    """Names a game and its file, keeping its date, and returns the new path. The example is copied instead."""
    stem = stem_for(name := clean_name(name))
    with disk.writing(path), disk.locked(path):
        content = encode(decode(_document(path))._replace(name=name))
        keeps_path = path.name == f"{stem}.json" or not name
        renamed = path if keeps_path and not is_example(path) else unused_path(path.parent, stem)
        if is_example(path):
            disk.replace(renamed, content)
            return renamed
        before = path.stat()
        disk.replace(path, content)
        with suppress(OSError):
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return path.rename(renamed)


def delete_save(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Fault("{file} cannot be deleted. {cause}", file=path, cause=disk.cause_of(error)) from None


def _document(path: Path) -> Document:
    return read_document(disk.read_bytes(path, LARGEST_SAVE))


def _is_over(document: Document) -> bool:
    snapshot = document.get("snapshot")
    return isinstance(snapshot, dict) and snapshot.get("phase") == "over"


def _playable(document: Document) -> Save:
    """All the checks of opening a save, without the time that replaying its moves takes."""
    save = decode(document)
    check_rules(save.record.rules)
    thaw(Board(save.record.rules, save.record.setup), save.record.snapshot)
    return save


def _changed_at(path: Path) -> datetime:
    with suppress(OSError, OverflowError, ValueError):
        return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return datetime.now().astimezone()
