"""Where the player's files go: `SAMURAI_HOME`, else a checkout's `saves/`, else the user's folders."""

import os
from pathlib import Path

from samurai_tui.resources import checkout


def _one_folder() -> Path | None:
    if home := os.environ.get("SAMURAI_HOME"):
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    root = checkout()
    return root / "saves" if root else None


def _users_folder(kind: str) -> Path:
    from platformdirs import PlatformDirs  # here, so that only an installed game waits for it

    return Path(getattr(PlatformDirs("samurai-tui", appauthor=False), f"user_{kind}_dir"))


def saves_folder() -> Path:
    return _one_folder() or _users_folder("data") / "saves"


def rules_folder() -> Path:
    return (_one_folder() or _users_folder("data")) / "rules"


def replays_folder() -> Path:
    """Holds a copy of each game that the records list."""
    return (_one_folder() or _users_folder("data")) / "replays"


def settings_folder() -> Path:
    """Holds the settings and the records, apart from the saves so that they are never listed as games."""
    folder = _one_folder()
    return folder / "settings" if folder else _users_folder("config")


def log_path() -> Path:
    """The crash log. Its folder may not exist yet."""
    folder = _one_folder()
    return (folder / "log" if folder else _users_folder("log")) / "samurai.log"


def is_example(path: Path) -> bool:
    """Whether this is the save that comes with a checkout, which no game is ever written to."""
    root = checkout()
    return root is not None and os.path.realpath(path) == str(root / "saves" / "example.json")


def files_in(folder: Path) -> list[tuple[Path, int]]:
    """The visible files of a folder, each with the time of its last change. A folder that cannot be read has none."""
    found = []
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return []
    for entry in entries:
        if entry.name.startswith(".") or entry.name.lower() in ("desktop.ini", "thumbs.db"):
            continue
        try:
            if entry.is_file():
                found.append((folder / entry.name, entry.stat().st_mtime_ns))
        except OSError:
            continue
    return found
