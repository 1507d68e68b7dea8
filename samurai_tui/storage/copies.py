"""Finds the file to host in place of a given one: a newer copy of its game, or the game that took over its links."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.storage import recent
from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.links import last_hosting
from samurai_tui.storage.save_format import Save, read_save


class Superseded(Fault):
    """The file is not the one that the game's links belong with. `newer` is."""

    def __init__(self, template: str, /, *, file: Path, newer: Path) -> None:
        super().__init__(template, file=file, newer=newer)
        self.newer = newer


def refuse_if_superseded(path: Path) -> None:
    """Raises Superseded, since hosting this file would take moves away from the guests."""
    save = read_save(path)
    if next_game := _next_game(path, save.record.id):
        raise Superseded(
            "The game in {file} is over, and its links have passed to the next one. Host {newer}",
            file=path,
            newer=next_game,
        )
    if (newest := _newest_copy(path, save)) != path:
        raise Superseded("{file} is an older copy of this game. Its latest move is in {newer}", file=path, newer=newest)


def _next_game(path: Path, game_id: str) -> Path | None:
    """The last game that the links have passed to, of those that can still be found."""
    found, seen = None, {game_id}
    while (following := last_hosting(game_id).next_game) and following not in seen:
        seen.add(game_id := following)
        found = next((_newest_copy(*copy) for copy in _copies(path, game_id)), found)
    return found


def _newest_copy(path: Path, save: Save) -> Path:
    """A copy is newer if it plays on from this one. Where two have parted, the one that was hosted is."""
    hosted = last_hosting(save.record.id).file
    for other_path, other in _copies(path, save.record.id):
        was_hosted = os.path.realpath(other_path) == hosted and _moves(other.record) != _moves(save.record)
        if _plays_on(other, save) or (was_hosted and not _plays_on(save, other)):
            path, save = other_path, other
    return path


def _plays_on(later: Save, earlier: Save) -> bool:
    """A copy with more moves is still the older if they have since been undone."""
    more, fewer = _moves(later.record), _moves(earlier.record)
    agree = all(one == other or None in (one, other) for one, other in zip(more, fewer, strict=False))
    undone = later.saved_at and earlier.saved_at and later.saved_at < earlier.saved_at
    return len(more) > len(fewer) and agree and not undone


def _moves(record: SavedGame) -> tuple[str | None, ...]:
    """None stands for a move that the save does not hold."""
    return (None,) * min(record.origin_moves, 100_000) + record.moves


def _copies(path: Path, game_id: str) -> Iterator[tuple[Path, Save]]:
    """The game's files: where it was last hosted, beside that and `path`, in the saves folder, and played lately."""
    hosted = [Path(file)] if (file := last_hosting(game_id).file) else []
    folders = dict.fromkeys([*(each.parent for each in hosted), path.absolute().parent, saves_folder()])
    beside = (each for folder in folders for each, _changed in files_in(folder) if each.suffix == ".json")
    for each in dict.fromkeys([*hosted, *beside, *recent.recent_saves()]):
        with suppress(OSError, Fault):
            if (each in hosted or _starts_with_id(each, game_id)) and (save := read_save(each)).record.id == game_id:
                yield each, save


def _starts_with_id(path: Path, game_id: str) -> bool:
    """As the game writes a save, its first lines hold the id, so other files need not be read."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return game_id.encode() in file.read(128)
