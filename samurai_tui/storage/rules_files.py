"""Rules files: the built-in one, and the player's own."""

import os
from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.rules import Rules
from samurai_tui.game.validate.rules import read_rules
from samurai_tui.resources import asset
from samurai_tui.storage import disk
from samurai_tui.storage.folders import files_in, rules_folder
from samurai_tui.storage.parsing import parse_toml

LARGEST_RULES: Final = disk.MIB


def load_rules(path: Path | None = None) -> Rules:
    """The built-in rules for None. Raises a Fault that names the file and the wrong key."""
    path = path or asset("rise_of_tokugawa.toml")
    with disk.reading(path):
        content = disk.read_bytes(path, LARGEST_RULES)
        return read_rules(parse_toml(content))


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
