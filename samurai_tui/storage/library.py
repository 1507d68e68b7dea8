"""The saved games, as the load screen lists them and Continue finds them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.formats.snapshot import thaw
from samurai_tui.game.game import Game
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Difficulty
from samurai_tui.storage import recent
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.file_names import stem_for, unused_path
from samurai_tui.storage.files.folders import files_in, is_example, saves_folder
from samurai_tui.storage.files.parsing import Document, text_of
from samurai_tui.storage.save_format import LARGEST_SAVE, Save, clean_name, decode, parse_date, read_document
from samurai_tui.storage.saves import SaveFile, refuse_if_hosted, rewrite_name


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
    challenge: Challenge | None = None
    id: str = ""
    rank: int = 0
    problem: Fault | None = None


class LostSave(Fault):
    """The game last played has gone, or no longer opens. After `recent.forget(path)`, the one before it is next."""

    def __init__(self, message: Fault, path: Path) -> None:
        super().__init__(message.template, **message.values)
        self.path = path


def list_saves() -> list[Path]:
    """The saves folder and recent games elsewhere, newest first by the date in each, and the example last."""
    changed = dict(files_in(saves_folder()))
    played = recent.recent_saves()
    paths = [*changed, *(path for path in played if path not in changed and os.path.isfile(path))]  # noqa: PTH113
    # Dates are to the second, so the last change decides a tie.
    return sorted(
        paths,
        key=lambda path: (path.name != "example.json" or not is_example(path), _saved_at(path), changed.get(path, 0)),
        reverse=True,
    )


def summarise(path: Path) -> Summary:
    """Never raises: a file that would not open has a `problem`."""
    try:
        with disk.reading(path):
            name, _, record = _checked(_document(path))
    except Fault as problem:
        return Summary(path, clean_name(path.name), _saved_at(path), problem=problem)
    setup, position = record.setup, record.snapshot
    houses = [seat.house for seat in setup.seats] + list(record.rules.rivals if setup.solo else ())
    # The snapshot stands after a held turn, and the last turn can still be undone.
    now = Game.restore(record).view(None) if record.held and position.phase == "over" else position
    return Summary(
        path,
        name or clean_name(path.stem),
        _saved_at(path),
        setup.solo,
        tuple(record.rules.houses[house].name for house in houses),
        tuple(now.houses[house].points for house in houses),
        now.era,
        now.round,
        now.phase == "over",
        record.assisted,
        record.challenge,
        record.id,
        setup.rank,
    )


def latest_save(unfinished: bool = False) -> Path | None:
    """The game last played, or else the newest that opens. The example is not the player's. Raises LostSave."""
    played = recent.recent_saves()
    for path in chain(played, _listed_later()):
        summary = summarise(path)
        if summary.problem and path in played[:1]:
            if os.path.lexists(path):
                raise LostSave(summary.problem, path)
            gone = Fault("The game last played was in {file}, which has gone. Put it back, or load another.", file=path)
            raise LostSave(gone, path)
        if not (summary.problem or (unfinished and summary.over) or is_example(path)):
            return path
    return None


def saves_of(kind: str, id_: str | None = None) -> Iterator[Summary]:
    """The saves of scenarios or of daily games, or of one of them, the newest first. Only those are opened."""
    for path in list_saves():
        if _mentions(path, id_ or kind):
            summary = summarise(path)
            if summary.challenge and summary.challenge.kind == kind and id_ in (None, summary.challenge.id):
                yield summary


def _mentions(path: Path, word: str) -> bool:
    with suppress(OSError, Fault):
        return f'"{word}"' in text_of(disk.read_bytes(path, LARGEST_SAVE))
    return False


def _listed_later() -> Iterator[Path]:
    """The folder is read only if no recent game will do."""
    yield from list_saves()


def rename_save(path: Path, name: str) -> Path:
    """Names a game and its file, keeping its date, and returns the new path. The example is copied instead."""
    stem = stem_for(name := clean_name(name))
    if is_example(path):
        copy = SaveFile.fresh(name)
        copy.write(SaveFile.open(path)[1].record())
        return copy.path
    rewrite_name(path, name)
    with disk.writing(path), disk.locked(path):
        renamed = path if path.name == f"{stem}.json" or not name else unused_path(path.parent, stem)
        disk.retrying(lambda: path.rename(renamed))
    recent.note_renamed(path, renamed)
    return renamed


def delete_save(path: Path) -> None:
    refuse_if_hosted(path)
    try:
        disk.retrying(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise Fault("{file} cannot be deleted. {cause}", file=path, cause=disk.cause_of(error)) from None
    recent.forget(path)


def _document(path: Path) -> Document:
    return read_document(disk.read_bytes(path, LARGEST_SAVE))


def _checked(document: Document) -> Save:
    """All the checks of opening a save, without the time that replaying its moves takes."""
    save = decode(document)
    check_rules(save.record.rules)
    thaw(Board(save.record.rules, save.record.setup), save.record.snapshot)
    return save


def _saved_at(path: Path) -> datetime:
    """The date in the file, or else that of its last change. As the game writes a save, its first lines hold it."""
    with suppress(OSError, Fault):
        if path.is_file():
            with path.open("rb") as file:
                found = re.search(rb'^"saved_at": "([^"]*)"', file.read(1024), re.MULTILINE)
            if date := parse_date(found[1].decode("latin-1") if found else _document(path).get("saved_at")):
                return date
    with suppress(OSError, OverflowError, ValueError):
        return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return datetime.now().astimezone()
