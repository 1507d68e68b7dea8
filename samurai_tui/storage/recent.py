"""The games last played, wherever their files are. It imports none of the rules, so the menu can ask at once."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final

from pydantic import Field

from samurai_tui.faults import Fault
from samurai_tui.storage.files.folders import files_in, is_example, saves_folder
from samurai_tui.storage.files.json_store import JsonStore, LenientModel
from samurai_tui.user_text import printable

_MOST_PLAYED: Final = 20
_MOST_SEEN: Final = 200

Progress = tuple[int, int, int, int]  # the era, the round, the phase's place in it, and the turn


class Recent(LenientModel):
    """`played` holds paths, the latest first: relative to the saves folder if they are in it, so that it can be moved.

    `seen` holds how far each of the latest deals has been seen. It changes every turn, so it is not in the records.
    """

    played: tuple[str, ...] = ()
    seen: dict[str, Progress] = Field(default_factory=dict)


_FILE: Final = JsonStore("recent", Recent)


def recent_saves() -> list[Path]:
    """The latest first. A file may have gone since."""
    return _paths(_FILE.read()[0])


def any_saves() -> bool:
    """Whether there may be a game to continue. No save is opened."""
    return bool(recent_saves()) or any(not is_example(path) for path, _ in files_in(saves_folder()))


def furthest_seen(deal: str) -> Progress:
    return _FILE.read()[0].seen.get(deal, (0, 0, 0, 0))


def note_played(path: Path, seen: Mapping[str, Progress] | None = None) -> None:
    """Makes this the game that Continue opens."""
    path = path.absolute()
    _change(lambda paths: [path, *(other for other in paths if other != path)][:_MOST_PLAYED], seen)


def note_seen(seen: Mapping[str, Progress]) -> None:
    _change(lambda paths: paths, seen)


def note_renamed(old: Path, new: Path) -> None:
    _change(lambda paths: [new if path == old else path for path in paths])


def forget(path: Path) -> None:
    _change(lambda paths: [other for other in paths if other != path])


def _paths(recent: Recent) -> list[Path]:
    return [saves_folder() / path for path in recent.played if "\0" not in path]


def _change(change: Callable[[list[Path]], list[Path]], seen: Mapping[str, Progress] | None = None) -> None:
    def changed(recent: Recent) -> Recent:
        names = (path.name if path.parent == saves_folder() else str(path) for path in change(_paths(recent)))
        furthest = recent.seen | {deal: max(to, recent.seen.get(deal, to)) for deal, to in (seen or {}).items()}
        played = tuple(name for name in names if printable(name) == name)
        return Recent.model_construct(played=played, seen=dict(list(furthest.items())[-_MOST_SEEN:]))

    if changed(before := _FILE.read()[0]) != before:
        with suppress(Fault):  # the game itself is saved, and the list still finds it by its date
            _FILE.update(changed)
