"""One game's file, which is never written over unless it holds what this program last read or wrote."""

import os
from datetime import datetime
from pathlib import Path

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.game import Game
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.file_names import stem_for, typed_path, unused_path
from samurai_tui.storage.files.folders import is_example, saves_folder
from samurai_tui.storage.save_format import LARGEST_SAVE, Save, clean_name, decode, encode, read_document


class SaveConflict(Fault):
    """Another program has changed the file, or made it first. Nothing was written."""

    def __init__(self, message: Fault) -> None:
        super().__init__(message.template, **message.values)


class SaveFile:
    def __init__(self, path: Path, name: str = "") -> None:
        self.path = path
        self.name = clean_name(name)
        self._on_disk: bytes | None = None
        self._free_stem: str | None = None  # until its first write, a fresh save gives way to others
        self._overwrite = False
        self._write_failed = False

    @classmethod
    def open(cls, path: Path) -> tuple["SaveFile", Game]:
        """Raises a Fault that names the file. The example opens as a fresh save, so it is played in a copy."""
        with disk.reading(path):
            content = disk.read_bytes(path, LARGEST_SAVE)
            name, _, record = decode(read_document(content))
            game = Game.restore(record)
        if is_example(path):
            return cls.fresh(name), game
        save = cls(path, name)
        save._on_disk = content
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

    def save_as(self, typed: str) -> "SaveFile":
        """Where the game goes on when the player types a name, a path, a folder or nothing. Nothing is written yet."""
        if (text := typed_path(typed)) is None:
            name = clean_name(typed)
            return self if not name or (name == self.name and not self._write_failed) else self.fresh(name)
        path = Path(text).absolute()
        is_folder = os.path.isdir(path) or not os.path.basename(text)  # noqa: PTH112, PTH119 (neither ever raises)
        if os.path.realpath(path / self.path.name if is_folder else path) == os.path.realpath(self.path):
            return self
        return self._unused(path, self.path.stem, self.name) if is_folder else self.at(path, self.name)

    def write(self, record: SavedGame) -> None:
        """Raises a Fault, and leaves the old save whole, if the new one cannot be written."""
        self._write_failed = True
        content = encode(Save(self.name, None, record))
        with disk.writing(self.path):
            if len(content) > LARGEST_SAVE:
                raise Fault("The game has outgrown the limit of {limit} MiB.", limit=LARGEST_SAVE // disk.MIB)
            if self.path.parent == saves_folder() and not os.path.lexists(self.path.parent):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(self.path):
                if self._free_stem:
                    self.path = unused_path(self.path.parent, self._free_stem)
                if self._overwrite or self._is_unchanged():
                    disk.replace(self.path, content)
                    self._on_disk, self._free_stem, self._overwrite = content, None, False
                    self._write_failed = False
                    return
        raise SaveConflict(self._conflict())

    def _is_unchanged(self) -> bool:
        try:
            return disk.read_bytes(self.path, LARGEST_SAVE) == self._on_disk
        except FileNotFoundError:
            return True  # nobody's moves are there to lose

    def _conflict(self) -> Fault:
        if self._on_disk is None:
            return Fault("{file} already exists, and was left as it is. Choose another name.", file=self.path)
        return Fault(
            "Another program has changed {file}, so this game was not saved over it. "
            "Open the file again, or save under another name.",
            file=self.path,
        )
