"""Rules files: the boards that ship, and the player's own."""

import os
from functools import cache
from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.resources import asset
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.folders import files_in, rules_folder
from samurai_tui.storage.files.parsing import parse_toml

LARGEST_RULES: Final = disk.MIB
# The boards that ship, in `assets/boards`.
BOARDS: Final = ("classic", "sengoku", "kyushu")
DEFAULT_BOARD: Final = "classic"


def load_rules(source: Path | None = None) -> Rules:
    """A rules file; if there is none of that name, the board that ships under it; for None, the default board.

    Raises a Fault that names the file and the wrong key.
    """
    if source is None:
        return load_board(DEFAULT_BOARD)
    name = str(source).strip().lower()
    if name in BOARDS and not os.path.isfile(source):  # noqa: PTH113 (Path.is_file may raise)
        return load_board(name)
    if name.isalpha() and not os.path.lexists(source):
        raise Fault("There is no file or board {name}. The boards are {boards}.", name=source, boards=", ".join(BOARDS))
    return _read(source)


@cache
def load_board(name: str) -> Rules:
    """One of `BOARDS`, whatever files lie in the current folder."""
    return _read(asset("boards", f"{name}.toml"))


def _read(path: Path) -> Rules:
    with disk.reading(path):
        return read_rules(parse_toml(disk.read_bytes(path, LARGEST_RULES)))


def list_rules_files() -> list[Path]:
    """The files in the user's rules folder, by name, without editors' backups."""
    paths = (path for path, _ in files_in(rules_folder()) if not path.name.endswith(("~", ".bak")))
    return sorted(paths, key=lambda path: path.name.casefold())


def write_rules_file(path: Path, text: str) -> None:
    """Makes a new file, and never replaces one."""
    with disk.writing(path):
        if path.parent == rules_folder():
            path.parent.mkdir(parents=True, exist_ok=True)
        with disk.locked(path):
            if os.path.lexists(path):
                raise Fault("It already exists. Edit that one, or give another name.")
            disk.replace(path, text.encode())
