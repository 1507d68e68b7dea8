"""The games last played, wherever their files are. It imports none of the rules, so the menu can ask at once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.storage.files.folders import files_in, is_example, saves_folder
from samurai_tui.storage.files.json_store import JsonStore
from samurai_tui.storage.files.lenient import LenientModel
from samurai_tui.user_text import printable

_REMEMBERED: Final = 20


class Recent(LenientModel):
    """Paths, the latest first. They are relative to the saves folder if they are in it, so that it can be moved."""

    played: tuple[str, ...] = ()


_FILE: Final = JsonStore("recent", Recent)


def recent_saves() -> list[Path]:
    """The latest first. A file may have gone since."""
    return [saves_folder() / path for path in _FILE.read()[0].played if printable(path) == path]


def any_saves() -> bool:
    """Whether there may be a game to continue. No save is opened."""
    return bool(recent_saves()) or any(not is_example(path) for path, _ in files_in(saves_folder()))


def note_played(path: Path) -> None:
    """Makes this the game that Continue opens. Never raises."""
    path = path.absolute()
    _change(lambda paths: [path, *(other for other in paths if other != path)][:_REMEMBERED])


def note_renamed(old: Path, new: Path) -> None:
    _change(lambda paths: [new if path == old else path for path in paths])


def forget(path: Path) -> None:
    _change(lambda paths: [other for other in paths if other != path])


def _change(change: Callable[[list[Path]], list[Path]]) -> None:
    paths, folder = recent_saves(), saves_folder()
    if (changed := change(paths)) != paths:
        played = tuple(path.name if path.parent == folder else str(path) for path in changed)
        with suppress(Fault):  # the game itself is saved, and the list still finds it by its date
            _FILE.update(lambda _: Recent.model_construct(played=played))
