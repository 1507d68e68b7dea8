"""One game's file, which is never written over unless it holds what this program last read or wrote."""

import os
import re
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame, new_game_id
from samurai_tui.game.game import Game
from samurai_tui.storage.copies import behind_its_guests, refuse_if_superseded
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.file_names import stem_for, typed_path, unused_path
from samurai_tui.storage.files.folders import is_example, saves_folder
from samurai_tui.storage.links import HostedLinks, carry_links, refuse_if_held
from samurai_tui.storage.save_format import (
    LARGEST_SAVE,
    Save,
    clean_name,
    decode,
    encode,
    had_id,
    read_document,
    read_save,
)


class SaveConflict(disk.FileFault):
    """Another program has changed the file, or made it first. Nothing was written."""


def refuse_if_hosted(path: Path) -> None:
    """Raises Hosted if the game in this file is being hosted, from here or from a copy. It raises nothing else."""
    try:
        record = read_save(path).record
    except Fault:
        return
    refuse_if_held(record, path)


def rewrite_name(path: Path, name: str) -> None:
    """Changes the name inside a save, which keeps its date and its links. Raises a Fault."""
    with disk.writing(path), disk.locked(path):
        refuse_if_hosted(path)
        document, before = read_document(disk.read_bytes(path, LARGEST_SAVE)), path.stat()
        save = decode(document, path)._replace(name=clean_name(name))
        if not had_id(document):
            carry_links(path, save.record)
        disk.replace(path, encode(save))
        with suppress(OSError):
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


class SaveFile:
    def __init__(self, path: Path, name: str = "") -> None:
        self.path = path
        self.name = clean_name(name)
        self.notices: list[Fault] = []  # for the player: this is an older copy, or a host's file was disturbed
        self._on_disk: bytes | None = None
        self._free_stem: str | None = None  # until its first write, a fresh save gives way to others
        self._overwrite = False
        self._failed_size = 0  # of the last write, if it failed
        self._read_without_id: Path | None = None  # the path that the game's links go by, until it is written
        self._links: HostedLinks | None = None  # while this program hosts the game

    @classmethod
    def open(cls, path: Path) -> tuple["SaveFile", Game]:
        """Raises a Fault that names the file. The example opens as a fresh save, so it is played in a copy."""
        with disk.reading(path):
            content = disk.read_bytes(path, LARGEST_SAVE)
            document = read_document(content)
            name, _, record = decode(document, path)
            game = Game.restore(record)
        if is_example(path):
            game.id = new_game_id()
            return cls.fresh(name), game
        save = cls(path, name)
        save._on_disk, save._read_without_id = content, None if had_id(document) else path
        save.notices += filter(None, [behind_its_guests(path, record)])
        return save, game

    @classmethod
    def fresh(cls, name: str = "") -> "SaveFile":
        """An unused path in the saves folder. Nothing is made until the first write, which may still change it."""
        stem = stem_for(clean_name(name) or f"{datetime.now():game %Y-%m-%d %H%M}")
        return cls._unused(saves_folder(), stem, name)

    @classmethod
    def _unused(cls, folder: Path, stem: str, name: str) -> "SaveFile":
        save = cls(unused_path(folder, stem), name)
        save._free_stem = stem
        return save

    @classmethod
    def at(cls, path: Path, name: str = "", *, overwrite: bool = False) -> "SaveFile":
        """A new save anywhere. Without `overwrite`, writing it is a conflict if a file is there."""
        save = cls(path, name)
        save._overwrite = overwrite
        return save

    def beside(self) -> "SaveFile":
        """An unused path in the same folder, for the next game: `friday-2.json` after `friday.json`."""
        first = self.path.with_stem(re.sub(r"-\d{1,2}$", "", self.path.stem) or self.path.stem)
        return self._unused(self.path.parent, (first if os.path.lexists(first) else self.path).stem, self.name)

    def save_as(self, typed: str) -> "SaveFile":
        """Where the game goes on when the player types a name, a path, a folder or nothing. Nothing is written yet."""
        return self._going_on_in(self._place_for(typed))

    def in_saves_folder(self) -> "SaveFile":
        """Where the game goes on if this file cannot be written."""
        return self._going_on_in(self.fresh(self.name))

    def _going_on_in(self, save: "SaveFile") -> "SaveFile":
        save._links, save._read_without_id = self._links, self._read_without_id
        return save

    def _place_for(self, typed: str) -> "SaveFile":
        if (text := typed_path(typed)) is None:
            name = clean_name(typed)
            return self if not name or (name == self.name and not self._failed_size) else self.fresh(name)
        path = Path(text).absolute()
        is_folder = os.path.isdir(path) or not os.path.basename(text)  # noqa: PTH112, PTH119 (neither ever raises)
        if os.path.realpath(path / self.path.name if is_folder else path) == os.path.realpath(self.path):
            return self
        return self._unused(path, self.path.stem, self.name) if is_folder else self.at(path, self.name)

    def hold(self, record: SavedGame, anyway: bool = False) -> HostedLinks:
        """Makes this program the game's one writer, until `release`.

        Raises a Fault: Hosted, for instance, or Superseded unless this copy is to be hosted `anyway`.
        """
        if self._read_without_id and not anyway:
            refuse_if_superseded(self._read_without_id)  # first, since the write would make it look like the latest
        if self._on_disk is None or self._read_without_id:
            self.write(record)
        with ExitStack() as on_failure:
            links = HostedLinks(record, self.path)
            on_failure.callback(links.release)
            with disk.reading(self.path):
                if disk.read_bytes(self.path, LARGEST_SAVE) != self._on_disk:
                    raise self._conflict()
            if not anyway:
                refuse_if_superseded(self.path)
            links.load()
            links.keep(file=os.path.realpath(self.path), next_game=None)
            links.note_saved(record, self.path)
            on_failure.pop_all()
        self._links, self.notices = links, []
        return links

    @property
    def _hosted_here(self) -> bool:
        return self._links is not None and self._on_disk is not None

    def release(self) -> None:
        if self._links:
            self._links.release()
            self._links = None

    def write(self, record: SavedGame) -> None:
        """Raises a Fault, and leaves the old save whole, if the new one cannot be written."""
        content = encode(Save(self.name, None, record))
        if self._links:  # a paused host goes on only once there is room for the move that did not fit
            content = content.ljust(self._failed_size)
        self._failed_size = len(content)
        with disk.writing(self.path):
            if len(content) > LARGEST_SAVE:
                raise Fault("The game has outgrown the limit of {limit} MiB.", limit=LARGEST_SAVE // disk.MIB)
            # A host waits for a folder that has been moved, since its links may have gone with it.
            if self.path.parent == saves_folder() and not (self._hosted_here or os.path.lexists(self.path.parent)):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(self.path):
                if self._read_without_id:
                    carry_links(self._read_without_id, record)
                if self._free_stem:
                    self.path = unused_path(self.path.parent, self._free_stem)
                notice = self._make_way(record)
                disk.replace(self.path, content)
        self._on_disk, self._failed_size = content, 0
        self._free_stem, self._overwrite, self._read_without_id = None, False, None
        self.notices += [notice] if notice else []
        if self._links:
            self._links.note_saved(record, self.path)

    def _make_way(self, record: SavedGame) -> Fault | None:
        """Raises unless the file may be replaced. A host's is always its own, and it is told what was found there."""
        if self._overwrite:
            refuse_if_hosted(self.path)
            return None
        if self._on_disk is not None and not self._links:
            refuse_if_held(record, self.path)
        try:
            if disk.read_bytes(self.path, LARGEST_SAVE) == self._on_disk:
                return None
        except FileNotFoundError:  # nobody's moves are there to lose
            gone = Fault(
                "{file} was moved or deleted, so the game has been written there again. A moved file is now an older "
                "copy.",
                file=self.path,
            )
            return gone if self._hosted_here else None
        if not self._hosted_here:
            refuse_if_hosted(self.path)  # a host gives an older save an id of its own
            raise self._conflict()
        aside = unused_path(self.path.parent, f"{self.path.stem}-changed")
        disk.replace(aside, disk.read_bytes(self.path, LARGEST_SAVE))
        return Fault(
            "Another program changed {file} while it was hosted. The hosted game has been written there again, and "
            "that program's version is kept as {kept}.",
            file=self.path,
            kept=aside.name,
        )

    def _conflict(self) -> SaveConflict:
        if self._on_disk is None:
            return SaveConflict("{file} already exists, and was left as it is. Choose another name.", file=self.path)
        return SaveConflict(
            "Another program has changed {file}, so this game was not saved over it. "
            "Open the file again, or save under another name.",
            file=self.path,
        )
