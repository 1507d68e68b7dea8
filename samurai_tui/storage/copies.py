"""Finds the file to host in place of a given one: a newer copy of its game, or the game that took over its links."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.storage import recent
from samurai_tui.storage.files.folders import files_in, saves_folder
from samurai_tui.storage.links import last_hosting, last_served
from samurai_tui.storage.save_format import Save, read_save


class Superseded(Fault):
    """The file is not the one that the game's links belong with. `newer` is, if it could be found."""

    def __init__(self, template: str, /, *, newer: Path | None = None, **values: object) -> None:
        super().__init__(template, newer=newer, **values)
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
    newest_path, newest = _newest_copy(path, save)
    if not _has_what_was_served(newest_path, newest):
        raise Superseded(
            "{file} is an older copy of this game: it lacks move {move}, the last that was hosted. The file that "
            "has it was {hosted}, and cannot be found. Use that file, wherever it is now.",
            file=path,
            move=last_served(save.record.id).moves,
            hosted=last_hosting(save.record.id).file,
        )
    if newest_path != path:
        raise Superseded(
            "{file} is an older copy of this game. Its latest move is in {newer}", file=path, newer=newest_path
        )


def behind_its_guests(path: Path, record: SavedGame) -> Fault | None:
    """What to tell someone who opens a copy that lacks moves of its hosted game. For any other, no file is sought."""
    if not last_served(record.id).is_in(record):
        with suppress(Fault):
            try:
                refuse_if_superseded(path)
            except Superseded as fault:
                return fault
    return None


def _has_what_was_served(path: Path, save: Save) -> bool:
    """The hosted file also counts if it was written since, as when a turn was undone at one keyboard."""
    served = last_served(save.record.id)
    if served.is_in(save.record):
        return True
    is_hosted_file = os.path.realpath(path) == last_hosting(save.record.id).file
    return is_hosted_file and save.saved_at is not None and save.saved_at.timestamp() > served.at


def _next_game(path: Path, game_id: str) -> Path | None:
    """The last game that the links have passed to, of those that can still be found."""
    found, seen = None, {game_id}
    while (following := last_hosting(game_id).next_game) and following not in seen:
        seen.add(game_id := following)
        found = next((_newest_copy(*copy)[0] for copy in _copies(path, game_id)), found)
    return found


def _newest_copy(path: Path, save: Save) -> tuple[Path, Save]:
    """A copy with the moves that guests saw is newer than one without. Otherwise the one that plays on is."""
    for other_path, other in _copies(path, save.record.id):
        theirs, ours = _has_what_was_served(other_path, other), _has_what_was_served(path, save)
        if theirs > ours or (theirs == ours and _plays_on(other, save)):
            path, save = other_path, other
    return path, save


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
