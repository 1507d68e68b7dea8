"""Rules files: the boards that ship, and the player's own."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Final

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
    with disk.reading(source):
        return read_rules(parse_toml(disk.read_bytes(source, LARGEST_RULES)))


@cache
def load_board(name: str) -> Rules:
    """One of `BOARDS`, whatever files lie in the current folder."""
    return read_rules(board_data(name))


def board_data(name: str) -> dict[str, Any]:
    """A board that ships, as a whole rules file: its own keys, over the numbers or the board it is based on."""
    own = _asset("boards", f"{name}.toml")
    if "based_on" in own:
        return board_data(own.pop("based_on")) | own
    return shared_numbers(solo="solo" in own["placements"]) | own


def shared_numbers(solo: bool = False) -> dict[str, Any]:
    """The keys of a rules file that every board, lesson and scenario has in common."""
    return {key: value for key, value in _asset("numbers.toml").items() if solo or key != "solo"}


def with_ranks(rules: Rules) -> Rules:
    """The rules for a game at a rank: an owner's file that lists no ranks gets those of the boards that ship."""
    if not rules.solo or rules.ranks:
        return rules
    return rules.model_copy(update={"solo": rules.solo.model_copy(update={"ranks": load_rules().ranks})})


def _asset(*path: str) -> dict[str, Any]:
    return tomllib.loads(asset(*path).read_text(encoding="utf-8"))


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
